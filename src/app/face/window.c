#include "app/face/window.h"

#include "app/card/card.h"
#include "app/card/request.h"
#include "app/face/ball.h"
#include "app/face/leash.h"
#include "app/health/welcome.h"
#include "app/moving/viewer.h"
#include "base/error.h"
#include "base/framework.h"
#include "base/language.h"

#include <glib/gi18n.h>

/* How long the program waits to be wanted again. A folded card may hold words not yet sent. */
enum { CLOSED_LIFE_S = 60, FOLDED_LIFE_S = 15 * 60 };

typedef struct {
    App *app; /* NULL while none lives. */
    gulong listener, shell_listener;
    Leash *leash; /* NULL while the program does not run. */
    Party party;
    guint ending;
    gint64 opening; /* Counts them, since word of a closing may cross the next. */
    char *view;     /* That of the last opening. */
    GSList *replies;
    gboolean has_shown, is_folded, has_ball, ball_hides;
} CardWindow;

static void
settle(CardWindow *self, const char *shown, const GError *error)
{
    g_autoslist(GTask) replies = g_steal_pointer(&self->replies);

    if (error && !replies)
        bus_notice(self->app->bus, "%s", error->message);
    for (const GSList *each = replies; each; each = each->next)
        card_reply(each->data, json_pack("{ss*}", "shown", shown),
                   error ? g_error_copy(error) : NULL);
}

/* By way of a private file, since anybody on the computer can read a command line. */
static void
use_browser(CardWindow *self)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *address = card_address(self->app->card, self->view, &error);
    g_autofree char *signpost =
        g_markup_printf_escaped("<meta http-equiv=refresh content=\"0; url=%s\">\n", address ?: "");

    if (address)
        viewer_show("card", signpost, "hob card --url", &error);
    settle(self, "browser", error);
}

static void
end_program(gpointer data)
{
    CardWindow *self = data;

    g_clear_handle_id(&self->ending, g_source_remove);
    if (self->app)
        usher_dismiss(self->app->usher, &self->party);
    g_clear_pointer(&self->leash, leash_free);
    self->has_shown = self->is_folded = FALSE;
}

static void
send_message(json_t *message, gpointer data)
{
    leash_send(((CardWindow *)data)->leash, message);
}

static void
on_stuck(gpointer data)
{
    CardWindow *self = data;

    self->has_shown = TRUE; /* Or a browser would open in the middle of Hob's task. */
    leash_kill(self->leash);
}

static CardWindow the_window = { .party = { ASIDE_FOLDED, send_message, on_stuck, &the_window } };

/* `quietly` only signs the card in again, and leaves its window as it is. */
static gboolean
send_address(CardWindow *self, const char *view, gboolean quietly, GError **error)
{
    g_autofree char *address = card_address(self->app->card, view, error);

    if (address)
        send_message(json_pack("{ss sI ss ss* ss sb sb}", "op", "open", "opening",
                               (json_int_t)self->opening, "address", address, "view", view, "lang",
                               language_current(), "stays", !view, "quietly", quietly),
                     self);
    return address != NULL;
}

static void
take_down(CardWindow *self, gboolean is_folded)
{
    self->is_folded = is_folded;
    self->has_shown = TRUE;
    settle(self, "window", NULL);
    usher_dismiss(self->app->usher, &self->party);
    g_clear_handle_id(&self->ending, g_source_remove);
    self->ending =
        g_timeout_add_once((is_folded ? FOLDED_LIFE_S : CLOSED_LIFE_S) * 1000, end_program, self);
}

static void
follow_link(const CardWindow *self, const char *address)
{
    static const char *const schemes[] = { "http", "https", "mailto", NULL };
    g_autoptr(GError) error = NULL;

    if (g_strv_contains(schemes, g_uri_peek_scheme(address) ?: "") &&
        !viewer_browse(address, &error))
        bus_notice(self->app->bus, "%s", error->message);
}

static void
mourn(CardWindow *self)
{
    gboolean is_awaited = !self->has_shown || self->replies;
    gboolean was_up = !self->ending;

    end_program(self);
    if (self->app && framework_is_attached())
        settle(self, "window", NULL);
    else if (is_awaited && self->app)
        use_browser(self);
    else if (was_up && self->app)
        bus_notice(self->app->bus, _("The card's window has ended. Open it again with: hob card"));
}

