/* What comes from many sides: JSON, WebSocket frames, escapes, markup and exported passwords. */
#include "base/address.h"
#include "base/lenient.h"
#include "base/scrubber.h"
#include "base/socket/gauge.h"
#include "body/files/office.h"
#include "mind/notifications/markup.h"
#include "targets.h"
#include "vault/import.h"
#include "vault/totp.h"
#include "wire/toolbox/content.h"

#define SECRET "p&ss wörd\"1"

void
fuzz_lenient_json(const char *text, gsize length)
{
    g_autoptr(json_t) value = lenient_parse(text, length);
    g_autofree char *written = value ? json_to_text(value) : NULL;
    g_autoptr(json_t) back = value ? json_loads(written, 0, NULL) : NULL;

    g_assert_true(!value || json_equal(value, back));
    json_decref(content_convert(value, length % 2 == 0, NULL));
}

void
fuzz_gauge(const char *text, gsize length)
{
    enum { LIMIT = 300 };
    const guint8 *bytes = (const guint8 *)text;
    Gauge whole = { 0 }, pieced = { 0 };
    gboolean fits = TRUE;

    for (gsize at = 0, size; at < length && fits; at += size) {
        size = piece_length(text + at, length - at);
        fits = gauge_follow(&pieced, bytes + at, size, LIMIT);
    }
    g_assert_cmpint(gauge_follow(&whole, bytes, length, LIMIT), ==, fits);
    g_assert_true(whole.message == pieced.message && whole.pings == pieced.pings);
    g_assert_cmpint(gauge_is_between_messages(&whole), ==, gauge_is_between_messages(&pieced));
    g_assert_true(!fits || whole.message <= LIMIT);
}

void
fuzz_scrubber(const char *text, gsize length)
{
    static Scrubber *scrubber;
    g_autofree char *cleaned = g_utf8_make_valid(text, -1);

    if (!scrubber) {
        scrubber = scrubber_new();
        scrubber_learn(scrubber, SECRET);
        scrubber_learn(scrubber, "4821");
    }

    gsize settled = scrubber_settled(scrubber, cleaned);
    g_assert_true(settled <= strlen(cleaned) && g_utf8_validate_len(cleaned, settled, NULL));
    scrubber_clean(scrubber, &cleaned);
    g_assert_null(strstr(cleaned, SECRET));
    assert_utf8(cleaned);
}

void
fuzz_markup(const char *text, gsize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *body = markup_to_text(valid);
    g_autofree char *document = office_text(valid);
    g_autofree char *slides = office_slides(valid);
    g_autoptr(GPtrArray) addresses = addresses_in(valid);

    g_assert_cmpuint(strlen(body), <=, strlen(valid));
    assert_utf8(body);
    assert_utf8(document);
    assert_utf8(slides);
    for (guint i = 0; i < addresses->len; i++) {
        assert_utf8(addresses->pdata[i]);
        g_free(address_origin(addresses->pdata[i]));
    }
}

void
fuzz_vault_import(const char *text, gsize length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Import) import = import_parse(text, length, &error);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *stored = totp_parse(valid, NULL);
    g_autofree char *code = stored ? totp_code(stored, 1800000000, NULL) : NULL;

    g_assert_true(!import != !error);
    assert_utf8(error ? error->message : NULL);
    g_assert_true(!stored == !code);
}
