/* The requests that need one exchange each. docs/body-inside.md has their letters and fields. */
#include "body/adb/helper/helper.h"

#include "base/error.h"
#include "body/adb/helper/exchange.h"
#include "body/phone/dump/keys.h"
#include "body/phone/keycodes.h"
#include "body/phone/pixels.h"

enum {
    ANSWER_MS = 400,
    QUIET_MS = 150, /* Android reports a view's changes at most every 100 ms. */
    RESTLESS_MS = 1500,
};

static gboolean
ask_done(Helper *helper, GBytes *request, int busy_ms, GCancellable *cancel, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, request, busy_ms, cancel, error);

    return reply != NULL;
}

static GBytes *
ask_bytes(Helper *helper, GBytes *request, GCancellable *cancel, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, request, 0, cancel, error);
    g_autoptr(GBytes) bytes = reply ? frame_bytes(reply) : NULL;

    return bytes && exchange_check(helper, reply, error) ? g_steal_pointer(&bytes) : NULL;
}

gboolean
helper_display(Helper *helper, Display *display, gboolean *locked, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, frame_pack("d"), 0, NULL, error);

    if (!reply)
        return FALSE;
    *display = (Display){ 0 };
    display->size.width = frame_number(reply);
    display->size.height = frame_number(reply);
    display->rotation = frame_number(reply);
    display->awake = frame_number(reply) != 0;
    *locked = frame_number(reply) != 0;
    return exchange_check(helper, reply, error);
}

GBytes *
helper_dump(Helper *helper, GCancellable *cancel, GError **error)
{
    return ask_bytes(helper, frame_pack("t"), cancel, error);
}

GBytes *
helper_dump_node(Helper *helper, const char *key, GCancellable *cancel, GError **error)
{
    return ask_bytes(helper, frame_pack("ws", keys_identity(key)), cancel, error);
}

gboolean
helper_settle(Helper *helper, gboolean *settling, GCancellable *cancel, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(
        helper, frame_pack("siii", ANSWER_MS, QUIET_MS, RESTLESS_MS), RESTLESS_MS, cancel, error);

    if (!reply)
        return FALSE;
    *settling = !frame_number(reply);
    return exchange_check(helper, reply, error);
}

Image *
helper_capture(Helper *helper, Rect region, Size size, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) packed =
        ask_bytes(helper,
                  frame_pack("piiiiii", region.x, region.y, region.x + region.width,
                             region.y + region.height, size.width, size.height),
                  cancel, error);

    return packed ? pixels_unpack(packed, size, error) : NULL;
}

gboolean
helper_touch(Helper *helper, const Touch *touch, GCancellable *cancel, GError **error)
{
    int count = MAX(touch->count, 1);

    return ask_done(helper,
                    frame_pack("Tiiiiiii", touch->from.x, touch->from.y, touch->to.x, touch->to.y,
                               touch->duration_ms, touch->rest_ms, count),
                    (touch->duration_ms + touch->rest_ms) * count, cancel, error);
}

gboolean
helper_key(Helper *helper, int code, int meta, GError **error)
{
    return ask_done(helper, frame_pack("Kii", code, meta), 0, NULL, error);
}

gboolean
helper_submit(Helper *helper, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, frame_pack("E"), 0, NULL, error);
    gboolean performed = reply && frame_number(reply);

    return reply && exchange_check(helper, reply, error) &&
           (performed || helper_key(helper, KEYCODE_ENTER, 0, error));
}

static InstalledApp *
take_app(Frame *reply)
{
    InstalledApp *app = g_new(InstalledApp, 1);

    app->id = frame_text(reply);
    app->label = frame_text(reply);
    app->aliases = g_new0(char *, 1);
    app->keywords = g_new0(char *, 1);
    return app;
}

GPtrArray *
helper_list_apps(Helper *helper, GCancellable *cancel, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, frame_pack("a"), 0, cancel, error);
    g_autoptr(GPtrArray) apps = g_ptr_array_new_with_free_func((GDestroyNotify)installed_app_free);

    if (!reply)
        return NULL;
    for (int left = frame_number(reply); left > 0 && !reply->overrun; left--)
        g_ptr_array_add(apps, take_app(reply));
    return exchange_check(helper, reply, error) ? g_steal_pointer(&apps) : NULL;
}

static json_t *
take_notification(Frame *reply)
{
    static const char *const texts[] = { "pkg", "app", "title", "text", "category" };
    static const char *const flags[] = { "ongoing", "group_summary", "toast" };
    json_t *notification = json_object();

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = frame_text(reply);

        json_set_string(notification, texts[i], text);
    }

    g_autofree char *when = frame_text(reply);
    json_set_int(notification, "when", g_ascii_strtoll(when, NULL, 10));
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        json_set_bool(notification, flags[i], frame_number(reply) != 0);
    return notification;
}

json_t *
helper_notifications(Helper *helper, GCancellable *cancel, GError **error)
{
    g_autoptr(Frame) reply = exchange_ask(helper, frame_pack("n"), 0, cancel, error);
    g_autoptr(json_t) list = json_array();

    if (!reply)
        return NULL;
    for (int left = frame_number(reply); left > 0 && !reply->overrun; left--)
        json_array_append_new(list, take_notification(reply));
    return exchange_check(helper, reply, error) ? g_steal_pointer(&list) : NULL;
}
