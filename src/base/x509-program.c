#include "base/x509.h"

#include "base/environment.h"
#include "base/error.h"

#include <glib/gi18n.h>

/* In a child, so that libcrypto stays out of Hob. */
char *
x509_make_self_signed(const char *extension, GError **error)
{
    /* clang-format off */
    const char *command[] = {
        "openssl", "req", "-x509", "-config", "/dev/null", "-subj", "/CN=Hob", "-days", "7300",
        "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-",
        "-addext", "basicConstraints=critical,CA:FALSE", extension ? "-addext" : NULL, extension,
        NULL,
    };
    /* clang-format on */
    g_auto(GStrv) environment = environment_for_child();
    g_autoptr(GError) failure = NULL;
    g_autofree char *pem = NULL;
    int status;

    if (!g_spawn_sync(NULL, (char **)command, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &pem, NULL,
                      &status, &failure) ||
        !g_spawn_check_wait_status(status, &failure))
        return error_null(error, HOB_ERROR_FAILED,
                          _("Cannot make a TLS certificate (%s). Install openssl."),
                          failure->message);
    return g_steal_pointer(&pem);
}
