#include "model/event-stream.h"

#include "base/escape.h"
#include "base/lenient.h"
#include "base/text.h"
#include "model/refusal.h"

#include <glib/gi18n.h>

enum { MAX_TRIED_BYTES = 1 << 20 };

struct EventStream {
    EventHandler handler;
    gpointer user_data;
    GString *line;
    GString *data;  /* What has come of the next event. */
    gboolean plain; /* The body is JSON, not Server-Sent Events. */
    gboolean begun;
    gboolean after_return; /* So a line feed that comes next ends no further line. */
    guint held_surrogate;
    gsize tried_bytes; /* The sum of the attempts to parse `data`. */
    gboolean skips_broken;
};

EventStream *
event_stream_new(EventHandler handler, gpointer user_data)
{
    EventStream *stream = g_new(EventStream, 1);

    *stream = (EventStream){ handler, user_data, g_string_new(NULL), g_string_new(NULL) };
    return stream;
}

void
event_stream_skip_broken(EventStream *stream)
{
    stream->skips_broken = TRUE;
}

void
event_stream_free(EventStream *stream)
{
    g_string_free(stream->line, TRUE);
    g_string_free(stream->data, TRUE);
    g_free(stream);
}

/* Some servers cut an emoji between two events, and jansson refuses half of one. So a first half
 * is held back until its second arrives. Escaped NULs go too. */
static char *
rejoin_surrogates(const char *json, guint *held)
{
    GString *mended = g_string_new(NULL);

    for (const char *p = json; *p;) {
        int unit = escape_utf16_unit(p);

        if (unit == 0 || (unit >= 0xd800 && unit <= 0xdfff)) {
            if (unit >= 0xdc00 && *held)
                g_string_append_printf(mended, "\\u%04x\\u%04x", *held, (guint)unit);
            *held = unit < 0xdc00 ? (guint)unit : 0;
            p += ESCAPE_UTF16_BYTES;
        } else {
            gssize length = p[0] == '\\' && p[1] ? 2 : 1;

            g_string_append_len(mended, p, length);
            p += length;
        }
    }
    return g_string_free(mended, FALSE);
}

static void
forget_data(EventStream *stream)
{
    g_string_truncate(stream->data, 0);
    stream->tried_bytes = 0;
}

/* Hands on the data if it is whole. */
static gboolean
offer(EventStream *stream, GError **error)
{
    guint held = stream->held_surrogate;
    g_autofree char *valid = g_utf8_make_valid(stream->data->str, (gssize)stream->data->len);
    g_autofree char *text = rejoin_surrogates(g_strstrip(valid), &held);
    g_autoptr(json_t) event = lenient_parse(text, strlen(text));

    if (!event && !g_str_equal(text, "[DONE]"))
        return TRUE;
    stream->held_surrogate = held;
    forget_data(stream);
    return stream->handler(event, stream->user_data, error);
}

/* Not waiting for the blank line also serves those that omit it. But an event of many lines must
 * wait for it, since trying at each is quadratic. */
static gboolean
offer_early(EventStream *stream, GError **error)
{
    if (stream->tried_bytes > MAX_TRIED_BYTES)
        return TRUE;
    stream->tried_bytes += stream->data->len;
    return offer(stream, error);
}

static gboolean
starts_json(const char *text)
{
    text += strspn(text, " \t");
    return *text == '{' || *text == '[';
}

static gboolean
end_event(EventStream *stream, GError **error)
{
    if (stream->data->len > 0 && !offer(stream, error))
        return FALSE;

    g_autofree char *left = text_one_line(stream->data->str, 80);
    forget_data(stream);
    /* A bare word is a keep-alive. Broken JSON is a piece of the reply, now lost. */
    if (!starts_json(left) || stream->skips_broken)
        return TRUE;
    g_set_error(error, MODEL_ERROR, MODEL_ERROR_SERVER,
                _("The model server sent something that is not JSON (%s). Try again."), left);
    return FALSE;
}

static gboolean
take_line(EventStream *stream, const char *line, GError **error)
{
    if (!stream->begun)
        line = text_without_mark(line);
    if (!stream->begun && !text_is_blank(line)) {
        stream->begun = TRUE;
        stream->plain = starts_json(line);
    }

    if (stream->plain) {
        g_string_append(stream->data, line);
        /* Only a line at the margin can close a value. */
        return g_ascii_isspace(*line) || offer_early(stream, error);
    }
    if (!*line)
        return end_event(stream, error);

    /* A keep-alive with no blank line after it must not spoil the next event. */
    if (!starts_json(stream->data->str))
        forget_data(stream);

    /* llama-server has sent its failures in a field called "error". */
    if (g_str_has_prefix(line, "error:"))
        g_string_printf(stream->data, "{\"error\":%s}", line + strlen("error:"));
    else if (g_str_has_prefix(line, "data:"))
        g_string_append(stream->data, line + strlen("data:"));
    else
        return TRUE;
    return offer_early(stream, error);
}

static gboolean
end_line(EventStream *stream, GError **error)
{
    gboolean good = take_line(stream, stream->line->str, error);

    g_string_truncate(stream->line, 0);
    return good;
}

gboolean
event_stream_feed(EventStream *stream, const char *bytes, gsize length, GError **error)
{
    for (const char *p = bytes; p < bytes + length; p++) {
        gboolean ends_line = *p == '\r' || (*p == '\n' && !stream->after_return);

        stream->after_return = *p == '\r';
        if (*p != '\r' && *p != '\n')
            g_string_append_c(stream->line, *p);
        if (stream->line->len + stream->data->len > EVENT_STREAM_MAX_EVENT_BYTES) {
            g_set_error(error, MODEL_ERROR, MODEL_ERROR_REPLY,
                        _("The model server sent an event of over %d MB, so Hob hung up."),
                        EVENT_STREAM_MAX_EVENT_BYTES >> 20);
            return FALSE;
        }
        if (ends_line && !end_line(stream, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
event_stream_end(EventStream *stream, GError **error)
{
    return end_line(stream, error) && end_event(stream, error);
}
