#include "wire/hub/link.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/socket/frame.h"
#include "base/text.h"
#include "wire/hub/courier.h"
#include "wire/hub/errands.h"

enum {
    MAX_ID_CHARS = 64,
    MAX_NAME_CHARS = 40,
    MAX_ERROR_CHARS = 2000,
    CALL_MS = 60 * 1000,
    /* Time for two approvals, such as of a card and then of the payment. */
    GATE_MS = 2 * APPROVAL_LIFETIME_MS + 10 * 1000,
    PERSON_MS = 5 * 60 * 1000,
    LONGEST_WAIT_MS = 15 * 60 * 1000,
};

#define ID_CHARS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.:"

typedef struct {
    Hub *hub;
    guint serial;
    char *id;
    GTask *reply;
} Call;

Link *
link_find(const Hub *hub, guint serial)
{
    return g_hash_table_lookup(hub->links, GUINT_TO_POINTER(serial));
}

static void
link_free(Link *link)
{
    Hub *hub = link->hub;
    Member *member = link->member;

    g_hash_table_remove(hub->links, GUINT_TO_POINTER(link->serial));
    if (member && member->link == link) {
        member->link = NULL;
        json_set_int(member->row, "seen", clock_now_ms());
        roster_save(hub->roster, member);
    }
    if (link->awaited)
        awaited_free(link->awaited, "The body went away before it answered. The call may or may "
                                    "not have had its effect.");
    kit_clear(&link->kit);
    g_free(link->token);
    g_free(link);
}

void
link_close(Link *link, guint code, const char *reason)
{
    Connection *connection = link->connection;

    link_free(link);
    connection_close(connection, code, reason);
}

void
link_close_all(Hub *hub, const Member *member, guint code, const char *reason)
{
    g_autoptr(GList) links = g_hash_table_get_values(hub->links);

    for (const GList *each = links; each; each = each->next) {
        if (!member || ((const Link *)each->data)->member == member)
            link_close(each->data, code, reason);
    }
}

static gboolean
check_id(const Link *link, const char *id, GError **error)
{
    if (!*id || strlen(id) > MAX_ID_CHARS || id[strspn(id, ID_CHARS)])
        return error_set(error, HOB_ERROR_INVALID,
                         "Send a device_id of 1 to %d letters, digits and -_.:", MAX_ID_CHARS);
    if (link->member && !g_str_equal(json_get_text(link->member->row, "device_id"), id))
        return error_set(error, HOB_ERROR_INVALID, "Use one device_id on one connection.");
    return TRUE;
}

static void
set_line(json_t *row, const char *key, const char *text)
{
    g_autofree char *line = text_one_line(text, MAX_NAME_CHARS);

    json_set_string(row, key, line);
}

static void
describe(json_t *row, const json_t *data)
{
    const char *name = json_get_string(data, "device_name");

    set_line(row, "name", text_is_blank(name) ? json_get_text(data, "device_id") : name);
    set_line(row, "kind", json_get_text(data, "kind"));
    json_set_int(row, "tools", (gint64)json_array_size(json_object_get(data, "tools")));
    json_set_int(row, "seen", clock_now_ms());
}

/* A body is in one place, and its older connection is most likely dead. Those that only ask may be
 * many. */
static void
take_over(Link *link, Member *member)
{
    Link *older = member->link;

    link->member = member;
    member->link = link;
    if (older && older != link && older->kit.tools)
        link_close(older, SOUP_WEBSOCKET_CLOSE_NORMAL, "A newer connection has this device_id.");
}

static gboolean
take_register(Link *link, const json_t *data, GError **error)
{
    Hub *hub = link->hub;
    const char *id = json_get_text(data, "device_id");

    kit_clear(&link->kit);
    if (!check_id(link, id, error) || !kit_init(&link->kit, data, error))
        return FALSE;

    Member *member = roster_admit(hub->roster, id, link->token, error);
    if (!member)
        return FALSE;
    take_over(link, member);
    describe(member->row, data);
    courier_greet(hub->courier, member);
    roster_save(hub->roster, member);
    connection_trim(link->connection);
    return TRUE;
}

/* An event's own device_id is never read: a connection speaks for the device that it registered. */
static void
on_received(Connection *connection, json_t *frame, gpointer data)
{
    Link *link = data;
    g_autoptr(GError) error = NULL;

    if (frame_is(frame, "register"))
        take_register(link, json_object_get(frame, "data"), &error);
    else if (frame_is(frame, "response") && link->awaited)
        awaited_answer(link->awaited, frame);
    else if (frame_is(frame, "event") && link->member)
        errands_take(link, json_get_text(frame, "kind"), json_object_get(frame, "data"));
    else if (frame_is(frame, "event"))
        error_set(&error, HOB_ERROR_INVALID, "Send register before any event.");
    if (error)
        link_close(link, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION, error->message);
}

static void
on_ended(Connection *connection, guint code, const char *why, gpointer link)
{
    link_free(link);
}

void
link_welcome(Connection *connection, const Visitor *visitor, gpointer data)
{
    static const ConnectionHandlers handlers = { on_received, on_ended };
    Hub *hub = data;
    Link *link = g_new(Link, 1);

    *link = (Link){ hub, ++hub->last_serial, connection, .token = g_strdup(visitor->token->name) };
    g_hash_table_insert(hub->links, GUINT_TO_POINTER(link->serial), link);
    connection_attend(connection, &handlers, link);
}

static void
on_answered(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autofree Call *call = data;
    g_autofree char *id = call->id;
    g_autoptr(GTask) reply = call->reply;
    g_autoptr(GError) error = NULL;
    json_t *result = awaited_finish(pending, &error);
    const Link *link = link_find(call->hub, call->serial);

    call->hub->callbacks--;
    if (result) {
        g_task_return_pointer(reply, result, json_release);
        return;
    }
    if (link && !g_error_matches(error, HOB_ERROR, HOB_ERROR_FAILED))
        connection_send(link->connection, json_pack("{ss ss}", "type", "cancel", "id", id));

    g_autofree char *words = text_shorten(error->message, MAX_ERROR_CHARS);
    g_task_return_error(reply, g_error_new_literal(error->domain, error->code, words));
}

/* A body that has vanished is noticed sooner, by its pings. This is for one that is stuck. */
static guint
patience_ms(const Link *link, const char *name, const json_t *args)
{
    const Tool *known = registry_tool(link->hub->household->with.registry, name);
    gint64 usual = known && known->realm == REALM_PERSON ? PERSON_MS : 0;
    gint64 asked = json_get_int(args, "timeout_ms", usual);

    return CALL_MS + (link->kit.has_gate ? GATE_MS : 0) + (guint)CLAMP(asked, 0, LONGEST_WAIT_MS);
}

void
link_call(Link *link, const char *name, json_t *args, const Caller *caller, GTask *reply)
{
    Call call = { link->hub, link->serial, g_uuid_string_random(), g_object_ref(reply) };
    json_t *request = frame_request(call.id, name, json_deep_copy(args));

    json_set_string(request, "caller", trust_name(caller->trust));
    json_set_int(request, "marks", exposure_marks(caller->exposure));
    if (!link->awaited)
        link->awaited = awaited_new(link->connection);
    link->hub->callbacks++;
    awaited_send(link->awaited, request, patience_ms(link, name, args),
                 g_task_get_cancellable(reply), on_answered, g_memdup2(&call, sizeof call));
}
