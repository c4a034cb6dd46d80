#include "wire/hub/courier.h"

#include "base/text.h"
#include "mind/todos/wording.h"
#include "wire/hub/helm.h"

#include <glib/gi18n.h>

enum {
    MAX_UNSAID = 20,
    MAX_QUESTION_CHARS = 1000, /* What a body's ask_user shows. */
};

struct Courier {
    Hub *hub;
    gulong listener;
    GHashTable *asking; /* From a question's id to the GCancellable of its call. */
};

typedef struct {
    Courier *courier;
    json_t *question;
    gboolean may_allow; /* It was shown whole. */
} Asking;

static void
keep(const Hub *hub, Member *member, json_t *message)
{
    if (!json_is_array(json_object_get(member->row, "unsaid")))
        json_object_set_new(member->row, "unsaid", json_array());

    json_t *unsaid = json_object_get(member->row, "unsaid");
    json_set_bool(message, "late", TRUE);
    json_array_append_new(unsaid, scrubber_clean_json(hub->household->with.scrubber, message));
    if (json_array_size(unsaid) > MAX_UNSAID)
        json_array_remove(unsaid, 0);
    roster_save(hub->roster, member);
}

void
courier_tell(Courier *courier, Member *member, json_t *message)
{
    g_autoptr(json_t) owned = message;

    if (text_is_blank(json_get_string(owned, "content")))
        return;
    json_set_int(owned, "turn", 0);
    json_set_bool(owned, "plain", TRUE);
    if (member->link)
        connection_send(member->link->connection, g_steal_pointer(&owned));
    else
        keep(courier->hub, member, owned);
}

void
courier_greet(Courier *courier, Member *member)
{
    json_t *message;
    gsize i;

    if (!member_is_body(member))
        return;
    json_array_foreach(json_object_get(member->row, "unsaid"), i, message)
        connection_send(member->link->connection, json_incref(message));
    json_object_del(member->row, "unsaid");
    bus_emit(courier->hub->household->with.bus, "todo.change", json_object());
}

/* The body that set its todo, or else the one that the person is most likely to look at. */
static Member *
addressee_of(const Roster *roster, const json_t *letter)
{
    Member *member = roster_get(roster, json_get_int(letter, "device", DEVICE_HERE));

    if (member && member_is_body(member))
        return member;
    return roster_in_use(roster, TRUE) ?: roster_in_use(roster, FALSE);
}

/* An answer speaks for itself. A bare reminder needs its title, which says if a stranger set it. */
static void
deliver(Courier *courier, const json_t *letter)
{
    Member *member = addressee_of(courier->hub->roster, letter);
    const char *text = json_get_text(letter, "text");
    g_autofree char *title = wording_title(letter);
    g_autofree char *content = g_str_equal(json_get_text(letter, "kind"), "reminder")
                                   ? g_strdup_printf("%s\n%s", title, text)
                                   : g_strdup(text);
    gboolean is_promise = json_get_string(letter, "todo") && !json_get_bool(letter, "untrusted");

    if (member)
        courier_tell(courier, member,
                     json_pack("{ss ss ss}", "type", "message", "content", content, "caller",
                               trust_name(is_promise ? TRUST_WAKE_TURN : TRUST_NOTIFICATION_TURN)));
}

static gboolean
is_approval(const json_t *question)
{
    return g_str_equal(json_get_text(question, "kind"), "approval");
}

static char *
word_approval(const json_t *question)
{
    static const char *const parts[] = { "app", "site", "window", "warning" };
    GString *text = g_string_new(NULL);
    json_t *detail;
    gsize i;

    g_string_printf(text, _("The hub needs your approval: %s"), json_get_text(question, "text"));
    for (i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (json_get_string(question, parts[i]))
            g_string_append_printf(text, " · %s", json_get_string(question, parts[i]));
    }
    json_array_foreach(json_object_get(question, "details"), i, detail)
        g_string_append_printf(text, " │ %s", json_string_value(detail));
    return g_string_free(text, FALSE);
}

