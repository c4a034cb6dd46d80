/* The relay's channel, against the vectors of its specification. */
#include "link/protocol/limits.h"
#include "link/relay/channel.h"
#include "table.h"

#include <dlfcn.h>
#include <sodium.h>

#define KEY "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
#define OTHER_KEY "BAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
#define ROOM "oKGio6SlpqeoqaqrrK2urw"
#define OTHER_ROOM "pKGio6SlpqeoqaqrrK2urw"
#define PING "{\"type\":\"ping\"}"

static __typeof__(gcm_run) *gcm;
static guint8 next_random;

/* From 0x40 for the phone, and then from 0x60 for the computer, as in the vectors. */
static void
count_up(void *bytes, gsize length)
{
    for (gsize i = 0; i < length; i++)
        ((guint8 *)bytes)[i] = next_random + i;
    next_random += 0x20;
}

static RelayChannel
channel_for(RelaySide side, const char *room, const char *key)
{
    RelayChannel channel = { side, gcm, count_up };

    g_assert_true(relay_channel_set_keys(&channel, room, key));
    return channel;
}

static void
assert_ends_with(GBytes *frame, const char *hex)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(frame, &size);
    g_autofree char *got = sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, bytes, size);

    g_assert_cmpstr(got + 2 * size - strlen(hex), ==, hex);
}

static RelayTaken
take(RelayChannel *channel, GBytes *frame)
{
    g_autoptr(GBytes) output = NULL;

    return relay_channel_take(channel, frame, 0, &output);
}

static GBytes *
seal(RelayChannel *channel, const char *line)
{
    return relay_channel_seal(channel, line, strlen(line));
}

static RelayTaken
pass_ping(RelayChannel *from, RelayChannel *to)
{
    g_autoptr(GBytes) frame = seal(from, PING);

    return take(to, frame);
}

typedef struct {
    RelayChannel phone, computer;
    GBytes *init, *accept;
} Ends;

static void
ends_clear(Ends *ends)
{
    g_clear_pointer(&ends->init, g_bytes_unref);
    g_clear_pointer(&ends->accept, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ends, ends_clear)

static void
shake_hands(Ends *ends)
{
    ends_clear(ends);
    ends->init = relay_channel_ask(&ends->phone);
    g_assert_cmpint(relay_channel_take(&ends->computer, ends->init, 0, &ends->accept), ==,
                    RELAY_ANSWERED);
    g_assert_cmpint(take(&ends->phone, ends->accept), ==, RELAY_ACCEPTED);
}

static Ends
meet(void)
{
    Ends ends = { channel_for(RELAY_PHONE, ROOM, KEY), channel_for(RELAY_COMPUTER, ROOM, KEY) };

    next_random = 0x40;
    shake_hands(&ends);
    return ends;
}

static void
test_handshake_vectors(void)
{
    g_auto(Ends) ends = meet();
    g_autofree char *proof = relay_key_proof(KEY);
    g_autoptr(GBytes) keys = g_bytes_new(ends.phone.session.keys, sizeof ends.phone.session.keys);

    g_assert_cmpstr(proof, ==, "VG-QE8pvinyCS9hqunBfmlbap1OhMHppcK0eDOymcfI");
    assert_ends_with(keys, "1797305ab1e68474f1162257ff692f3f4aa3782297ae6286b5fdd18c4fe7f3cb"
                           "97e12f747a35627cf356fee6d64a41beb512036792cc1f7f7143e4db4c9a2a89");
    assert_ends_with(ends.init, "01010000000000000000404142434445464748494a4b4c4d4e4f"
                                "8808bd267ebcbf32b8ca67234c5d73aa71b9467f0120bcdd0f9184920b27907a");
    assert_ends_with(ends.accept,
                     "01020000000000000000606162636465666768696a6b6c6d6e6f"
                     "c8f9d3fd8fd232ca557ac4323a9721e1f5ed2b9c96e9fc0039e03a66739e6b69");
}

typedef struct {
    const char *path;
    RelaySide sender;
    guint64 counter;
    const char *line, *end;
} Vector;

static const Vector vectors[] = {
    { "/relay/vector/hello", RELAY_PHONE, 0,
      "{'type':'hello','v':1,'token':'TOKEN-for-tests-only','device':'Test phone'}",
      "304786d0b72cab85213c03e1cc6867e5" },
    { "/relay/vector/welcome", RELAY_COMPUTER, 0,
      "{'type':'welcome','v':1,'desktop':'Test PC','os':'linux'}",
      "cd9a704c14c75c662b101b51a1ec916e" },
    { "/relay/vector/ping", RELAY_PHONE, 1, PING,
      "010300000000000000016c6706e98fa99d94ebb73eff2ef34c7d4b8c85aa774cf5e13850f4a81a3aed47bf9076"
      "2bd8281860d7437c44fca8796108e941db5f4e2550ea8cbbe240d9870ab4a6fabbdcbe71d62d4c044c705fd385"
      "669315d4cfa3d988fb9bff80f1dd33604691a9e3d120cfd13d7ddf68f5a389a3480de4cec99d1933bcc25e7ded"
      "d6bb2d333cbded0d16707cc384dcdd8d8d1c34" },
    { "/relay/vector/pong", RELAY_COMPUTER, 2, "{'type':'pong'}",
      "3ab05379df1254bdb02115c0fec93f76" },
    { "/relay/vector/last", RELAY_PHONE, G_MAXUINT32, PING, "337f80c6869fbcc19d0ce1cb3b7eb2a7" },
};

static void
test_vector(gconstpointer data)
{
    const Vector *vector = data;
    g_auto(Ends) ends = meet();
    RelayChannel *from = vector->sender == RELAY_PHONE ? &ends.phone : &ends.computer;
    RelayChannel *to = vector->sender == RELAY_PHONE ? &ends.computer : &ends.phone;
    g_autofree char *line = requote(vector->line);
    g_autoptr(GBytes) opened = NULL;

    g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_FIRST_LINE);
    from->session.sent = to->session.received = vector->counter;

    g_autoptr(GBytes) frame = seal(from, line);
    g_assert_cmpuint(g_bytes_get_size(frame), ==, 154);
    assert_ends_with(frame, vector->end);
    g_assert_cmpint(relay_channel_take(to, frame, 0, &opened), ==, RELAY_LINE);
    g_assert_cmpmem(g_bytes_get_data(opened, NULL), g_bytes_get_size(opened), line, strlen(line));

    g_autoptr(GBytes) next = seal(from, line);
    g_assert_cmpint(next == NULL, ==, vector->counter == G_MAXUINT32);
}

