#include "app/pocket/pulse.h"

#include "app/health/health.h"
#include "base/framework.h"
#include "link/board.h"
#include "link/client/sentry.h"

#include <glib/gi18n.h>

/* A computer waits 20 minutes for a silent phone, and Doze may stretch this to about 9. */
enum { BEAT_MS = 4 * 60 * 1000 };

struct Pulse {
    Pocket *pocket;
    json_t *watch, *status; /* As the shell was last told. */
    guint checks;           /* For which it keeps the phone awake. */
    gboolean is_connected;
    gboolean has_slept; /* The screen has been off, and the link not checked since it came on. */
    gboolean is_dark, was_lost_asleep;
};

Pulse *
pulse_new(Pocket *pocket)
{
    return g_memdup2(&(Pulse){ pocket, json_object(), json_object() }, sizeof(Pulse));
}

/* Steals `data`. */
static void
tell_if_new(const char *kind, json_t **told, json_t *data)
{
    if (!json_equal(*told, data))
        framework_tell(kind, json_deep_copy(data));
    json_decref(*told);
    *told = data;
}

void
pulse_free(Pulse *self)
{
    tell_if_new("link.watch", &self->watch, json_object());
    tell_if_new("system.status", &self->status, json_object());
    json_decref(self->watch);
    json_decref(self->status);
    g_free(self);
}

void
pulse_review(Pulse *self)
{
    const json_t *computer = board_get(self->pocket->household->board, BOARD_JOINED);
    gboolean is_connected = json_get_bool(computer, "connected");
    gboolean is_refused = g_str_equal(json_get_text(computer, "state"), "stopped");
    json_t *watch = json_object(), *status = json_object();

    if (json_get_bool(computer, "joined")) {
        json_set_bool(watch, "is_on", TRUE);
        json_set_int(watch, "beat_ms", is_refused ? 0 : BEAT_MS);
        json_set_printf(status, "text",
                        is_connected ? _("Connected to %s")
                        : is_refused ? _("Not connected to %s. Pair again.")
                                     : _("Connecting to %s…"),
                        json_get_text(computer, "name"));
        self->was_lost_asleep |= self->is_connected && !is_connected && self->has_slept;
    }
    self->is_connected = is_connected;
    tell_if_new("link.watch", &self->watch, watch);
    tell_if_new("system.status", &self->status, status);
}

/* Once: from then on the self-check has it. */
static void
on_standing(GObject *source, GAsyncResult *result, gpointer pocket)
{
    g_autoptr(json_t) standing = pocket_finish(pocket, result, NULL);
    g_autoptr(json_t) advised = health_recall("battery_advised");

    if (!json_is_false(json_object_get(standing, "is_exempt")) || advised)
        return;
    health_keep("battery_advised", json_true());
    framework_tell("notice.show",
                   json_pack("{ss ss ss ss}", "key", "battery", "view", "check", "title",
                             _("The link was lost while the phone slept"), "text",
                             _("Android may have cut it to save the battery. To get approvals in "
                               "time, set Hob's battery usage to Unrestricted.")));
}

static void
on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    Pulse *self = data;

    json_decref(pocket_finish(self->pocket, result, NULL));
    if (--self->checks > 0)
        return;
    framework_tell("link.rest", NULL);
    if (self->is_dark)
        return;
    if (self->was_lost_asleep) {
        self->pocket->callbacks++;
        framework_call_async("link.standing", NULL, FRAMEWORK_PATIENCE_MS, self->pocket->closing,
                             on_standing, self->pocket);
    }
    self->has_slept = self->was_lost_asleep = FALSE;
}

/* It is answered once the computer has answered a ping, or an attempt to connect has ended. */
static void
check(Pulse *self, const char *why)
{
    self->checks++;
    pocket_ask_client(self->pocket, json_pack("{ss ss}", "do", "retry", "why", why), on_checked,
                      self);
}

void
pulse_hear(Pulse *self, const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "link.beat")) {
        check(self, "wake");
    } else if (g_str_equal(kind, "link.network")) {
        sentry_take_networks(json_get_bool(data, "is_up"), json_get_bool(data, "is_local"));
        check(self, "network");
    } else if (g_str_equal(kind, "link.screen")) {
        self->is_dark = !json_get_bool(data, "is_on");
        self->has_slept |= self->is_dark;
        if (!self->is_dark)
            check(self, "wake");
    }
}
