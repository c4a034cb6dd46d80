#include "link/relay/berths.h"

#include "link/host/pairings.h"
#include "link/relay/tunnel.h"

enum { FIRST_RETRY_S = 2, LAST_RETRY_S = 60, STEADY_S = 30 };

/* The wire has no receipt for a new access key, so it is repeated on the phone's next connections.
 * Not for ever, since a phone may connect again each time that it is told. */
enum { ACCESS_REPEATS = 4 };

struct Berths {
    LinkHost *host;
    void (*changed)(LinkHost *host);
    char *relay, *access;
    GQueue each;
};

typedef struct {
    Carrier carrier;
    Berths *berths;
    char *phone;
    json_t *room;
    RelayTunnel *tunnel;
    PhoneVisit *visit;
    gboolean is_carrying;
    gint64 seated_us; /* 0 while it is not in the room. */
    guint retry, retry_s;
    char *problem;
} Berth;

static char *
hash_access(const char *access)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, access, -1);
}

char *
berths_assign(json_t *phone, const char *relay, const char *access)
{
    g_autofree char *key = relay_key_new(), *proof = relay_key_proof(key);
    g_autofree char *room = relay_key_room(proof), *hash = hash_access(access);
    g_autofree char *escaped = g_uri_escape_string(relay, NULL, FALSE);

    json_object_set_new(phone, "room",
                        json_pack("{ss ss ss}", "relay", relay, "id", room, "key", key));
    json_set_string(phone, "access_hash", hash);
    return g_strdup_printf("&relay=%s&room=%s&key=%s&access=%s", escaped, room, key, access);
}

static void
send_message(Carrier *carrier, const json_t *message)
{
    relay_tunnel_send(((Berth *)carrier)->tunnel, message);
}

static void
vouch(Carrier *carrier)
{
    ((Berth *)carrier)->is_carrying = TRUE;
}

static void
hang_up(Carrier *carrier)
{
    Berth *berth = (Berth *)carrier;

    berth->is_carrying = FALSE;
    relay_tunnel_end_session(berth->tunnel);
    berth->berths->changed(berth->berths->host);
}

static void
drop_visit(gpointer data)
{
    Berth *berth = data;

    berth->is_carrying = FALSE;
    g_clear_pointer(&berth->visit, phone_visit_free);
}

static void
on_message(const json_t *message, gboolean is_first, gpointer data)
{
    Berth *berth = data;

    if (is_first) {
        drop_visit(berth);
        berth->visit = phone_visit_new(berth->berths->host, &berth->carrier);
    }
    if (message)
        phone_visit_take(berth->visit, message);
    else
        phone_visit_end(berth->visit, NULL, NULL);
}

static void
on_ready(gpointer data)
{
    Berth *berth = data;

    berth->seated_us = g_get_monotonic_time();
    g_clear_pointer(&berth->problem, g_free);
    berth->berths->changed(berth->berths->host);
}

static gboolean enter(gpointer data);

static void
on_ended(TunnelEnd end, const char *why, gpointer data)
{
    Berth *berth = data;

    if (berth->seated_us &&
        g_get_monotonic_time() - berth->seated_us > STEADY_S * G_TIME_SPAN_SECOND)
        berth->retry_s = 0;
    berth->retry_s = end == TUNNEL_REFUSED ? LAST_RETRY_S
                                           : CLAMP(2 * berth->retry_s, FIRST_RETRY_S, LAST_RETRY_S);
    berth->retry = g_timeout_add_seconds(berth->retry_s, enter, berth);
    berth->seated_us = 0;
    g_free(berth->problem);
    berth->problem = g_strdup(why);
    drop_visit(berth);
    g_clear_pointer(&berth->tunnel, relay_tunnel_free);
    berth->berths->changed(berth->berths->host);
}

static gboolean
enter(gpointer data)
{
    static const TunnelEvents events = { on_ready, on_message, drop_visit, on_ended };
    Berth *berth = data;
    RelayTicket ticket = { berth->berths->relay, json_get_text(berth->room, "id"),
                           json_get_text(berth->room, "key"), berth->berths->access };

    g_clear_handle_id(&berth->retry, g_source_remove);
    g_clear_pointer(&berth->tunnel, relay_tunnel_free);
    berth->tunnel = relay_tunnel_open(RELAY_COMPUTER, &ticket, &events, berth);
    return G_SOURCE_REMOVE;
}

