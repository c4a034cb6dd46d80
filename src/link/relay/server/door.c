#include "link/relay/server/door.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/socket/upgrade.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>
#include <netinet/in.h>
#include <sodium.h>

#define HEALTH "Coucou link relay"

enum { MAX_WAITING = 64, MAX_COUNTED_ADDRESSES = 1 << 16, TOO_MANY_REQUESTS = 429 };
enum { MAX_KEY_FILE_MB = 1 };

struct Door {
    const RelayOptions *options;
    GRegex *target, *key_form;
    GByteArray *keys;               /* Their digests. */
    GPtrArray *proxies;             /* GInetAddressMask. */
    GHashTable *waiting, *arrivals; /* Counts by address; the second since `minute_us`. */
    gint64 minute_us;
};

static void
digest(const char *text, guint8 *bytes)
{
    crypto_hash_sha256(bytes, (const guint8 *)text, strlen(text));
}

static gboolean
parse_keys(Door *door, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text_without_mark(text), "\n", -1);
    g_autoptr(GByteArray) keys = g_byte_array_new();
    guint8 bytes[DIGEST_BYTES];

    for (guint i = 0; lines[i]; i++) {
        if (!*g_strstrip(g_strdelimit(lines[i], "#", '\0')))
            continue;
        if (!g_regex_match(door->key_form, lines[i], 0, NULL))
            return error_set(error, HOB_ERROR_FAILED,
                             _("Line %u is no access key. Make one with: hob relay key"), i + 1);
        digest(lines[i], bytes);
        g_byte_array_append(keys, bytes, sizeof bytes);
    }
    if (keys->len == 0)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The relay needs an access key. Make one with “hob relay key > FILE”, "
                           "and give it with --key-file FILE or as ACCESS_KEY."));
    g_clear_pointer(&door->keys, g_byte_array_unref);
    door->keys = g_steal_pointer(&keys);
    return TRUE;
}

gboolean
door_read_keys(Door *door, GError **error)
{
    const char *path = door->options->key_file;
    g_autofree char *text = path ? bounds_read_file(path, MAX_KEY_FILE_MB, NULL, error) : NULL;

    if (path && !text)
        return FALSE;
    return parse_keys(door, text ?: door->options->key ?: "", error);
}

gboolean
door_honours(const Door *door, const Pass *pass)
{
    gboolean is_known = FALSE;

    for (guint at = 0; at < door->keys->len; at += DIGEST_BYTES)
        is_known |= sodium_memcmp(door->keys->data + at, pass->access, DIGEST_BYTES) == 0;
    return is_known;
}