/* On a copy, since a fault ends the session. */
static void
assert_refused(RelayChannel channel, const guint8 *bytes, gsize size)
{
    static const RelaySession wiped;
    g_autoptr(GBytes) frame = g_bytes_new(bytes, size);

    g_assert_cmpint(take(&channel, frame), ==, RELAY_FAULT);
    g_assert_cmpmem(channel.session.keys, sizeof wiped.keys, wiped.keys, sizeof wiped.keys);
    g_assert_null(seal(&channel, PING));
}

/* That covers the version, the type, the counter, the ciphertext and the tag. */
static void
test_every_flipped_bit_and_cut(void)
{
    g_auto(Ends) ends = meet();
    gsize size;
    g_autofree guint8 *frame = g_bytes_unref_to_data(seal(&ends.phone, PING), &size);

    for (gsize bit = 0; bit < 8 * size; bit++) {
        frame[bit / 8] ^= 1 << bit % 8;
        assert_refused(ends.computer, frame, size);
        frame[bit / 8] ^= 1 << bit % 8;
    }
    for (gsize cut = 0; cut < size; cut++)
        assert_refused(ends.computer, frame, cut);
}

static void
test_frames_for_others(void)
{
    g_auto(Ends) ends = meet();
    RelayChannel elsewhere = ends.computer, stranger = channel_for(RELAY_COMPUTER, ROOM, OTHER_KEY);
    RelayChannel strangers_phone = channel_for(RELAY_PHONE, ROOM, OTHER_KEY);
    gsize size;
    g_autofree guint8 *frame = g_bytes_unref_to_data(seal(&ends.phone, PING), &size);

    assert_refused(ends.phone, frame, size);
    g_assert_true(relay_channel_set_keys(&elsewhere, OTHER_ROOM, KEY));
    assert_refused(elsewhere, frame, size);
    g_assert_cmpint(take(&elsewhere, ends.init), ==, RELAY_IGNORED);
    g_assert_cmpint(take(&stranger, ends.init), ==, RELAY_IGNORED);

    g_auto(Ends) others = { strangers_phone, stranger };
    next_random = 0x40;
    shake_hands(&others);
    assert_refused(others.computer, frame, size);
}

typedef struct {
    const char *path, *counters;
} Sequence;

static const Sequence sequences[] = {
    { "/relay/counters/again", "00" },
    { "/relay/counters/back", "010" },
    { "/relay/counters/gap", "02" },
    { "/relay/counters/late-start", "1" },
};

