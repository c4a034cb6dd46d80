#include "store/setting-forms.h"

#include "base/address.h"
#include "base/error.h"
#include "base/text.h"
#include "store/setting.h"

#include <glib/gi18n.h>

enum { FINGERPRINT_DIGITS = 64, MAX_CHAT_MODELS = 16, MAX_MODEL_NAME_CHARS = 200 };

/* A serial keeps its case, and may hold colons: "adb:192.168.1.20:5555". */
char *
setting_parse_body(const char *text, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);

    if (g_strv_contains((const char *[]){ "linux", "android", "adb", "none", NULL }, lower))
        return g_steal_pointer(&lower);
    if (g_regex_match_simple("^adb:[!-~]+$", lower, 0, 0))
        return g_strconcat("adb", text + strlen("adb"), NULL);
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."), "body",
                      text, "linux, adb, adb:SERIAL, android, none");
}

/* A path is made absolute, since Hob is started from any folder. */
char *
setting_parse_helper(const char *text, GError **error)
{
    if (g_ascii_strcasecmp(text, "auto") == 0 || g_ascii_strcasecmp(text, "off") == 0)
        return g_ascii_strdown(text, -1);
    if (g_str_has_suffix(text, ".jar"))
        return g_canonicalize_filename(text, NULL);
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."),
                      "adb_helper", text, "auto, off, FILE.jar");
}

char *
setting_parse_camera(const char *text, GError **error)
{
    if (g_ascii_strcasecmp(text, "off") == 0)
        return g_strdup("off");
    if (g_path_is_absolute(text) || g_file_test(text, G_FILE_TEST_IS_REGULAR))
        return g_canonicalize_filename(text, NULL);
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."), "camera",
                      text, "off, /dev/videoN, FILE");
}

char *
setting_parse_dog_port(const char *text, GError **error)
{
    if (g_path_is_absolute(text))
        return g_canonicalize_filename(text, NULL);
    return error_null(error, HOB_ERROR_INVALID,
                      _("dog_port cannot be “%s”. Give a whole path, such as /dev/ttyUSB0."), text);
}

GPtrArray *
setting_split_paths(const char *list)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *at = list ?: ""; *at; at += *at == ',') {
        g_autoptr(GString) item = g_string_new(NULL);

        for (; *at && *at != ','; at++) {
            at += g_str_has_prefix(at, "\\,");
            g_string_append_c(item, *at);
        }

        const char *path = g_strstrip(item->str);
        if (g_str_equal(path, "~") || g_str_has_prefix(path, "~/"))
            g_ptr_array_add(paths, g_build_filename(g_get_home_dir(), path + 1, NULL));
        else if (*path)
            g_ptr_array_add(paths, g_strdup(path));
    }
    return paths;
}

char *
setting_join_paths(const GPtrArray *paths)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *plain = g_canonicalize_filename(paths->pdata[i], NULL);
        g_autoptr(GString) path = g_string_new(plain);

        g_string_replace(path, ",", "\\,", 0);
        g_string_append_printf(list, "%s%s", i ? "," : "", path->str);
    }
    return g_string_free(list, FALSE);
}

char *
setting_parse_folders(const char *text, GError **error)
{
    g_autoptr(GPtrArray) paths = setting_split_paths(text);
    gboolean are_whole = paths->len > 0 && !strpbrk(text, "\r\n");

    for (guint i = 0; i < paths->len; i++)
        are_whole = are_whole && g_path_is_absolute(paths->pdata[i]);
    if (are_whole)
        return setting_join_paths(paths);
    return error_null(
        error, HOB_ERROR_INVALID,
        _("folders cannot be “%s”. Give whole paths, such as ~/Documents,~/Pictures."), text);
}

char *
setting_parse_listen(const char *text, GError **error)
{
    gboolean has_brackets = text[0] == '[' && g_str_has_suffix(text, "]");
    g_autofree char *bare = has_brackets ? g_strndup(text + 1, strlen(text) - 2) : g_strdup(text);
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(
        g_ascii_strcasecmp(bare, "localhost") == 0 ? "127.0.0.1" : bare);

    if (!address)
        return error_null(error, HOB_ERROR_INVALID,
                          _("listen cannot be “%s”. Give an IP address of this computer without a "
                            "port, or 0.0.0.0 for all of them."),
                          text);
    return g_inet_address_to_string(address);
}

