/* hob wake */
#include "app/commands/command.h"
#include "app/home.h"
#include "app/remote.h"
#include "app/terminal.h"
#include "base/error.h"
#include "voice/audio.h"
#include "voice/sound-file.h"
#include "voice/wake/phrase.h"
#include "voice/wake/take.h"

#include <glib/gi18n.h>

enum { MOST_FILE_SECONDS = 15, MOST_SLIPS = 3 };

static gboolean as_json;

static json_t *
request_for(const char *verb)
{
    return json_pack("{ss ss}", "op", "wake", "verb", verb);
}

static json_t *
take_from_file(const char *path, GError **error)
{
    enum { ROOM = MOST_FILE_SECONDS * AUDIO_RATE + 1 };
    g_autoptr(SoundFile) file = sound_file_open(path, error);
    g_autofree gint16 *samples = g_new(gint16, ROOM);
    gssize count = file ? sound_file_read(file, samples, ROOM, error) : -1;

    if (count < 0)
        return NULL;

    json_t *take = count < ROOM
                       ? take_from_samples(samples, (gsize)count, error)
                       : error_null(error, HOB_ERROR_REFUSED,
                                    _("A take may last %d seconds at most."), MOST_FILE_SECONDS);
    if (!take)
        g_prefix_error(error, "%s: ", path);
    return take;
}

static gboolean
read_takes(char **paths, json_t *takes, GError **error)
{
    for (; *paths; paths++) {
        if (json_array_append_new(takes, take_from_file(*paths, error)) != 0)
            return FALSE;
    }
    return TRUE;
}

static void
prompt(const char *kind, json_t *data, gpointer takes)
{
    if (g_str_equal(kind, "wake.take"))
        terminal_note(_("Take %d of %d: say the phrase."), (int)json_array_size(takes) + 1,
                      PHRASE_TAKES);
}

static gboolean
hear_takes(json_t *takes, GError **error)
{
    g_auto(Remote) remote = { 0 };
    int slips = 0;

    remote_init(&remote);
    while (json_array_size(takes) < PHRASE_TAKES) {
        g_autoptr(json_t) heard =
            remote_request(&remote, request_for("take"), prompt, takes, error);

        if (heard) {
            json_array_append(takes, json_object_get(heard, "take"));
        } else if (g_error_matches(*error, HOB_ERROR, HOB_ERROR_REFUSED) && ++slips <= MOST_SLIPS) {
            terminal_note("%s", (*error)->message);
            g_clear_error(error);
        } else {
            return FALSE;
        }
    }
    return TRUE;
}

static json_t *
teach(char **paths, GError **error)
{
    g_autoptr(json_t) takes = json_array();

    if (*paths && g_strv_length(paths) != PHRASE_TAKES)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("Give three recordings of the phrase, or none to use the microphone."));
    if (!(*paths ? read_takes(paths, takes, error) : hear_takes(takes, error)))
        return NULL;

    json_t *request = request_for("keep");
    json_object_set(request, "takes", takes);
    return command_request(request, error);
}

static void
prompt_trial(const char *kind, json_t *data, gpointer unused)
{
    if (g_str_equal(kind, "wake.take"))
        terminal_note("%s", _("Say the phrase."));
}

static int
try_phrase(GError **error)
{
    g_auto(Remote) remote = { 0 };

    remote_init(&remote);

    g_autoptr(json_t) trial =
        remote_request(&remote, request_for("try"), prompt_trial, NULL, error);
    if (!trial)
        return EXIT_FAILED;
    if (as_json)
        terminal_print_json(trial);
    else if (json_get_bool(trial, "woke"))
        terminal_print("%s", _("That would wake Hob."));
    else if (json_get_bool(trial, "spoke"))
        terminal_print("%s", _("That would not wake Hob. Try again, or teach the phrase anew."));
    else
        terminal_print("%s", _("Nothing was heard. Check the microphone in the sound settings."));
    return json_get_bool(trial, "woke") ? EXIT_DONE : EXIT_FAILED;
}

static void
describe(const json_t *state)
{
    if (!json_get_bool(state, "taught")) {
        terminal_print("%s", _("Hob has no wake phrase. Teach it one with “hob wake teach”."));
        return;
    }
    terminal_print("%s", _("Hob knows your wake phrase."));
    if (!home_is_occupied())
        terminal_note("%s", _("It listens for it only while it is running: hob run"));
}

static int
wake(char **operands, GError **error)
{
    const char *verb = operands[0] ?: "status";
    g_autoptr(json_t) state = NULL;

    if (g_str_equal(verb, "try") && !operands[1])
        return try_phrase(error);
    if (g_str_equal(verb, "teach"))
        state = teach(operands + 1, error);
    else if (!operands[0] ||
             (!operands[1] && g_strv_contains((const char *[]){ "status", "forget", NULL }, verb)))
        state = command_request(request_for(verb), error);
    else
        error_set(error, HOB_ERROR_INVALID, "%s",
                  _("Use “hob wake”, “hob wake teach”, “hob wake try” or “hob wake forget”."));
    if (!state)
        return EXIT_FAILED;

    if (as_json)
        terminal_print_json(state);
    else
        describe(state);
    return EXIT_DONE;
}

const Command wake_command = {
    .name = "wake",
    .operands = N_("[teach [FILE FILE FILE] | try | forget]"),
    .summary = N_("Teach Hob the phrase that wakes it"),
    .details = N_("Say a phrase of your own three times, as you will say it later. Three or four\n"
                  "syllables work best. It is matched on this computer, and no audio is kept.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "forget",
    .run = wake,
};
