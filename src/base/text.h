/* Helpers for UTF-8 text that came from outside. */
#pragma once

#include <glib.h>

/* TRUE for NULL, "" and white space alone. */
gboolean text_is_blank(const char *text);

/* Past the byte order mark that some editors put first. */
const char *text_without_mark(const char *text);

/* At most `limit` characters, the last being an ellipsis if any were cut. */
char *text_shorten(const char *text, gsize limit);

/* Shortened, and with each run of white space and control characters as one space. */
char *text_one_line(const char *text, gsize limit);

/* Without the characters that would steer a terminal. Newlines and tabs stay. */
char *text_printable(const char *text);

/* A form in which texts that differ only in case or composition are equal. */
char *text_fold(const char *text);

/* Whether the text holds any of the NULL-terminated lower-case ASCII phrases, in any case. */
gboolean text_mentions(const char *text, const char *const *phrases);
#define TEXT_MENTIONS(text, ...) text_mentions(text, (const char *const[]){ __VA_ARGS__, NULL })

/* Appends an item to a list for people to read: "a, b, c". */
void text_list_add(GString *list, const char *item);