/* For ask_user. What cannot be shown whole cannot be allowed there. */
static json_t *
arguments_for(const json_t *question, gboolean *is_whole)
{
    g_autofree char *text =
        is_approval(question) ? word_approval(question) : g_strdup(json_get_text(question, "text"));
    json_t *buttons = is_approval(question) ? json_pack("[ss]", _("Allow"), _("Deny"))
                                            : json_deep_copy(json_object_get(question, "buttons"));
    gint64 left_ms = json_get_int(question, "expires_ms", 0) - g_get_real_time() / 1000;

    *is_whole =
        !json_get_bool(question, "abridged") && g_utf8_strlen(text, -1) <= MAX_QUESTION_CHARS;
    if (!*is_whole) {
        g_free(text);
        text = g_strdup_printf(_("The hub needs an approval that is too long to show here. See it "
                                 "there with “hob approvals”; its id is %s."),
                               json_get_text(question, "id"));
        json_array_remove(buttons, 0);
    }
    return json_pack("{ss so* sI so*}", "question", text, "buttons", buttons, "timeout_ms",
                     (json_int_t)MAX(left_ms, 1), "by_hand",
                     is_approval(question) ? json_true() : NULL);
}

/* NULL if the person gave none: another surface may yet. Only the button allows. */
static json_t *
reply_from(const json_t *question, gboolean may_allow, const json_t *result)
{
    const char *button = json_get_string(result, "button");
    const char *words = button ?: json_get_string(result, "heard");

    if (!words && !g_str_equal(json_get_text(result, "how"), "dismissed"))
        return NULL;
    return json_pack("{ss ss ss* sb}", "id", json_get_text(question, "id"), "by", "body", "text",
                     is_approval(question) ? NULL : words, "allow",
                     may_allow && g_strcmp0(button, _("Allow")) == 0);
}

static void
on_answered(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autofree Asking *asking = data;
    g_autoptr(json_t) question = asking->question;
    g_autoptr(json_t) result = lent_call_finish(pending, NULL);
    g_autoptr(json_t) reply = reply_from(question, asking->may_allow, result);
    Hub *hub = asking->courier->hub;

    hub->callbacks--;
    if (reply)
        json_decref(approvals_answer(hub->household->approvals, reply, NULL));
}

/* The owner's questions belong to the terminal of their command, and an agent's to this desk. */
static void
pass_on(Courier *courier, json_t *question)
{
    Link *link = helm_find_person(courier->hub->helm);

    if (!link || json_object_get(question, "agent") ||
        g_str_equal(json_get_text(question, "caller"), trust_name(TRUST_OWNER)))
        return;

    Asking asking = { courier, json_incref(question) };
    g_autoptr(json_t) args = arguments_for(question, &asking.may_allow);
    GCancellable *cancel = g_cancellable_new();
    g_autoptr(GTask) reply =
        g_task_new(NULL, cancel, on_answered, g_memdup2(&asking, sizeof asking));

    g_hash_table_insert(courier->asking, g_strdup(json_get_text(question, "id")), cancel);
    courier->hub->callbacks++;
    link_call(link, "ask_user", args, &(Caller){ TRUST_NOTIFICATION_TURN }, reply);
}

static void
on_event(const char *kind, json_t *event, gpointer data)
{
    Courier *courier = data;

    if (g_str_equal(kind, "inbox.new"))
        deliver(courier, event);
    else if (g_str_equal(kind, "approval.open"))
        pass_on(courier, event);
    else if (g_str_equal(kind, "approval.close"))
        g_hash_table_remove(courier->asking, json_get_text(event, "id"));
}

static void
withdraw(gpointer cancel)
{
    g_cancellable_cancel(cancel);
    g_object_unref(cancel);
}

Courier *
courier_new(Hub *hub)
{
    Courier *courier = g_new(Courier, 1);

    *courier = (Courier){ hub, bus_listen(hub->household->with.bus, on_event, courier),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, withdraw) };
    return courier;
}

void
courier_free(Courier *courier)
{
    bus_leave(courier->hub->household->with.bus, courier->listener);
    g_hash_table_unref(courier->asking);
    g_free(courier);
}
