#include "body/linux/navigation.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"
#include "body/linux/keyboard.h"

enum { DIALOG_CLOSING_MS = 500 };

/* After Enter, GTK shows a dialog's button pressed for 250 ms, in which the screen may well seem to
 * have reacted and settled. */
static gboolean
await_dialog(Desktop *desktop, WindowId dialog, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(DIALOG_CLOSING_MS);

    while (desktop->seat->ops->active(desktop->seat) == dialog && !deadline_passed(deadline)) {
        if (!desktop_await_event(desktop, deadline, cancel, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
navigation_press(Desktop *desktop, const Chord *chords, gsize count, GCancellable *cancel,
                 GError **error)
{
    WindowId window = desktop->seen_window;
    gboolean confirms =
        g_strcmp0(chords[count - 1].name, "Return") == 0 && seat_is_dialog(desktop->seat, window);

    return keyboard_press(desktop, chords, count, FALSE, cancel, error) &&
           (!confirms || await_dialog(desktop, window, cancel, error));
}

/* Back closes what lies on top, if anything does, and otherwise is a browser's Back. */
static Chord
back_chord(Desktop *desktop)
{
    g_autoptr(GArray) popups = seat_popups(desktop->seat, desktop->seen_window);

    if (popups->len > 0 || seat_is_dialog(desktop->seat, desktop->seen_window))
        return (Chord){ .name = "Escape" };
    return (Chord){ MODIFIER_ALT, "Left" };
}

gboolean
navigation_perform(Desktop *desktop, const char *action, GCancellable *cancel, GError **error)
{
    Chord chord = { MODIFIER_SUPER, .character = g_str_equal(action, "notifications") ? 'v' : 's' };

    /* A desktop has no screen of recent apps; the tool's list of windows stands in for it. */
    if (g_str_equal(action, "recents"))
        return TRUE;
    if (g_str_equal(action, "home")) {
        if (!desktop->seat->ops->show_desktop)
            return error_set(error, HOB_ERROR_UNAVAILABLE,
                             "This desktop has no home screen. Use launch_app or focus_window.");
        desktop->seat->ops->show_desktop(desktop->seat);
        return TRUE;
    }
    if (g_str_equal(action, "back"))
        chord = back_chord(desktop);
    else if (!TEXT_MENTIONS(environment_get("XDG_CURRENT_DESKTOP"), "gnome"))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "This desktop has no standard way to open that panel. Open its settings "
                         "app with launch_app instead.");
    return keyboard_press(desktop, &chord, 1, FALSE, cancel, error);
}
