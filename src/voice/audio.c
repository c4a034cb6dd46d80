#include "voice/audio.h"

#include "base/companion.h"

struct Audio {
    Bus *bus;
    AudioDriverLoad load;
    const AudioDriver *driver;
    gpointer self;
    gboolean in_call;
};

struct Capture {
    const AudioDriver *driver;
    gpointer self;
};

struct Playback {
    const AudioDriver *driver;
    gpointer self;
};

const AudioDriver *
audio_load_pulse(GError **error)
{
    return companion_load("pulse", "pulse_driver", error);
}

Audio *
audio_new(Bus *bus, AudioDriverLoad load)
{
    return g_memdup2(&(Audio){ bus, load }, sizeof(Audio));
}

void
audio_free(Audio *audio)
{
    if (audio->driver)
        audio->driver->free(audio->self);
    g_free(audio);
}

gboolean
audio_in_call(const Audio *audio)
{
    return audio->in_call;
}

static void
on_call(gboolean in_call, gpointer data)
{
    Audio *audio = data;

    if (audio->in_call == in_call)
        return;
    audio->in_call = in_call;
    bus_emit(audio->bus, "voice.call", json_pack("{sb}", "active", in_call));
}

static void
on_ousted(gpointer audio)
{
    bus_emit(((const Audio *)audio)->bus, "voice.ousted", json_object());
}

static gboolean
load_driver(Audio *audio, GError **error)
{
    if (!audio->driver && (audio->driver = audio->load(error))) {
        audio->self = audio->driver->open(on_call, audio);
        if (audio->driver->watch_focus)
            audio->driver->watch_focus(audio->self, on_ousted);
    }
    return audio->driver != NULL;
}

Capture *
capture_open(Audio *audio, AudioSource source, const CaptureListener *listener, gpointer user_data,
             GError **error)
{
    if (!load_driver(audio, error))
        return NULL;

    Capture capture = { audio->driver,
                        audio->driver->capture_open(audio->self, source, listener, user_data) };
    return g_memdup2(&capture, sizeof capture);
}

void
capture_intend(Capture *capture, CaptureIntent intent)
{
    if (capture->driver->capture_intend)
        capture->driver->capture_intend(capture->self, intent);
}

void
capture_close(Capture *capture)
{
    capture->driver->capture_close(capture->self);
    g_free(capture);
}

Playback *
playback_open(Audio *audio, guint rate, PlaybackEnded ended, gpointer user_data, GError **error)
{
    if (!load_driver(audio, error))
        return NULL;

    Playback playback = { audio->driver,
                          audio->driver->playback_open(audio->self, rate, ended, user_data) };
    return g_memdup2(&playback, sizeof playback);
}

void
playback_write(Playback *playback, const gint16 *samples, gsize count)
{
    playback->driver->playback_write(playback->self, samples, count);
}

guint64
playback_position(Playback *playback)
{
    return playback->driver->playback_position(playback->self);
}

void
playback_drain(Playback *playback)
{
    playback->driver->playback_drain(playback->self);
}

void
playback_close(Playback *playback)
{
    playback->driver->playback_close(playback->self);
    g_free(playback);
}
