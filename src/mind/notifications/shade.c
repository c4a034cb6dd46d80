#include "mind/notifications/shade.h"

#include "base/error.h"
#include "base/framework.h"
#include "base/wait.h"
#include "mind/notifications/notification.h"

#include <glib/gi18n.h>

/* Notification's. */
enum { FLAG_ONGOING = 0x2, FLAG_SERVICE = 0x40, FLAG_GROUP_SUMMARY = 0x200 };

enum { REPLY_ID_CHARS = 12, MAX_REMEMBERED = 500, ECHO_MS = 30 * 1000 };

struct Shade {
    SourceListener listener;
    gpointer user_data;
    gulong listening;
    GCancellable *closing;
    GHashTable *said; /* By key, a digest of what each notification last said. */
    const char *problem;
};

/* The last reply, which its app may show in the notification as if it were news. */
static json_t *last_reply;
G_LOCK_DEFINE_STATIC(last_reply);

static const char *
text_of(const json_t *raw)
{
    return *json_get_text(raw, "big_text") ? json_get_text(raw, "big_text")
                                           : json_get_text(raw, "text");
}

/* It names a conversation, and so outlasts both a newer message and a restart. */
static char *
reply_id_of(const json_t *raw)
{
    g_autofree char *both =
        g_strjoin("\n", json_get_text(raw, "key"), json_get_text(raw, "title"), NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);

    return g_strndup(digest, REPLY_ID_CHARS);
}

/* NULL for a summary, which only repeats the rest of its group. */
static json_t *
read_posting(const json_t *raw)
{
    gint64 flags = json_get_int(raw, "flags", 0);
    const char *category = json_get_text(raw, "category");
    g_autofree char *reply_id = json_get_bool(raw, "can_reply") ? reply_id_of(raw) : NULL;
    gboolean is_chat = g_str_equal(category, "msg") || json_object_get(raw, "message");
    gboolean is_status = flags & (FLAG_ONGOING | FLAG_SERVICE) ||
                         json_get_int(raw, "progress_max", 0) > 0 ||
                         g_str_equal(category, "progress") || g_str_equal(category, "transport");

    if (flags & FLAG_GROUP_SUMMARY)
        return NULL;
    return json_pack("{ss ss ss ss ss sI sb sb ss*}", "key", json_get_text(raw, "key"), "pkg",
                     json_get_text(raw, "pkg"), "app", json_get_text(raw, "app"), "title",
                     json_get_text(raw, "title"), "text", text_of(raw), "when",
                     (json_int_t)json_get_int(raw, "when", 0), "is_chat", is_chat, "is_status",
                     is_status, "reply_id", reply_id);
}

static gboolean
is_own_reply(const json_t *raw)
{
    const json_t *message = json_object_get(raw, "message");

    if (json_get_bool(message, "own"))
        return TRUE;

    G_LOCK(last_reply);
    gboolean is_echo = !message && !deadline_passed(json_get_int(last_reply, "until", 0)) &&
                       notification_shares(last_reply, raw, "key") &&
                       g_str_has_suffix(text_of(raw), json_get_text(last_reply, "text"));
    G_UNLOCK(last_reply);
    return is_echo;
}

/* Apps post an unread notification again and again. A conversation dates its messages, so there a
 * second “ok” is new. */
static gboolean
is_repeated(Shade *self, const json_t *raw)
{
    const char *key = json_get_text(raw, "key");
    g_autofree char *words =
        g_strdup_printf("%s\n%s\n%" G_GINT64_FORMAT, json_get_text(raw, "title"), text_of(raw),
                        json_get_int(json_object_get(raw, "message"), "at", 0));
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, words, -1);
    gboolean is_same = g_strcmp0(g_hash_table_lookup(self->said, key), digest) == 0;

    if (g_hash_table_size(self->said) == MAX_REMEMBERED)
        g_hash_table_remove_all(self->said);
    g_hash_table_insert(self->said, g_strdup(key), digest);
    return is_same;
}

static void
report(Shade *self, const json_t *raw, gboolean is_old)
{
    g_autoptr(json_t) posting = is_own_reply(raw) ? NULL : read_posting(raw);

    if (posting) {
        json_set_bool(posting, "is_old", is_old);
        self->listener(posting, self->user_data);
    }
}