static void
on_message(json_t *message, gpointer data)
{
    CardWindow *self = data;
    const char *op = json_get_text(message, "op");

    if (!message) {
        mourn(self);
    } else if (!self->app) {
        return;
    } else if (g_str_equal(op, "up")) {
        self->has_shown = TRUE;
        settle(self, "window", NULL);
    } else if (g_str_equal(op, "closed") || g_str_equal(op, "folded")) {
        if (json_get_int(message, "opening", 0) == self->opening)
            take_down(self, g_str_equal(op, "folded"));
    } else if (g_str_equal(op, "link")) {
        follow_link(self, json_get_text(message, "address"));
    } else if (g_str_equal(op, "lost")) {
        send_address(self, NULL, TRUE, NULL);
    } else {
        usher_hear(self->app->usher, &self->party, message);
    }
}

static void
open_card(CardWindow *self, const char *view, gboolean quietly)
{
    g_autoptr(GError) error = NULL;

    if (!ball_has_display()) {
        error_set(&error, HOB_ERROR_UNAVAILABLE, "%s",
                  _("The running Hob has no display to show the card on. For an address that any "
                    "browser on this computer can open, run: hob card --url"));
        settle(self, NULL, error);
        return;
    }
    g_free(self->view);
    self->view = g_strdup(view);
    if (!self->leash)
        self->leash = leash_new((const char *[]){ CARD_PROGRAM, NULL }, on_message, self, NULL);
    if (!self->leash) {
        use_browser(self);
        return;
    }

    g_clear_handle_id(&self->ending, g_source_remove);
    self->is_folded = FALSE;
    self->opening++;
    usher_admit(self->app->usher, &self->party);
    if (!send_address(self, view, quietly, &error)) {
        end_program(self);
        settle(self, NULL, error);
    }
}

static void
open_window(CardWindow *self, const char *view, GTask *reply)
{
    if (reply)
        self->replies = g_slist_prepend(self->replies, g_object_ref(reply));
    open_card(self, view, FALSE);
}

/* NULL for wherever the card was left. */
static const char *
view_for_icon(const json_t *grants)
{
    g_autoptr(Settings) settings = settings_load();
    gboolean has_body = json_get_bool(grants, "service") || settings_is(settings, "body", "none");

    if (welcome_is_due())
        return "welcome";
    return has_body && json_get_bool(grants, "overlay") ? NULL : "check";
}

/* Android has brought the card up. If that was by the icon, the shell tells of its grants. */
static void
on_shell_event(const char *kind, json_t *data, gpointer self)
{
    const json_t *grants = json_object_get(data, "grants");

    if (g_str_equal(kind, "face.wanted"))
        open_card(self, grants ? view_for_icon(grants) : json_get_string(data, "view"), TRUE);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    CardWindow *self = user_data;
    /* With no ball, nothing else would show the answer or the question, or bring the card back. */
    gboolean hob_asks = g_str_equal(kind, "approval.open") && !json_object_get(data, "agent");
    gboolean comes_back =
        self->is_folded && (g_str_equal(kind, "turn.end") ? !self->has_ball || self->ball_hides
                                                          : !self->has_ball && hob_asks);

    if (g_str_equal(kind, "ball")) {
        self->has_ball = !json_object_get(data, "problem");
    } else if (g_str_equal(kind, "face")) {
        self->ball_hides = !g_str_equal(json_get_text(data, "show_ball"), "always");
    } else if (g_str_equal(kind, "card.open")) {
        open_window(self, json_get_string(data, "view"), NULL);
    } else if (comes_back) {
        open_window(self, NULL, NULL);
    } else if (g_str_equal(kind, "page") && json_get_bool(data, "show") &&
               (self->has_ball || self->is_folded)) {
        g_autofree char *view =
            g_strdup_printf("pages/%lld/shown", (long long)json_get_int(data, "id", 0));

        open_window(self, view, NULL);
    }
}

void
card_window_open(const char *view, GTask *reply)
{
    if (the_window.app)
        open_window(&the_window, view, reply);
    else
        card_reply(reply, NULL,
                   g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE,
                                       _("The card needs a running Hob. Start one with: hob run")));
}

void
card_window_attend(App *app)
{
    CardWindow *self = &the_window;

    self->app = app;
    self->listener = bus_listen(app->bus, on_event, self);
    if (framework_is_attached())
        self->shell_listener = bus_listen(framework_bus(), on_shell_event, self);
    if (self->leash && !self->ending)
        usher_admit(app->usher, &self->party);
}

void
card_window_leave(void)
{
    CardWindow *self = &the_window;
    g_autoptr(GError) error =
        g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, _("Stopped: Hob is shutting down."));

    if (!self->app)
        return;
    if (self->replies)
        settle(self, NULL, error);
    usher_dismiss(self->app->usher, &self->party);
    bus_leave(self->app->bus, self->listener);
    if (framework_is_attached())
        bus_leave(framework_bus(), self->shell_listener);
    self->app = NULL;
}