gboolean
setting_list_has(const char *list, const char *word)
{
    g_auto(GStrv) words = g_strsplit(list ?: "", ",", -1);

    return g_strv_contains((const char *const *)words, word);
}

/* Stored in the order of `known`, with nothing but commas between. The words of the list `idle` are
 * accepted and dropped. */
static char *
parse_list(const char *key, const char *const *known, const char *idle, const char *offered,
           const char *text, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, ", ", -1);
    g_autoptr(GString) list = g_string_new(NULL);

    for (char **word = words; *word && !g_str_equal(lower, "none"); word++) {
        if (**word && !g_strv_contains(known, *word) && !setting_list_has(idle, *word) &&
            !g_str_equal(lower, "all"))
            return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."),
                              key, *word, offered);
    }
    for (const char *const *name = known; *name; name++) {
        if (g_str_equal(lower, "all") || g_strv_contains((const char *const *)words, *name))
            g_string_append_printf(list, "%s%s", list->len ? "," : "", *name);
    }
    return g_strdup(list->len ? list->str : "none");
}

char *
setting_parse_link_share(const char *text, GError **error)
{
    static const char *const known[] = { "chat",  "details", "answers",  "diffs",
                                         "usage", "recap",   "services", NULL };

    /* The protocol's other capabilities have settings of their own. */
    return parse_list("link_share", known, "prefs,relay",
                      "chat, details, answers, diffs, usage, recap, services; all; none", text,
                      error);
}

char *
setting_parse_link_services(const char *text, GError **error)
{
    static const char *const known[] = { "stripe", "github", "vercel", "n8n",
                                         "resend", "notion", "calcom", NULL };

    return parse_list("link_services", known, NULL,
                      "stripe, github, vercel, n8n, resend, notion, calcom; all; none", text,
                      error);
}

/* Names keep their case and their order. */
char *
setting_parse_chat_models(const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;

    for (char **name = names; *name; name++) {
        if (!*g_strstrip(*name) || setting_list_has(list->str, *name))
            continue;
        if (count++ == MAX_CHAT_MODELS || g_utf8_strlen(*name, -1) > MAX_MODEL_NAME_CHARS ||
            g_regex_match_simple("[[:cntrl:]]", *name, 0, 0))
            return error_null(error, HOB_ERROR_INVALID,
                              _("link_chat_models takes at most %d names, each one line of at most "
                                "%d characters."),
                              MAX_CHAT_MODELS, MAX_MODEL_NAME_CHARS);
        g_string_append_printf(list, "%s%s", list->len ? "," : "", *name);
    }
    return g_strdup(list->len && g_ascii_strcasecmp(list->str, "none") != 0 ? list->str : "none");
}

/* The two names start with the same word. */
const char *
setting_key_sent_to(const char *key)
{
    const Setting *secret = setting_table;

    if (!g_str_has_suffix(key, "_url") && !g_str_equal(key, "link_relay"))
        return NULL;
    while (secret->key && (secret->kind != SETTING_SECRET ||
                           strncmp(secret->key, key, strcspn(key, "_") + 1) != 0))
        secret++;
    return secret->key;
}

/* A key is sent there, so it never crosses a network in clear. */
char *
setting_parse_service_url(const char *text, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "", *host = uri ? g_uri_get_host(uri) : "";
    gsize length = strlen(text);

    if (text_is_blank(host) || strpbrk(text, " \t\r\n?#") || g_uri_get_userinfo(uri) ||
        !(g_str_equal(scheme, "https") ||
          (g_str_equal(scheme, "http") && address_is_loopback(host))))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("A service's address must start with https://, or with http:// if it "
                            "is on this computer, and cannot hold a password or a query."));
    while (text[length - 1] == '/')
        length--;
    return g_strndup(text, length);
}

