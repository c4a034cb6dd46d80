#include "app/pocket/suitor.h"

#include "app/enrolment.h"
#include "app/services.h"
#include "base/error.h"
#include "base/framework.h"
#include "base/reveal.h"
#include "link/board.h"
#include "link/protocol/pairing-parse.h"

#include <glib/gi18n.h>

typedef struct {
    Pocket *pocket;
    char *link, *name;
    json_t *pairing;
    gboolean is_hub;
    GTask *reply;
} Suitor;

/* In a dialog, since a toast has only two lines. */
static void
show_failure(const GError *error)
{
    framework_call_async(
        "link.confirm",
        json_pack("{ss ss ss}", "title", _("Not joined"), "text", error->message, "yes", _("OK")),
        POCKET_PROMPT_MS, NULL, NULL, NULL);
}

/* Steals the error. */
static void
end(Suitor *suitor, gboolean is_joined, GError *error)
{
    g_autofree char *joined = is_joined ? g_strdup_printf(_("Joined %s."), suitor->name) : NULL;
    const char *kind = suitor->is_hub ? "hub" : "computer";

    if (error && !suitor->reply)
        show_failure(error);
    else
        pocket_conclude(joined);
    if (suitor->reply && error)
        g_task_return_error(suitor->reply, g_steal_pointer(&error));
    else if (suitor->reply)
        g_task_return_pointer(suitor->reply, json_pack("{ss*}", "joined", is_joined ? kind : NULL),
                              json_release);
    g_clear_error(&error);
    g_clear_object(&suitor->reply);
    json_decref(suitor->pairing);
    g_free(suitor->link);
    g_free(suitor->name);
    g_free(suitor);
}

static void
on_joined(GObject *source, GAsyncResult *result, gpointer data)
{
    Suitor *suitor = data;
    GError *error = NULL;
    g_autoptr(json_t) joined = pocket_finish(suitor->pocket, result, &error);

    if (joined && suitor->is_hub)
        services_reconsider(services_of(suitor->pocket->household));
    end(suitor, joined != NULL, error);
}

static void
on_unlocked(GObject *source, GAsyncResult *result, gpointer data)
{
    Suitor *suitor = data;
    Pocket *self = suitor->pocket;
    GError *error = NULL;
    g_autoptr(json_t) verdict = pocket_finish(self, result, &error);

    if (!json_get_bool(verdict, "confirmed") && !json_get_bool(verdict, "no_lock")) {
        end(suitor, FALSE, error);
        return;
    }
    self->callbacks++;
    enrolment_begin(suitor->pairing, self->household->with.lane, self->closing, on_joined, suitor);
}

static char *
word_address(const Suitor *suitor)
{
    const char *host = json_get_text(suitor->pairing, "host");

    return g_strdup_printf(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host,
                           (int)json_get_int(suitor->pairing, "port", 0));
}

/* A hub gets the use of the whole phone, so that takes the lock too, where there is one. */
static void
on_asked(GObject *source, GAsyncResult *result, gpointer data)
{
    Suitor *suitor = data;
    Pocket *self = suitor->pocket;
    GError *error = NULL;
    g_autoptr(json_t) verdict = pocket_finish(self, result, &error);
    g_autofree char *address = word_address(suitor);

    if (!json_get_bool(verdict, "confirmed"))
        end(suitor, FALSE, error);
    else if (suitor->is_hub)
        pocket_prompt(self, "lock.confirm",
                      json_pack("{sb ss ss ss}", "stays", TRUE, "title",
                                _("Let this hub use your phone"), "subtitle", suitor->name, "text",
                                address),
                      self->closing, on_unlocked, suitor);
    else
        pocket_ask_client(self, json_pack("{ss ss}", "do", "join", "link", suitor->link), on_joined,
                          suitor);
}

static char *
word_terms(const Suitor *suitor)
{
    const json_t *joined = board_get(suitor->pocket->household->board, BOARD_JOINED);
    g_autofree char *address = word_address(suitor);
    GString *terms = g_string_new(address);

    if (json_get_string(suitor->pairing, "relay"))
        g_string_append_printf(terms, "\n%s", json_get_string(suitor->pairing, "relay"));
    g_string_append_printf(
        terms, "\n\n%s",
        suitor->is_hub
            ? _("Hob then thinks on that computer, which hears what you ask, and can read and use "
                "this phone's screen. Join only a hub of your own.")
            : _("Its agents can then ask you for approvals here. Join only a computer of your own."));
    if (!suitor->is_hub && json_get_string(joined, "name"))
        g_string_append_printf(g_string_append(terms, "\n\n"), _("This replaces %s."),
                               json_get_string(joined, "name"));
    return g_string_free(terms, FALSE);
}

void
suitor_receive(Pocket *self, const char *link, GTask *reply)
{
    Suitor *suitor = g_new(Suitor, 1);
    GError *error = NULL;

    *suitor = (Suitor){ self, g_strdup(link), .is_hub = enrolment_is_link(link),
                        .reply = reply ? g_object_ref(reply) : NULL };
    suitor->pairing = (suitor->is_hub ? enrolment_parse : pairing_link_parse)(link, &error);
    if (!suitor->pairing) {
        end(suitor, FALSE, error);
        return;
    }
    scrubber_learn(self->household->with.scrubber, json_get_string(suitor->pairing, "token"));
    suitor->name = reveal(json_get_text(suitor->pairing, "name"));

    g_autofree char *terms = word_terms(suitor);
    json_t *question = json_pack("{ss ss ss}", "text", terms, "yes", _("Join"), "no", _("Cancel"));
    json_set_printf(question, "title", suitor->is_hub ? _("Join the hub %s?") : _("Join %s?"),
                    suitor->name);
    pocket_prompt(self, "link.confirm", question, self->closing, on_asked, suitor);
}
