#include "body/linux/seat.h"

#include "base/text.h"

#include <glib/gi18n.h>

void
seat_free(Seat *seat)
{
    seat->ops->free(seat);
}

GArray *
seat_popups(Seat *seat, WindowId id)
{
    return seat->ops->popups ? seat->ops->popups(seat, id)
                             : g_array_new(FALSE, FALSE, sizeof(Rect));
}

GArray *
seat_take_damage(Seat *seat, const Window *window)
{
    return seat->ops->take_damage ? seat->ops->take_damage(seat, window) : NULL;
}

void
seat_check_capture(Seat *seat, const char *fix, SeatFinding add, gpointer user_data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) picture = NULL;
    Size screen;

    if (seat->ops->measure(seat, &screen, &error))
        picture =
            seat->ops->capture(seat, rect_of_size(screen), size_fit(screen, 320), NULL, &error);

    g_autofree char *failure =
        picture ? NULL : g_strdup_printf(_("Screenshots fail: %s"), error->message);
    add("capture", FALSE, failure ?: _("Screenshots work."), failure ? fix : NULL, user_data);
}

guint
seat_pid_of(Seat *seat, WindowId id)
{
    g_autoptr(Window) window = seat->ops->describe(seat, id);

    return window ? window->pid : 0;
}

gboolean
seat_is_dialog(Seat *seat, WindowId id)
{
    g_autoptr(Window) window = seat->ops->describe(seat, id);

    return window && window->dialog;
}

gboolean
name_is_own(const char *name)
{
    return g_strv_contains((const char *[]){ BALL_PROGRAM, CAMERA_PROGRAM, CARD_PROGRAM, NULL },
                           name);
}

gboolean
window_is_own(const Window *window)
{
    return name_is_own(window->instance);
}

gboolean
seat_is_own(Seat *seat, WindowId id)
{
    g_autoptr(Window) window = seat->ops->describe(seat, id);

    return window && window_is_own(window);
}

WindowId
seat_topmost(Seat *seat)
{
    g_autoptr(GArray) ids = seat->ops->list(seat);

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Window) window = seat->ops->describe(seat, g_array_index(ids, WindowId, i));

        if (window && !window_is_own(window) && !window->minimized && !window->elsewhere)
            return window->id;
    }
    return NO_WINDOW;
}

Window *
seat_describe_front(Seat *seat, WindowId active)
{
    g_autoptr(Window) window = seat->ops->describe(seat, active);

    if (window && window_is_own(window))
        return seat->ops->describe(seat, seat_topmost(seat));
    return g_steal_pointer(&window);
}

gboolean
windows_contain(const GArray *ids, WindowId id)
{
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, WindowId, i) == id)
            return TRUE;
    }
    return FALSE;
}

gboolean
name_is_terminal(const char *name)
{
    return TEXT_MENTIONS(name, "term", "rxvt", "konsole", "alacritty", "kitty", "ghostty", "tilix",
                         "guake", "yakuake", "tilda", "ptyxis", "sakura", "putty", "st-256color") ||
           g_strv_contains((const char *[]){ "st", "kgx", "foot", NULL }, name);
}

gboolean
window_is_terminal(const Window *window)
{
    return name_is_terminal(window->instance) || name_is_terminal(window->class);
}

void
window_free(Window *window)
{
    g_free(window->title);
    g_free(window->instance);
    g_free(window->class);
    g_free(window);
}
