/* What the other end of the link, and strangers at the relay, send. */
#include "link/client/intake.h"
#include "link/protocol/framing.h"
#include "link/protocol/pairing-link.h"
#include "link/protocol/pairing-parse.h"
#include "link/relay/channel.h"
#include "link/relay/server/door.h"
#include "targets.h"

#define KEY "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
#define ROOM "oKGio6SlpqeoqaqrrK2urw"

enum { MOST_HANDSHAKES = 4 }; /* They are slow. */

/* The messages, and then how the stream stands. */
static json_t *
read_lines(const char *text, gsize length, gboolean in_pieces)
{
    json_t *messages = json_array(), *message;
    Framing framing = { 0 };
    Framed framed = FRAMED_NOTHING;

    for (gsize at = 0, size; at < length && framed == FRAMED_NOTHING; at += size) {
        size = in_pieces ? piece_length(text + at, length - at) : length;
        framing_feed(&framing, text + at, size);
        while ((framed = framing_next(&framing, &message)) == FRAMED_MESSAGE)
            json_array_append_new(messages, message);
    }
    framing_clear(&framing);
    json_array_append_new(messages, json_integer(framed));
    return messages;
}

void
fuzz_link_lines(const char *text, gsize length)
{
    g_autoptr(json_t) messages = read_lines(text, length, FALSE);
    g_autoptr(json_t) pieced = read_lines(text, length, TRUE);
    json_t *message;
    gsize i;

    g_assert_true(json_equal(messages, pieced));
    json_array_foreach(messages, i, message) {
        g_autoptr(json_t) taken = intake_read(message, (LINK_REASONS << 1) - 1);
        g_autoptr(GBytes) line = taken ? framing_encode(taken) : NULL;
        g_autoptr(json_t) back =
            line ? framing_decode(g_bytes_get_data(line, NULL), g_bytes_get_size(line)) : NULL;

        g_assert_true(!line || json_equal(back, taken));
    }
}

void
fuzz_pairing_link(const char *text, gsize length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) pairing = pairing_link_parse(text, &error);

    g_assert_true(!pairing != !error);
    if (!pairing)
        return;

    g_autofree char *link = pairing_link_format(&(PairingLink){
        json_get_string(pairing, "host"), json_get_int(pairing, "port", 0),
        json_get_string(pairing, "fp"), json_get_string(pairing, "token"), "Desk" });
    g_autoptr(json_t) back = pairing_link_parse(link, NULL);
    for (const char *const *key = (const char *[]){ "host", "port", "fp", "token", NULL }; *key;
         key++)
        g_assert_true(json_equal(json_object_get(back, *key), json_object_get(pairing, *key)));
}

/* A fuzzer cannot forge a tag, and would never see what lies behind one. */
static gboolean
leave_clear(const GcmJob *job, guint8 *text, gsize length)
{
    return job->seals || text[length] == 0;
}

static void
fill_with_ones(void *bytes, gsize length)
{
    memset(bytes, 1, length);
}

/* A frame that is taken is, but for its tag, just what sealing its line gives. */
static RelayTaken
take_frame(RelayChannel *channel, GBytes *frame, gint64 now_ms, GBytes **output)
{
    RelayTaken taken = relay_channel_take(channel, frame, now_ms, output);

    if (taken == RELAY_LINE || taken == RELAY_FIRST_LINE) {
        RelayChannel sender = *channel;

        sender.session.sent = channel->session.received - 1;

        g_autoptr(GBytes) sealed = relay_channel_seal(
            &sender, g_bytes_get_data(*output, NULL) ?: "", g_bytes_get_size(*output));
        g_assert_cmpmem(g_bytes_get_data(sealed, NULL), g_bytes_get_size(sealed) - GCM_TAG_BYTES,
                        g_bytes_get_data(frame, NULL), g_bytes_get_size(frame) - GCM_TAG_BYTES);
    }
    return taken;
}

static void
shake_hands(RelayChannel *phone, RelayChannel *computer, gint64 now_ms)
{
    g_autoptr(GBytes) init = relay_channel_ask(phone);
    g_autoptr(GBytes) accept = NULL;
    g_autoptr(GBytes) nothing = NULL;

    if (take_frame(computer, init, now_ms, &accept) == RELAY_ANSWERED)
        g_assert_cmpint(take_frame(phone, accept, now_ms, &nothing), ==, RELAY_ACCEPTED);
}

/* The input is frames for both ends, each after a byte that is half its length. A zero there
 * stands for a real handshake. */
void
fuzz_relay_frames(const char *text, gsize length)
{
    RelayChannel ends[] = { { RELAY_PHONE, leave_clear, fill_with_ones },
                            { RELAY_COMPUTER, leave_clear, fill_with_ones } };
    guint handshakes = 0;

    for (gsize end = 0; end < G_N_ELEMENTS(ends); end++)
        g_assert_true(relay_channel_set_keys(&ends[end], ROOM, KEY));
    for (gsize at = 0, size; at < length; at += 1 + size) {
        gint64 now_ms = (gint64)at * 20;

        size = MIN(2 * (gsize)(guchar)text[at], length - at - 1);
        if (text[at] == 0 && handshakes++ < MOST_HANDSHAKES)
            shake_hands(&ends[0], &ends[1], now_ms);
        for (gsize end = 0; text[at] && end < G_N_ELEMENTS(ends); end++) {
            g_autoptr(GBytes) frame = g_bytes_new(text + at + 1, size);
            g_autoptr(GBytes) output = NULL;

            take_frame(&ends[end], frame, now_ms, &output);
        }
    }
}

void
fuzz_relay_door(const char *text, gsize length)
{
    static char network[] = "127.0.0.0/8", *proxies[] = { network, NULL };
    static const RelayOptions options = { .key = KEY, .proxies = proxies, .rate = G_MAXINT };
    static Door *door;
    g_autoptr(GInetAddress) peer = g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
    g_autoptr(GString) head = g_string_new_len(text, (gssize)length);
    g_autofree char *response = NULL;
    Pass pass = { 0 };

    door = door ?: door_new(&options, NULL);
    if (door_answer(door, peer, head, &pass, &response))
        g_assert_true(strstr(text, KEY) && strlen(pass.room) == RELAY_ROOM_CHARS);
    g_assert_true(g_str_has_prefix(response, "HTTP/1.1 "));
}
