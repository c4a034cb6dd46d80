#include "base/lenient.h"

#include "base/escape.h"

#define LARGEST_INTEGER "9223372036854775807"

/* These two return where the text goes on. */
static const char *
copy_escape(GString *mended, const char *at)
{
    int unit = escape_utf16_unit(at);
    gboolean is_pair = (unit & ~0x3ff) == 0xd800 &&
                       (escape_utf16_unit(at + ESCAPE_UTF16_BYTES) & ~0x3ff) == 0xdc00;
    gssize length = is_pair ? 2 * ESCAPE_UTF16_BYTES : 2;

    if (!is_pair && (unit == 0 || (unit & ~0x7ff) == 0xd800)) {
        g_string_append(mended, "\\ufffd");
        return at + ESCAPE_UTF16_BYTES;
    }
    g_string_append_len(mended, at, length);
    return at + length;
}

static const char *
copy_number(GString *mended, const char *at)
{
    gsize length = strspn(at, G_CSET_DIGITS ".eE+-"), most = strlen(LARGEST_INTEGER);

    g_string_append_len(mended, at, (gssize)length);
    if (strspn(at, G_CSET_DIGITS) == length &&
        (length > most || (length == most && memcmp(at, LARGEST_INTEGER, most) > 0)))
        g_string_append(mended, ".0");
    return at + length;
}

json_t *
lenient_parse(const char *bytes, gsize length)
{
    json_t *value = json_loadb(bytes, length, 0, NULL);

    if (value)
        return value;

    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    g_autoptr(GString) mended = g_string_sized_new(length);
    gboolean is_quoted = FALSE;
    for (const char *at = text; *at;) {
        if (*at == '\\' && at[1]) {
            at = copy_escape(mended, at);
        } else if (!is_quoted && g_ascii_isdigit(*at)) {
            at = copy_number(mended, at);
        } else {
            is_quoted ^= *at == '"';
            g_string_append_c(mended, *at++);
        }
    }
    return json_loadb(mended->str, mended->len, 0, NULL);
}
