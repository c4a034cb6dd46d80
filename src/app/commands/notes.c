/* hob notes */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "mind/notebook/note.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

enum { NAME_COLUMNS = 24, SUMMARY_CHARS = 100, PAGE_NOTES = 1000, MAX_UTF8_BYTES = 4 };

static gboolean as_json, all;
static int count = 50;
static char *type, *content;

static const char *
word_source(const json_t *note)
{
    static const char *const words[] = {
        [SOURCE_OUTSIDE] = N_("Hob, after reading a screen or a stranger; never an instruction"),
        [SOURCE_QUOTED] = N_("Hob, after reading a screen; only what you said counts as yours"),
        [SOURCE_HOB] = N_("Hob"),
        [SOURCE_PERSON] = N_("you"),
    };

    return _(words[note_source(note)]);
}

static void
print_line(const json_t *note)
{
    g_autofree char *name = terminal_pad(json_get_text(note, "name"), NAME_COLUMNS);
    g_autofree char *summary = text_one_line(json_get_text(note, "description"), SUMMARY_CHARS);

    terminal_print("%s  %-9s  %s%s", name, json_get_text(note, "type"),
                   note_source(note) == SOURCE_OUTSIDE ? _("[outside] ") : "", summary);
}

static void
print_note(const json_t *note)
{
    g_autofree char *updated = clock_word(json_get_int(note, "updated_at", 0));
    json_t *earlier;
    gsize i;

    terminal_print("%s (%s)", json_get_text(note, "name"), json_get_text(note, "type"));
    terminal_print("%s\n", json_get_text(note, "description"));
    if (!g_str_equal(json_get_text(note, "content"), json_get_text(note, "description")))
        terminal_print("%s\n", json_get_text(note, "content"));
    terminal_print(_("Written by: %s"), word_source(note));
    if (note_source(note) != SOURCE_PERSON)
        terminal_print(_("Occasion: %s"), wording_of_caller(json_get_text(note, "caller")));
    if (json_get_string(note, "quote"))
        terminal_print(_("You said: %s"), json_get_text(note, "quote"));
    terminal_print(_("Updated: %s"), updated);
    json_array_foreach(json_object_get(note, "history"), i, earlier) {
        g_autofree char *time = clock_word(json_get_int(earlier, "ts", 0));

        terminal_print(_("Earlier (%s): %s"), time, json_get_text(earlier, "description"));
    }
}

static json_t *
browse(const char *query, gint64 last, int limit, GError **error)
{
    if (count < 1)
        return error_null(error, HOB_ERROR_INVALID, "%s", _("--count must be at least 1."));
    return command_call("browse_notes",
                        json_pack("{ss* ss* sI si}", "query", query, "type", type, "last",
                                  (json_int_t)last, "limit", limit),
                        error);
}

static void
print_list(const json_t *notes, gint64 total)
{
    int shown = (int)json_array_size(notes);

    command_list(notes, as_json, print_line,
                 total ? _("No note matches.") : _("The notebook is empty."));
    if (!all && shown == count && shown < total)
        terminal_note(_("These are %d of %d notes. Add --all for more."), shown, (int)total);
}

/* In pages, since a large notebook is more than one reply can hold. */
static gboolean
list(char **operands, GError **error)
{
    gsize wanted = all ? G_MAXSIZE : (gsize)count, given;
    int page_size = all || type ? PAGE_NOTES : MIN(count, PAGE_NOTES);
    g_autoptr(json_t) notes = json_array();
    gint64 last = G_MAXINT64, total;
    json_t *note;

    do {
        g_autoptr(json_t) page = browse(NULL, last, page_size, error);

        if (!page)
            return FALSE;
        total = json_get_int(page, "total", 0);
        json_array_foreach(json_object_get(page, "notes"), given, note) {
            last = json_get_int(note, "id", 0) - 1;
            if (json_array_size(notes) < wanted &&
                (!type || g_ascii_strcasecmp(type, json_get_text(note, "type")) == 0))
                json_array_append(notes, note);
        }
    } while (given == (gsize)page_size && json_array_size(notes) < wanted);
    print_list(notes, total);
    return TRUE;
}

static gboolean
search(char **operands, GError **error)
{
    g_autofree char *query = g_strjoinv(" ", operands);
    g_autoptr(json_t) found = browse(query, 0, all ? G_MAXINT : count, error);

    if (found)
        print_list(json_object_get(found, "notes"), json_get_int(found, "total", 0));
    return found != NULL;
}

static json_t *
fetch(const char *name, GError **error)
{
    return command_call("show_note", json_pack("{ss}", "name", name), error);
}

