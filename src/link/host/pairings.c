#include "link/host/pairings.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "base/x509.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"
#include "store/keystore.h"

#include <glib/gi18n.h>
#include <sodium.h>

#define CERTIFICATE_KEY "link-certificate"
#define PHONES_KEY "link-phones"

enum { TOKEN_BYTES = 24, HASH_DIGITS = 64, MAX_NAME_CHARS = 64, MAX_PHONES = 64 };

static gpointer
fail_as_damaged(const char *key, GError **error)
{
    return error_null(error, HOB_ERROR_FAILED,
                      _("The key “%s” is damaged. Start afresh with “hob link revoke --all”, and "
                        "pair again."),
                      key);
}

GTlsCertificate *
pairings_certificate(const Settings *settings, GCancellable *cancel, GError **error)
{
    g_autofree char *pem = NULL;

    if (!g_tls_backend_supports_tls(g_tls_backend_get_default()))
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s",
                          _("The phone link needs TLS. Install glib-networking."));
    if (!keystore_get(CERTIFICATE_KEY, &pem, cancel, error))
        return NULL;
    if (!pem) {
        pem = x509_make_self_signed(NULL, error);
        if (!pem || keystore_set(settings, CERTIFICATE_KEY, pem, error) == KEY_NOWHERE)
            return NULL;
    }
    return g_tls_certificate_new_from_pem(pem, -1, NULL) ?: fail_as_damaged(CERTIFICATE_KEY, error);
}

json_t *
pairings_load(GCancellable *cancel, GError **error)
{
    g_autofree char *text = NULL;

    if (!keystore_get(PHONES_KEY, &text, cancel, error))
        return NULL;

    g_autoptr(json_t) phones = json_loads(text ?: "[]", 0, NULL);
    return json_is_array(phones) ? g_steal_pointer(&phones) : fail_as_damaged(PHONES_KEY, error);
}

gboolean
pairings_save(const Settings *settings, const json_t *phones, GError **error)
{
    g_autofree char *text = json_to_text(phones);

    return keystore_set(settings, PHONES_KEY, text, error) != KEY_NOWHERE;
}

gboolean
pairings_erase(GError **error)
{
    return keystore_remove(PHONES_KEY, error) && keystore_remove(CERTIFICATE_KEY, error);
}

json_t *
pairings_find(const json_t *phones, const char *id_or_name)
{
    g_autofree char *wanted = text_fold(id_or_name);
    json_t *phone;
    gsize i;

    json_array_foreach(phones, i, phone) {
        g_autofree char *name = text_fold(json_get_text(phone, "name"));

        if (g_str_equal(name, wanted) || g_str_equal(json_get_text(phone, "id"), wanted))
            return phone;
    }
    return NULL;
}

/* A token is too long to guess, so a quick hash is enough. */
static char *
hash_token(const char *token)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}

json_t *
pairings_find_token(const json_t *phones, const char *token)
{
    g_autofree char *hash = hash_token(token);
    json_t *phone, *found = NULL;
    gsize i;

    json_array_foreach(phones, i, phone) {
        const char *kept = json_get_text(phone, "hash");

        if (strlen(kept) == HASH_DIGITS && sodium_memcmp(kept, hash, HASH_DIGITS) == 0)
            found = phone;
    }
    return found;
}

void
pairings_remove(json_t *phones, const json_t *phone)
{
    for (gsize i = 0; i < json_array_size(phones); i++) {
        if (json_array_get(phones, i) == phone) {
            json_array_remove(phones, i);
            return;
        }
    }
}

static char *
make_token(void)
{
    enum { ALPHABET = sodium_base64_VARIANT_URLSAFE_NO_PADDING };
    char token[sodium_base64_ENCODED_LEN(TOKEN_BYTES, ALPHABET)];
    guint8 bytes[TOKEN_BYTES];

    randombytes_buf(bytes, sizeof bytes);
    return g_strdup(sodium_bin2base64(token, sizeof token, bytes, sizeof bytes, ALPHABET));
}

static char *
free_name(const json_t *phones)
{
    char *name = g_strdup("phone");

    for (int number = 2; pairings_find(phones, name); number++) {
        g_free(name);
        name = g_strdup_printf("phone-%d", number);
    }
    return name;
}

char *
pairings_add(json_t *phones, const char *name, GError **error)
{
    g_autofree char *tidy = name ? text_one_line(name, G_MAXSIZE) : free_name(phones);

    if (!*tidy || g_utf8_strlen(tidy, -1) > MAX_NAME_CHARS)
        return error_null(error, HOB_ERROR_INVALID,
                          _("A phone's name is one line of 1 to %d characters."), MAX_NAME_CHARS);

    /* Named after its own id, it would pass for the old pairing, whose connections would stay. */
    const json_t *old = pairings_find(phones, tidy);
    if (old && g_ascii_strcasecmp(tidy, json_get_text(old, "id")) == 0) {
        g_free(tidy);
        tidy = g_strdup(json_get_text(old, "name"));
    }
    pairings_remove(phones, old);
    if (json_array_size(phones) >= MAX_PHONES)
        return error_null(error, HOB_ERROR_REFUSED,
                          _("%d phones are paired, which is the most. Revoke one first."),
                          MAX_PHONES);

    char *token = make_token();
    g_autofree char *hash = hash_token(token);
    g_autofree char *id = g_strdup_printf("%08x", randombytes_random());
    json_array_append_new(phones, json_pack("{ss ss ss sI}", "id", id, "name", tidy, "hash", hash,
                                            "paired_at", (json_int_t)clock_now_ms()));
    return token;
}

char *
pairings_desktop_name(void)
{
    return cut_plain(*g_get_host_name() ? g_get_host_name() : "Hob", LINK_DESKTOP_CHARS);
}