static void
test_sequence(gconstpointer data)
{
    g_auto(Ends) ends = meet();

    for (const char *counter = ((const Sequence *)data)->counters; *counter; counter++) {
        ends.phone.session.sent = *counter - '0';
        g_assert_cmpint(pass_ping(&ends.phone, &ends.computer) == RELAY_FAULT, ==, !counter[1]);
    }
}

static gsize spoilt_at;

static gboolean
seal_spoilt(const GcmJob *job, guint8 *text, gsize length)
{
    text[spoilt_at] ^= 1;
    return gcm(job, text, length);
}

static void
test_sealed_but_malformed(void)
{
    static const gsize length_and_padding[] = { 0, 2, 3, 4 + sizeof PING - 1, 127 };

    for (gsize i = 0; i < G_N_ELEMENTS(length_and_padding); i++) {
        g_auto(Ends) ends = meet();

        spoilt_at = length_and_padding[i];
        ends.phone.gcm = seal_spoilt;
        g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_FAULT);
    }
}

static void
test_longest_line(void)
{
    g_auto(Ends) ends = meet();
    g_autofree char *line = repeat("x", LINK_LINE_BYTES + 1);
    g_autoptr(GBytes) frame = seal(&ends.phone, line + 1);

    g_assert_cmpuint(g_bytes_get_size(frame), ==, 65690);
    g_assert_cmpint(take(&ends.computer, frame), ==, RELAY_FIRST_LINE);
    g_assert_null(seal(&ends.phone, line));
}

static void
test_replayed_handshake(void)
{
    g_auto(Ends) ends = meet();
    g_autoptr(GBytes) first = seal(&ends.phone, PING), answer = NULL;

    g_assert_cmpint(take(&ends.computer, first), ==, RELAY_FIRST_LINE);
    g_assert_cmpint(relay_channel_take(&ends.computer, ends.init, 0, &answer), ==, RELAY_ANSWERED);
    g_assert_cmpint(take(&ends.phone, answer), ==, RELAY_IGNORED);
    g_assert_cmpint(take(&ends.phone, ends.accept), ==, RELAY_IGNORED);
    g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_LINE);
    g_assert_cmpint(pass_ping(&ends.computer, &ends.phone), ==, RELAY_LINE);
    g_assert_cmpint(take(&ends.computer, first), ==, RELAY_FAULT);
}

static void
test_new_session(void)
{
    g_auto(Ends) ends = meet();

    g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_FIRST_LINE);
    g_bytes_unref(relay_channel_ask(&ends.phone));
    g_assert_cmpint(take(&ends.phone, ends.accept), ==, RELAY_IGNORED);
    g_assert_cmpint(pass_ping(&ends.computer, &ends.phone), ==, RELAY_IGNORED);
    shake_hands(&ends);
    g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_FIRST_LINE);
    g_assert_cmpint(pass_ping(&ends.computer, &ends.phone), ==, RELAY_LINE);
}

static void
test_bad_handshakes(void)
{
    g_auto(Ends) ends = meet();
    g_autoptr(GBytes) answer = NULL;

    for (int i = 0; i < 3; i++)
        g_assert_cmpint(take(&ends.computer, ends.accept), ==, RELAY_IGNORED);
    g_assert_cmpint(pass_ping(&ends.phone, &ends.computer), ==, RELAY_FIRST_LINE);
    g_assert_cmpint(relay_channel_take(&ends.computer, ends.init, 9999, &answer), ==,
                    RELAY_IGNORED);
    g_assert_cmpint(relay_channel_take(&ends.computer, ends.init, 10000, &answer), ==,
                    RELAY_ANSWERED);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

#ifdef HOB_ANDROID
    gcm = gcm_run;
#else
    g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "../../hob-gcm.so", NULL);
    void *module = dlopen(path, RTLD_NOW);
    g_assert_nonnull(module);
    gcm = dlsym(module, "gcm_run");
#endif
    g_test_add_func("/relay/vector/handshake", test_handshake_vectors);
    ADD_ROWS(vectors, test_vector);
    g_test_add_func("/relay/refused/flipped-or-cut", test_every_flipped_bit_and_cut);
    g_test_add_func("/relay/refused/for-others", test_frames_for_others);
    g_test_add_func("/relay/refused/malformed", test_sealed_but_malformed);
    ADD_ROWS(sequences, test_sequence);
    g_test_add_func("/relay/longest-line", test_longest_line);
    g_test_add_func("/relay/handshake/replayed", test_replayed_handshake);
    g_test_add_func("/relay/handshake/new", test_new_session);
    g_test_add_func("/relay/handshake/bad", test_bad_handshakes);
    return g_test_run();
}
