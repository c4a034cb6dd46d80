#include "body/device/tools.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

static const char *
reason_against(const Tool *tool, const Device *device)
{
    if (!device)
        return N_("That needs a computer or a phone as Hob's body. See the setting “body”.");
    if (tool->needs == DEVICE_OP(clipboard))
        return N_("Hob can read the clipboard only on a computer with a display.");
    if (tool->needs == DEVICE_OP(steps))
        return N_("Only Hob's app on a phone can count steps.");
    return N_("This body cannot do that. A phone can: see the setting “body”.");
}

void
device_tools_offer(Registry *registry, const Tool *table, Device *device, Lane *lane)
{
    for (const Tool *row = table; row->name; row++) {
        if (device && G_STRUCT_MEMBER(GCallback, device->ops, row->needs))
            registry_add(registry, row, lane, device);
        else
            registry_withhold(registry, row, reason_against(row, device));
    }
}

json_t *
device_lack(GError **error)
{
    if (!g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
        return NULL;

    json_t *result = json_pack("{so}", "error", json_text((*error)->message));
    g_clear_error(error);
    return result;
}

json_t *
device_refusal(const char *permission, GError **error)
{
    if (!g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
        return device_lack(error);

    json_t *result = json_object();
    json_set_printf(result, "error", "permission denied: %s", permission);
    json_set_string(result, "hint", (*error)->message);
    g_clear_error(error);
    return result;
}

gboolean
device_check_texts(const ToolCall *call, GError **error)
{
    g_autoptr(json_t) clean = scrubber_clean_json(call->scrubber, call->args);

    return clean == call->args ||
           error_set(error, HOB_ERROR_REFUSED,
                     "That holds a stored secret, which must never be on a command line or in a "
                     "calendar, so nothing was done. Leave it out.");
}

json_t *
device_text(const ToolCall *call, const json_t *row, const char *key, gsize limit)
{
    g_autofree char *text = g_strdup(json_get_text(row, key));

    scrubber_clean(call->scrubber, &text);

    g_autofree char *start = text_shorten(text, limit);
    return json_text(start);
}

json_t *
device_time(gint64 ms, const char *format)
{
    g_autoptr(GDateTime) time = clock_local(ms);
    g_autofree char *text = time ? g_date_time_format(time, format) : NULL;

    return json_string(text ? text : "?");
}
