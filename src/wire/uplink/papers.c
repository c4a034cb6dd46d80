#include "wire/uplink/papers.h"

#include "base/error.h"
#include "base/paths.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

static json_t *
fetch_identity(GError **error)
{
    g_autofree char *path = paths_get(FOLDER_DATA, "device.json");
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);
    g_autoptr(json_t) kept = lock ? json_read_object(path, error) : NULL;

    if (!kept)
        return NULL;
    if (!*json_get_text(kept, "device_id")) {
        json_set_printf(kept, "device_id", "body-%08x", g_random_int());
        if (!json_write_private(path, kept, error))
            return NULL;
    }
    return json_pack("{ss}", "device_id", json_get_string(kept, "device_id"));
}

json_t *
papers_fetch(const Settings *settings, GCancellable *cancel, GError **error)
{
    g_autofree char *token = NULL;

    if (!settings_get(settings, "hub_url"))
        return error_null(error, HOB_ERROR_NOT_FOUND, "%s", _("The setting hub_url is empty."));
    if (!keystore_get_setting(settings, "hub_token", &token, cancel, error))
        return NULL;

    json_t *papers = fetch_identity(error);
    if (papers)
        json_set_string(papers, "token", token);
    return papers;
}

Dial
papers_dial(const json_t *papers, const Settings *settings)
{
    return (Dial){ settings_get(settings, "hub_url"), json_get_string(papers, "token"),
                   settings_get(settings, "hub_certificate"), CONNECTION_SMALL_MESSAGE };
}

const char *
papers_remedy(const GError *error)
{
    if (g_error_matches(error, HOB_ERROR, HOB_ERROR_NOT_FOUND))
        return _("Set its address with: hob config set hub_url URL");
    if (g_error_matches(error, HOB_ERROR, HOB_ERROR_REFUSED))
        return _("Set this body's token with: hob config set hub_token");
    if (g_error_matches(error, HOB_ERROR, HOB_ERROR_UNAVAILABLE))
        return _("Get the fingerprint from the hub itself, and run: hob config set hub_certificate "
                 "FINGERPRINT");
    return _("To think here meanwhile: hob config set brain local");
}