/* In the one form that phones accept. */
char *
setting_parse_relay(const char *text, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autoptr(GUri) uri =
        g_regex_match_simple("^((wss|https)://([a-z0-9.-]{1,253}|\\[::1])|(ws|http)://(localhost|"
                             "127\\.0\\.0\\.1|\\[::1]))(:[1-9]\\d*)?/?\\z",
                             lower, 0, 0)
            ? g_uri_parse(lower, G_URI_FLAGS_NONE, NULL)
            : NULL;

    if (!uri)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("link_relay must look like wss://HOST or wss://HOST:PORT, with no "
                            "path. ws:// is only for this computer."));

    gboolean has_tls = strstr(lower, "s://") && !g_str_has_prefix(lower, "ws:");
    int port = g_uri_get_port(uri);
    return g_uri_join(G_URI_FLAGS_NONE, has_tls ? "wss" : "ws", NULL, g_uri_get_host(uri),
                      port == (has_tls ? 443 : 80) ? -1 : port, "", NULL, NULL);
}

char *
setting_parse_relay_key(const char *text, GError **error)
{
    if (g_regex_match_simple("^[A-Za-z0-9_-]{43}\\z", text, 0, 0))
        return g_strdup(text);
    return error_null(error, HOB_ERROR_INVALID, "%s",
                      _("link_relay_key must be the relay's access key of 43 characters, as “hob "
                        "relay key” makes one."));
}

/* The message must not quote it, since it may hold a token. */
char *
setting_parse_hub_url(const char *text, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "";

    if ((!g_str_equal(scheme, "ws") && !g_str_equal(scheme, "wss")) ||
        text_is_blank(g_uri_get_host(uri)) || g_uri_get_port(uri) == 0 || strpbrk(text, " \t\r\n"))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("hub_url must be an address that starts with ws:// or wss://, such as "
                            "wss://192.168.1.20:9100."));
    if (g_uri_get_userinfo(uri) || g_uri_get_query(uri) || g_uri_get_fragment(uri))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("hub_url cannot hold a password or a query. A token goes in "
                            "hub_token."));
    return g_uri_to_string(uri);
}

/* As Hob, browsers and `openssl x509 -fingerprint` print one. Stored as bare lower-case digits. */
char *
setting_parse_fingerprint(const char *text, GError **error)
{
    g_autoptr(GRegex) trimmings =
        g_regex_new("^sha-?256( fingerprint)?[=:]|[: ]", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *digits = g_regex_replace_literal(trimmings, text, -1, 0, "", 0, NULL);

    if (strlen(digits) != FINGERPRINT_DIGITS || digits[strspn(digits, "0123456789abcdefABCDEF")])
        return error_null(
            error, HOB_ERROR_INVALID, "%s",
            _("hub_certificate must be a SHA-256 fingerprint: 64 hexadecimal digits, "
              "with or without colons. “hob token certificate” on the hub prints it."));
    return g_ascii_strdown(digits, -1);
}

char *
setting_parse_whisper_model(const char *text, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);

    if (g_strv_contains((const char *[]){ "tiny", "base", "small", "turbo", NULL }, lower))
        return g_steal_pointer(&lower);
    if (g_str_has_suffix(text, ".bin"))
        return g_canonicalize_filename(text, NULL);
    return error_null(error, HOB_ERROR_INVALID, _("%s cannot be “%s”. Choose from: %s."),
                      "whisper_model", text, "tiny, base, small, turbo, FILE.bin");
}

char *
setting_parse_piper_voice(const char *text, GError **error)
{
    if (g_str_has_suffix(text, ".onnx"))
        return g_canonicalize_filename(text, NULL);
    if (g_regex_match_simple("^[a-z]+_[A-Z]+-[A-Za-z0-9_]+-(x_low|low|medium|high)$", text, 0, 0))
        return g_strdup(text);
    return error_null(error, HOB_ERROR_INVALID,
                      _("piper_voice cannot be “%s”. Give a name such as en_GB-cori-high, or the "
                        "path of an .onnx file."),
                      text);
}
