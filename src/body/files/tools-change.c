/* write_file, move_files, trash_files and undo_files: plan, ask, note, do. */
#include "base/advice.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/reveal.h"
#include "body/files/batch.h"
#include "body/files/hazard.h"
#include "body/files/logbook.h"
#include "body/files/plan.h"
#include "body/files/tools.h"
#include "tools/gate.h"
#include "tools/policy.h"

#include <glib/gi18n.h>

enum {
    MAX_WRITTEN_BYTES = 1 << 20,
    PREVIEW_LINES = 40,
    MAX_PREVIEW_LINES = 1000, /* Of a file that may be run, where nothing may hide below a cut. */
    PREVIEW_LINE_CHARS = 200,
    COPYING_MS = 10 * 60 * 1000,
};

static json_t *
on_logbook(const ToolCall *call, StoreWork work, const json_t *args, GError **error)
{
    /* Not cancellable, since what has been done must be noted. */
    return store_call(((Cabinet *)call->user_data)->store, work, json_deep_copy(args), NULL, error);
}

static gboolean
ask(ToolCall *call, const Intent *intent, GError **error)
{
    gboolean was_approved = call->passage.answer != NULL;

    tool_call_set_subject(call, intent->action);
    if (!was_approved)
        return gate_check(call, intent, error);
    return gate_check(call, intent, NULL) ||
           error_set(error, HOB_ERROR_REFUSED,
                     "The files changed while the approval was awaited, so it is void and nothing "
                     "was done. Look at them again.");
}

/* The rest of a long line must not pass for a line, such as a comment. Returns how many characters
 * did not fit. */
static glong
add_preview(json_t *details, const char *text, gsize most_lines)
{
    for (const char *mark = "+"; *text && json_array_size(details) <= most_lines;) {
        const char *end = text;

        for (guint i = 0; *end && *end != '\n' && i < PREVIEW_LINE_CHARS; i++)
            end = g_utf8_next_char(end);
        json_array_append_new(details, json_sprintf("%s %.*s", mark, (int)(end - text), text));
        mark = *end == '\n' ? "+" : "↪";
        text = end + (*end == '\n');
    }
    return g_utf8_strlen(text, -1);
}

/* Which files it touches. Places in the trash are left out, since they are chosen by chance. */
static char *
fingerprint(const json_t *batch)
{
    g_autoptr(json_t) files = json_array();
    json_t *step;
    gsize i;

    json_array_foreach(json_object_get(batch, "steps"), i, step)
        json_array_append(files, json_object_get(step, "file"));
    return json_to_text(files);
}

static const char *
warning_for(const json_t *batch, gboolean is_hazard)
{
    const json_t *first = json_array_get(json_object_get(batch, "steps"), 0);

    if (is_hazard)
        return _(
            "Programs may run this, or follow it. Undoing cannot take back what they then do.");
    if (g_str_equal(json_get_text(batch, "kind"), "write") &&
        g_str_equal(json_get_text(first, "op"), "trash"))
        return _("The file that is there goes to the trash. You can undo this.");
    return _("You can undo this.");
}

static gboolean
ask_for_batch(ToolCall *call, const json_t *batch, const char *text, GError **error)
{
    gboolean is_hazard = hazard_is_in(batch);
    g_autoptr(json_t) details = json_copy(json_object_get(batch, "lines"));
    g_autofree char *title = batch_title(batch);
    g_autofree char *files = fingerprint(batch);
    g_autofree char *clean = g_strdup(text);

    scrubber_clean(call->scrubber, &clean);

    /* A program also reads the characters that a person cannot see. */
    g_autofree char *shown = is_hazard ? reveal(clean) : g_steal_pointer(&clean);
    glong unshown = add_preview(details, shown, is_hazard ? MAX_PREVIEW_LINES : PREVIEW_LINES);
    if (unshown && is_hazard && gate_is_watching(call))
        return error_set(error, HOB_ERROR_REFUSED,
                         "A program may run that file, so the person must see all of it, and it is "
                         "over %d lines.",
                         MAX_PREVIEW_LINES);
    if (unshown)
        json_array_append_new(details, json_sprintf(_("… and %ld more characters"), unshown));
    return ask(call,
               &(Intent){ EFFECT_COMMIT, title, warning_for(batch, is_hazard), .details = details,
                          .unshown = files, .abridged = unshown > 0 },
               error);
}

