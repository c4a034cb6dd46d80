#include "body/linux/ear.h"

#include "body/linux/batch.h"

#include <atspi/atspi-constants.h>

struct Ear {
    Atspi *atspi;

    /* While it catches up. */
    GHashTable *known;
    Heard *heard;
};

static gboolean
is_sweeping(sd_bus_message *event, gboolean known)
{
    const char *member = sd_bus_message_get_member(event);
    const char *detail = "";

    sd_bus_message_read_basic(event, 's', &detail);
    if (!sd_bus_message_is_signal(event, "org.a11y.atspi.Event.Object", NULL))
        return TRUE;
    /* A label lends its name to controls elsewhere, which are not told. */
    if (g_str_equal(member, "PropertyChange"))
        return g_str_equal(detail, "accessible-name");
    if (g_str_equal(member, "ChildrenChanged"))
        return g_str_equal(sd_bus_message_get_path(event), ATSPI_ROOT_PATH);
    /* Where a newcomer belongs is not known. */
    return !known && g_str_equal(member, "StateChanged") &&
           g_strv_contains((const char *[]){ "showing", "visible", "focused", NULL }, detail);
}

static int
on_event(sd_bus_message *event, void *data, sd_bus_error *unused)
{
    const Ear *ear = data;

    if (!g_str_has_prefix(sd_bus_message_get_interface(event), "org.a11y.atspi.Event."))
        return 0;

    g_autofree char *key =
        g_strconcat(sd_bus_message_get_sender(event), sd_bus_message_get_path(event), NULL);
    gboolean known = g_hash_table_contains(ear->known, key);

    ear->heard->sweeping |= is_sweeping(event, known);
    if (known)
        g_hash_table_add(ear->heard->named, g_steal_pointer(&key));
    return 0;
}

Ear *
ear_new(const Atspi *atspi, const AtspiApp *app)
{
    g_autofree char *sender = atspi_bus_name(app->root);
    g_autoptr(Ear) ear = g_new0(Ear, 1);

    ear->atspi = atspi_connect_again(atspi);
    if (!ear->atspi ||
        sd_bus_match_signal(ear->atspi->bus, NULL, sender, NULL, NULL, NULL, on_event, ear) < 0)
        return NULL;
    return g_steal_pointer(&ear);
}

void
ear_free(Ear *ear)
{
    g_clear_pointer(&ear->atspi, atspi_free);
    g_free(ear);
}

/* The app's main loop answers, and the bus keeps the order of what one app sends: so the answer
 * comes after the events of all that has happened so far. */
gboolean
ear_catch_up(Ear *ear, const AtspiApp *app, const char *window, GHashTable *known, Heard *heard,
             GCancellable *cancel, GError **error)
{
    g_autoptr(Batch) batch = batch_new(ear->atspi, app);
    guint64 states = 0;

    *heard = (Heard){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    ear->known = known;
    ear->heard = heard;
    batch_call(batch, window, ATSPI_ACCESSIBLE, "GetState", batch_store_states, &states, "");
    if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, error))
        return FALSE;
    heard->sweeping |= !HAS_STATE(states, SHOWING);
    return TRUE;
}

void
heard_clear(Heard *heard)
{
    g_clear_pointer(&heard->named, g_hash_table_unref);
}
