#include "base/text.h"

#include <string.h>

/* Controls, line separators, and the marks that reorder what a reader sees. */
static gboolean
is_control(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

gboolean
text_is_blank(const char *text)
{
    for (const char *p = text; p && *p; p = g_utf8_find_next_char(p, NULL)) {
        if (!g_unichar_isspace(g_utf8_get_char_validated(p, -1)))
            return FALSE;
    }
    return TRUE;
}

const char *
text_without_mark(const char *text)
{
    return g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
}

char *
text_shorten(const char *text, gsize limit)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    if ((gsize)g_utf8_strlen(valid, -1) <= limit)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, (glong)limit - 1) = '\0';
    return g_strconcat(valid, "…", NULL);
}

char *
text_one_line(const char *text, gsize limit)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) line = g_string_new(NULL);
    gboolean gap = FALSE;

    for (const char *p = valid; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);

        if (g_unichar_isspace(c) || is_control(c)) {
            gap = line->len > 0;
            continue;
        }
        if (gap)
            g_string_append_c(line, ' ');
        g_string_append_unichar(line, c);
        gap = FALSE;
    }
    return text_shorten(line->str, limit);
}

char *
text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);

    for (const char *p = valid; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);

        if (c == '\n' || c == '\t' || !is_control(c))
            g_string_append_unichar(printable, c);
    }
    return g_string_free(printable, FALSE);
}

char *
text_fold(const char *text)
{
    g_autofree char *line = text_one_line(text, G_MAXSIZE);
    g_autofree char *folded = g_utf8_casefold(line, -1);

    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

gboolean
text_mentions(const char *text, const char *const *phrases)
{
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);

    for (; *phrases; phrases++) {
        if (strstr(lower, *phrases))
            return TRUE;
    }
    return FALSE;
}

void
text_list_add(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", item);
}