/* It is noted first, so that a batch which a crash cuts short can be undone too. */
static json_t *
carry_out(ToolCall *call, const Grounds *grounds, json_t *batch, const char *text, GError **error)
{
    json_set_int(batch, "ts", clock_now_ms());
    json_set_string(batch, "caller", trust_name(call->caller.trust));
    if (json_object_set_new(batch, "id", on_logbook(call, logbook_keep, batch, error)) != 0)
        return NULL;

    gboolean is_done = batch_apply(batch, grounds, text, call->cancel, error);
    gboolean left_no_trace = g_str_equal(json_get_text(batch, "state"), "undone");
    json_decref(on_logbook(call, left_no_trace ? logbook_drop : logbook_keep, batch, NULL));
    if (!is_done)
        return NULL;

    g_autofree char *ways_back =
        g_strdup_printf("undo_files takes this back. So can the person, with: hob files undo %lld",
                        (long long)json_get_int(batch, "id", 0));
    g_autofree char *note = advice_fit(ways_back);
    return json_pack("{sO sO sI ss}", "batch", json_object_get(batch, "id"), "folder",
                     json_object_get(batch, "folder"), "changed",
                     (json_int_t)json_array_size(json_object_get(batch, "lines")), "note", note);
}

typedef json_t *(*Planner)(const Grounds *grounds, const char *base, const json_t *args,
                           GError **error);

static json_t *
change(ToolCall *call, Planner plan, GError **error)
{
    const char *folder = json_get_text(call->args, "folder");
    const char *text = json_get_text(call->args, "text");
    g_autoptr(Grounds) grounds = grounds_load(error);
    g_autofree char *base = grounds && *folder
                                ? grounds_locate(grounds, folder, NULL, LAST_LINK_FOLLOWED, error)
                                : NULL;

    /* Even a refusal tells which files there are, which not every caller may learn unasked. */
    gboolean may_learn =
        policy_verdict(&call->caller, call->tool, EFFECT_PRIVATE_READ, NULL) == VERDICT_ALLOW;
    exposure_add(call->caller.exposure, EXPOSED_TO_PRIVATE_DATA);
    if (!grounds || (*folder && !base))
        return NULL;

    g_autoptr(json_t) batch = plan(grounds, base, call->args, may_learn ? error : NULL);
    if (!batch && !may_learn)
        return error_null(error, HOB_ERROR_REFUSED, "That cannot be done. list_files may say why.");
    if (!batch)
        return NULL;
    if (json_array_size(json_object_get(batch, "steps")) == 0)
        return json_pack("{si ss}", "changed", 0, "note", "They have those names already.");
    return ask_for_batch(call, batch, text, error) ? carry_out(call, grounds, batch, text, error)
                                                   : NULL;
}

static json_t *
plan_writing(const Grounds *grounds, const char *base, const json_t *args, GError **error)
{
    if (json_string_length(json_object_get(args, "text")) > MAX_WRITTEN_BYTES)
        return error_null(error, HOB_ERROR_INVALID, "The text is over %d bytes.",
                          MAX_WRITTEN_BYTES);
    return plan_write(grounds, json_get_text(args, "path"), json_get_bool(args, "replace"), error);
}

static json_t *
plan_moving(const Grounds *grounds, const char *base, const json_t *args, GError **error)
{
    return plan_moves(grounds, base, json_object_get(args, "moves"), error);
}