static int
by_age(gconstpointer a, gconstpointer b)
{
    gint64 first = json_get_int(*(json_t *const *)a, "when", 0);
    gint64 second = json_get_int(*(json_t *const *)b, "when", 0);

    return (first > second) - (first < second);
}

/* They are not remembered as said: the one that woke the core is among them, and is still to be
 * announced. */
static void
report_showing(Shade *self, json_t *showing)
{
    g_autoptr(GPtrArray) unheard = g_ptr_array_new();
    json_t *raw;
    gsize i;

    json_array_foreach(showing, i, raw) {
        if (!g_hash_table_contains(self->said, json_get_text(raw, "key")))
            g_ptr_array_add(unheard, raw);
    }
    g_ptr_array_sort(unheard, by_age);
    for (i = 0; i < unheard->len; i++)
        report(self, unheard->pdata[i], TRUE);
}

static const char *
find_problem(const json_t *list)
{
    if (json_object_get(list, "showing"))
        return NULL;
    return json_get_bool(list, "granted")
               ? N_("Android has not connected Hob's listener. Turn its notification access off "
                    "and on again.")
               : N_("Hob has not been given notification access.");
}

static void
on_listed(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) list = framework_call_finish(pending, &error);
    Shade *self = data;

    /* Then it has been freed. */
    if (error_is_cancelled(error))
        return;
    self->problem = find_problem(list);
    report_showing(self, json_object_get(list, "showing"));
}

static void
look(Shade *self)
{
    framework_call_async("shade.list", NULL, FRAMEWORK_PATIENCE_MS, self->closing, on_listed, self);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Shade *self = user_data;

    if (g_str_equal(kind, "shade.changed"))
        look(self);
    else if (g_str_equal(kind, "shade.removed"))
        g_hash_table_remove(self->said, json_get_text(data, "key"));
    else if (g_str_equal(kind, "shade.posted") && !is_repeated(self, data))
        report(self, data, FALSE);
}

Shade *
shade_open(SourceListener listener, gpointer user_data)
{
    Shade *self = g_new(Shade, 1);

    *self = (Shade){ listener,
                     user_data,
                     bus_listen(framework_bus(), on_event, self),
                     g_cancellable_new(),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     find_problem(NULL) };
    look(self);
    return self;
}

void
shade_close(Shade *shade)
{
    bus_leave(framework_bus(), shade->listening);
    g_cancellable_cancel(shade->closing);
    g_object_unref(shade->closing);
    g_hash_table_unref(shade->said);
    g_free(shade);
}

const char *
shade_problem(const Shade *shade)
{
    return shade->problem ? _(shade->problem) : NULL;
}

json_t *
shade_find(const char *reply_id, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) list =
        framework_call("shade.list", NULL, FRAMEWORK_PATIENCE_MS, cancel, error);
    json_t *raw;
    gsize i;

    if (!list)
        return NULL;
    json_array_foreach(json_object_get(list, "showing"), i, raw) {
        g_autoptr(json_t) posting = read_posting(raw);

        if (g_strcmp0(json_get_string(posting, "reply_id"), reply_id) == 0)
            return g_steal_pointer(&posting);
    }
    return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                      find_problem(list)
                          ?: "No notification with that reply_id is showing, so nothing was sent. "
                             "It may have been read or dismissed. Answer in its app.");
}

gboolean
shade_reply(const json_t *posting, const char *text, GCancellable *cancel, GError **error)
{
    json_t *reply = json_pack("{ss ss ss}", "key", json_get_text(posting, "key"), "title",
                              json_get_text(posting, "title"), "text", text);

    G_LOCK(last_reply);
    json_decref(last_reply);
    last_reply = json_deep_copy(reply);
    json_set_int(last_reply, "until", deadline_after_ms(ECHO_MS));
    G_UNLOCK(last_reply);

    g_autoptr(json_t) taken =
        framework_call("shade.reply", reply, FRAMEWORK_PATIENCE_MS, cancel, error);
    return taken != NULL;
}
