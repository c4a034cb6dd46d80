/* Hob is whole without a voice, so nothing here is worse than a warning. */
#include "app/checks/checks.h"
#include "app/studio.h"
#include "base/error.h"
#include "voice/local/timbre.h"
#include "voice/local/whisper.h"

#include <glib/gi18n.h>

enum { MICROPHONE_WAIT_S = 10, MUTE_FRAMES = 25 };

typedef struct {
    Ending ending;
    guint frames;
} Trial;

/* No room is wholly quiet. This also finds a switch that the sound server does not know of. */
static void
on_frame(const gint16 *samples, gpointer data)
{
    static const gint16 zeros[AUDIO_FRAME];
    Trial *trial = data;
    g_autoptr(GError) error = NULL;

    if (memcmp(samples, zeros, sizeof zeros) == 0) {
        if (++trial->frames < MUTE_FRAMES)
            return;
        error_set(&error, HOB_ERROR_UNAVAILABLE, "%s",
                  _("The microphone sends only silence. It may be muted."));
    }
    ending_reach(error, &trial->ending);
}

static gboolean
on_silence(gpointer ending)
{
    g_autoptr(GError) error = NULL;

    error_set(&error, HOB_ERROR_TIMED_OUT, "%s", _("The microphone sends nothing."));
    ending_reach(error, ending);
    return G_SOURCE_CONTINUE;
}

static gboolean
try_microphone(Studio *studio, GError **error)
{
    static const ClaimListener listener = { on_frame, ending_reach };
    Trial trial = { 0 };
    Claim *claim = microphone_claim(voice_microphone(studio->voice), CLAIM_CONVERSATION, &listener,
                                    &trial, error);

    if (!claim)
        return FALSE;

    guint timer = g_timeout_add_seconds(MICROPHONE_WAIT_S, on_silence, &trial);
    gboolean works = ending_await(&trial.ending, error);
    g_source_remove(timer);
    claim_release(claim);
    return works;
}

void
checks_sound(json_t *findings, Settings *settings)
{
    const char *fix = _("Look at the system's sound settings.");
    g_autoptr(Studio) studio = studio_new();
    g_autoptr(GError) error = NULL;
    gboolean in_call;

    if (!studio_try_speakers(studio, &in_call, &error))
        checks_add(findings, "speakers", LEVEL_NOTE, fix, "%s", error->message);
    else if (settings_is(studio->settings, "mute", "on"))
        checks_add(findings, "speakers", LEVEL_NOTE, "hob config set mute off", "%s",
                   _("Hob is muted."));
    else if (in_call)
        checks_add(findings, "speakers", LEVEL_NOTE,
                   _("See which it is with: pactl list source-outputs"), "%s",
                   _("Hob keeps silent while another app is in a call or uses the microphone."));
    else
        checks_add(findings, "speakers", LEVEL_OK, NULL, "%s", _("Hob can play sound."));

    g_clear_error(&error);
    if (try_microphone(studio, &error))
        checks_add(findings, "microphone", LEVEL_OK, NULL, "%s", _("Hob can hear."));
    else
        checks_add(findings, "microphone", LEVEL_NOTE, fix, "%s", error->message);
}

static void
check_whisper(json_t *findings, const Settings *settings)
{
    const char *first_use = _("It is fetched when Hob first hears speech.");
    const char *name = settings_get(settings, "whisper_model");
    guint megabytes = whisper_model_megabytes(name);
    g_autofree char *model = whisper_find_model(name);
    g_autofree char *program = whisper_find_program();

    if (!model && !megabytes)
        checks_add(findings, "recogniser", LEVEL_WARN, "hob config unset whisper_model",
                   _("There is no file %s. Correct whisper_model, or unset it."), name);
    else if (!model)
        checks_add(findings, "recogniser", LEVEL_NOTE, first_use,
                   _("Whisper's model “%s” is not downloaded yet (%u MB)."), name, megabytes);
    else if (!program)
        checks_add(findings, "recogniser", LEVEL_NOTE, first_use, "%s",
                   _("whisper.cpp is not installed yet."));
    else
        checks_add(findings, "recogniser", LEVEL_OK, NULL, _("%s recognises speech, with %s."),
                   program, model);
}

static void
check_piper(json_t *findings, const Settings *settings)
{
    const char *piper =
        timbre_choose(settings, settings_get(settings, "ball"), voice_usual_language(settings))
            .piper;
    g_autofree char *path = timbre_find_voice(piper);
    g_autofree char *config = path ? g_strconcat(path, ".json", NULL) : NULL;

    if (config && !g_file_test(config, G_FILE_TEST_IS_REGULAR))
        checks_add(findings, "voice", LEVEL_WARN, "hob config unset piper_voice",
                   _("There is no file %s. Correct piper_voice, or unset it."), config);
    else if (timbre_is_fetched(piper))
        checks_add(findings, "voice", LEVEL_OK, NULL, _("Hob speaks with %s."), path);
    else if (!path && g_path_is_absolute(piper))
        checks_add(findings, "voice", LEVEL_WARN, "hob config unset piper_voice",
                   _("There is no file %s. Correct piper_voice, or unset it."), piper);
    else
        checks_add(findings, "voice", LEVEL_NOTE, _("Fetch it with: hob say Hello"),
                   _("Hob speaks with espeak-ng until the voice %s has been fetched."), piper);
}

void
checks_voice(json_t *findings, Settings *settings)
{
    const char *speaker = voice_speak_provider(settings);

    if (settings_is(settings, "voice_provider", "local"))
        check_whisper(findings, settings);
    if (g_str_equal(speaker, "local"))
        check_piper(findings, settings);
    if (g_str_equal(speaker, "system"))
        checks_add(findings, "voice", LEVEL_OK, NULL, _("Hob speaks with %s."), "espeak-ng");
}