static json_t *
plan_trashing(const Grounds *grounds, const char *base, const json_t *args, GError **error)
{
    return plan_trash(grounds, base, json_object_get(args, "paths"), error);
}

static json_t *
write_file(ToolCall *call, GError **error)
{
    return change(call, plan_writing, error);
}

static json_t *
move_files(ToolCall *call, GError **error)
{
    return change(call, plan_moving, error);
}

static json_t *
trash_files(ToolCall *call, GError **error)
{
    return change(call, plan_trashing, error);
}

static json_t *
undo_files(ToolCall *call, GError **error)
{
    g_autoptr(Grounds) grounds = grounds_load(error);
    g_autoptr(json_t) batch = grounds ? on_logbook(call, logbook_find, call->args, error) : NULL;

    if (!batch)
        return NULL;

    g_autofree char *title = batch_title(batch);
    g_autofree char *action = g_strdup_printf(_("Undo: %s"), title);
    g_autofree char *whole = json_to_text(batch);
    if (!ask(call,
             &(Intent){ EFFECT_COMMIT, action, .details = json_object_get(batch, "lines"),
                        .unshown = whole },
             error))
        return NULL;

    g_autoptr(json_t) left = batch_undo(batch, grounds);
    g_autoptr(json_t) id = on_logbook(call, logbook_keep, batch, error);
    exposure_add(call->caller.exposure, EXPOSED_TO_PRIVATE_DATA);
    return id ? json_pack("{sO ss sO ss*}", "batch", id, "title", title, "left", left, "error",
                          json_array_size(left) ? _("Not all of it could be undone.") : NULL)
              : NULL;
}

/* clang-format off */
const Tool write_file_tool = {
    .name = "write_file",
    .method = "files.write",
    .group = "files",
    .summary = "Write a text file, and any folders that it needs. The person is asked.",
    .doing = N_("Writing a file"),
    .schema = JSON({ "required": ["path", "text"], "properties": {
        "path": { "type": "string" },
        "text": { "type": "string" },
        "replace": { "type": "boolean", "description": "Trash the file that is there" } } }),
    .effect = EFFECT_COMMIT,
    .states_intent = TRUE,
    .run = write_file,
};

const Tool move_files_tool = {
    .name = "move_files",
    .method = "files.move",
    .group = "files",
    .summary = "Rename or move files and folders. Send all in one call: the person is asked once. "
               "A \"to\" that ends in / is a folder, which is made if need be.",
    .doing = N_("Moving files"),
    .schema = JSON({ "required": ["moves"], "properties": {
        "folder": { "type": "string", "description": "Where relative paths start" },
        "moves": { "type": "array", "items": { "type": "object", "required": ["from", "to"],
            "properties": { "from": { "type": "string" }, "to": { "type": "string" } } } } } }),
    .effect = EFFECT_COMMIT,
    .states_intent = TRUE,
    .deadline_ms = COPYING_MS,
    .run = move_files,
};

const Tool trash_files_tool = {
    .name = "trash_files",
    .method = "files.trash",
    .group = "files",
    .summary = "Put files and folders in the trash. Send all in one call: the person is asked once.",
    .doing = N_("Moving files to the trash"),
    .schema = JSON({ "required": ["paths"], "properties": {
        "folder": { "type": "string", "description": "Where relative paths start" },
        "paths": { "type": "array", "items": { "type": "string" } } } }),
    .effect = EFFECT_COMMIT,
    .states_intent = TRUE,
    .run = trash_files,
};

const Tool undo_files_tool = {
    .name = "undo_files",
    .method = "files.undo",
    .group = "files",
    .summary = "Undo a batch of changes to files: by default, the last.",
    .doing = N_("Undoing changes to files"),
    .schema = JSON({ "properties": { "batch": { "type": "integer", "minimum": 1 } } }),
    .effect = EFFECT_COMMIT,
    .states_intent = TRUE,
    .run = undo_files,
};
/* clang-format on */