Door *
door_new(const RelayOptions *options, GError **error)
{
    g_autoptr(Door) door = g_new(Door, 1);

    *door = (Door){
        options,
        g_regex_new("^/v1/room/([\\w-]{22})\\?(?:.*&)?role=(pc|phone)(?:&|\\z)", G_REGEX_RAW, 0,
                    NULL),
        g_regex_new("^[A-Za-z0-9_-]{16,128}\\z", G_REGEX_RAW, 0, NULL),
        .proxies = g_ptr_array_new_with_free_func(g_object_unref),
        .waiting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .arrivals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (char **proxy = options->proxies; proxy && *proxy; proxy++) {
        GInetAddressMask *mask = g_inet_address_mask_new_from_string(*proxy, NULL);

        if (!mask)
            return error_null(error, HOB_ERROR_INVALID,
                              _("“%s” is no address or network, such as 10.0.0.0/8."), *proxy);
        g_ptr_array_add(door->proxies, mask);
    }
    return door_read_keys(door, error) ? g_steal_pointer(&door) : NULL;
}

void
door_free(Door *door)
{
    g_regex_unref(door->target);
    g_regex_unref(door->key_form);
    g_clear_pointer(&door->keys, g_byte_array_unref);
    g_ptr_array_unref(door->proxies);
    g_hash_table_unref(door->waiting);
    g_hash_table_unref(door->arrivals);
    g_free(door);
}

/* An IPv4 address may come in the form of IPv6. */
static GInetAddress *
unmap(GInetAddress *address)
{
    const guint8 *bytes = g_inet_address_to_bytes(address);

    return g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV6 && IN6_IS_ADDR_V4MAPPED(bytes)
               ? g_inet_address_new_from_bytes(bytes + 12, G_SOCKET_FAMILY_IPV4)
               : g_object_ref(address);
}

static gboolean
is_proxy(const Door *door, GInetAddress *address)
{
    g_autoptr(GInetAddress) plain = unmap(address);

    for (guint i = 0; i < door->proxies->len; i++) {
        if (g_inet_address_mask_matches(door->proxies->pdata[i], plain))
            return TRUE;
    }
    return FALSE;
}

/* Returns the new count. One subscriber has a whole /64 of IPv6. */
static guint
count(GHashTable *counts, GInetAddress *address, int change)
{
    g_autoptr(GInetAddress) plain = unmap(address);
    g_autofree char *name = g_base64_encode(g_inet_address_to_bytes(plain),
                                            MIN(g_inet_address_get_native_size(plain), 8));
    guint now = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + change;

    if (now > 0)
        g_hash_table_replace(counts, g_steal_pointer(&name), GUINT_TO_POINTER(now));
    else
        g_hash_table_remove(counts, name);
    return now;
}

gboolean
door_start_waiting(Door *door, GInetAddress *peer)
{
    if (count(door->waiting, peer, 1) <= MAX_WAITING || !door->options->rate ||
        is_proxy(door, peer))
        return TRUE;
    door_stop_waiting(door, peer);
    return FALSE;
}

void
door_stop_waiting(Door *door, GInetAddress *peer)
{
    count(door->waiting, peer, -1);
}

/* Each proxy adds its peer at the end, so all before the last stranger is that one's invention. */
static GInetAddress *
find_client(const Door *door, GInetAddress *peer, SoupMessageHeaders *headers)
{
    g_auto(GStrv) hops =
        g_strsplit(soup_message_headers_get_list(headers, "X-Forwarded-For") ?: "", ",", -1);
    GInetAddress *client = g_object_ref(peer);

    for (guint i = g_strv_length(hops); i > 0 && is_proxy(door, client); i--) {
        g_autoptr(GInetAddress) hop = g_inet_address_new_from_string(g_strstrip(hops[i - 1]));

        if (!hop)
            break;
        g_set_object(&client, hop);
    }
    return client;
}

static gboolean
comes_too_often(Door *door, GInetAddress *peer, SoupMessageHeaders *headers)
{
    g_autoptr(GInetAddress) client = find_client(door, peer, headers);

    if (g_get_monotonic_time() - door->minute_us > G_TIME_SPAN_MINUTE ||
        g_hash_table_size(door->arrivals) >= MAX_COUNTED_ADDRESSES) {
        door->minute_us = g_get_monotonic_time();
        g_hash_table_remove_all(door->arrivals);
    }
    return door->options->rate && count(door->arrivals, client, 1) > door->options->rate;
}

static gboolean
read_target(const Door *door, const char *target, Pass *pass)
{
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(door->target, target, 0, &match))
        return FALSE;

    g_autofree char *room = g_match_info_fetch(match, 1), *role = g_match_info_fetch(match, 2);
    g_strlcpy(pass->room, room, sizeof pass->room);
    pass->is_phone = g_str_equal(role, "phone");
    return TRUE;
}

static gboolean
read_access(const Door *door, SoupMessageHeaders *headers, Pass *pass)
{
    const char *credentials = soup_message_headers_get_one(headers, "Authorization");

    if (!credentials || g_ascii_strncasecmp(credentials, "Bearer ", strlen("Bearer ")) != 0)
        return FALSE;
    digest(credentials + strlen("Bearer "), pass->access);
    return door_honours(door, pass);
}

