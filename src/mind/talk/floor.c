#include "mind/talk/floor.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "voice/voice.h"

#include <glib/gi18n.h>

typedef struct {
    Bus *bus;
    GTask *reply;
    gulong listener;
    GSource *cancellation;
    Claim *claim; /* NULL if nobody was listening. */
} Floor;

static const char *
word_meeting(void)
{
    return _("Hob keeps silent while it records a meeting. Use --out, or run: hob meetings stop");
}

static void
give_back(Floor *floor, HobError code, const char *why)
{
    g_autoptr(GTask) reply = floor->reply;

    bus_leave(floor->bus, floor->listener);
    g_clear_pointer(&floor->claim, claim_release);
    cancellation_unwatch(floor->cancellation);
    bus_emit(floor->bus, "voice.floor", json_pack("{sb}", "taken", FALSE));
    g_free(floor);
    g_task_return_new_error(reply, HOB_ERROR, (int)code, "%s", why);
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer floor)
{
    give_back(floor, HOB_ERROR_STOPPED, _("Stopped."));
    return G_SOURCE_REMOVE;
}

static void
on_event(const char *kind, json_t *data, gpointer floor)
{
    if (g_str_equal(kind, "meeting") && json_get_bool(data, "recording"))
        give_back(floor, HOB_ERROR_REFUSED, word_meeting());
    else if (g_str_equal(kind, "brain.event") &&
             g_str_equal(json_get_text(data, "kind"), "task.stop"))
        give_back(floor, HOB_ERROR_REFUSED, _("Stopped."));
}

static void
ignore_frame(const gint16 *samples, gpointer unused)
{
}

static gpointer
floor_open(const Household *household)
{
    return (gpointer)&household->with;
}

static void
floor_serve(gpointer self, const json_t *request, GTask *reply)
{
    static const ClaimListener deaf = { ignore_frame };
    const Faculties *with = self;
    Microphone *microphone = voice_microphone(with->voice);

    if (microphone_is_claimed(microphone, CLAIM_MEETING)) {
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_REFUSED, "%s", word_meeting());
        return;
    }

    Floor *floor = g_new(Floor, 1);
    *floor = (Floor){ with->bus, g_object_ref(reply), bus_listen(with->bus, on_event, floor) };
    if (microphone_is_claimed(microphone, CLAIM_WAKE) ||
        microphone_is_claimed(microphone, CLAIM_CONVERSATION))
        floor->claim = microphone_claim(microphone, CLAIM_FLOOR, &deaf, NULL, NULL);
    floor->cancellation = cancellation_watch(g_task_get_cancellable(reply), on_cancelled, floor);
    bus_emit(with->bus, "voice.floor", json_pack("{sb}", "taken", TRUE));
}

const Service floor_service = { "floor", floor_open, .serve = floor_serve };
