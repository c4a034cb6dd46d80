#include "dog/kennel.h"

#include "dog/handler.h"
#include "dog/tools.h"

#include <glib/gi18n.h>

enum { QUICK_COMMAND_MS = 1000 };

typedef enum { OFFER_NOT_YET, OFFER_WITHHELD, OFFER_MADE } Offer;

struct Kennel {
    const Hardware *hardware;
    Registry *registry;
    Approvals *approvals;
    Bus *bus;
    char *chosen;
    Speed speed; /* The setting's, which dog_speed overrides until it changes. */
    gboolean walks_high, lives, is_closed;
    Offer offer;
    guint watch, delay;

    /* From the first dongle on. */
    Handler *handler;
    Lane *lane;
    gulong listener;
    guint markers;    /* In the lane's queue: one behind the calls that each stop voids. */
    guint stops_seen; /* The lane's own. */
    gint turn_has_moved;
};

static void
pass_marker(GTask *marker, gpointer source, gpointer kennel, GCancellable *cancel)
{
    ((Kennel *)kennel)->stops_seen++;
    g_task_return_boolean(marker, TRUE);
}

static void
on_marker_passed(GObject *source, GAsyncResult *marker, gpointer kennel)
{
    ((Kennel *)kennel)->markers--;
}

static gboolean
asks_to_move(const json_t *question)
{
    return dog_tool_moves(json_get_text(question, "tool"));
}

void
kennel_stop(Kennel *kennel, GTask *answer)
{
    if (!kennel->handler)
        return;
    handler_stop(kennel->handler, answer);
    approvals_withdraw(kennel->approvals, asks_to_move, "stopped");

    g_autoptr(GTask) marker = g_task_new(NULL, NULL, on_marker_passed, kennel);
    g_task_set_task_data(marker, kennel, NULL);
    kennel->markers++;
    lane_run(kennel->lane, marker, pass_marker);
}

json_t *
kennel_obey(ToolCall *call, const Order *order, GError **error)
{
    Kennel *kennel = call->user_data;

    if (order_is_motion(order))
        g_atomic_int_set(&kennel->turn_has_moved,
                         call->caller.trust != TRUST_OWNER && call->caller.trust != TRUST_GUEST);
    return handler_obey(kennel->handler, order, kennel->stops_seen, call->cancel, error);
}

/* A turn that is cut short, as by Ctrl-C, takes its motion with it. */
static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Kennel *kennel = user_data;
    gboolean orphans_motion = g_str_equal(kind, "turn.end") &&
                              g_atomic_int_exchange(&kennel->turn_has_moved, FALSE) &&
                              json_object_get(data, "error") && kennel_is_at_work(kennel);

    if (orphans_motion ||
        (g_str_equal(kind, "brain.event") && g_str_equal(json_get_text(data, "kind"), "task.stop")))
        kennel_stop(kennel, NULL);
}

static void
hire_handler(Kennel *kennel)
{
    kennel->handler = handler_new(kennel->hardware, kennel->bus);
    kennel->lane = lane_new("dog-calls");
    kennel->listener = bus_listen(kennel->bus, on_event, kennel);
    handler_set_attended(kennel->handler, kennel->lives);
    handler_choose_port(kennel->handler, kennel->chosen);
    handler_set_speed(kennel->handler, kennel->speed);
    handler_set_walks_high(kennel->handler, kennel->walks_high);
}

static void
make_offer(Kennel *kennel)
{
    g_auto(Dongle) dongle = kennel->hardware->find(kennel->chosen);
    Offer offer = kennel->chosen || dongle.path ? OFFER_MADE : OFFER_WITHHELD;

    if (offer == OFFER_MADE && !kennel->handler)
        hire_handler(kennel);
    for (const Tool *tool = dog_tools; offer != kennel->offer && tool->name; tool++) {
        if (kennel->offer != OFFER_NOT_YET)
            registry_remove(kennel->registry, tool);
        if (offer == OFFER_MADE)
            registry_add(kennel->registry, tool, kennel->lane, kennel);
        else
            registry_withhold(kennel->registry, tool,
                              N_("The dog's dongle is not attached. Plug it in, or set dog_port."));
    }
    kennel->offer = offer;
}

static void
on_plugged(gpointer data)
{
    Kennel *kennel = data;

    if (kennel->handler)
        handler_notice_plug(kennel->handler);
    make_offer(kennel);
}

static void
watch(Kennel *kennel)
{
    g_clear_handle_id(&kennel->delay, g_source_remove);
    if (kennel->watch || kennel->is_closed)
        return;
    kennel->watch = kennel->hardware->watch(kennel->chosen, on_plugged, kennel);
    on_plugged(kennel);
}

void
kennel_live(Kennel *kennel)
{
    kennel->lives = TRUE;
    if (kennel->handler)
        handler_set_attended(kennel->handler, TRUE);
    watch(kennel);
}

static void
on_delay_over(gpointer kennel)
{
    ((Kennel *)kennel)->delay = 0;
    watch(kennel);
}

Kennel *
kennel_new(const Hardware *hardware, Registry *registry, Approvals *approvals, Bus *bus)
{
    Kennel *kennel = g_memdup2(&(Kennel){ hardware, registry, approvals, bus }, sizeof *kennel);

    kennel->delay = g_timeout_add_once(QUICK_COMMAND_MS, on_delay_over, kennel);
    return kennel;
}

static void
choose_port(Kennel *kennel, const char *chosen)
{
    g_free(kennel->chosen);
    kennel->chosen = g_strdup(chosen);
    if (kennel->handler)
        handler_choose_port(kennel->handler, chosen);
    if (kennel->watch) {
        g_source_remove(kennel->watch);
        kennel->watch = kennel->hardware->watch(chosen, on_plugged, kennel);
    }
    make_offer(kennel);
}

void
kennel_configure(Kennel *kennel, const Settings *settings)
{
    Speed speed = (Speed)name_index(speed_names, settings_get(settings, "dog_speed"));
    const char *chosen = settings_get(settings, "dog_port");

    kennel->walks_high = settings_is(settings, "dog_stance", "high");
    if (kennel->handler)
        handler_set_walks_high(kennel->handler, kennel->walks_high);
    if (kennel->handler && speed != kennel->speed)
        handler_set_speed(kennel->handler, speed);
    kennel->speed = speed;
    if (kennel->offer == OFFER_NOT_YET || g_strcmp0(chosen, kennel->chosen) != 0)
        choose_port(kennel, chosen);
}

gboolean
kennel_is_at_work(const Kennel *kennel)
{
    return kennel->handler && handler_is_busy(kennel->handler);
}

gboolean
kennel_may_be_moving(const Kennel *kennel)
{
    return kennel->handler && handler_may_be_moving(kennel->handler);
}

void
kennel_close(Kennel *kennel)
{
    if (kennel->handler)
        handler_dismiss(kennel->handler);
    kennel->is_closed = TRUE;
    g_clear_handle_id(&kennel->delay, g_source_remove);
    g_clear_handle_id(&kennel->watch, g_source_remove);
}

gboolean
kennel_is_busy(const Kennel *kennel)
{
    return kennel->markers > 0 || kennel_is_at_work(kennel);
}

void
kennel_free(Kennel *kennel)
{
    if (kennel->handler) {
        bus_leave(kennel->bus, kennel->listener);
        lane_free(kennel->lane);
        handler_free(kennel->handler);
    }
    g_free(kennel->chosen);
    g_free(kennel);
}
