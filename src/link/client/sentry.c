#include "link/client/sentry.h"

#include "base/address.h"
#include "base/clock.h"
#include "link/host/locality.h"

/* A new network comes as a burst of changes. */
enum { CALM_MS = 500, WATCH_MS = 20000, SHORTEST_SLEEP_MS = 5000 };

struct Sentry {
    void (*stirred)(Stir stir, gpointer user_data);
    gpointer user_data;
    guint calm, alarm;
    gint64 lead_ms; /* Of the wall clock over the monotonic one, which stands still in sleep. */
};

/* Android lets no app list the interfaces. */
static struct {
    gboolean is_known, is_up, is_local;
} told;

void
sentry_take_networks(gboolean is_up, gboolean is_local)
{
    told = (__typeof__(told)){ TRUE, is_up, is_local };
}

static gboolean
on_calm(gpointer data)
{
    Sentry *sentry = data;

    sentry->calm = 0;
    sentry->stirred(STIR_NETWORK, sentry->user_data);
    return G_SOURCE_REMOVE;
}

static void
on_network_changed(Sentry *sentry)
{
    if (!sentry->calm)
        sentry->calm = g_timeout_add(CALM_MS, on_calm, sentry);
}

static gint64
measure_lead(void)
{
    return clock_now_ms() - g_get_monotonic_time() / 1000;
}

/* An alarm that fell due in sleep rings on waking. */
static gboolean
on_alarm(gpointer data)
{
    Sentry *sentry = data;
    gboolean has_slept = measure_lead() - sentry->lead_ms > SHORTEST_SLEEP_MS;

    sentry->lead_ms = measure_lead();
    sentry->alarm = clock_alarm(clock_now_ms() + WATCH_MS, on_alarm, sentry);
    if (has_slept)
        sentry->stirred(STIR_WAKE, sentry->user_data);
    return G_SOURCE_REMOVE;
}

Sentry *
sentry_new(void (*stirred)(Stir stir, gpointer user_data), gpointer user_data)
{
    Sentry *sentry = g_new(Sentry, 1);

    *sentry = (Sentry){ stirred, user_data, .lead_ms = measure_lead() };
    on_alarm(sentry);
    g_signal_connect_swapped(g_network_monitor_get_default(), "network-changed",
                             G_CALLBACK(on_network_changed), sentry);
    return sentry;
}

void
sentry_free(Sentry *sentry)
{
    g_signal_handlers_disconnect_by_data(g_network_monitor_get_default(), sentry);
    g_clear_handle_id(&sentry->calm, g_source_remove);
    g_source_remove(sentry->alarm);
    g_free(sentry);
}

gboolean
sentry_sees_local_network(void)
{
    if (told.is_known)
        return told.is_local;

    g_autofree char *address = locality_own_address(TRUE);
    return !g_str_equal(address, "127.0.0.1");
}

gboolean
sentry_sees_network_for(const json_t *pairing)
{
    return address_is_loopback(json_get_text(pairing, "host")) || sentry_sees_local_network() ||
           (told.is_known
                ? told.is_up
                : g_network_monitor_get_network_available(g_network_monitor_get_default()));
}
