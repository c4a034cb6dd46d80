#include "mind/journal.h"

#include "base/json-members.h"
#include "mind/aspect.h"
#include "mind/folio.h"

static const char *const role_names[] = {
    [ROLE_USER] = "user", [ROLE_ASSISTANT] = "assistant", [ROLE_TOOL] = "tool"
};

static json_t *
opening_row(const Line *line)
{
    const char *text = line->message->text;

    return json_pack("{ss ss sI ss% ss% ss sI}", "role", role_names[ROLE_USER], "caller",
                     trust_name(line->trust), "ts", (json_int_t)line->ts, "clock", text,
                     line->words_at, "text", text + line->words_at, line->brief_at - line->words_at,
                     "brief", text + line->brief_at, "topic", (json_int_t)line->topic);
}

static json_t *
message_row(const Message *message)
{
    json_t *row = json_pack("{ss ss ss* ss* so*}", "role", role_names[message->role], "text",
                            message->text, "call_id", message->call_id, "origin", message->origin,
                            "replay", json_deep_copy(message->replay));
    g_autoptr(json_t) calls = json_array();

    for (guint i = 0; i < message->calls->len; i++) {
        const ModelCall *call = message->calls->pdata[i];

        json_array_append_new(calls, json_pack("{ss ss so so*}", "id", call->id, "name", call->name,
                                               "args", json_deep_copy(call->args), "replay",
                                               json_deep_copy(call->replay)));
    }
    if (json_array_size(calls) > 0)
        json_object_set(row, "calls", calls);
    if (message->images)
        json_set_bool(row, "pictures", TRUE);
    return row;
}

json_t *
journal_rows(const History *history)
{
    json_t *rows = json_array();

    for (guint i = history->intact; i < history_length(history); i++) {
        const Line *line = history_line(history, i);

        json_array_append_new(rows, line->message->opens_turn ? opening_row(line)
                                                              : message_row(line->message));
    }
    return rows;
}

/* Not the whole row: a password that is "assistant" must not cost a message its role. */
static void
scrub_members(Scrubber *scrubber, json_t *object)
{
    static const char *const keys[] = { "text",  "brief",   "args", "replay",
                                        "title", "summary", "given" };

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *value = json_object_get(object, keys[i]);

        if (value)
            json_object_set_new(object, keys[i], scrubber_clean_json(scrubber, value));
    }
}

void
journal_scrub(Scrubber *scrubber, json_t *rows)
{
    json_t *row, *call;
    gsize i, j;

    json_array_foreach(rows, i, row) {
        scrub_members(scrubber, row);
        json_array_foreach(json_object_get(row, "calls"), j, call)
            scrub_members(scrubber, call);
    }
}

static gboolean
has_role(const json_t *row, Role role)
{
    return g_str_equal(json_get_text(row, "role"), role_names[role]);
}

static void
add_opening(History *history, const json_t *row)
{
    Trust trust = TRUST_USER_TURN;

    while (trust > TRUST_SILENT_TURN &&
           !g_str_equal(trust_name(trust), json_get_text(row, "caller")))
        trust--;
    history_open_turn(history, trust, json_get_int(row, "ts", 0), json_get_text(row, "clock"),
                      json_get_text(row, "text"), json_get_text(row, "brief"));
    g_array_index(history->lines, Line, history_length(history) - 1).topic =
        json_get_int(row, "topic", 0);
}

static json_t *
object_at(const json_t *row, const char *key)
{
    json_t *value = json_object_get(row, key);

    return json_is_object(value) ? json_incref(value) : NULL;
}

static Message *
reply_of(const json_t *row)
{
    Message *reply = message_new(ROLE_ASSISTANT, json_get_text(row, "text"));
    json_t *call;
    gsize i;

    reply->origin = g_strdup(json_get_string(row, "origin"));
    reply->replay = object_at(row, "replay");
    json_array_foreach(json_object_get(row, "calls"), i, call)
        message_add_call(reply, json_get_text(call, "id"), json_get_text(call, "name"),
                         object_at(call, "args") ?: json_object())
            ->replay = object_at(call, "replay");
    return reply;
}

