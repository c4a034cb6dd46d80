#include "base/lines.h"

#include "base/lenient.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>

enum { CHUNK_BYTES = 64 << 10, MAX_UNSENT_BYTES = 32 << 20 };

/* A reference-counted box, so that it outlives a handler that frees it. */
struct Lines {
    int in, out, out_flags;
    gsize max_line_bytes;
    LinesHandler handler; /* NULL after the end. */
    gpointer user_data;
    GString *line, *unsent;
    GSource *reader, *writer, *ender;
    gboolean skipping, broken;
};

/* The context holds the only reference. */
static GSource *
attach(GSource *source, GSourceFunc function, Lines *lines)
{
    g_source_set_callback(source, function, lines, NULL);
    g_source_attach(source, g_main_context_get_thread_default());
    g_source_unref(source);
    return source;
}

static void
tell(Lines *lines, LineKind kind, json_t *value)
{
    if (lines->handler)
        lines->handler(kind, value, lines->user_data);
}

static gboolean
end(gpointer data)
{
    Lines *lines = data;
    LinesHandler handler = lines->handler;

    lines->handler = NULL;
    g_clear_pointer(&lines->reader, g_source_destroy);
    g_clear_pointer(&lines->ender, g_source_destroy);
    if (handler)
        handler(LINE_END, NULL, lines->user_data);
    return G_SOURCE_REMOVE;
}

static void
finish_line(Lines *lines)
{
    g_autoptr(GString) line = g_steal_pointer(&lines->line);
    gsize start = text_without_mark(line->str) - line->str;

    lines->line = g_string_new(NULL);
    lines->skipping = FALSE;
    if (start + strspn(line->str + start, " \t\r") == line->len)
        return;

    g_autoptr(json_t) value = lenient_parse(line->str + start, line->len - start);
    tell(lines, value ? LINE_JSON : LINE_GARBLED, value);
}

static void
extend_line(Lines *lines, const char *bytes, gsize length)
{
    if (lines->skipping)
        return;
    if (lines->line->len + length <= lines->max_line_bytes) {
        g_string_append_len(lines->line, bytes, (gssize)length);
        return;
    }
    lines->skipping = TRUE;
    g_string_truncate(lines->line, 0);
    tell(lines, LINE_TOO_LONG, NULL);
}

static void
take(Lines *lines, const char *bytes, const char *limit)
{
    for (const char *newline; (newline = memchr(bytes, '\n', (gsize)(limit - bytes)));
         bytes = newline + 1) {
        extend_line(lines, bytes, (gsize)(newline - bytes));
        finish_line(lines);
    }
    extend_line(lines, bytes, (gsize)(limit - bytes));
}

static void
clear(gpointer data)
{
    Lines *lines = data;

    g_string_free(lines->line, TRUE);
    g_string_free(lines->unsent, TRUE);
}

static gboolean
on_readable(int in, GIOCondition condition, gpointer data)
{
    Lines *lines = g_rc_box_acquire(data);
    char chunk[CHUNK_BYTES];
    gssize length = read(in, chunk, sizeof chunk);

    if (length > 0) {
        take(lines, chunk, chunk + length);
    } else if (length == 0 || (errno != EAGAIN && errno != EINTR)) {
        finish_line(lines);
        end(lines);
    }
    g_rc_box_release_full(lines, clear);
    return G_SOURCE_CONTINUE;
}

/* The end is told from an idle, so after whatever the other side wrote before it went. */
static void
give_up(Lines *lines)
{
    lines->broken = TRUE;
    g_string_truncate(lines->unsent, 0);
    g_clear_pointer(&lines->writer, g_source_destroy);
    if (!lines->ender)
        lines->ender = attach(g_idle_source_new(), end, lines);
}

static gboolean
on_writable(int out, GIOCondition condition, gpointer data)
{
    Lines *lines = data;
    gssize length = write(out, lines->unsent->str, lines->unsent->len);

    if (length >= 0)
        g_string_erase(lines->unsent, 0, length);
    else if (errno != EAGAIN && errno != EINTR)
        give_up(lines);

    if (lines->unsent->len == 0)
        g_clear_pointer(&lines->writer, g_source_destroy);
    else if (!lines->writer)
        lines->writer =
            attach(g_unix_fd_source_new(out, G_IO_OUT), G_SOURCE_FUNC(on_writable), lines);
    return G_SOURCE_CONTINUE;
}

Lines *
lines_new(int in, int out, gsize max_line_bytes, LinesHandler handler, gpointer user_data)
{
    Lines *lines = g_rc_box_new(Lines);

    *lines = (Lines){ in,      out,       fcntl(out, F_GETFL), max_line_bytes,
                      handler, user_data, g_string_new(NULL),  g_string_new(NULL) };
    /* The input may stay as it is, since it is read only when it is ready. */
    fcntl(out, F_SETFL, lines->out_flags | O_NONBLOCK);
    lines->reader = attach(g_unix_fd_source_new(in, G_IO_IN), G_SOURCE_FUNC(on_readable), lines);
    return lines;
}

void
lines_free(Lines *lines)
{
    lines->handler = NULL;
    end(lines);
    g_clear_pointer(&lines->writer, g_source_destroy);
    fcntl(lines->out, F_SETFL, lines->out_flags); /* A shell may share it. */
    g_rc_box_release_full(lines, clear);
}

void
lines_send(Lines *lines, json_t *value)
{
    g_autofree char *text = json_to_text(value);

    json_decref(value);
    if (lines->unsent->len > MAX_UNSENT_BYTES)
        give_up(lines);
    if (lines->broken)
        return;
    g_string_append_c(g_string_append(lines->unsent, text), '\n');
    if (!lines->writer)
        on_writable(lines->out, G_IO_OUT, lines);
}

gboolean
lines_are_sending(const Lines *lines)
{
    return lines->unsent->len > 0;
}
