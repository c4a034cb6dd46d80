#include "body/linux/device/clipboard.h"

#include "base/companion.h"
#include "base/environment.h"
#include "base/text.h"
#include "body/linux/desk/lock.h"
#include "body/linux/device/computer.h"
#include "body/linux/session.h"

#include <glib/gi18n.h>

const char *
clipboard_choose(const char *const *forms, GError **error)
{
    static const char *const texts[] = { "text/plain;charset=utf-8", "UTF8_STRING", "text/plain",
                                         "STRING", "text/uri-list" };

    for (const char *const *form = forms; *form; form++) {
        if (TEXT_MENTIONS(*form, "passwordmanagerhint", "concealed")) {
            computer_lacks(error, "%s",
                           _("The clipboard holds a password manager's entry, which you may "
                             "not read. The person can paste it themselves."));
            return NULL;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (g_strv_contains(forms, texts[i]))
            return texts[i];
    }
    computer_lacks(error, "%s", _("What the clipboard holds is not text."));
    return NULL;
}

gboolean
clipboard_append(GString *text, const char *bytes, gsize count, GError **error)
{
    g_string_append_len(text, bytes, (gssize)count);
    return text->len <= CLIPBOARD_MAX_BYTES ||
           computer_lacks(error, "%s",
                          _("The clipboard holds over 1 MB. Ask the person to copy less."));
}

gboolean
clipboard_await(int descriptor, Deadline deadline, GCancellable *cancel, GError **error)
{
    return wait_for_fds(&(GPollFD){ descriptor, G_IO_IN }, 1, deadline, cancel, error) &&
           (!deadline_passed(deadline) ||
            computer_lacks(error, "%s",
                           _("The app that copied does not hand the clipboard over. Ask the "
                             "person to copy it again.")));
}

/* STRING is meant to be Latin-1, though many apps put UTF-8 there. */
char *
clipboard_decode(GString *bytes, const char *form)
{
    g_autofree char *text = g_string_free(bytes, FALSE);

    if (g_str_equal(form, "STRING") && !g_utf8_validate(text, -1, NULL))
        return g_convert(text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL)
                   ?: g_steal_pointer(&text);
    return g_steal_pointer(&text);
}

static char *
read_on_wayland(GCancellable *cancel, GError **error)
{
    typeof(clipboard_read_wayland) *read_natively =
        companion_load("clipboard", "clipboard_read_wayland", error);
    char *text = read_natively ? read_natively(cancel, error) : NULL;

    if (text || *error)
        return text;
    /* GNOME has no such protocol, but shares its clipboard with XWayland. */
    if (environment_get("DISPLAY"))
        return clipboard_read_x11(cancel, error);
    computer_lacks(error, "%s",
                   _("This desktop shows the clipboard only to the window in front. Ask the "
                     "person to paste it to you."));
    return NULL;
}

char *
computer_clipboard(Device *self, GCancellable *cancel, GError **error)
{
    g_autoptr(ScreenLock) lock = screen_lock_new();

    if (screen_lock_is_on(lock, TRUE)) {
        computer_lacks(error, "%s", _("The screen is locked. Ask the person to unlock it."));
        return NULL;
    }
    return linux_session() == SESSION_WAYLAND ? read_on_wayland(cancel, error)
                                              : clipboard_read_x11(cancel, error);
}
