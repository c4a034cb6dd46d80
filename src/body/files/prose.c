#include "body/files/prose.h"

#include "base/error.h"
#include "base/text.h"
#include "body/files/converter.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

enum { FIRST_BYTES = 4096 };

/* The encoding that puts NULs into text, if these bytes are in one; else NULL. */
static const char *
wide_encoding(const GString *bytes)
{
    gsize length = MIN(bytes->len, FIRST_BYTES), ascii[2] = { 0, 0 };

    if (length >= 4 && memcmp(bytes->str, "\xFF\xFE\0\0", 4) == 0)
        return "UTF-32LE";
    if (g_str_has_prefix(bytes->str, "\xFF\xFE"))
        return "UTF-16LE";
    if (g_str_has_prefix(bytes->str, "\xFE\xFF"))
        return "UTF-16BE";
    for (gsize i = 0; i < length - length % 2; i++)
        ascii[i % 2] += g_ascii_isprint(bytes->str[i]) && bytes->str[i ^ 1] == '\0';
    return ascii[0] > length / 3 ? "UTF-16LE" : ascii[1] > length / 3 ? "UTF-16BE" : NULL;
}

static gboolean
is_binary(const GString *bytes)
{
    return memchr(bytes->str, '\0', MIN(bytes->len, FIRST_BYTES)) && !wide_encoding(bytes);
}

/* The first block is small, so that a search passes quickly over what is no text. */
static GString *
read_bytes(int file, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    gssize count;

    do {
        gsize length = bytes->len, wanted = MAX(length, FIRST_BYTES);

        count = pread(file, g_string_set_size(bytes, length + wanted)->str + length, wanted,
                      (off_t)length);
        if (count < 0)
            return error_null(error, HOB_ERROR_FAILED, "%s.", g_strerror(errno));
        if (is_binary(g_string_truncate(bytes, length + (gsize)count)))
            return error_null(error, HOB_ERROR_FAILED, "%s",
                              _("It is no text, picture or document that Hob can read."));
        if (lseek(file, 0, SEEK_END) > PROSE_MAX_MB << 20)
            return error_null(error, HOB_ERROR_FAILED, _("It is over %d MB."), PROSE_MAX_MB);
    } while (count > 0);
    return g_steal_pointer(&bytes);
}

/* A log with a stray byte is still UTF-8. */
static gboolean
is_mostly_utf8(const GString *bytes)
{
    gsize good = 0, bad = 0;

    for (const char *at = bytes->str, *end = at + bytes->len; at < end;) {
        gboolean is_good = !*at || g_unichar_validate(g_utf8_get_char_validated(at, end - at));

        good += is_good && (guchar)*at >= 0x80;
        bad += !is_good;
        at = is_good ? g_utf8_next_char(at) : at + 1;
    }
    return good >= bad * 4;
}

/* Whether all that is not ASCII could be common Chinese characters. Two words are enough for this,
 * and far too few for the statistics of uchardet. */
static gboolean
is_short_chinese(const GString *bytes)
{
    gsize count = 0;

    for (const guchar *at = (const guchar *)bytes->str; *at; at++) {
        if (*at < 0x80)
            continue;
        if (at[0] < 0xA1 || at[0] > 0xD7 || at[1] < 0xA1)
            return FALSE;
        count++;
        at++;
    }
    return count >= 2 && count <= 100;
}

/* For where there is no uchardet: whether four in five such characters are common Chinese ones. */
static gboolean
is_mostly_chinese(const GString *bytes)
{
    gsize common = 0, other = 0;

    for (const guchar *at = (const guchar *)bytes->str; *at; at++) {
        if (*at < 0x80)
            continue;
        if (at[0] >= 0xA1 && at[0] <= 0xD7 && at[1] >= 0xA1)
            common++;
        else
            other++;
        at += at[1] != '\0';
    }
    return common >= 2 && common >= other * 4;
}

static char *
guess_encoding(const GString *bytes, int file, GCancellable *cancel)
{
    if (wide_encoding(bytes))
        return g_strdup(wide_encoding(bytes));
    if (g_utf8_validate_len(bytes->str, bytes->len, NULL) || is_mostly_utf8(bytes))
        return NULL;

    g_autoptr(GString) guess = converter_run("uchardet", file, cancel, NULL);
    const char *name = guess ? g_strstrip(guess->str) : "unknown";
    gboolean is_asian = TEXT_MENTIONS(name, "gb18030", "big5", "euc", "jis", "uhc");

    if (guess ? !is_asian && is_short_chinese(bytes) : is_mostly_chinese(bytes))
        return g_strdup("GB18030");
    /* That is Latin-1 with the quotes and the euro sign that its users type. */
    return g_strdup(g_str_equal(name, "unknown") || g_str_equal(name, "ISO-8859-1") ? "WINDOWS-1252"
                                                                                    : name);
}

static void
unify_line_ends(char *text)
{
    char *out = strchr(text, '\r');

    for (const char *in = out; in && *in; in++) {
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    }
    if (out)
        *out = '\0';
}

/* Also one inside another file, as in a service account's JSON, but not a manual's mention of one.
 */
static gboolean
is_private_key(const char *text)
{
    return strstr(text, " PRIVATE KEY") &&
           (g_str_has_prefix(text_without_mark(text), "-----BEGIN ") ||
            g_regex_match_simple(" PRIVATE KEY-----(\\s|\\\\[rn]){1,99}[A-Za-z0-9+/]{64}", text,
                                 G_REGEX_RAW, 0));
}

char *
prose_read(int file, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) bytes = read_bytes(file, error);

    if (!bytes)
        return NULL;

    g_autofree char *encoding = guess_encoding(bytes, file, cancel);
    gsize length = 0, used; /* With `used`, a last character that is cut off does no harm. */
    g_autofree char *converted = encoding ? g_convert(bytes->str, (gssize)bytes->len, "UTF-8",
                                                      encoding, &used, &length, NULL)
                                          : NULL;
    g_autofree char *text = converted ? g_utf8_make_valid(converted, (gssize)length)
                                      : g_utf8_make_valid(bytes->str, (gssize)bytes->len);

    unify_line_ends(text);
    if (is_private_key(text))
        return error_null(error, HOB_ERROR_REFUSED, "%s",
                          _("It is a private key, which Hob does not read."));
    return g_strdup(text_without_mark(text));
}
