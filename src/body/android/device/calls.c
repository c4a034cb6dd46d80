/* The phone's calls and text messages. */
#include "base/error.h"
#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

enum { CALL_START_MS = 8 * 1000, SENDING_MS = 30 * 1000 };

/* CallLog's. */
enum { CALL_INCOMING = 1, CALL_OUTGOING = 2, CALL_MISSED = 3 };

static const char *
name_call_type(gint64 type)
{
    return type == CALL_INCOMING   ? "incoming"
           : type == CALL_OUTGOING ? "outgoing"
           : type == CALL_MISSED   ? "missed"
                                   : "other";
}

json_t *
android_calls(Device *self, int limit, GCancellable *cancel, GError **error)
{
    json_t *rows = android_query("call_log",
                                 json_pack("{ss s[sssss] ss si}", "uri", "content://call_log/calls",
                                           "columns", "name", "number", "type", "date", "duration",
                                           "order", "date DESC", "limit", limit),
                                 cancel, error);
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        json_set_string(row, "type", name_call_type(json_get_int(row, "type", 0)));
        json_set_int(row, "when", json_get_int(row, "date", 0));
        json_set_int(row, "duration_s", json_get_int(row, "duration", 0));
    }
    return rows;
}

/* A bare # would end the address. */
static char *
address_of(const char *number)
{
    g_autofree char *escaped = g_uri_escape_string(number, "+*,;", FALSE);

    return g_strconcat("tel:", escaped, NULL);
}

gboolean
android_open_dialer(Device *self, const char *number, GCancellable *cancel, GError **error)
{
    g_autofree char *address = address_of(number);

    return android_start(
        json_pack("{ss ss}", "action", "android.intent.action.DIAL", "data", address), cancel,
        error);
}

gboolean
android_call(Device *self, const char *number, gboolean *placed, GCancellable *cancel,
             GError **error)
{
    g_autofree char *address = address_of(number);

    if (!grants_require("call_phone", cancel, error))
        return FALSE;

    g_autoptr(json_t) reply = framework_call(
        "device.call", json_pack("{ss si}", "address", address, "wait_ms", CALL_START_MS),
        CALL_START_MS + FRAMEWORK_PATIENCE_MS, cancel, error);
    *placed = json_get_bool(reply, "placed");
    return reply != NULL;
}

json_t *
android_messages(Device *self, const char *box, int limit, GCancellable *cancel, GError **error)
{
    json_t *rows =
        android_query("sms",
                      json_pack("{ss+ s[sss] ss si}", "uri", "content://sms/", box, "columns",
                                "address", "body", "date", "order", "date DESC", "limit", limit),
                      cancel, error);
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row)
        json_set_int(row, "when", json_get_int(row, "date", 0));
    return rows;
}

/* A long text goes in parts, each of which the radio reports on by itself. */
gboolean
android_send(Device *self, const char *number, const char *text, Delivery *delivery,
             GCancellable *cancel, GError **error)
{
    if (!grants_require("sms_send", cancel, error))
        return FALSE;

    g_autoptr(json_t) report = framework_call(
        "device.sms",
        json_pack("{ss ss si}", "number", number, "text", text, "wait_ms", SENDING_MS),
        SENDING_MS + FRAMEWORK_PATIENCE_MS, cancel, error);
    int parts = (int)json_get_int(report, "parts", 0), sent = (int)json_get_int(report, "sent", 0);

    if (json_object_get(report, "failure"))
        return error_set(error, HOB_ERROR_FAILED,
                         "The phone sent %d of the message's %d parts, and then gave error %d. It "
                         "may have no service, or no SIM chosen for texts. Tell the person.",
                         sent, parts, (int)json_get_int(report, "failure", 0));
    *delivery = sent == parts ? DELIVERY_SENT : DELIVERY_UNKNOWN;
    return report != NULL;
}