static Berth *
add_berth(Berths *berths, const char *phone, json_t *room)
{
    static const CarrierOps ops = { send_message, vouch, hang_up };
    Berth *berth = g_new(Berth, 1);
    char *id = g_strdup(phone);

    *berth = (Berth){ { &ops, id }, berths, id, json_incref(room) };
    g_queue_push_tail(&berths->each, berth);
    return berth;
}

static void
remove_berth(Berths *berths, Berth *berth)
{
    g_queue_remove(&berths->each, berth);
    drop_visit(berth);
    g_clear_pointer(&berth->tunnel, relay_tunnel_free);
    g_clear_handle_id(&berth->retry, g_source_remove);
    json_decref(berth->room);
    g_free(berth->problem);
    g_free(berth->phone);
    g_free(berth);
}

static Berth *
find_berth(const Berths *berths, const char *phone)
{
    for (const GList *link = berths->each.head; link; link = link->next) {
        if (g_str_equal(((Berth *)link->data)->phone, phone))
            return link->data;
    }
    return NULL;
}

/* A phone looks only on the relay that it was paired with. */
static json_t *
room_of(const Berths *berths, const json_t *phone)
{
    json_t *room = json_object_get(phone, "room");

    return berths->relay && berths->access &&
                   g_str_equal(json_get_text(room, "relay"), berths->relay)
               ? room
               : NULL;
}

json_t *
berths_tell_access(const Berths *berths, PhoneVisit *visit, gboolean has_just_come)
{
    const json_t *phone = pairings_find(berths->host->phones, phone_visit_pairing(visit));

    if (!room_of(berths, phone) || !(phone_visit_caps(visit) & LINK_RELAY))
        return NULL;

    g_autofree char *hash = hash_access(berths->access);
    gboolean is_new = !g_str_equal(hash, json_get_text(phone, "access_hash"));
    json_int_t repeats = json_get_int(phone, "access_repeats", 0);
    if (!is_new && !(has_just_come && repeats > 0))
        return NULL;

    g_autoptr(json_t) message =
        json_pack("{ss ss}", "type", "relayAccess", "access", berths->access);
    phone_visit_tell(message, LINK_RELAY, visit);
    return json_pack("{ss sI}", "access_hash", hash, "access_repeats",
                     is_new ? ACCESS_REPEATS : repeats - 1);
}

static gboolean
replace(char **text, const char *by)
{
    g_autofree char *before = *text;

    *text = g_strdup(by);
    return g_strcmp0(before, by) != 0;
}

/* A seat is kept when the access key changes, since the phone may need it to learn of that. */
void
berths_follow(Berths *berths, const char *relay, const char *access)
{
    const LinkHost *host = berths->host;
    gboolean has_new_key = replace(&berths->access, access);
    json_t *phone;
    gsize i;

    replace(&berths->relay, relay);
    for (GList *link = berths->each.head, *next; link; link = next) {
        Berth *berth = link->data;

        next = link->next;
        if (!json_equal(berth->room, room_of(berths, pairings_find(host->phones, berth->phone))))
            remove_berth(berths, berth);
        else if (has_new_key && !berth->seated_us)
            enter(berth);
    }
    json_array_foreach(host->phones, i, phone) {
        if (room_of(berths, phone) && !find_berth(berths, json_get_text(phone, "id")))
            enter(add_berth(berths, json_get_text(phone, "id"), room_of(berths, phone)));
    }
}

static const char *
word_for(const Berth *berth)
{
    if (berth->seated_us)
        return berth->is_carrying ? "carrying" : "waiting";
    return berth->problem ? "failed" : "connecting";
}

void
berths_describe(const Berths *berths, json_t *phone)
{
    const Berth *berth = find_berth(berths, json_get_text(phone, "id"));

    json_object_del(phone, "room");
    json_object_del(phone, "access_hash");
    json_object_del(phone, "access_repeats");
    if (berths->relay)
        json_set_string(phone, "relay",
                        berth ? word_for(berth) : (berths->access ? "unpaired" : "off"));
    json_set_string(phone, "relay_problem", berth ? berth->problem : NULL);
}

Berths *
berths_new(LinkHost *host, void (*changed)(LinkHost *host))
{
    return g_memdup2(&(Berths){ host, changed }, sizeof(Berths));
}

void
berths_free(Berths *berths)
{
    berths_follow(berths, NULL, NULL);
    g_free(berths);
}
