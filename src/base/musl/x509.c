/* The phone has no openssl program, and its core has libcrypto anyway. */
#include "base/x509.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

enum { DAYS = 7300 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BIO, BIO_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509, X509_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509_EXTENSION, X509_EXTENSION_free)

static gboolean
extend(X509 *certificate, const char *notation)
{
    g_auto(GStrv) sides = g_strsplit(notation, "=", 2);
    g_autoptr(X509_EXTENSION) extension = X509V3_EXT_nconf(NULL, NULL, sides[0], sides[1]);

    return extension && X509_add_ext(certificate, extension, -1);
}

static gboolean
fill(X509 *certificate, EVP_PKEY *key, const char *extension)
{
    X509_NAME *name = X509_get_subject_name(certificate);

    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_int64(X509_get_serialNumber(certificate), g_get_real_time()) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const guchar *)"Hob", -1, -1, 0) &&
           X509_set_issuer_name(certificate, name) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), 0, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), DAYS, 0, NULL) &&
           X509_set_pubkey(certificate, key) &&
           extend(certificate, "basicConstraints=critical,CA:FALSE") &&
           (!extension || extend(certificate, extension)) &&
           X509_sign(certificate, key, EVP_sha256());
}

char *
x509_make_self_signed(const char *extension, GError **error)
{
    g_autoptr(EVP_PKEY) key = EVP_EC_gen("P-256");
    g_autoptr(X509) certificate = X509_new();
    g_autoptr(BIO) pem = BIO_new(BIO_s_mem());
    char *text;

    if (!key || !certificate || !pem || !fill(certificate, key, extension) ||
        !PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL) ||
        !PEM_write_bio_X509(pem, certificate))
        return error_null(error, HOB_ERROR_FAILED, "%s", _("Cannot make a TLS certificate."));

    long length = BIO_get_mem_data(pem, &text);
    return g_strndup(text, (gsize)length);
}
