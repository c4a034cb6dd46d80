#include "app/health/nudge.h"

#include "app/health/health.h"
#include "app/health/welcome.h"
#include "base/advice.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "mind/todos/popup.h"

#include <glib/gi18n.h>

enum {
    SETTLE_S = 2,   /* Hob's own start comes first. */
    NETWORK_S = 30, /* At a login it may not be up yet. */
    REPEAT_MS = 6 * 60 * 60 * 1000,
    MAX_LINES = 3,
    MAX_LINE_CHARS = 120,
};

struct Nudge {
    Bus *bus;
    GCancellable *cancel;
    guint timer;
    gboolean waited_for_network;
};

char *
nudge_signature(const json_t *findings)
{
    GString *signature = g_string_new(NULL);
    json_t *finding;
    gsize i;

    json_array_foreach(findings, i, finding) {
        if (finding_level(finding) >= LEVEL_WARN)
            g_string_append_printf(signature, "%s:%s ", json_get_text(finding, "id"),
                                   json_get_text(finding, "level"));
    }
    return g_string_free(signature, FALSE);
}

gboolean
nudge_is_due(const json_t *last, const char *signature, gint64 now_ms)
{
    gint64 then = json_get_int(last, "at_ms", 0);

    return *signature && (g_strcmp0(json_get_string(last, "signature"), signature) != 0 ||
                          then > now_ms || then <= now_ms - REPEAT_MS);
}

/* The failures first. */
static char *
word_troubles(const json_t *findings)
{
    GString *text = g_string_new(NULL);
    guint count = 0;
    json_t *finding;
    gsize i;

    for (Level level = LEVEL_FAIL; level >= LEVEL_WARN; level--) {
        json_array_foreach(findings, i, finding) {
            if (finding_level(finding) != level || ++count > MAX_LINES)
                continue;

            g_autofree char *detail = advice_fit(json_get_text(finding, "detail"));
            g_autofree char *line = text_one_line(detail, MAX_LINE_CHARS);
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
        }
    }
    return g_string_free(g_string_append(text, count > MAX_LINES ? "\n…" : ""), FALSE);
}

static void
open_card(const Nudge *nudge, const char *view)
{
    bus_emit(nudge->bus, "card.open", json_pack("{ss}", "view", view));
}

static void
on_offer_ended(GObject *source, GAsyncResult *result, gpointer data)
{
    const Nudge *nudge = data;
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error))
        open_card(nudge, "check");
    else if (error && !error_is_cancelled(error))
        bus_notice(nudge->bus, "%s",
                   _("The self-check has found something. See it in the card, or with “hob "
                     "doctor”."));
}

static void
tell(Nudge *nudge, const json_t *findings)
{
    g_autoptr(json_t) last = health_recall("nudged");
    g_autofree char *signature = nudge_signature(findings);
    gint64 now = clock_now_ms();

    /* So that a relapse is told at once. */
    if (!*signature)
        health_keep("nudged", NULL);
    if (!nudge_is_due(last, signature, now))
        return;

    g_autofree char *text = word_troubles(findings);
    health_keep("nudged", json_pack("{ss sI}", "signature", signature, "at_ms", (json_int_t)now));
    popup_offer(findings_worst(findings) == LEVEL_FAIL ? _("Hob needs your help")
                                                       : _("Hob could work better"),
                text, _("Open the self-check"), nudge->cancel, on_offer_ended, nudge);
}

static gboolean
lacks_network(const json_t *findings)
{
    json_t *finding;
    gsize i;

    json_array_foreach(findings, i, finding) {
        if (g_str_equal(json_get_text(finding, "cause"), "address"))
            return TRUE;
    }
    return FALSE;
}

static gboolean check(gpointer data);

static void
on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    Nudge *nudge = data;
    g_autoptr(json_t) findings = g_task_propagate_pointer(G_TASK(result), NULL);

    if (!findings)
        return;
    if (lacks_network(findings) && !nudge->waited_for_network) {
        nudge->waited_for_network = TRUE;
        nudge->timer = g_timeout_add_seconds(NETWORK_S, check, nudge);
    } else {
        tell(nudge, findings);
    }
}

static gboolean
check(gpointer data)
{
    Nudge *nudge = data;
    g_autoptr(Settings) settings = settings_load();

    nudge->timer = 0;
    if (settings_is(settings, "start_check", "on"))
        health_check("start", nudge->cancel, on_checked, nudge);
    return G_SOURCE_REMOVE;
}

static gboolean
greet(gpointer data)
{
    Nudge *nudge = data;

    nudge->timer = 0;
    open_card(nudge, "welcome");
    return G_SOURCE_REMOVE;
}

Nudge *
nudge_new(Bus *bus)
{
    Nudge *nudge = g_new(Nudge, 1);

    *nudge = (Nudge){ bus, g_cancellable_new(),
                      welcome_is_due() ? g_idle_add(greet, nudge)
                                       : g_timeout_add_seconds(SETTLE_S, check, nudge) };
    return nudge;
}

void
nudge_free(Nudge *nudge)
{
    g_clear_handle_id(&nudge->timer, g_source_remove);
    g_cancellable_cancel(nudge->cancel);
    g_object_unref(nudge->cancel);
    g_free(nudge);
}
