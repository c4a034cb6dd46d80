/* What models and speech services send. */
#include "model/adapter.h"
#include "model/event-stream.h"
#include "model/written-call.h"
#include "targets.h"
#include "voice/cloud/volc-frame.h"
#include "voice/moods/script.h"

static gboolean
keep_event(json_t *event, gpointer events, GError **error)
{
    json_array_append(events, event ?: json_null());
    return TRUE;
}

/* The events, and then the error if there is one. */
static json_t *
read_events(const char *text, gsize length, gboolean in_pieces)
{
    json_t *events = json_array();
    g_autoptr(EventStream) stream = event_stream_new(keep_event, events);
    g_autoptr(GError) error = NULL;

    for (gsize at = 0, size; at < length && !error; at += size) {
        size = in_pieces ? piece_length(text + at, length - at) : length;
        event_stream_feed(stream, text + at, size, &error);
    }
    if (error || !event_stream_end(stream, &error)) {
        assert_utf8(error->message);
        json_array_append_new(events, json_string(error->message));
    }
    return events;
}

static gboolean
knows_any(const char *name, gpointer user_data)
{
    return TRUE;
}

static void
draft_reply(const Adapter *adapter, const json_t *events)
{
    g_autoptr(Draft) draft = draft_new();
    g_autoptr(GPtrArray) history = message_array_new();
    json_t *event;
    gsize i;

    json_array_foreach(events, i, event) {
        adapter->absorb(draft, event);
        assert_utf8(draft_answer(draft));
    }

    g_autoptr(Message) reply = draft_finish(draft, history);
    written_call_adopt(reply, knows_any, NULL);
    assert_utf8(reply->text);
    for (i = 0; i < reply->calls->len; i++) {
        const ModelCall *call = reply->calls->pdata[i];

        g_assert_true(*call->id && json_is_object(call->args));
        assert_utf8(call->problem);
    }
}

void
fuzz_event_stream(const char *text, gsize length)
{
    g_autoptr(json_t) events = read_events(text, length, FALSE);
    g_autoptr(json_t) pieced = read_events(text, length, TRUE);

    g_assert_true(json_equal(events, pieced));
    draft_reply(&chat_adapter, events);
    draft_reply(&anthropic_adapter, events);
    draft_reply(&responses_adapter, events);
}

typedef struct {
    GString *shown, *said;
    Script *script;
} Reading;

static void
keep_line(const ScriptLine *line, gpointer said)
{
    g_string_append_printf(said, "%s|%s|%s\n", line->shown, line->spoken, line->mood ?: "");
}

static void
keep_piece(PieceKind kind, const char *text, gpointer data)
{
    Reading *reading = data;

    assert_utf8(text);
    g_string_append_printf(reading->shown, kind >= PIECE_MOOD ? "\1%s\1" : "%s", text);
    script_take(kind, text, reading->script);
}

/* What is shown, and then what is said. */
static char *
read_reply(const char *reply, gboolean in_pieces)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(Script) script = script_new(keep_line, said);
    Reading reading = { shown, said, script };
    g_autoptr(Plain) plain = plain_new(keep_piece, &reading);

    for (const char *at = reply, *end; *at; at = end) {
        end = at + (in_pieces ? piece_length(at, strlen(at)) : strlen(at));
        end = g_utf8_find_next_char(end - 1, NULL);

        g_autofree char *piece = g_strndup(at, end - at);
        plain_feed(plain, piece);
    }
    plain_finish(plain);
    script_finish(script);
    assert_utf8(said->str);
    return g_strjoin("\2", shown->str, said->str, NULL);
}

void
fuzz_mood_tags(const char *text, gsize length)
{
    g_autofree char *reply = g_utf8_make_valid(text, -1);
    g_autofree char *whole = read_reply(reply, FALSE);
    g_autofree char *pieced = read_reply(reply, TRUE);

    g_assert_cmpstr(whole, ==, pieced);
}

void
fuzz_volcengine(const char *text, gsize length)
{
    g_autoptr(GBytes) message = g_bytes_new(text, length);

    for (int events_have_ids = FALSE; events_have_ids <= TRUE; events_have_ids++) {
        g_auto(VolcFrame) frame = { 0 };

        if (volc_frame_read(&frame, message, events_have_ids))
            g_assert_cmpuint(g_bytes_get_size(frame.payload), <=, VOLC_MAX_PAYLOAD);
    }

    g_autoptr(GBytes) sent = volc_frame_numbered(VOLC_RESPONSE, -1, text, length);
    g_auto(VolcFrame) back = { 0 };
    g_assert_true(volc_frame_read(&back, sent, FALSE));
    g_assert_true(back.is_last && g_bytes_equal(back.payload, message));
}
