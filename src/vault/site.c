/* Parsers of addresses disagree about the odd ones, and phishing lives in the difference. So this
 * one reads only the plain form, and refuses user names, backslashes and escapes in the host. */
#include "vault/site.h"

#include "base/address.h"
#include "base/error.h"

#include <glib/gi18n.h>
#include <idn2.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443, MAX_HOST_BYTES = 253 };

typedef enum { SCHEME_NONE, SCHEME_HTTP, SCHEME_HTTPS } Scheme;

typedef struct {
    Scheme scheme;
    char *host;          /* An IPv6 address keeps its brackets. */
    guint port;          /* 0 if none was given. */
    gboolean dotted_end; /* The host had a final dot. */
    gboolean loopback;
} Origin;

static void
origin_clear(Origin *origin)
{
    g_free(origin->host);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Origin, origin_clear)

/* GLib has only IDNA 2003, which takes faß.example for fass.example. Browsers do not. */
static char *
to_ascii(const char *name)
{
    char *converted = NULL;

    if (g_str_is_ascii(name))
        return g_ascii_strdown(name, -1);
    if (idn2_to_ascii_8z(name, &converted, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL) != IDN2_OK)
        return NULL;

    char *ascii = g_strdup(converted);
    idn2_free(converted);
    return ascii;
}

static gboolean
read_name(const char *name, Origin *origin)
{
    char *host = origin->host = to_ascii(name);
    gsize length = host ? strlen(host) : 0;

    if (length == 0 || length > MAX_HOST_BYTES || *host == '.' || strstr(host, "..") ||
        strspn(host, G_CSET_a_2_z G_CSET_DIGITS "-_.") != length)
        return FALSE;
    origin->dotted_end = host[length - 1] == '.';
    if (origin->dotted_end)
        host[length - 1] = '\0';
    origin->loopback = address_is_loopback(host);
    return TRUE;
}

static gboolean
read_ipv6(const char *bracketed, Origin *origin)
{
    if (!g_str_has_suffix(bracketed, "]"))
        return FALSE;

    g_autofree char *bare = g_strndup(bracketed + 1, strlen(bracketed) - 2);
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(bare);
    if (!address || g_inet_address_get_family(address) != G_SOCKET_FAMILY_IPV6)
        return FALSE;

    g_autofree char *canonical = g_inet_address_to_string(address);
    origin->host = g_strconcat("[", canonical, "]", NULL);
    origin->loopback = g_inet_address_get_is_loopback(address);
    return TRUE;
}

static Scheme
read_scheme(const char **text)
{
    static const char *const prefixes[] = {
        [SCHEME_HTTP] = "http://", [SCHEME_HTTPS] = "https://"
    };

    for (Scheme scheme = SCHEME_HTTP; scheme <= SCHEME_HTTPS; scheme++) {
        if (g_ascii_strncasecmp(*text, prefixes[scheme], strlen(prefixes[scheme])) == 0) {
            *text += strlen(prefixes[scheme]);
            return scheme;
        }
    }
    return SCHEME_NONE;
}

/* Any other scheme fails as a host with a bad port. */
static gboolean
read_origin(const char *text, Origin *origin)
{
    origin->scheme = read_scheme(&text);

    g_autofree char *authority = g_strndup(text, strcspn(text, "/?#"));
    char *colon = strrchr(authority, ':');
    guint64 port = 0;

    if (colon && !strchr(colon, ']')) {
        *colon = '\0';
        if (!g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT16, &port, NULL))
            return FALSE;
    }
    origin->port = (guint)port;
    return *authority == '[' ? read_ipv6(authority, origin) : read_name(authority, origin);
}

static guint
default_port(Scheme scheme)
{
    return scheme == SCHEME_HTTP ? HTTP_PORT : HTTPS_PORT;
}

char *
site_parse(const char *typed, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(typed));
    g_auto(Origin) site = { 0 };

    /* The text is not quoted, since an address may have a password in it. */
    if (!read_origin(trimmed, &site))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("Give a site as a host or a web address, with no user name or "
                            "wildcard: example.com, example.com:8443 or http://192.168.1.1"));

    const char *scheme = site.scheme == SCHEME_HTTP && !site.loopback ? "http://" : "";
    if (site.port && (site.loopback || site.port != default_port(site.scheme)))
        return g_strdup_printf("%s%s:%u", scheme, site.host, site.port);
    return g_strconcat(scheme, site.host, NULL);
}

static gboolean
is_www_of(const char *host, const char *other)
{
    return g_str_has_prefix(host, "www.") && g_str_equal(host + strlen("www."), other) &&
           strchr(other, '.') && !g_hostname_is_ip_address(other);
}

static gboolean
port_fits(const Origin *site, const Origin *page)
{
    guint usual = default_port(page->scheme);
    guint port = page->port ? page->port : usual;

    return site->port ? port == site->port : site->loopback || port == usual;
}

gboolean
site_covers(const char *site, const char *url)
{
    g_auto(Origin) bound = { 0 };
    g_auto(Origin) page = { 0 };

    /* To a browser, a host with a final dot is another origin. */
    if (!url || !read_origin(site, &bound) || !read_origin(url, &page) ||
        page.scheme == SCHEME_NONE || page.dotted_end)
        return FALSE;
    if (page.scheme == SCHEME_HTTP && bound.scheme != SCHEME_HTTP && !bound.loopback)
        return FALSE;
    return port_fits(&bound, &page) &&
           (g_str_equal(page.host, bound.host) || is_www_of(page.host, bound.host) ||
            is_www_of(bound.host, page.host));
}
