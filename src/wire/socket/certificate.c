#include "wire/socket/certificate.h"

#include "base/error.h"
#include "base/paths.h"

#include <glib/gi18n.h>
#include <ifaddrs.h>

static void
add_address(GString *names, struct sockaddr *native)
{
    if (!native || (native->sa_family != AF_INET && native->sa_family != AF_INET6))
        return;

    g_autoptr(GSocketAddress) address =
        g_socket_address_new_from_native(native, sizeof(struct sockaddr_storage));
    g_autofree char *text =
        g_inet_address_to_string(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address)));
    g_string_append_printf(names, ",IP:%s", text);
}

/* Today's names, for the clients that are given the certificate as an authority. */
static char *
list_names(void)
{
    GString *names = g_string_new("subjectAltName=DNS:localhost");
    const char *host = g_get_host_name();
    struct ifaddrs *interfaces = NULL;

    if (g_regex_match_simple("^[a-zA-Z0-9.-]+$", host, 0, 0))
        g_string_append_printf(names, ",DNS:%s,DNS:%s.local", host, host);
    if (getifaddrs(&interfaces) == 0) {
        for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next)
            add_address(names, each->ifa_addr);
        freeifaddrs(interfaces);
    }
    return g_string_free(names, FALSE);
}

static gboolean
make_if_missing(const char *path, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);

    if (!lock)
        return FALSE;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;

    g_autofree char *names = list_names();
    g_autofree char *pem = x509_make_self_signed(names, error);
    return pem && paths_write_private(path, pem, error);
}

GTlsCertificate *
certificate_get(GError **error)
{
    g_autofree char *path = paths_get(FOLDER_DATA, CERTIFICATE_FILE);
    g_autoptr(GError) failure = NULL;

    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !make_if_missing(path, error))
        return NULL;
    return g_tls_certificate_new_from_files(path, path, &failure)
               ?: error_null(error, HOB_ERROR_FAILED,
                             _("Cannot use the certificate in %s (%s). Move it away, and Hob will "
                               "make another."),
                             path, failure->message);
}
