/* Posts the cards of the services that are ticked, and polls them while somebody can see those. */
#include "base/watch.h"
#include "link/board.h"
#include "link/feeds/feed.h"
#include "link/services.h"
#include "store/keystore.h"
#include "store/setting-forms.h"

typedef struct {
    const Household *household;
    Feed *each[VENDOR_COUNT]; /* NULL for a service that has never been ticked. */
    Settings *settings;
    gulong listener;
    GFileMonitor *keys; /* From when the first service is ticked. */
} Feeds;

static gpointer
feeds_open(const Household *household)
{
    return g_memdup2(&(Feeds){ household }, sizeof(Feeds));
}

static void
post(gpointer self)
{
    const Feeds *feeds = self;
    g_autoptr(json_t) cards = json_array();

    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (feeds->each[i] && feed_card(feeds->each[i]))
            json_array_append(cards, feed_card(feeds->each[i]));
    }
    if (feeds->listener)
        board_post(feeds->household->board, BOARD_SERVICES,
                   json_array_size(cards) ? json_incref(cards) : NULL);
}

static void
run(Feeds *feeds, gboolean is_wanted)
{
    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (feeds->each[i])
            feed_run(feeds->each[i], is_wanted);
    }
}

static void
follow_audience(Feeds *feeds)
{
    const json_t *audience = board_get(feeds->household->board, BOARD_AUDIENCE);
    gboolean phones_get_cards =
        setting_list_has(settings_get(feeds->settings, "link_share"), "services");

    run(feeds, json_get_int(audience, "desk", 0) > 0 ||
                   (phones_get_cards && json_get_int(audience, "phones", 0) > 0));
    post(feeds);
}

static void
on_event(const char *kind, json_t *data, gpointer self)
{
    if (g_str_equal(kind, "board") &&
        g_str_equal(json_get_text(data, "topic"), board_topic_name(BOARD_AUDIENCE)))
        follow_audience(self);
}

static void
configure(Feeds *feeds)
{
    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (feeds->each[i])
            feed_configure(feeds->each[i], feeds->settings);
    }
    follow_audience(feeds);
}

static void
on_keys_changed(gpointer feeds)
{
    configure(feeds);
}

static void
feeds_live(gpointer self, Settings *settings)
{
    Feeds *feeds = self;
    const Faculties *with = &feeds->household->with;

    if (feeds->settings && settings_are_equal(feeds->settings, settings))
        return;
    g_clear_pointer(&feeds->settings, settings_unref);
    feeds->settings = settings_ref(settings);
    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (feeds->each[i] || !vendor_is_ticked(&vendors[i], settings))
            continue;
        feeds->each[i] = feed_new(&vendors[i], with->scrubber, post, feeds);
        if (!feeds->keys)
            feeds->keys = keystore_watch(on_keys_changed, feeds);
    }
    if (!feeds->listener)
        feeds->listener = bus_listen(with->bus, on_event, feeds);
    configure(feeds);
}

static void
feeds_close(gpointer self)
{
    Feeds *feeds = self;

    if (feeds->listener)
        bus_leave(feeds->household->with.bus, feeds->listener);
    feeds->listener = 0;
    g_clear_pointer(&feeds->keys, watch_end);
    run(feeds, FALSE);
}

static gboolean
feeds_is_busy(gpointer self)
{
    const Feeds *feeds = self;

    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (feeds->each[i] && feed_is_busy(feeds->each[i]))
            return TRUE;
    }
    return FALSE;
}

static void
feeds_free(gpointer self)
{
    Feeds *feeds = self;

    for (gsize i = 0; i < VENDOR_COUNT; i++)
        g_clear_pointer(&feeds->each[i], feed_free);
    g_clear_pointer(&feeds->settings, settings_unref);
    g_free(feeds);
}

const Service feeds_service = {
    .name = "feeds",
    .open = feeds_open,
    .live = feeds_live,
    .close = feeds_close,
    .is_busy = feeds_is_busy,
    .free = feeds_free,
};
