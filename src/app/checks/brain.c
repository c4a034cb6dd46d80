#include "app/checks/checks.h"
#include "model/http.h"
#include "wire/uplink/papers.h"

#include <glib/gi18n.h>

static void
on_dialled(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    Connection *connection = dial_finish(result, &error);

    if (connection) {
        connection_close(connection, SOUP_WEBSOCKET_CLOSE_NORMAL, "Only checking");
        g_task_return_boolean(task, TRUE);
    } else {
        g_task_return_error(task, error);
    }
}

static void
start_dialling(gpointer task)
{
    dial_start(g_task_get_task_data(task), NULL, on_dialled, task);
}

/* It does not register, or the hub would drop the running Hob for it. A connection belongs to the
 * main thread, which on the phone is not the one that checks. */
static gboolean
probe(Dial *dial, GError **error)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    g_task_set_task_data(task, dial, NULL);
    g_idle_add_once(start_dialling, g_object_ref(task));
    while (!g_task_get_completed(task))
        g_main_context_iteration(g_task_get_context(task), TRUE);
    return g_task_propagate_boolean(task, error);
}

void
checks_brain(json_t *findings, Settings *settings)
{
    g_autoptr(GError) error = NULL;

    if (!settings_is(settings, "brain", "hub"))
        return;

    g_autoptr(json_t) papers = papers_fetch(settings, NULL, &error);
    if (!papers) {
        checks_add(findings, "brain", LEVEL_FAIL, papers_remedy(error), "%s", error->message);
        return;
    }

    Dial dial = papers_dial(papers, settings);
    if (g_str_has_prefix(dial.url, "ws:") && !http_is_loopback(dial.url))
        checks_add(findings, "brain", LEVEL_WARN, _("Use a wss:// address."),
                   _("Anyone on the way to %s can read the screen's text, and pose as the hub."),
                   dial.url);
    else
        checks_add(findings, "brain", LEVEL_OK, NULL, _("Hob thinks on the hub at %s, as %s."),
                   dial.url, json_get_string(papers, "device_id"));
    if (probe(&dial, &error))
        checks_add(findings, "backend", LEVEL_OK, NULL, "%s", _("The hub answers."));
    else
        checks_add(findings, "backend", LEVEL_FAIL, papers_remedy(error), "%s", error->message);
}
