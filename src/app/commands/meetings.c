/* hob meetings */
#include "app/commands/command.h"
#include "app/moving/outfile.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "mind/meetings/wording.h"

#include <glib/gi18n.h>

enum { MAX_TITLE_CHARS = 120 };

static gboolean as_json, force, speakers;

static long long
number(const json_t *object, const char *key)
{
    return json_get_int(object, key, 0);
}

/* With no id, the newest. */
static json_t *
manage(const char *action, const char *id_text, GError **error)
{
    gint64 id = 0;

    if (id_text && !command_parse_id(id_text, &id))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("A meeting's id is a number. “hob meetings” lists them."));
    return command_demand("manage_meeting",
                          json_pack("{ss sI}", "action", action, "id", (json_int_t)id), error);
}

static void
print_heading(const json_t *meeting)
{
    gint64 start = MAX(number(meeting, "started_at"), 0);
    gint64 end = json_get_bool(meeting, "recording") ? clock_now_ms() : number(meeting, "ended_at");
    g_autofree char *when = clock_word(start);
    g_autofree char *length = meeting_word_time(MAX(end, start) - start);
    g_autofree char *title = text_one_line(json_get_text(meeting, "title"), MAX_TITLE_CHARS);

    terminal_print("%4lld  %s  %s  %s (%s)", number(meeting, "id"), when, length, title,
                   meeting_word_end(meeting));
}

static gboolean
list(char **operands, GError **error)
{
    g_autoptr(json_t) result = manage("list", NULL, error);

    if (result)
        command_list(json_object_get(result, "items"), as_json, print_heading,
                     _("There are no meetings. Record one with: hob meetings start"));
    return result != NULL;
}

static gboolean
start(char **operands, GError **error)
{
    g_autofree char *title = g_strjoinv(" ", operands);
    g_autoptr(json_t) meeting = command_demand(
        "start_meeting", json_pack("{so sb}", "title", json_text(title), "speakers", speakers),
        error);

    if (meeting && as_json)
        terminal_print_json(meeting);
    else if (meeting)
        terminal_note(_("Hob is recording “%s”. End it with: hob meetings stop"),
                      json_get_text(meeting, "title"));
    return meeting != NULL;
}

static gboolean
stop(char **operands, GError **error)
{
    g_autoptr(json_t) meeting = command_demand("end_meeting", NULL, error);

    if (!meeting)
        return FALSE;
    if (as_json)
        terminal_print_json(meeting);
    else
        print_heading(meeting);
    if (meeting_count_gaps(meeting) > 0)
        terminal_note(_("Gaps in the transcript: %u."), meeting_count_gaps(meeting));
    terminal_note("%s", meeting_has_words(meeting)
                            ? _("Hob is writing the minutes. The transcript: hob meetings show")
                            : _("No words were recognised, so there are no minutes."));
    return TRUE;
}

static gboolean
show(char **operands, GError **error)
{
    g_autoptr(json_t) meeting = manage("read", operands[0], error);
    g_autofree char *transcript = meeting_word_transcript(meeting, TRUE);

    if (meeting && as_json) {
        terminal_print_json(meeting);
    } else if (meeting) {
        print_heading(meeting);
        terminal_print("\n%s", transcript);
    }
    return meeting != NULL;
}

static gboolean
ask_for_minutes(char **operands, GError **error)
{
    g_autoptr(json_t) meeting = manage("minutes", operands[0], error);

    if (meeting)
        terminal_note(_("Hob is writing the minutes of “%s”."), json_get_text(meeting, "title"));
    return meeting != NULL;
}

static gboolean
export_meeting(char **operands, GError **error)
{
    g_autoptr(json_t) meeting = manage("read", operands[0], error);
    g_autoptr(Outfile) outfile = meeting ? outfile_open(operands[1], force, error) : NULL;

    if (!outfile)
        return FALSE;

    g_autofree char *text = meeting_word_file(meeting);
    fputs(text, outfile_stream(outfile));
    return outfile_keep(outfile, error);
}

static gboolean
remove_meeting(char **operands, GError **error)
{
    g_autoptr(json_t) meeting = manage("remove", operands[0], error);

    if (meeting)
        terminal_note(_("Removed the transcript of “%s”."), json_get_text(meeting, "title"));
    return meeting != NULL;
}

static int
meetings(char **operands, GError **error)
{
    const struct {
        const char *verb;
        int least, most;
        gboolean options_fit;
        gboolean (*run)(char **operands, GError **error);
    } verbs[] = {
        { "list", 0, 0, !force && !speakers, list },
        { "start", 0, -1, !force, start },
        { "stop", 0, 0, !force && !speakers, stop },
        { "show", 0, 1, !force && !speakers, show },
        { "minutes", 0, 1, !force && !as_json && !speakers, ask_for_minutes },
        { "export", 2, 2, !as_json && !speakers, export_meeting },
        { "remove", 1, 1, !force && !as_json && !speakers, remove_meeting },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (command_is(operands, verbs[i].verb, verbs[i].least, verbs[i].most) &&
            verbs[i].options_fit)
            return verbs[i].run(command_rest(operands), error) ? EXIT_DONE : EXIT_FAILED;
    }
    return error_set(error, HOB_ERROR_INVALID, _("Usage: hob meetings %s"),
                     _(meetings_command.operands));
}

const Command meetings_command = {
    .name = "meetings",
    .operands =
        N_("[start [TITLE] | stop | show [ID] | minutes [ID] | export ID FILE | remove ID]"),
    .summary = N_("Record a meeting, and read its transcript"),
    .details =
        N_("Recording needs a running Hob, which is silent meanwhile. When you stop it, Hob\n"
           "writes the minutes on a page. Only the text is kept, and never the sound.\n"),
    .options =
        (const GOptionEntry[]){
            { "speakers", 0, 0, G_OPTION_ARG_NONE, &speakers,
              N_("Also record what the computer plays, for an online meeting") },
            { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Overwrite FILE if it exists") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "remove",
    .run = meetings,
};
