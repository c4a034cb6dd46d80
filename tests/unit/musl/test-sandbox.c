/* What stands in for glibc and other programs in the core for Android. */
#include "base/companion.h"
#include "base/language.h"
#include "base/x509.h"
#include "body/files/prose.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* qemu has no seccomp, so a call that raises the signal plays the forbidden one. */
static void
test_forbidden_call(void)
{
    g_assert_cmpint(syscall(SYS_tkill, gettid(), SIGSYS), ==, -1);
    g_assert_cmpint(errno, ==, ENOSYS);
}

static void
test_languages(void)
{
    const char *unknown = "No catalogue has this.";

    language_apply("zh");
    g_assert_cmpstr(language_current(), ==, "zh");
    g_assert_true(g_str_has_prefix(_("Stopped."), "已停止"));
    g_assert_cmpstr(_(unknown), ==, unknown);
    language_apply("en");
    g_assert_cmpstr(_("Stopped."), ==, "Stopped.");
    g_setenv("LANGUAGE", "zh_CN", TRUE);
    language_apply(NULL);
    g_assert_cmpstr(language_current(), ==, "zh");
    g_assert_cmpstr(language_or_systems(NULL), ==, "zh");
    language_note_system("en_GB");
    language_apply(NULL);
    g_assert_cmpstr(language_current(), ==, "en");
    g_assert_cmpstr(language_or_systems(NULL), ==, "en");
}

static void
test_certificate(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *pem = x509_make_self_signed("subjectAltName=DNS:localhost", &error);
    g_autoptr(GTlsCertificate) certificate = g_tls_certificate_new_from_pem(pem, -1, &error);
    g_autoptr(GSocketConnectable) own = g_network_address_new("localhost", 0);
    g_autoptr(GSocketConnectable) other = g_network_address_new("example.org", 0);

    g_assert_no_error(error);
    g_assert_cmpint(g_tls_certificate_verify(certificate, own, NULL), ==, 0);
    g_assert_cmpint(g_tls_certificate_verify(certificate, other, NULL), ==,
                    G_TLS_CERTIFICATE_BAD_IDENTITY);
}

static void
test_modules(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_nonnull(companion_load("gcm", "gcm_run", NULL));
    g_assert_null(companion_load("decoder", "decoder_ops", &error));
    g_assert_cmpstr(error->message, ==, "Hob on a phone lacks the part “decoder”.");
}

static void
check_reading(const char *bytes, const char *expected)
{
    int file = memfd_create("text", 0);

    for (int i = 0; i < 100; i++)
        g_assert_cmpint(write(file, bytes, strlen(bytes)), >, 0);
    lseek(file, 0, SEEK_SET);

    g_autofree char *text = prose_read(file, NULL, NULL);
    g_assert_true(g_str_has_prefix(text, expected));
    close(file);
}

static void
test_charsets(void)
{
    g_setenv("PATH", "/nonexistent", TRUE);
    check_reading("\xc4\xe3\xba\xc3\xa3\xac\xca\xc0\xbd\xe7\n", "你好，世界\n");
    check_reading("D\xe9j\xe0 vu, 5 \x80\n", "Déjà vu, 5 €\n");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sandbox/forbidden-call", test_forbidden_call);
    g_test_add_func("/sandbox/languages", test_languages);
    g_test_add_func("/sandbox/certificate", test_certificate);
    g_test_add_func("/sandbox/modules", test_modules);
    g_test_add_func("/sandbox/charsets", test_charsets);
    return g_test_run();
}
