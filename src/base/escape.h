/* Reads text one escape at a time, in the notations of addresses, JSON and HTML. Pure. */
#pragma once

#include <glib.h>

enum { ESCAPE_UTF16_BYTES = 6 }; /* \uXXXX */

/* The value of exactly `count` hexadecimal digits, or -1. */
int escape_hex(const char *text, int count);

/* The code unit of the \uXXXX escape at `text`, or -1. */
int escape_utf16_unit(const char *text);

/* What a piece of text stands for. */
typedef struct {
    char bytes[6];
    int length;
    const char *next; /* Where the text goes on. */
} Unescaped;

/* Each reads the escape that starts at `text`, or else one byte as itself. `*text` is not NUL. */
typedef Unescaped (*Unescaper)(const char *text);

Unescaped unescape_nothing(const char *text);
Unescaped unescape_percent(const char *text);
Unescaped unescape_form(const char *text); /* As percent, and a plus is a space. */
Unescaped unescape_json(const char *text);
Unescaped unescape_html(const char *text);
