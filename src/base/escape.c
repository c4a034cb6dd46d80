#include "base/escape.h"

#include <string.h>

static Unescaped
byte(int value, const char *next)
{
    return (Unescaped){ { (char)value }, 1, next };
}

static Unescaped
character(gunichar c, const char *next)
{
    Unescaped read = { .next = next };

    read.length = g_unichar_to_utf8(c, read.bytes);
    return read;
}

int
escape_hex(const char *text, int count)
{
    int value = 0;

    for (int i = 0; i < count; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        value = value * 16 + g_ascii_xdigit_value(text[i]);
    }
    return value;
}

Unescaped
unescape_nothing(const char *text)
{
    return byte(*text, text + 1);
}

Unescaped
unescape_percent(const char *text)
{
    int value = *text == '%' ? escape_hex(text + 1, 2) : -1;

    return value >= 0 ? byte(value, text + 3) : unescape_nothing(text);
}

Unescaped
unescape_form(const char *text)
{
    return *text == '+' ? byte(' ', text + 1) : unescape_percent(text);
}

int
escape_utf16_unit(const char *text)
{
    return text[0] == '\\' && text[1] == 'u' ? escape_hex(text + 2, 4) : -1;
}

Unescaped
unescape_json(const char *text)
{
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    const char *letter = text[0] == '\\' && text[1] ? strchr(letters, text[1]) : NULL;
    int unit = escape_utf16_unit(text);

    if (letter)
        return byte(meanings[letter - letters], text + 2);
    if (unit < 0)
        return unescape_nothing(text);

    int low = unit >= 0xd800 && unit < 0xdc00 ? escape_utf16_unit(text + 6) : -1;
    if (low >= 0xdc00 && low < 0xe000)
        return character(0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00), text + 12);
    return character(unit, text + 6);
}

/* `text` starts with "&#". */
static Unescaped
html_number(const char *text)
{
    gboolean hex = g_ascii_tolower(text[2]) == 'x';
    char *end;
    guint64 value = g_ascii_strtoull(text + (hex ? 3 : 2), &end, hex ? 16 : 10);

    return *end == ';' && value > 0 && value <= 0x10ffff ? character(value, end + 1)
                                                         : unescape_nothing(text);
}

Unescaped
unescape_html(const char *text)
{
    static const struct {
        const char *name;
        char meaning;
    } entities[] = {
        { "&amp;", '&' },  { "&lt;", '<' },    { "&gt;", '>' },
        { "&quot;", '"' }, { "&apos;", '\'' }, { "&nbsp;", ' ' },
    };

    if (text[0] != '&')
        return unescape_nothing(text);
    for (gsize i = 0; i < G_N_ELEMENTS(entities); i++) {
        gsize length = strlen(entities[i].name);

        if (strncmp(text, entities[i].name, length) == 0)
            return byte(entities[i].meaning, text + length);
    }
    return text[1] == '#' ? html_number(text) : unescape_nothing(text);
}
