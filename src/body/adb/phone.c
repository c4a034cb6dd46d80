#include "body/adb/phone.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum { HELPER_RETRY_MS = 3000, WAKING_MS = 2000, WAKING_POLL_MS = 100, COMMAND_MS = 20000 };

void
phone_init(Phone *phone, const char *serial, const char *helper, Bus *bus)
{
    *phone = (Phone){ adb_new(serial), bus, helper_program_new(helper, bus) };
    seen_init(&phone->seen);
}

void
phone_clear(Phone *phone)
{
    g_clear_pointer(&phone->helper, helper_free);
    helper_program_free(phone->program);
    g_free(phone->helper_trouble);
    seen_clear(&phone->seen);
    adb_free(phone->adb);
}

gboolean
phone_ask_display(Adb *adb, Display *display, GCancellable *cancel, GError **error)
{
    g_autofree char *text = adb_ask(adb, ADB_ARGV("dumpsys", "display"), cancel, error);

    return text && (dumpsys_read_display(text, display) ||
                    error_set(error, HOB_ERROR_UNAVAILABLE,
                              _("The phone does not tell the size of its screen. If it is still "
                                "starting, wait for it.")));
}

gboolean
phone_ask_front(Adb *adb, Front *front, GCancellable *cancel, GError **error)
{
    g_autofree char *text = adb_ask(adb, ADB_ARGV("dumpsys", "window"), cancel, error);

    if (text)
        *front = dumpsys_read_front(text);
    return text != NULL;
}

gboolean
phone_command(Phone *phone, const char *const *argv, int takes_ms, GCancellable *cancel,
              GError **error)
{
    AdbCommand command = { argv, .timeout_ms = COMMAND_MS + takes_ms };
    g_autoptr(AdbOutput) output = adb_run(phone->adb, &command, cancel, error);

    if (!output)
        return FALSE;

    g_autofree char *both = g_strconcat(output->err->str, "\n", output->out->str, NULL);
    g_autofree char *said = g_utf8_make_valid(both, -1);
    g_autofree char *line = text_one_line(said, 200);

    if (output->status == 0 &&
        !g_regex_match_simple("^(Error|Exception|java\\.lang\\.)", said, G_REGEX_MULTILINE, 0))
        return TRUE;
    if (strstr(said, "INJECT_EVENTS"))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         _("The phone lets adb look but not touch. In its Developer options, turn "
                           "on “USB debugging (Security settings)”, and restart it."));
    if (strstr(said, "unable to resolve Intent"))
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         "No app on this phone opens that. Choose one with list_installed_apps.");
    return error_set(error, HOB_ERROR_FAILED, "The phone's program %s failed: %s", argv[0], line);
}

static void
give_up_helper(Phone *phone, const char *why)
{
    if (g_strcmp0(phone->helper_trouble, why) == 0)
        return;
    g_free(phone->helper_trouble);
    phone->helper_trouble = g_strdup(why);
    if (phone->bus && !helper_program_is_off(phone->program))
        bus_notice(phone->bus, _("Hob uses the phone's own, slower commands. %s"), why);
}

void
phone_dismiss_helper(Phone *phone)
{
    g_clear_pointer(&phone->helper, helper_free);
    if (++phone->helper_deaths == MAX_HELPER_DEATHS)
        give_up_helper(phone, _("Its helper on the phone keeps ending."));
}

gboolean
phone_lost_helper(Phone *phone)
{
    if (!phone->helper || helper_is_alive(phone->helper))
        return FALSE;
    /* One that went between requests is not to blame: the phone was unplugged or restarted. */
    if (helper_has_failed(phone->helper))
        phone_dismiss_helper(phone);
    g_clear_pointer(&phone->helper, helper_free);
    return TRUE;
}

/* What went wrong with the helper may have been the cable. */
static gboolean
check_connected(Phone *phone, GCancellable *cancel, GError **error)
{
    if (adb_check(phone->adb, cancel, error))
        return TRUE;
    g_clear_pointer(&phone->helper_trouble, g_free);
    phone->helper_deaths = 0;
    return FALSE;
}

gboolean
phone_connect(Phone *phone, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) why = NULL;

    phone_lost_helper(phone);
    if (phone->helper)
        return TRUE;
    if (!check_connected(phone, cancel, error))
        return FALSE;
    if (phone->helper_trouble && !(phone->helper_retry && deadline_passed(phone->helper_retry)))
        return TRUE;

    phone->helper = helper_start(phone->adb, phone->program, cancel, &why);
    phone->helper_retry =
        g_error_matches(why, G_IO_ERROR, G_IO_ERROR_BUSY) ? deadline_after_ms(HELPER_RETRY_MS) : 0;
    if (phone->helper)
        g_clear_pointer(&phone->helper_trouble, g_free);
    if (phone->helper || g_error_matches(why, G_IO_ERROR, G_IO_ERROR_PENDING))
        return TRUE;
    if (!check_connected(phone, cancel, error))
        return FALSE;
    give_up_helper(phone, why->message);
    return TRUE;
}

static gboolean
measure(Phone *phone, GCancellable *cancel, GError **error)
{
    Front front;

    if (phone->helper && helper_display(phone->helper, &phone->display, &phone->locked, NULL))
        return TRUE;
    phone_lost_helper(phone);
    if (!phone_ask_display(phone->adb, &phone->display, cancel, error) ||
        !phone_ask_front(phone->adb, &front, cancel, error))
        return FALSE;
    phone->locked = front.locked;
    return TRUE;
}

/* The screen times out while a model thinks. Waking it never unlocks it. */
static gboolean
wake(Phone *phone, GCancellable *cancel, GError **error)
{
    if (!phone_command(phone, ADB_ARGV("input", "keyevent", "224"), 0, cancel, error))
        return FALSE;

    Deadline deadline = deadline_after_ms(WAKING_MS);
    while (measure(phone, cancel, error)) {
        if (phone->display.awake || deadline_passed(deadline))
            return TRUE;
        if (!wait_ms(WAKING_POLL_MS, cancel, error))
            break;
    }
    return FALSE;
}

gboolean
phone_reach(Phone *phone, GCancellable *cancel, GError **error)
{
    return phone_connect(phone, cancel, error) && measure(phone, cancel, error) &&
           (phone->display.awake || wake(phone, cancel, error));
}

gboolean
phone_reach_unlocked(Phone *phone, GCancellable *cancel, GError **error)
{
    return phone_reach(phone, cancel, error) &&
           ((phone->display.awake && !phone->locked) ||
            error_set(error, HOB_ERROR_UNAVAILABLE,
                      _("The phone is locked, so nothing was done. Unlock it; Hob never does.")));
}

gboolean
phone_settle(Phone *phone, GCancellable *cancel, GError **error)
{
    /* The action has been done, so nothing but a stop makes it a failure. */
    if (phone->helper)
        helper_settle(phone->helper, &phone->settling, cancel, NULL);
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}
