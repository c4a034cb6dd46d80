#include "link/hook/kinds.h"

#include "base/bounds.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"
#include "link/hook/codex-form.h"
#include "link/hook/entries.h"
#include "link/hook/toml.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Codex warns of more than PARTING for its last events. */
enum { PARTING = 3, TELLING = 10, ASKING = 130 };

enum { MAX_CONFIG_MB = 4 };

static HooksLeave
claude_leave(const char *path, const Jsonc *settings, GError **error)
{
    return json_get_bool(jsonc_root(settings), "disableAllHooks") ? HOOKS_DISABLED : HOOKS_RUN;
}

static HooksLeave
gemini_leave(const char *path, const Jsonc *settings, GError **error)
{
    json_t *config = json_object_get(jsonc_root(settings), "hooksConfig"), *command;
    gsize i;

    json_array_foreach(json_object_get(config, "disabled"), i, command) {
        if (entries_program_is_ours(json_string_value(command)))
            return HOOKS_DISABLED;
    }
    return json_is_false(json_object_get(config, "enabled")) ? HOOKS_DISABLED : HOOKS_RUN;
}

static json_t *
read_codex_config(const char *path, GError **error)
{
    gsize length;
    g_autofree char *text = bounds_read_file(path, MAX_CONFIG_MB, &length, error);
    json_t *config = NULL;

    if (!text)
        return NULL;
    if (g_utf8_validate_len(text, length, NULL))
        config = toml_read(text_without_mark(text), error);
    else
        error_set(error, HOB_ERROR_FAILED, "%s", _("It is not saved as UTF-8."));
    if (!config)
        g_prefix_error(error, "%s: ", path);
    return config;
}

static gboolean
is_same_file(const char *one, const char *other)
{
    g_autofree char *real = realpath(one, NULL), *other_real = realpath(other, NULL);

    return real && g_strcmp0(real, other_real) == 0;
}

/* Codex notes its trust by a hook's file and its place there. Projects have such files too. */
static json_t *
find_codex_note(json_t *config, const char *path, const Entry *entry)
{
    g_autofree char *place =
        g_strdup_printf(":permission_request:%zu:%zu", entry->group, entry->place);
    const char *key;
    json_t *note;

    json_object_foreach(json_object_get(json_object_get(config, "hooks"), "state"), key, note) {
        g_autofree char *file =
            g_str_has_suffix(key, place) ? g_strndup(key, strlen(key) - strlen(place)) : NULL;

        if (file && is_same_file(file, path))
            return note;
    }
    return NULL;
}

static HooksLeave
codex_leave(const char *path, const Jsonc *settings, GError **error)
{
    if (!codex_form_check(jsonc_text(settings), error))
        return HOOKS_UNTRUSTED;

    g_autofree char *config_path = g_canonicalize_filename("../config.toml", path);
    g_autoptr(json_t) config =
        g_file_test(config_path, G_FILE_TEST_EXISTS) ? read_codex_config(config_path, error) : NULL;
    json_t *features = json_object_get(config, "features");
    json_t *feature =
        json_object_get(features, "hooks") ?: json_object_get(features, "codex_hooks");
    Entry entry = { 0 };

    entries_find(jsonc_root(settings), "PermissionRequest", NULL, &entry);

    json_t *note = find_codex_note(config, path, &entry);
    if (json_is_false(feature) || json_is_false(json_object_get(note, "enabled")))
        return HOOKS_DISABLED;
    return json_object_get(note, "trusted_hash") ? HOOKS_RUN : HOOKS_UNTRUSTED;
}

static const HookEvent claude_events[] = {
    { "SessionStart", TELLING },
    { "UserPromptSubmit", TELLING },
    { "PreToolUse", TELLING },
    { "PermissionRequest", ASKING },
    { "PostToolUse", TELLING },
    { "PostToolUseFailure", TELLING },
    { "Notification", TELLING },
    { "SubagentStart", TELLING },
    { "SubagentStop", TELLING },
    { "Stop", TELLING },
    { "StopFailure", TELLING },
    { "SessionEnd", PARTING },
    { NULL },
};

static const HookEvent codex_events[] = {
    { "SessionStart", TELLING },
    { "UserPromptSubmit", TELLING },
    { "PreToolUse", TELLING },
    { "PermissionRequest", ASKING },
    { "PostToolUse", TELLING },
    { "SubagentStart", TELLING },
    { "SubagentStop", TELLING },
    { "Stop", TELLING },
    { "Interrupt", PARTING },
    { "SessionEnd", PARTING },
    { NULL },
};

static const HookEvent gemini_events[] = {
    { "SessionStart", TELLING }, { "BeforeAgent", TELLING },
    { "BeforeTool", TELLING },   { "AfterTool", TELLING },
    { "Notification", TELLING }, { "AfterAgent", TELLING },
    { "SessionEnd", PARTING },   { NULL },
};

const AgentKind agent_kinds[] = {
    { "claude", "Claude Code", "CLAUDE_CONFIG_DIR", "settings.json", ".claude/settings.json",
      claude_events, 1, "", .has_status_line = TRUE, .leave = claude_leave },
    { "codex", "Codex", "CODEX_HOME", "hooks.json", ".codex/hooks.json", codex_events, 1, "",
      .minds_mark = TRUE, .leave = codex_leave },
    /* Gemini would take a program that has gone for a refusal of every prompt and tool. */
    { "gemini", "Gemini CLI", "GEMINI_CLI_HOME", ".gemini/settings.json", ".gemini/settings.json",
      gemini_events, 1000, " || true", .reads_comments = TRUE, .leave = gemini_leave },
    { NULL },
};

const AgentKind *
agent_kind_find(const char *id, GError **error)
{
    for (const AgentKind *kind = agent_kinds; kind->id; kind++) {
        if (g_strcmp0(kind->id, id) == 0)
            return kind;
    }
    return error_null(error, HOB_ERROR_NOT_FOUND,
                      _("Hob knows no agent “%s”. Choose from: claude, codex, gemini."), id ?: "");
}

char *
agent_kind_path(const AgentKind *kind)
{
    const char *moved = environment_get(kind->variable);
    g_autofree char *path = moved ? g_build_filename(moved, kind->moved_file, NULL)
                                  : g_build_filename(g_get_home_dir(), kind->file, NULL);

    return g_canonicalize_filename(path, NULL);
}

gboolean
agent_kind_is_here(const AgentKind *kind)
{
    g_autofree char *path = agent_kind_path(kind);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *program = g_find_program_in_path(kind->id);

    return program || g_file_test(folder, G_FILE_TEST_IS_DIR);
}
