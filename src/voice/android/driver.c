#include "voice/android/driver.h"

#include "base/framework.h"
#include "voice/android/android.h"

struct Driver {
    CallChanged call_changed;
    GHookFunc ousted;
    gpointer user_data;
    gulong listener;
    GList *streams;
    Focus focus; /* As last asked for. */
};

static Stream *
find_stream(const Driver *driver, gint64 id)
{
    for (GList *link = driver->streams; link; link = link->next) {
        if (((Stream *)link->data)->id == id)
            return link->data;
    }
    return NULL;
}

void
stream_join(Stream *stream, Driver *driver)
{
    /* The shell outlives a driver, and may still report on the last one's streams. */
    static gint64 last_id;

    stream->driver = driver;
    stream->id = ++last_id;
    driver->streams = g_list_prepend(driver->streams, stream);
}

void
stream_leave(Stream *stream)
{
    stream_want(stream, FOCUS_NONE);
    stream->driver->streams = g_list_remove(stream->driver->streams, stream);
}

void
stream_want(Stream *stream, Focus focus)
{
    static const char *const names[] = { "none", "duck", "exclusive" };
    Driver *driver = stream->driver;
    Focus most = FOCUS_NONE;

    stream->focus = focus;
    for (const GList *link = driver->streams; link; link = link->next)
        most = MAX(most, ((const Stream *)link->data)->focus);
    if (most != driver->focus)
        framework_tell("audio.focus", json_pack("{ss}", "kind", names[most]));
    driver->focus = most;
}

void
stream_tell(const Stream *stream, const char *kind)
{
    framework_tell(kind, json_pack("{sI}", "id", (json_int_t)stream->id));
}

static Stream *
find_ousted(const Driver *driver)
{
    for (GList *link = driver->streams; link; link = link->next) {
        if (((Stream *)link->data)->is_ousted)
            return link->data;
    }
    return NULL;
}

/* Hob does not take the focus back for what had it. The next thing that it says asks anew. */
static void
give_way(Driver *driver)
{
    if (driver->focus == FOCUS_NONE)
        return;
    driver->focus = FOCUS_NONE;
    framework_tell("audio.focus", json_pack("{ss}", "kind", "none"));
    for (GList *link = driver->streams; link; link = link->next) {
        Stream *stream = link->data;

        stream->is_ousted = stream->focus != FOCUS_NONE;
        stream->focus = FOCUS_NONE;
    }
    driver->ousted(driver->user_data);
    for (Stream *stream; (stream = find_ousted(driver));) {
        stream->is_ousted = FALSE;
        stream->hear(stream, "audio.ousted", NULL);
    }
}

static void
on_event(const char *kind, json_t *data, gpointer self)
{
    Driver *driver = self;

    if (!g_str_has_prefix(kind, "audio."))
        return;

    Stream *stream = find_stream(driver, json_get_int(data, "id", 0));
    gboolean is_call = g_str_equal(kind, "audio.call");
    if (stream)
        stream->hear(stream, kind, data);
    if (is_call)
        driver->call_changed(json_get_bool(data, "active"), driver->user_data);
    if (is_call ? json_get_bool(data, "active") : g_str_equal(kind, "audio.ousted"))
        give_way(driver);
}

static gpointer
driver_open(CallChanged changed, gpointer user_data)
{
    Driver *driver = g_new(Driver, 1);

    *driver = (Driver){ changed, .user_data = user_data,
                        .listener = bus_listen(framework_bus(), on_event, driver) };
    framework_tell("audio.begin", json_object());
    return driver;
}

static void
watch_focus(gpointer driver, GHookFunc lost)
{
    ((Driver *)driver)->ousted = lost;
}

static void
driver_free(gpointer self)
{
    g_autofree Driver *driver = self;

    bus_leave(framework_bus(), driver->listener);
}

const AudioDriver *
audio_load_android(GError **error)
{
    static const AudioDriver driver = {
        .open = driver_open,
        .free = driver_free,
        .capture_open = recorder_android_open,
        .capture_close = recorder_android_close,
        .playback_open = player_android_open,
        .playback_write = player_android_write,
        .playback_position = player_android_position,
        .playback_drain = player_android_drain,
        .playback_close = player_android_close,
        .capture_intend = recorder_android_intend,
        .watch_focus = watch_focus,
    };

    return &driver;
}