/* Returns whether the row went in just as it is. */
static gboolean
add_row(History *history, const json_t *row)
{
    const ModelCall *call = history_next_call(history);
    gboolean exact = call == NULL;

    if (has_role(row, ROLE_TOOL)) {
        exact = call && g_str_equal(call->id, json_get_text(row, "call_id"));
        if (exact)
            history_add_result(history, call, json_get_text(row, "text"));
        return exact;
    }
    while ((call = history_next_call(history)))
        history_add_result(history, call, "{\"error\":\"" HISTORY_INTERRUPTED "\"}");

    if (json_get_string(row, "caller")) {
        add_opening(history, row);
    } else if (history_length(history) == 0) {
        exact = FALSE;
    } else if (has_role(row, ROLE_ASSISTANT)) {
        history_add(history, reply_of(row));
    } else if (json_get_bool(row, "pictures")) {
        history_add(history, message_new(ROLE_USER, HISTORY_OLD_PICTURE));
        exact = FALSE;
    } else {
        history_add(history, message_new(ROLE_USER, json_get_text(row, "text")));
    }
    return exact;
}

History *
journal_history(const json_t *rows, const json_t *state)
{
    History *history = history_new();
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        if (add_row(history, row) && history->intact == i &&
            json_get_int(row, "id", 0) == (gint64)i + 1)
            history->intact++;
    }
    if (history->intact == json_array_size(rows))
        history->epoch = (guint)json_get_int(state, "epoch", 0);

    /* Each result is saved before the next call starts, so only this one can have begun. */
    const ModelCall *call = history_next_call(history);
    if (call)
        history_add_result(history, call, "{\"error\":\"" HISTORY_INTERRUPTED "\"}");
    return history;
}

json_t *
journal_read(Database *database, const json_t *args, GError **error)
{
    g_autoptr(GError) damage = NULL;
    gint64 device = json_get_int(args, "device", DEVICE_HERE);
    g_autoptr(json_t) state = folio_state(database, device, &damage);

    if (state && json_get_int(state, "stamp", 0) == json_get_int(args, "stamp", -1))
        return json_pack("{sO}", "state", state);

    json_t *rows = state ? folio_rows(database, device, &damage) : NULL;
    return rows ? json_pack("{sO so}", "state", state, "rows", rows)
                : json_pack("{so}", "damage", json_text(damage->message));
}

/* Returns the new stamp; 0 on failure. */
static gint64
write_rows(Database *database, gint64 device, const json_t *state, gint64 intact,
           const json_t *rows, GError **error)
{
    g_autoptr(json_t) stamped = json_is_object(state) ? json_deep_copy(state) : json_object();
    /* Under 2^53, so that it survives any JSON tool that an export goes through. */
    gint64 stamp = (gint64)g_random_int_range(1, 1 << 20) << 32 | g_random_int();

    json_set_int(stamped, "stamp", stamp);
    return folio_write(database, device, stamped, intact, rows, error) ? stamp : 0;
}

