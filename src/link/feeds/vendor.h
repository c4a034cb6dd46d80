/* The services that can have a card, and the reading of one. */
#pragma once

#include "base/scrubber.h"
#include "link/feeds/fetch.h"
#include "store/settings.h"

enum { VENDOR_COUNT = 7 };

typedef struct {
    const char *name; /* In `link_services`, and at the start of its two settings. */
    const char *title, *reason;
    guint interval_s;
    Manners manners;
    /* Blocks. Gives the card its headline and its items, from the few fields that may be shown. */
    gboolean (*read)(Fetch *fetch, json_t *card, GError **error);
} Vendor;

/* In the order of their cards. */
extern const Vendor vendors[VENDOR_COUNT];

gboolean vendor_read_stripe(Fetch *fetch, json_t *card, GError **error);
gboolean vendor_read_n8n(Fetch *fetch, json_t *card, GError **error);

gboolean vendor_is_ticked(const Vendor *vendor, const Settings *settings);

/* NULL if it has no address of its own, and was given none. */
const char *vendor_address(const Vendor *vendor, const Settings *settings);

/* Blocks. Without a key or an address, the error is a HOB_ERROR_UNAVAILABLE. */
char *vendor_find_key(const Vendor *vendor, const Settings *settings, GCancellable *cancel,
                      GError **error);

/* Blocks. The wire's card, without the key or a stored secret. `scrubber` may be NULL. */
json_t *vendor_read(const Vendor *vendor, Fetch *fetch, Scrubber *scrubber, GError **error);

/* For the readers. An item with a blank label, or past the third, is left out. */
void card_add_item(json_t *card, const char *label, const char *detail);

/* "just now", "5m", "3h" or "2d"; "" for a time that is not known, which is 0. */
char *card_age(gint64 then_ms, gint64 now_ms);
