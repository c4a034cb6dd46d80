#include "link/hook/kinds.h"

#include "base/bounds.h"
#include "base/environment.h"
#include "base/error.h"
#include "link/hook/entries.h"

#include <glib/gi18n.h>

/* Codex warns of more than PARTING for its last events. */
enum { PARTING = 3, TELLING = 10, ASKING = 130 };

enum { MAX_CONFIG_MB = 4 };

static HooksLeave
claude_leave(const char *path, json_t *settings)
{
    return json_get_bool(settings, "disableAllHooks") ? HOOKS_DISABLED : HOOKS_RUN;
}

static HooksLeave
gemini_leave(const char *path, json_t *settings)
{
    json_t *config = json_object_get(settings, "hooksConfig"), *command;
    gsize i;

    json_array_foreach(json_object_get(config, "disabled"), i, command) {
        if (entries_program_is_ours(json_string_value(command)))
            return HOOKS_DISABLED;
    }
    return json_is_false(json_object_get(config, "enabled")) ? HOOKS_DISABLED : HOOKS_RUN;
}

/* Both arguments are patterns. It knows TOML only as Codex itself writes it. */
static gboolean
toml_has(const char *text, const char *table, const char *line)
{
    g_autofree char *pattern =
        g_strdup_printf("^\\h*\\[%s\\].*\\n(?:(?!\\h*\\[).*\\n)*?\\h*%s", table, line);

    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* Codex notes its trust by a hook's place in the file. */
static HooksLeave
codex_leave(const char *path, json_t *settings)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *config_path = g_build_filename(folder, "config.toml", NULL);
    g_autofree char *config = bounds_read_file(config_path, MAX_CONFIG_MB, NULL, NULL);
    Entry entry = { 0 };

    if (!config)
        return HOOKS_UNTRUSTED;
    entries_find(settings, "PermissionRequest", NULL, &entry);

    g_autofree char *table = g_strdup_printf(
        "hooks\\.state\\..*/hooks\\.json:permission_request:%zu:%zu.", entry.group, entry.place);
    if (toml_has(config, "features", "(codex_)?hooks\\h*=\\h*false") ||
        toml_has(config, table, "enabled\\h*=\\h*false"))
        return HOOKS_DISABLED;
    return toml_has(config, table, "trusted_hash") ? HOOKS_RUN : HOOKS_UNTRUSTED;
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
      .leave = codex_leave },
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
