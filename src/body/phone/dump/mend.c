#include "body/phone/dump/mend.h"

enum { REPLACEMENT = 0xfffd, LAST_CHARACTER = 0x10ffff };

static gboolean
is_high_surrogate(gunichar c)
{
    return c >= 0xd800 && c < 0xdc00;
}

static gboolean
is_low_surrogate(gunichar c)
{
    return c >= 0xdc00 && c < 0xe000;
}

static gunichar
join_surrogates(gunichar high, gunichar low)
{
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/* The character, or the nearest that XML allows. */
static gunichar
allowed(gunichar c)
{
    if (c < ' ')
        return c == '\n' || c == '\t' || c == '\r' ? c : ' ';
    return !g_unichar_validate(c) || c == 0xfffe || c == 0xffff ? REPLACEMENT : c;
}

static gunichar
unit_at(const guchar *bytes, gboolean big_endian)
{
    return big_endian ? (gunichar)bytes[0] << 8 | bytes[1] : (gunichar)bytes[1] << 8 | bytes[0];
}

/* g_convert() would give up at the first lone surrogate. */
static char *
from_utf16(const guchar *bytes, gsize length, gboolean big_endian)
{
    GString *text = g_string_sized_new(length / 2);

    for (gsize i = 0; i + 1 < length; i += 2) {
        gunichar c = unit_at(bytes + i, big_endian);
        gunichar next = i + 3 < length ? unit_at(bytes + i + 2, big_endian) : 0;

        if (is_high_surrogate(c) && is_low_surrogate(next)) {
            c = join_surrogates(c, next);
            i += 2;
        }
        g_string_append_unichar(text, allowed(c));
    }
    return g_string_free(text, FALSE);
}

char *
mend_encoding(const char *bytes, gsize length)
{
    const guchar *start = (const guchar *)bytes;

    if (length >= 4 && (unit_at(start, TRUE) == 0xfeff || (!start[0] && start[1] && !start[2])))
        return from_utf16(start, length, TRUE);
    if (length >= 4 && (unit_at(start, FALSE) == 0xfeff || (start[0] && !start[1] && !start[3])))
        return from_utf16(start, length, FALSE);
    return g_utf8_make_valid(length ? bytes : "", (gssize)length);
}

/* Reads "&#10;" or "&#xA;", and returns its length; 0 if there is none. */
static gsize
read_reference(const char *text, gunichar *c)
{
    if (text[0] != '&' || text[1] != '#')
        return 0;

    gboolean hex = text[2] == 'x';
    const char *digits = text + 2 + hex;
    gsize count = strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789");

    if (count == 0 || digits[count] != ';')
        return 0;
    *c = (gunichar)MIN(g_ascii_strtoull(digits, NULL, hex ? 16 : 10), LAST_CHARACTER + 1);
    return (gsize)(digits - text) + count + 1;
}

static gboolean
starts_entity(const char *text)
{
    static const char *const entities[] = { "&amp;", "&lt;", "&gt;", "&quot;", "&apos;" };

    for (gsize i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (strncmp(text, entities[i], strlen(entities[i])) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Returns how many bytes it used. Some versions of Android write an emoji as two references. */
static gsize
append_ampersand(GString *out, const char *text)
{
    gunichar c = 0, low = 0;
    gsize length = read_reference(text, &c);

    if (length == 0) {
        g_string_append(out, starts_entity(text) ? "&" : "&amp;");
        return 1;
    }

    gsize more = is_high_surrogate(c) ? read_reference(text + length, &low) : 0;
    if (is_low_surrogate(low)) {
        c = join_surrogates(c, low);
        length += more;
    }
    g_string_append_printf(out, "&#%u;", allowed(c));
    return length;
}

/* 0xef starts the two characters at the end of the first plane, which XML forbids. */
static gboolean
needs_mending(guchar byte)
{
    return byte == '&' || byte == '<' || byte == 0xef || byte < ' ';
}

static void
append_value(GString *out, const char *at, const char *end)
{
    while (at < end) {
        const char *start = at;

        while (at < end && !needs_mending((guchar)*at))
            at++;
        g_string_append_len(out, start, at - start);
        if (at < end && *at == '&') {
            at += append_ampersand(out, at);
        } else if (at < end) {
            g_string_append_printf(out, "&#%u;", allowed(g_utf8_get_char(at)));
            at = g_utf8_next_char(at);
        }
    }
}

/* Whether all of it is one name and its equals sign. */
static gboolean
is_name(const char *at, const char *end)
{
    const char *start = at;

    while (g_ascii_isalpha(*at) || *at == '-')
        at++;
    return at > start && *at == '=' && at + 1 == end;
}

/* Three in four of uiautomator's attributes say only what their absence would, and expat's time
 * goes by their number. These flags are false by default. */
static gboolean
says_nothing(const char *name, const char *value, const char *end)
{
    static const char *const flags[] = { "check", "click", "focus", "long-",
                                         "passw", "scrol", "selec" };
    enum { STEM = 5 };

    if (end - value != sizeof "false" - 1 || memcmp(value, "false", sizeof "false" - 1) != 0)
        return value == end;
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (memcmp(name, flags[i], STEM) == 0)
            return TRUE;
    }
    return FALSE;
}

GString *
mend_markup(const char *xml)
{
    GString *out = g_string_sized_new(strlen(xml));
    const char *at = xml, *opening, *closing;

    while ((opening = strpbrk(at, "\"'")) && (closing = strchr(opening + 1, *opening))) {
        const char *space = memrchr(at, ' ', (gsize)(opening - at));

        if (space && is_name(space + 1, opening) && says_nothing(space + 1, opening + 1, closing)) {
            g_string_append_len(out, at, space - at);
        } else {
            g_string_append_len(out, at, opening + 1 - at);
            append_value(out, opening + 1, closing);
            g_string_append_c(out, *closing);
        }
        at = closing + 1;
    }
    return g_string_append(out, at);
}