static gboolean
show(char **operands, GError **error)
{
    g_autoptr(json_t) note = fetch(operands[0], error);

    if (note && as_json)
        terminal_print_json(note);
    else if (note)
        print_note(note);
    return note != NULL;
}

/* Steals `args`. `done` has one %s, for the note's name. */
static gboolean
change(const char *tool, json_t *args, const char *done, GError **error)
{
    g_autoptr(json_t) result = command_demand(tool, args, error);

    if (result && as_json)
        terminal_print_json(result);
    else if (result)
        terminal_note(done, json_get_string(result, "name"));
    return result != NULL;
}

/* What is given replaces what `old` has. `description` may be NULL. */
static gboolean
save(const json_t *old, const char *description, GError **error)
{
    const char *old_content = json_get_text(old, "content");
    gboolean has_content = !g_str_equal(old_content, json_get_text(old, "description"));
    g_autofree char *text =
        g_strcmp0(content, "-") == 0
            ? terminal_read_all((gsize)NOTE_MAX_TEXT_CHARS * MAX_UTF8_BYTES, error)
            : g_strdup(content
                           ?: has_content ? old_content
                                          : "");

    return text && change("remember",
                          json_pack("{ss ss ss ss}", "name", json_get_text(old, "name"),
                                    "description", description ?: json_get_text(old, "description"),
                                    "type", type ?: json_get_text(old, "type"), "content", text),
                          _("Saved “%s”."), error);
}

static gboolean
add(char **operands, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) old = fetch(operands[0], &failure);
    g_autoptr(json_t) blank = json_pack("{ss ss}", "name", operands[0], "type", "user");

    if (old)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("A note has that name already. Change it with “hob notes edit”."));
    if (g_error_matches(failure, HOB_ERROR, HOB_ERROR_NOT_FOUND))
        return save(blank, operands[1], error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean
edit(char **operands, GError **error)
{
    if (!operands[1] && !content && !type)
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Give a new summary, --content or --type."));

    g_autoptr(json_t) old = fetch(operands[0], error);
    if (!old)
        return FALSE;

    /* Saving makes the note the person's, so outside text must not ride along unseen. */
    gboolean has_content =
        !g_str_equal(json_get_text(old, "content"), json_get_text(old, "description"));
    if (!note_is_trusted(old) && (!operands[1] || (has_content && !content)))
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("That note may hold text from a screen, which an edit would make yours. "
                           "Give both its summary and its --content, which may be empty."));
    return save(old, operands[1], error);
}

static gboolean
forget(char **operands, GError **error)
{
    g_autoptr(json_t) note = fetch(operands[0], error);

    return note && change("forget", json_pack("{ss}", "name", json_get_text(note, "name")),
                          _("Forgot “%s”."), error);
}

static int
notes(char **operands, GError **error)
{
    static const struct {
        const char *name;
        int least, most;
        gboolean (*run)(char **operands, GError **error);
    } actions[] = {
        { "list", 0, 0, list }, { "search", 1, -1, search }, { "show", 1, 1, show },
        { "add", 2, 2, add },   { "edit", 1, 2, edit },      { "forget", 1, 1, forget },
    };

    if (type && !note_type_exists(type))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("--type must be one of user, feedback, way, reference and failure."));
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (command_is(operands, actions[i].name, actions[i].least, actions[i].most))
            return actions[i].run(command_rest(operands), error) ? EXIT_DONE : EXIT_FAILED;
    }
    return error_set(
        error, HOB_ERROR_INVALID, "%s",
        _("Use list, search WORDS, show NAME, add NAME SUMMARY, edit NAME [SUMMARY] or "
          "forget NAME. Put quotes around a name or a summary with spaces."));
}

const Command notes_command = {
    .name = "notes",
    .operands = N_("[ACTION]"),
    .summary = N_("See, search and correct Hob's notebook"),
    .details = N_("Actions:\n"
                  "  list                  The newest notes (the default)\n"
                  "  search WORDS          The notes that match best\n"
                  "  show NAME             One note, and where it came from\n"
                  "  add NAME SUMMARY      Write a note\n"
                  "  edit NAME [SUMMARY]   Correct a note, which makes it yours\n"
                  "  forget NAME           Delete a note for good\n"),
    .options =
        (const GOptionEntry[]){
            { "type", 0, 0, G_OPTION_ARG_STRING, &type,
              N_("user, feedback, way, reference or failure"), "TYPE" },
            { "content", 0, 0, G_OPTION_ARG_FILENAME, &content,
              N_("The note's longer text; - reads it from standard input"), "TEXT" },
            { "count", 'n', 0, G_OPTION_ARG_INT, &count, N_("Show N notes, not 50"), "N" },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Show every note") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "forget",
    .is_brains = TRUE,
    .run = notes,
};
