/* The phone's chat and the service cards. What is off gets no row, and is not contacted. */
#include "app/checks/checks.h"
#include "base/error.h"
#include "base/text.h"
#include "link/chat/lineup.h"
#include "link/feeds/vendor.h"

#include <glib/gi18n.h>

void
checks_link_chat(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) models = lineup_list(settings);
    g_autoptr(GString) labels = g_string_new(NULL);

    if (!lineup_is_open(settings))
        return;
    for (gsize i = 0; i < json_array_size(models); i++)
        text_list_add(labels, json_get_text(json_array_get(models, i), "label"));
    if (labels->len)
        checks_add(findings, "link_chat", LEVEL_OK, NULL, _("Phones may chat with: %s."),
                   labels->str);
    else
        checks_add(findings, "link_chat", LEVEL_WARN, "hob config set link_chat_models", "%s",
                   _("The chat is shared with phones, but no model is offered to them."));
    if (settings_is(settings, "link_chat_hob", "on") && settings_is(settings, "brain", "hub"))
        checks_add(findings, "link_chat_hob", LEVEL_NOTE, NULL, "%s",
                   _("Phones cannot talk to Hob itself while its brain is a hub."));
}

/* It is read as for its card, which shows that the key has the rights for that. */
static void
check_service(json_t *findings, const Settings *settings, const Vendor *vendor)
{
    const char *address = vendor_address(vendor, settings);
    g_autofree char *id = g_strconcat("service_", vendor->name, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *key = vendor_find_key(vendor, settings, NULL, &error);
    g_autoptr(json_t) memo = json_object();
    g_auto(Fetch) fetch = { address, key, &vendor->manners, memo };
    g_autoptr(json_t) card = key ? vendor_read(vendor, &fetch, NULL, &error) : NULL;
    gboolean blames_key = address && (!key || g_error_matches(error, HOB_ERROR, HOB_ERROR_REFUSED));
    g_autofree char *fix =
        g_strdup_printf("hob config set %s_%s", vendor->name, blames_key ? "api_key" : "base_url");

    if (card)
        checks_add(findings, id, LEVEL_OK, NULL, _("%s answers, and has a card."), vendor->title);
    else
        checks_add(findings, id, LEVEL_WARN, fix, _("%s has no card. %s"), vendor->title,
                   error->message);
}

void
checks_link_services(json_t *findings, Settings *settings)
{
    for (gsize i = 0; i < VENDOR_COUNT; i++) {
        if (vendor_is_ticked(&vendors[i], settings))
            check_service(findings, settings, &vendors[i]);
    }
}
