#include "link/hook/install.h"

#include "base/companion.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "link/hook/entries.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BACKUP_SUFFIX ".before-hob"

enum { MAX_FILE_BYTES = 4 << 20 };

typedef struct {
    const AgentKind *kind;
    char *path;
    char *original; /* NULL if there is no file. */
    mode_t mode;
    Jsonc *document;
} AgentFile;

static void
agent_file_clear(AgentFile *file)
{
    g_free(file->path);
    g_free(file->original);
    g_clear_pointer(&file->document, jsonc_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AgentFile, agent_file_clear)

static gboolean
read_original(AgentFile *file, GError **error)
{
    struct stat info;
    gsize length;

    if (stat(file->path, &info) != 0) {
        if (errno != ENOENT)
            return error_set(error, HOB_ERROR_FAILED, "%s.", g_strerror(errno));
        return !g_file_test(file->path, G_FILE_TEST_IS_SYMLINK) ||
               error_set(error, HOB_ERROR_FAILED, "%s", _("It is a link that leads nowhere."));
    }
    if (!S_ISREG(info.st_mode) || info.st_size > MAX_FILE_BYTES)
        return error_set(error, HOB_ERROR_FAILED, "%s", _("It is not a file of at most 4 MiB."));
    file->mode = info.st_mode & 0777;
    return g_file_get_contents(file->path, &file->original, &length, error) &&
           (g_utf8_validate_len(file->original, length, NULL) ||
            error_set(error, HOB_ERROR_FAILED, "%s", _("It is not saved as UTF-8.")));
}

static gboolean
is_spoilt_by_mark(const AgentFile *file)
{
    return file->kind->minds_mark && file->original &&
           text_without_mark(file->original) != file->original;
}

/* A byte order mark is dropped. */
static gboolean
open_file(AgentFile *file, const AgentKind *kind, GError **error)
{
    *file = (AgentFile){ kind, agent_kind_path(kind), .mode = 0600 };
    return read_original(file, error) &&
           (file->document = jsonc_parse(text_without_mark(file->original ?: ""), error));
}

static gboolean
add_entries(AgentFile *file, GError **error)
{
    g_autofree char *program = companion_path(HOOK_PROGRAM, error);
    g_autofree char *state = paths_get(FOLDER_STATE, NULL);

    if (program && !file->kind->reads_comments && jsonc_has_comment(file->document, NULL))
        return error_set(error, HOB_ERROR_FAILED,
                         _("It has comments, and %s ignores a file that has them."),
                         file->kind->name);
    return program && entries_add(file->document, file->kind, program, state, error);
}

static json_t *set_state(json_t *report, const char *state, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static json_t *
set_state(json_t *report, const char *state, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_set_string(report, "state", state);
    json_set_string(report, "detail", detail);
    return report;
}

static json_t *
describe_leave(json_t *report, const AgentFile *file)
{
    const char *name = file->kind->name;
    g_autoptr(GError) error = NULL;
    HooksLeave leave = file->kind->leave(file->path, file->document, &error);

    if (error)
        return set_state(report, "untrusted", _("%s has Hob's hooks, but may not run them. %s"),
                         name, error->message);
    switch (leave) {
    case HOOKS_DISABLED:
        return set_state(report, "disabled",
                         _("%s has Hob's hooks, but its own settings turn them off."), name);
    case HOOKS_UNTRUSTED:
        return set_state(report, "untrusted",
                         _("%s has Hob's hooks, but skips them until you trust them. It asks when "
                           "it next starts, or use /hooks there."),
                         name);
    default:
        return set_state(report, "installed", _("%s has Hob's hooks."), name);
    }
}

static json_t *
describe(const AgentKind *kind)
{
    g_auto(AgentFile) file = { 0 };
    g_autoptr(GError) error = NULL;
    Entry entry;
    gboolean has_entries = open_file(&file, kind, &error) &&
                           entries_find(jsonc_root(file.document), NULL, NULL, &entry);
    g_autofree char *program =
        has_entries ? entries_program(json_get_string(entry.handler, "command")) : NULL;
    g_autofree char *runnable = program ? g_find_program_in_path(program) : NULL;
    json_t *report = json_pack("{ss ss so sb}", "agent", kind->id, "name", kind->name, "path",
                               json_text(file.path), "found", agent_kind_is_here(kind));

    if (error || (has_entries && !add_entries(&file, &error)))
        return set_state(report, "unreadable", _("Hob cannot use %s. %s"), file.path,
                         error->message);
    if (!json_get_bool(report, "found"))
        return set_state(report, "absent", _("%s was not found on this computer."), kind->name);
    if (!has_entries)
        return set_state(report, "absent", _("%s does not have Hob's hooks."), kind->name);
    if (is_spoilt_by_mark(&file))
        return set_state(report, "stale",
                         _("%s ignores its hooks, since their file was saved with a byte order "
                           "mark. Installing them again removes it."),
                         kind->name);
    if (g_str_equal(jsonc_text(file.document), text_without_mark(file.original)))
        return describe_leave(report, &file);
    json_set_bool(report, "gone", !runnable);
    if (!runnable)
        return set_state(report, "stale", _("The hooks of %s start %s, which has gone."),
                         kind->name, program);
    return set_state(report, "stale",
                     _("The hooks of %s are incomplete, or lead to another Hob or home."),
                     kind->name);
}

json_t *
hooks_list(void)
{
    json_t *reports = json_array();

    for (const AgentKind *kind = agent_kinds; kind->id; kind++)
        json_array_append_new(reports, describe(kind));
    return reports;
}

static gboolean
replace(const char *path, const char *text, mode_t mode, GError **error)
{
    return g_file_set_contents_full(path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error) &&
           (chmod(path, mode) == 0 || errno == EPERM ||
            error_set(error, HOB_ERROR_FAILED, "%s.", g_strerror(errno)));
}

/* People link their settings into a repository, so the link stays. `backup` may be NULL. */
static gboolean
save(const AgentFile *file, const char *backup, GError **error)
{
    g_autofree char *resolved = realpath(file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(file->path);

    if (resolved && (!(file->mode & S_IWUSR) || access(resolved, W_OK) != 0))
        return error_set(error, HOB_ERROR_FAILED, "%s", _("It is read-only."));
    return paths_make_folder(folder, error) &&
           (!backup || replace(backup, file->original, 0600, error)) &&
           replace(resolved ?: file->path, jsonc_text(file->document), file->mode, error);
}

static json_t *
edit(AgentFile *file, gboolean installs, GError **error)
{
    g_autofree char *before = g_strdup(jsonc_text(file->document));
    Entry entry;
    gboolean had_entries = entries_find(jsonc_root(file->document), NULL, NULL, &entry);

    if (!installs)
        entries_remove(file->document);
    else if (!add_entries(file, error))
        return NULL;

    gboolean changes =
        !g_str_equal(before, jsonc_text(file->document)) || (installs && is_spoilt_by_mark(file));
    /* The backup is of the settings as they last were without Hob. */
    g_autofree char *backup = changes && file->original && !had_entries
                                  ? g_strconcat(file->path, BACKUP_SUFFIX, NULL)
                                  : NULL;
    if (changes && !save(file, backup, error))
        return NULL;

    json_t *report = describe(file->kind);
    json_set_bool(report, "changed", changes);
    json_set_string(report, "backup", backup);
    return report;
}

static json_t *
change(const char *agent, gboolean installs, GError **error)
{
    const AgentKind *kind = agent_kind_find(agent, error);
    g_autoptr(FileLock) lock = kind ? paths_lock(FOLDER_CONFIG, error) : NULL;
    g_auto(AgentFile) file = { 0 };
    g_autoptr(GError) failure = NULL;

    if (!lock)
        return NULL;

    json_t *report = open_file(&file, kind, &failure) ? edit(&file, installs, &failure) : NULL;
    if (!report)
        error_set(error, HOB_ERROR_FAILED, _("%s was left as it is. %s Mend that, and try again."),
                  file.path, failure->message);
    return report;
}

json_t *
hooks_install(const char *agent, GError **error)
{
    return change(agent, TRUE, error);
}

json_t *
hooks_uninstall(const char *agent, GError **error)
{
    return change(agent, FALSE, error);
}
