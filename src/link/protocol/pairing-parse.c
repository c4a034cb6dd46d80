#include "link/protocol/pairing-parse.h"

#include "base/error.h"
#include "base/text.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"

#include <glib/gi18n.h>

#define BASE64URL "[A-Za-z0-9_-]"

enum { MAX_LINK_CHARS = 2047 };

static gboolean
matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_ANCHORED | G_REGEX_DOLLAR_ENDONLY, 0);
}

gboolean
pairing_is_host(const char *host)
{
    return matches("[A-Za-z0-9._:%-]{1,253}$", host);
}

gboolean
pairing_is_key(const char *key)
{
    return matches(BASE64URL "{43}$", key);
}

static gboolean
is_port(const char *text)
{
    return g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT16, NULL, NULL);
}

static gboolean
is_fingerprint(const char *text)
{
    return matches("[0-9A-Fa-f]{64}$", text);
}

static gboolean
is_token(const char *text)
{
    return matches(BASE64URL "{16,128}$", text);
}

static gboolean
is_room(const char *text)
{
    return matches(BASE64URL "{22}$", text);
}

static gboolean
is_relay(const char *text)
{
    return matches("(?i)(wss://[a-z0-9.-]{1,253}|wss?://(localhost|127\\.0\\.0\\.1|\\[::1\\]))"
                   "(:[1-9][0-9]{0,4})?/?$",
                   text) &&
           g_uri_is_valid(text, G_URI_FLAGS_NONE, NULL);
}

/* GLib's own parser fails on a member without a value, which must only be passed over. */
static json_t *
split(const char *query)
{
    g_auto(GStrv) members = g_strsplit(query, "&", -1);
    json_t *values = json_object();

    for (char **member = members; *member; member++) {
        g_auto(GStrv) pair = g_strsplit(g_strdelimit(*member, "+", ' '), "=", 2);
        g_autofree char *value = pair[0] ? g_uri_unescape_string(pair[1], NULL) : NULL;

        if (value)
            json_set_string(values, pair[0], value);
    }
    return values;
}

static json_t *
pick(const json_t *values, GError **error)
{
    static const struct {
        const char *key;
        gboolean (*is_valid)(const char *text);
        gboolean is_relays;
    } fields[] = {
        { "host", pairing_is_host },     { "port", is_port },
        { "fp", is_fingerprint },        { "token", is_token },
        { "relay", is_relay, TRUE },     { "room", is_room, TRUE },
        { "key", pairing_is_key, TRUE }, { "access", pairing_is_key, TRUE },
    };
    g_autoptr(json_t) pairing = json_object();
    gboolean has_relay = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        has_relay |= fields[i].is_relays && json_object_get(values, fields[i].key);
    for (gsize i = 0; i < G_N_ELEMENTS(fields) && (has_relay || !fields[i].is_relays); i++) {
        const char *value = json_get_text(values, fields[i].key);

        if (!fields[i].is_valid(value))
            return error_null(error, HOB_ERROR_INVALID,
                              _("The link's “%s” is missing or damaged. Copy the whole link again, "
                                "and put it in quotes."),
                              fields[i].key);
        json_set_string(pairing, fields[i].key, value);
    }
    return g_steal_pointer(&pairing);
}

static void
normalise(json_t *pairing, const char *name)
{
    g_autofree char *fingerprint = g_ascii_strdown(json_get_text(pairing, "fp"), -1);
    g_autofree char *relay = g_ascii_strdown(json_get_text(pairing, "relay"), -1);

    json_set_string(pairing, "fp", fingerprint);
    json_set_int(pairing, "port", g_ascii_strtoll(json_get_text(pairing, "port"), NULL, 10));
    json_object_set_new(pairing, "name",
                        cut_line(name, LINK_NAME_CHARS)
                            ?: json_incref(json_object_get(pairing, "host")));
    if (*relay)
        json_object_set_new(pairing, "relay",
                            json_stringn(relay, strlen(relay) - g_str_has_suffix(relay, "/")));
}

/* Links come in quotes or brackets, and mail breaks them over lines. NULL if there is none. */
static char *
query_of(const char *link, const char *start)
{
    g_autofree char *text = g_utf8_make_valid(text_without_mark(link), -1);
    g_autoptr(GRegex) breaks = g_regex_new("\\R\\s*", 0, 0, NULL);
    g_autofree char *pattern = g_strconcat("^[<\"'`“‘]?", start, "/?\\?(.*?)\\s*[>\"'`”’]?$", NULL);
    g_autoptr(GRegex) form = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (g_utf8_strlen(g_strstrip(text), -1) > MAX_LINK_CHARS)
        return NULL;

    g_autofree char *line = g_regex_replace_literal(breaks, text, -1, 0, "", 0, NULL);
    return g_regex_match(form, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

json_t *
pairing_link_parse(const char *link, GError **error)
{
    return pairing_link_parse_like(link, "coucou://pair", error);
}

json_t *
pairing_link_parse_like(const char *link, const char *start, GError **error)
{
    g_autofree char *query = query_of(link, start);

    if (!query)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("That is no pairing link. One starts with coucou://pair, and “hob link "
                            "pair” on the other computer prints it."));

    g_autoptr(json_t) values = split(query);
    if (!g_str_equal(json_get_text(values, "v"), "1"))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("That link is not for version 1 of the protocol, which Hob speaks."));

    json_t *pairing = pick(values, error);
    if (pairing)
        normalise(pairing, json_get_string(values, "name"));
    return pairing;
}