static gboolean
read_proof(SoupMessageHeaders *headers, Pass *pass)
{
    g_auto(GStrv) offers =
        g_strsplit(soup_message_headers_get_list(headers, "Sec-WebSocket-Protocol") ?: "", ",", -1);
    const char *proof = "";
    guint8 bytes[RELAY_KEY_BYTES];
    guint proofs = 0;

    for (char **offer = offers; *offer; offer++) {
        if (g_str_has_prefix(g_strstrip(*offer), RELAY_JOIN_PREFIX) && ++proofs)
            proof = *offer + strlen(RELAY_JOIN_PREFIX);
    }
    if (proofs != 1 || !relay_key_decode(proof, bytes, sizeof bytes) ||
        !g_strv_contains((const char *const *)offers, RELAY_PROTOCOL))
        return FALSE;

    g_autofree char *own_room = relay_key_room(proof);
    digest(proof, pass->proof);
    pass->is_owner = g_str_equal(own_room, pass->room);
    return TRUE;
}

static gboolean
asks_for_websocket(SoupMessageHeaders *headers)
{
    return soup_message_headers_header_equals(headers, "Upgrade", "websocket") &&
           soup_message_headers_header_equals(headers, "Sec-WebSocket-Version", "13") &&
           soup_message_headers_get_one(headers, "Sec-WebSocket-Key");
}

static guint
judge(Door *door, GInetAddress *peer, const GString *head, SoupMessageHeaders *headers, Pass *pass)
{
    g_autofree char *method = NULL, *target = NULL;

    if (!g_str_has_suffix(head->str, "\r\n\r\n") ||
        soup_headers_parse_request(head->str, (int)head->len, headers, &method, &target, NULL) !=
            SOUP_STATUS_OK)
        return SOUP_STATUS_BAD_REQUEST;
    if (g_str_equal(method, "GET") && g_str_equal(target, "/"))
        return SOUP_STATUS_OK;
    if (!g_str_equal(method, "GET") || !read_target(door, target, pass))
        return SOUP_STATUS_NOT_FOUND;
    if (comes_too_often(door, peer, headers))
        return TOO_MANY_REQUESTS;
    if (!read_access(door, headers, pass))
        return SOUP_STATUS_UNAUTHORIZED;
    return read_proof(headers, pass) && asks_for_websocket(headers)
               ? SOUP_STATUS_SWITCHING_PROTOCOLS
               : SOUP_STATUS_BAD_REQUEST;
}

static char *
word_upgrade(SoupMessageHeaders *headers)
{
    g_autofree char *accept =
        upgrade_accept(soup_message_headers_get_one(headers, "Sec-WebSocket-Key"));

    return g_strdup_printf("HTTP/1.1 101 Switching Protocols\r\n"
                           "Upgrade: websocket\r\n"
                           "Connection: Upgrade\r\n"
                           "Sec-WebSocket-Accept: %s\r\n"
                           "Sec-WebSocket-Protocol: " RELAY_PROTOCOL "\r\n\r\n",
                           accept);
}

static char *
word_status(guint status)
{
    const char *body = status == SOUP_STATUS_OK ? HEALTH : "";

    return g_strdup_printf(
        "HTTP/1.1 %u %s\r\n"
        "Connection: close\r\n"
        "Content-Type: text/plain\r\n"
        "Content-Length: %zu\r\n\r\n%s",
        status, status == TOO_MANY_REQUESTS ? "Too Many Requests" : soup_status_get_phrase(status),
        strlen(body), body);
}

gboolean
door_answer(Door *door, GInetAddress *peer, const GString *head, Pass *pass, char **response)
{
    g_autoptr(SoupMessageHeaders) headers = soup_message_headers_new(SOUP_MESSAGE_HEADERS_REQUEST);
    guint status = judge(door, peer, head, headers, pass);
    gboolean is_upgrade = status == SOUP_STATUS_SWITCHING_PROTOCOLS;

    *response = is_upgrade ? word_upgrade(headers) : word_status(status);
    return is_upgrade;
}
