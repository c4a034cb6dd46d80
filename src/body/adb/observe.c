#include "body/adb/observe.h"

#include "base/error.h"
#include "body/adb/uiautomator.h"
#include "body/phone/dump/blank.h"
#include "body/phone/dump/dump.h"

/* uiautomator waits ten seconds for a screen to stand still, so that is tried again only once. */
enum { ATTEMPTS = 3, RESTLESS_ATTEMPTS = 2, RETRY_MS = 250 };

static Screen *
parse(GBytes *xml, Size size, guint token, GError **error)
{
    gsize length;
    const char *bytes = g_bytes_get_data(xml, &length);

    return dump_read(bytes ?: "", length, size, token, error);
}

static Screen *
screen_without_tree(const Phone *phone, const char *app)
{
    Screen *screen = g_new0(Screen, 1);

    screen->size = phone->display.size;
    screen->app = g_strdup(app);
    return screen;
}

/* A dump takes seconds, so what belongs with it is asked for afterwards. */
static Screen *
read_plainly(Phone *phone, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) xml = uiautomator_dump(phone->adb, cancel, error);
    Display after;
    Front front;

    if (!xml || !phone_ask_display(phone->adb, &after, cancel, error) ||
        !phone_ask_front(phone->adb, &front, cancel, error))
        return NULL;
    if (!display_is_alike(&phone->display, &after))
        return error_null(error, HOB_ERROR_INVALID,
                          "The phone was turned while its screen was read. Look again.");
    phone->locked = front.locked;
    return parse(xml, after.size, front.token, error);
}

static Screen *
read_once(Phone *phone, GCancellable *cancel, GError **error)
{
    if (!phone_reach(phone, cancel, error))
        return NULL;
    if (phone->locked || !phone->display.awake)
        return screen_without_tree(phone, "");
    if (!phone->helper)
        return read_plainly(phone, cancel, error);

    g_autoptr(GBytes) xml = helper_dump(phone->helper, cancel, error);
    return xml ? parse(xml, (Size){ 0 }, 0, error) : NULL;
}

/* Whether the helper was the cause, and has gone. One that cannot read this phone must make way for
 * the phone's own commands, which cannot connect beside it. */
static gboolean
shed_helper(Phone *phone, const GError *why)
{
    if (!phone->helper || !g_error_matches(why, HOB_ERROR, HOB_ERROR_FAILED))
        return phone_lost_helper(phone);
    phone_dismiss_helper(phone);
    return TRUE;
}

static int
attempts_for(const GError *why)
{
    if (g_error_matches(why, HOB_ERROR, HOB_ERROR_NOT_FOUND) ||
        g_error_matches(why, HOB_ERROR, HOB_ERROR_INVALID))
        return ATTEMPTS;
    return g_error_matches(why, HOB_ERROR, HOB_ERROR_TIMED_OUT) ? RESTLESS_ATTEMPTS : 1;
}

static Screen *
read_screen(Phone *phone, GCancellable *cancel, GError **error)
{
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) why = NULL;
        Screen *screen = read_once(phone, cancel, &why);

        if (screen)
            return screen;
        if (g_cancellable_set_error_if_cancelled(cancel, error))
            return NULL;
        /* A damaged dump is no fault of the request's. */
        if (attempt >= (shed_helper(phone, why) ? MAX_HELPER_DEATHS + 1 : attempts_for(why)))
            return error_null(error, HOB_ERROR_UNAVAILABLE, "%s", why->message);
        if (!wait_ms(RETRY_MS, cancel, error))
            return NULL;
    }
}

static gboolean
explain_blank(Phone *phone, Screen *screen, GCancellable *cancel, GError **error)
{
    Front front;

    if (!phone_ask_front(phone->adb, &front, cancel, error))
        return FALSE;

    Blank blank = blank_explain(
        screen, (BlankSigns){ !phone->display.awake, phone->locked || front.locked, front.secure });
    screen->locked = blank == BLANK_LOCKED;
    if (!*screen->app && !screen->locked) {
        g_free(screen->app);
        screen->app = g_strdup(front.package);
    }
    if (rect_is_empty(screen->window))
        screen->window = rect_of_size(screen->size);
    return TRUE;
}

Screen *
phone_observe(Phone *phone, GCancellable *cancel, GError **error)
{
    g_autoptr(Screen) screen = read_screen(phone, cancel, error);

    if (!screen)
        return NULL;
    /* It may have locked during the dump, which is then of the lock screen. */
    if (phone->locked)
        g_clear_pointer(&screen->root, node_free);
    if (blank_is_wordless(screen) && !explain_blank(phone, screen, cancel, error))
        return NULL;

    screen->epoch = g_strdup(adb_serial(phone->adb));
    screen->settling = phone->settling;
    phone->settling = FALSE;
    seen_note(&phone->seen, screen, &phone->display);
    return g_steal_pointer(&screen);
}

Node *
phone_read_whole(Phone *phone, const Node *node, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) xml =
        phone->helper ? helper_dump_node(phone->helper, node->key, cancel, NULL) : NULL;
    g_autoptr(Screen) alone = xml ? parse(xml, (Size){ 0 }, 0, NULL) : NULL;

    if (alone && alone->root)
        return seen_take_whole(alone, NULL, error);

    g_autoptr(Screen) screen = phone_observe(phone, cancel, error);
    return screen ? seen_take_whole(screen, node->key, error) : NULL;
}
