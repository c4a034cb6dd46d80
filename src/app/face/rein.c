#include "app/face/rein.h"

#include "base/framework.h"

struct Rein {
    char *kind;
    ChannelHandler handler;
    gpointer user_data;
    gulong listener;
    guint ending;
};

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    const Rein *rein = user_data;

    if (g_str_equal(kind, rein->kind))
        rein->handler(data, rein->user_data);
}

Rein *
rein_new(const char *program, ChannelHandler handler, gpointer user_data)
{
    Rein *rein = g_new(Rein, 1);

    *rein = (Rein){ g_strconcat("face.", program + strlen("hob-"), NULL), handler, user_data,
                    bus_listen(framework_bus(), on_event, rein) };
    rein_send(rein, json_pack("{ss}", "op", "start"));
    return rein;
}

void
rein_free(Rein *rein)
{
    rein_send(rein, json_pack("{ss}", "op", "end"));
    bus_leave(framework_bus(), rein->listener);
    g_clear_handle_id(&rein->ending, g_source_remove);
    g_free(rein->kind);
    g_free(rein);
}

static void
report_end(gpointer data)
{
    Rein *rein = data;

    rein->ending = 0;
    rein->handler(NULL, rein->user_data);
}

void
rein_kill(Rein *rein)
{
    if (!rein->ending)
        rein->ending = g_idle_add_once(report_end, rein);
}

void
rein_send(Rein *rein, json_t *message)
{
    framework_tell(rein->kind, message);
}
