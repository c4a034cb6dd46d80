#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/home.h"
#include "mind/notifications/judge.h"
#include "mind/notifications/source.h"
#include "mind/notifications/triage.h"
#include "model/http.h"

#include <glib/gi18n.h>

#define ID "notifications"

enum { PROBE_MS = 3000 };

static void
discard(json_t *posting, gpointer user_data)
{
}

static gboolean
on_timeout(gpointer timer)
{
    *(guint *)timer = 0;
    return G_SOURCE_REMOVE;
}

/* Why this process cannot listen, or NULL if it can. */
static char *
probe_here(void)
{
    g_autoptr(Source) source = source_open(discard, NULL);
    guint timer = g_timeout_add(PROBE_MS, on_timeout, &timer);

    while (timer && !source_is_listening(source) && !source_problem(source))
        g_main_context_iteration(NULL, TRUE);
    g_clear_handle_id(&timer, g_source_remove);
    if (source_is_listening(source))
        return NULL;
    return g_strdup(source_problem(source) ?: _("The session bus does not answer."));
}

/* A living Hob may have been started on another bus, so it speaks for itself. */
static char *
find_problem(void)
{
    g_autoptr(json_t) state =
        home_is_occupied() ? command_call("inspect_notifications", NULL, NULL) : NULL;

    if (json_get_string(state, "problem"))
        return g_strdup(json_get_string(state, "problem"));
    return json_get_bool(state, "listener_connected") ? NULL : probe_here();
}

static void
describe_triage(json_t *findings, const Settings *settings)
{
    const char *server = settings_get(settings, "llm_base_url");
    const char *scope = settings_is(settings, "notify", "all")
                            ? _("While it runs, Hob considers all notifications.")
                            : _("While it runs, Hob considers the notifications of chat apps.");
    gboolean has_model = judge_check_model(settings, NULL);

    if (!has_model && settings_is(settings, "brain", "hub"))
        checks_add(findings, ID, LEVEL_NOTE, _("To keep it here: hob config set notify off"),
                   _("%s Their text goes to %s."), scope, _("the hub"));
    else if (!has_model)
        checks_add(findings, ID, LEVEL_NOTE,
                   _("The first “hob ask” fetches it. For a server instead: hob setup"), "%s %s",
                   scope, _("Until it has a model, it asks you about each."));
    else if (server && !http_is_loopback(server))
        checks_add(findings, ID, LEVEL_NOTE, _("To keep it here: hob config set notify off"),
                   _("%s Their text goes to %s."), scope, server);
    else
        checks_add(findings, ID, LEVEL_OK, NULL, "%s %s", scope,
                   _("Their text goes to the model on this computer."));
}

void
checks_notifications(json_t *findings, Settings *settings)
{
    if (g_str_equal(triage_tier(settings), "off")) {
        checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("Hob considers no notifications."));
        return;
    }

    /* A phone's do not come over the session bus, and its own rows say whether it answers. */
    gboolean is_phone = g_str_has_prefix(settings_get(settings, "body") ?: "", "adb");
    g_autofree char *problem = is_phone ? NULL : find_problem();
    if (problem)
        checks_add(findings, ID, LEVEL_WARN,
                   _("Start “hob run” inside your desktop session, or: hob config set notify off"),
                   _("Hob cannot see notifications. %s"), problem);
    else
        describe_triage(findings, settings);
}
