#include "base/error.h"
#include "base/text.h"
#include "store/setting-forms.h"
#include "store/setting-phone.h"

#include <glib/gi18n.h>

enum { MAX_VALUE_BYTES = 4096 };

/* Providers' pages say "enabled" and "disabled". */
static gboolean
means_choice(const char *text, const char *choice)
{
    return g_ascii_strcasecmp(text, choice) == 0 ||
           (g_str_equal(choice, "on") && g_ascii_strcasecmp(text, "enabled") == 0) ||
           (g_str_equal(choice, "off") && g_ascii_strcasecmp(text, "disabled") == 0);
}

static char *
parse_choice(const Setting *setting, const char *text, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);

    for (const char *const *choice = setting->choices; *choice; choice++) {
        if (!setting_offers(setting, *choice))
            continue;
        if (means_choice(setting_translate(setting, text), *choice))
            return g_strdup(*choice);
        text_list_add(known, *choice);
    }
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."),
                      setting->key, text, known->str);
}

static char *
parse_number(const Setting *setting, const char *text, GError **error)
{
    gint64 number;

    if (setting->or_off && g_ascii_strcasecmp(text, "off") == 0)
        return g_strdup("off");
    if (!g_ascii_string_to_signed(text, 10, setting->least, setting->most, &number, NULL))
        return error_null(error, HOB_ERROR_INVALID,
                          setting->or_off
                              ? _("%s cannot be “%s”. Give a whole number from %d to %d, or off.")
                              : _("%s cannot be “%s”. Give a whole number from %d to %d."),
                          setting->key, text, (int)setting->least, (int)setting->most);
    return g_strdup_printf("%" G_GINT64_FORMAT, number);
}

static char *
parse_url(const Setting *setting, const char *text, GError **error)
{
    static const char *const endpoints[] = { "/chat/completions", "/responses", "/messages",
                                             "/audio/transcriptions", "/audio/speech" };
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "";

    if ((!g_str_equal(scheme, "http") && !g_str_equal(scheme, "https")) ||
        text_is_blank(g_uri_get_host(uri)) || strchr(text, ' '))
        return error_null(error, HOB_ERROR_INVALID,
                          _("%s must be an address that starts with http:// or https://, such as "
                            "http://localhost:11434/v1."),
                          setting->key);
    if (g_uri_get_userinfo(uri) || g_uri_get_query(uri) || g_uri_get_fragment(uri))
        return error_null(error, HOB_ERROR_INVALID,
                          _("%s cannot hold a password or a query. A key goes in %s."),
                          setting->key, setting_key_sent_to(setting->key));

    GString *url = g_string_new(text);
    while (g_str_has_suffix(url->str, "/"))
        g_string_truncate(url, url->len - 1);
    /* Providers' pages show the whole endpoint, and people paste that. */
    for (gsize i = 0; i < G_N_ELEMENTS(endpoints); i++) {
        if (strstr(g_uri_get_path(uri), endpoints[i]) && g_str_has_suffix(url->str, endpoints[i]))
            g_string_truncate(url, url->len - strlen(endpoints[i]));
    }
    return g_string_free(url, FALSE);
}

/* The message must not quote it. */
static char *
parse_secret(const Setting *setting, const char *text, GError **error)
{
    if (g_ascii_strncasecmp(text, "Bearer ", 7) == 0)
        text += 7;
    for (const char *p = text; *p; p++) {
        if (!g_ascii_isgraph(*p))
            return error_null(error, HOB_ERROR_INVALID,
                              _("%s holds a space, a line break or a character outside ASCII, "
                                "which no key does. Copy the key again."),
                              setting->key);
    }
    return g_strdup(text);
}

static char *
parse_text(const Setting *setting, const char *text, GError **error)
{
    return g_strdup(text);
}

static char *
without_quotes(const char *typed)
{
    char *text = g_strstrip(g_strdup(typed));
    gsize length = strlen(text);

    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text[0] = text[length - 1] = ' ';
        g_strstrip(text);
    }
    return text;
}

static gboolean
check_text(const Setting *setting, const char *text, GError **error)
{
    return (strlen(text) <= MAX_VALUE_BYTES && g_utf8_validate(text, -1, NULL)) ||
           error_set(error, HOB_ERROR_INVALID, _("%s must be UTF-8 text of at most %d bytes."),
                     setting->key, MAX_VALUE_BYTES);
}

char *
setting_parse(const Setting *setting, const char *typed, GError **error)
{
    static char *(*const parsers[])(const Setting *, const char *, GError **) = {
        [SETTING_TEXT] = parse_text,     [SETTING_CHOICE] = parse_choice,
        [SETTING_NUMBER] = parse_number, [SETTING_URL] = parse_url,
        [SETTING_SECRET] = parse_secret,
    };

    if (!check_text(setting, typed, error))
        return NULL;

    g_autofree char *text = without_quotes(typed);
    if (!*text)
        return error_null(error, HOB_ERROR_INVALID,
                          _("%s cannot be empty. To clear it, run: hob config unset %s"),
                          setting->key, setting->key);

    /* A path grows as it is made whole. One value that the file cannot hold would spoil them all.
     */
    g_autofree char *value =
        setting->parse ? setting->parse(text, error) : parsers[setting->kind](setting, text, error);
    if (!value || !check_text(setting, value, error))
        return NULL;
    if (strpbrk(value, "\r\n"))
        return error_null(error, HOB_ERROR_INVALID, _("%s must be one line."), setting->key);
    return g_steal_pointer(&value);
}
