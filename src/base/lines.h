/* JSON values, one a line, over a pair of descriptors: pipes, a socket, files or a terminal. It
 * never blocks, and holds a bounded amount in each direction. It stays on the thread that made it.
 */
#pragma once

#include "base/json.h"

typedef struct Lines Lines;

typedef enum {
    LINE_JSON,     /* `value` is an object or an array, borrowed. It is NULL for the others. */
    LINE_GARBLED,  /* Not JSON. Reading goes on with the next line. */
    LINE_TOO_LONG, /* Said as soon as the limit is passed. The rest of that line is skipped. */
    LINE_END,      /* The other end has gone, or has stopped reading. No call follows. */
} LineKind;

/* It may call lines_free(). It is never called from inside lines_send(). */
typedef void (*LinesHandler)(LineKind kind, json_t *value, gpointer user_data);

/* The descriptors are borrowed until lines_free(), and may be the same one. Blank lines, CRLF, a
 * BOM and a last line without its newline are all taken. SIGPIPE must be ignored. */
Lines *lines_new(int in, int out, gsize max_line_bytes, LinesHandler handler, gpointer user_data);
void lines_free(Lines *lines);

/* Steals the value. It still works after the end of the input. */
void lines_send(Lines *lines, json_t *value);

/* Whether some of what was sent has yet to be written. */
gboolean lines_are_sending(const Lines *lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, lines_free)
