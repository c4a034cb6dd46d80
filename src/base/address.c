#include "base/address.h"

#include "base/text.h"

#include <gio/gio.h>
#include <string.h>

gboolean
address_is_typed(const char *text)
{
    g_autofree char *line = text_fold(text);
    g_autofree char *first = g_strndup(line, strcspn(line, " "));
    /* Browsers take the ideographic full stop for a dot. */
    gboolean dotted = strchr(first, '.') || strstr(first, "。");

    if (strpbrk(first, "/\\"))
        return TRUE;
    return strchr(line, ' ') ? dotted && strpbrk(first, "?#") : dotted || strchr(first, ':');
}

/* Both with and without the punctuation around it, which may or may not be part of it. */
static void
add_word(GPtrArray *found, const char *word)
{
    const char *start = word + strspn(word, "([{'`");
    gsize length = strlen(start);

    if (!strpbrk(word, ".:/"))
        return;
    g_ptr_array_add(found, g_strdup(start));
    while (length > 0 && strchr(")]}'`.,;:!?", start[length - 1]))
        g_ptr_array_add(found, g_strndup(start, --length));
}

GPtrArray *
addresses_in(const char *words)
{
    /* Chinese puts no spaces around an address, so the text is also cut at all that is not ASCII.
     */
    static const char *const gaps[] = { "[\\s<>\"“”‘’，。；！？（）「」]+", "[^!-~]+|[<>\"]" };
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; i < G_N_ELEMENTS(gaps); i++) {
        g_auto(GStrv) parts = g_regex_split_simple(gaps[i], words, 0, 0);

        for (char **part = parts; *part; part++)
            add_word(found, *part);
    }
    return found;
}

static char *
plain_form(const char *address)
{
    static const char *const prefixes[] = { "https://", "http://", "www." };
    g_autofree char *whole = g_strstrip(g_strdup(address));
    char *rest = whole;

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_ascii_strncasecmp(rest, prefixes[i], strlen(prefixes[i])) == 0)
            rest += strlen(prefixes[i]);
    }
    for (char *p = rest; *p && !strchr("/?#", *p); p++)
        *p = g_ascii_tolower(*p);
    return g_strndup(rest, strlen(rest) - (g_str_has_suffix(rest, "/") ? 1 : 0));
}

gboolean
address_adds_nothing(const char *address, const char *known)
{
    g_autofree char *part = plain_form(address);
    g_autofree char *whole = plain_form(known);

    return *part && g_str_has_prefix(whole, part) && strchr("/?#", whole[strlen(part)]);
}

char *
address_origin(const char *url)
{
    g_autoptr(GUri) uri =
        url ? g_uri_parse(url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL) : NULL;

    if (!uri)
        return g_strdup("unknown:");
    if (text_is_blank(g_uri_get_host(uri)))
        return g_strconcat(g_uri_get_scheme(uri), ":", NULL);
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri),
                      g_uri_get_port(uri), "", NULL, NULL);
}

gboolean
address_is_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);

    return address ? g_inet_address_get_is_loopback(address)
                   : g_ascii_strcasecmp(host, "localhost") == 0;
}
