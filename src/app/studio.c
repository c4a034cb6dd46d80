#include "app/studio.h"

Studio *
studio_new(void)
{
    Studio *studio = g_new(Studio, 1);

    studio->settings = settings_load();
    studio->bus = bus_new();
    studio->status = status_new(FALSE);
    studio->scrubber = scrubber_new();
    studio->vault = vault_new(studio->settings, studio->scrubber);
    studio->voice = voice_new_here(studio->bus, studio->scrubber);
    bus_listen(studio->bus, status_listen, studio->status);
    return studio;
}

void
studio_free(Studio *studio)
{
    voice_free(studio->voice);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    vault_free(studio->vault);
    scrubber_free(studio->scrubber);
    bus_free(studio->bus);
    status_free(studio->status);
    settings_unref(studio->settings);
    g_free(studio);
}

void
ending_reach(const GError *error, gpointer ending)
{
    if (!((Ending *)ending)->reached)
        *(Ending *)ending = (Ending){ TRUE, error ? g_error_copy(error) : NULL };
}

gboolean
ending_await(Ending *ending, GError **error)
{
    while (!ending->reached)
        g_main_context_iteration(NULL, TRUE);
    ending->reached = FALSE;
    if (!ending->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&ending->error));
    return FALSE;
}

gboolean
studio_try_speakers(Studio *studio, gboolean *in_call, GError **error)
{
    Audio *audio = voice_audio(studio->voice);
    Ending ending = { 0 };
    Playback *playback = playback_open(audio, AUDIO_RATE, ending_reach, &ending, error);

    if (!playback)
        return FALSE;
    playback_drain(playback);

    gboolean works = ending_await(&ending, error);
    *in_call = audio_in_call(audio);
    playback_close(playback);
    return works;
}
