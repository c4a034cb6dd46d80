#include "link/feeds/vendor.h"

#include "base/error.h"
#include "base/text.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"
#include "store/keystore.h"
#include "store/setting-forms.h"

#include <glib/gi18n.h>

enum { MIN_KEY_BYTES = 8 };

gboolean
vendor_is_ticked(const Vendor *vendor, const Settings *settings)
{
    return setting_list_has(settings_get(settings, "link_services"), vendor->name);
}

const char *
vendor_address(const Vendor *vendor, const Settings *settings)
{
    g_autofree char *setting = g_strconcat(vendor->name, "_base_url", NULL);

    return settings_get(settings, setting);
}

char *
vendor_find_key(const Vendor *vendor, const Settings *settings, GCancellable *cancel,
                GError **error)
{
    g_autofree char *setting = g_strconcat(vendor->name, "_api_key", NULL);
    char *key = NULL;

    if (!vendor_address(vendor, settings))
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s", _("It has no address."));
    if (keystore_get_setting(settings, setting, &key, cancel, error) && !key)
        error_set(error, HOB_ERROR_UNAVAILABLE, "%s", _("It has no key."));
    return key;
}

void
card_add_item(json_t *card, const char *label, const char *detail)
{
    json_t *items = json_object_get(card, "items");
    g_autofree char *line = text_one_line(label ?: "", G_MAXSIZE);

    if (!text_is_blank(line) && json_array_size(items) < LINK_CARD_ITEMS)
        json_array_append_new(items, json_pack("{ss ss}", "label", label, "detail", detail));
}

char *
card_age(gint64 then_ms, gint64 now_ms)
{
    gint64 minutes = then_ms > 0 ? (now_ms - then_ms) / 60000 : 0, hours = minutes / 60;

    if (minutes < 1)
        return g_strdup(then_ms > 0 ? "just now" : "");
    return hours < 1    ? g_strdup_printf("%dm", (int)minutes)
           : hours < 24 ? g_strdup_printf("%dh", (int)hours)
                        : g_strdup_printf("%dd", (int)(hours / 24));
}

/* Secrets go first, since the half of one that a cut leaves could not be found. */
static void
fit(json_t *object, const char *member, gsize chars, const char *key, Scrubber *scrubber)
{
    GString *raw = g_string_new(json_get_text(object, member));

    if (strlen(key) >= MIN_KEY_BYTES)
        g_string_replace(raw, key, SCRUBBED, 0);

    g_autofree char *clean = g_string_free(raw, FALSE);
    scrubber_clean(scrubber, &clean);
    json_object_set_new(object, member, cut_line(clean, chars) ?: json_string(""));
}

json_t *
vendor_read(const Vendor *vendor, Fetch *fetch, Scrubber *scrubber, GError **error)
{
    g_autoptr(json_t) card = json_pack("{ss+ ss ss s[]}", "id", "integration_", vendor->name,
                                       "title", vendor->title, "reason", vendor->reason, "items");
    json_t *item;
    gsize i;

    if (!vendor->read(fetch, card, error))
        return NULL;
    scrubber_refresh(scrubber, fetch->cancel);
    fit(card, "headline", LINK_HEADLINE_CHARS, fetch->key, scrubber);
    json_array_foreach(json_object_get(card, "items"), i, item) {
        fit(item, "label", LINK_ITEM_CHARS, fetch->key, scrubber);
        fit(item, "detail", LINK_ITEM_CHARS, fetch->key, scrubber);
    }
    return g_steal_pointer(&card);
}
