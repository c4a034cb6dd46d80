/* GIO looks for TLS in a module, and a static program can load none. */
#include <gio/gio.h>

void g_io_openssl_load(GIOModule *module);
GTlsBackend *tls_find_backend(void) __asm__("__real_g_tls_backend_get_default");
GTlsBackend *tls_load_backend(void) __asm__("__wrap_g_tls_backend_get_default");

GTlsBackend *
tls_load_backend(void)
{
    static gsize loaded;

    if (g_once_init_enter(&loaded)) {
        g_io_openssl_load(NULL);
        g_once_init_leave(&loaded, TRUE);
    }
    return tls_find_backend();
}
