/* Makes well-formed XML of what phones really print. Pure. */
#pragma once

#include <glib.h>

/* The bytes as UTF-8 without NULs, whether they were that or UTF-16. */
char *mend_encoding(const char *bytes, gsize length);

/* In the attributes, escapes the & and < that stand for themselves, and replaces the characters
 * that XML forbids, written out or referred to. Leaves out attributes that say nothing. */
GString *mend_markup(const char *xml);