json_t *
journal_write(Database *database, const json_t *args, GError **error)
{
    gint64 device = json_get_int(args, "device", DEVICE_HERE);
    g_autoptr(json_t) stored = folio_state(database, device, error);
    const json_t *state = json_object_get(args, "state");
    json_t *row;
    gsize i;

    if (!stored)
        return NULL;
    if (json_array_holds(json_object_get(stored, "forebears"), json_object_get(state, "stamp")) &&
        !json_equal(json_object_get(stored, "stamp"), json_object_get(state, "stamp")))
        return json_pack("{sI so}", "stamp", (json_int_t)json_get_int(stored, "stamp", 0), "struck",
                         json_incref(json_object_get(stored, "struck")) ?: json_array());
    json_array_foreach(json_object_get(args, "said"), i, row) {
        if (!database_add(database, TABLE_SAID, row, error))
            return NULL;
    }
    if (json_get_int(stored, "stamp", 0) != json_get_int(state, "stamp", 0))
        return json_object();
    json_array_foreach(json_object_get(args, "topics"), i, row) {
        if (!database_put(database, TABLE_TOPICS, json_get_int(row, "id", 0), row, error))
            return NULL;
    }

    gint64 stamp = write_rows(database, device, state, json_get_int(args, "intact", 0),
                              json_object_get(args, "rows"), error);
    return stamp ? json_pack("{sI}", "stamp", (json_int_t)stamp) : NULL;
}

gboolean
journal_clear(Database *database, gint64 device, GError **error)
{
    if (device > DEVICE_HERE)
        return folio_remove(database, device, error);
    if (device == EVERY_DEVICE &&
        database_remove(database, TABLE_CONVERSATIONS, 0, G_MAXINT64, error) < 0)
        return FALSE;
    return write_rows(database, DEVICE_HERE, NULL, 0, NULL, error) != 0;
}

/* Tells a turn from the others without keeping a word of it. */
static json_t *
turn_key(const Line *opening)
{
    return json_pack("[I i I]", (json_int_t)opening->ts, (int)opening->trust,
                     (json_int_t)opening->topic);
}

/* Where the finished turns end. */
static guint
finished_length(const History *history)
{
    guint length = history_length(history);

    return history_is_mid_turn(history) ? history_turn_start(history, length - 1) : length;
}

void
journal_follow_strikes(History *history, const json_t *struck)
{
    for (guint end = finished_length(history); end > 0;) {
        guint first = history_turn_start(history, end - 1);
        g_autoptr(json_t) key = turn_key(history_line(history, first));

        if (json_array_holds(struck, key))
            history_remove(history, first, end);
        end = first;
    }
    history_drop_briefs(history, 0);
    history->intact = 0;
}

static gboolean
strike(Database *database, gint64 device, LineTest matches, const json_t *row, GError **error)
{
    g_autoptr(json_t) state = folio_state(database, device, error);
    g_autoptr(json_t) rows = state ? folio_rows(database, device, error) : NULL;

    if (!rows)
        return FALSE;

    g_autoptr(History) history = journal_history(rows, state);
    guint finished = finished_length(history);
    for (guint i = history_length(history); matches && i-- > 0;) {
        if (matches(history_line(history, i), row)) {
            i = history_turn_start(history, i);
            if (i < finished)
                json_array_append_new(json_ensure_array(state, "struck"),
                                      turn_key(history_line(history, i)));
            history_remove(history, i, history_turn_end(history, i));
        }
    }
    history_drop_briefs(history, 0);
    if (history->intact == json_array_size(rows))
        return TRUE;
    json_set_int(state, "epoch", 0);
    json_array_append_new(json_ensure_array(state, "forebears"),
                          json_integer(json_get_int(state, "stamp", 0)));

    g_autoptr(json_t) changed = journal_rows(history);
    return write_rows(database, device, state, history->intact, changed, error) != 0;
}

gboolean
journal_strike(Database *database, gint64 device, LineTest matches, const json_t *row,
               GError **error)
{
    if (device != EVERY_DEVICE)
        return strike(database, device, matches, row, error);

    g_autoptr(GArray) devices = folio_devices(database, error);
    for (guint i = 0; devices && i < devices->len; i++) {
        if (!strike(database, g_array_index(devices, gint64, i), matches, row, error))
            return FALSE;
    }
    return devices != NULL;
}

json_t *
journal_drop_briefs(Database *database, const json_t *args, GError **error)
{
    return journal_strike(database, EVERY_DEVICE, NULL, NULL, error) ? json_object() : NULL;
}
