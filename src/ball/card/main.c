/* hob-card: the card's window. Hob starts it; app/face/window.c is the other end of its line. */
#include "ball/card/view.h"
#include "ball/line.h"
#include "base/aside.h"
#include "base/language.h"

#include <gdk/gdkx.h>
#include <sys/stat.h>

/* Made by the build, from data/. */
GResource *launcher_get_resource(void);

enum { WIDTH = 1000, HEIGHT = 720, LEAST_WIDTH = 340, LEAST_HEIGHT = 420 };

typedef struct {
    GtkWindow *window;
    WebKitWebView *view;
    gint64 opening; /* Hob's number for the last one. */
    gboolean is_due, is_held_back;
    GdkPoint place;
    gboolean has_place;
} Stage;

static void
report(const Stage *stage, const char *op)
{
    line_send(json_pack("{ss sI}", "op", op, "opening", (json_int_t)stage->opening));
}

/* Without the time, a window manager takes the window for one that nobody asked for. */
static guint32
time_now(GtkWidget *widget)
{
    gtk_widget_realize(widget);

    GdkWindow *window = gtk_widget_get_window(widget);
    return GDK_IS_X11_WINDOW(window) ? gdk_x11_get_server_time(window) : GDK_CURRENT_TIME;
}

/* Only once WebKit has shown that it works, since Hob would otherwise use the browser. */
static void
report_if_up(const Stage *stage)
{
    if (gtk_widget_get_visible(GTK_WIDGET(stage->window)) &&
        !webkit_web_view_is_loading(stage->view))
        report(stage, "up");
}

static void
unfold(Stage *stage)
{
    if (!stage->is_due || stage->is_held_back)
        return;
    stage->is_due = FALSE;
    if (stage->has_place && !gtk_widget_get_visible(GTK_WIDGET(stage->window)))
        gtk_window_move(stage->window, stage->place.x, stage->place.y);
    gtk_window_present_with_time(stage->window, time_now(GTK_WIDGET(stage->window)));
    gdk_display_sync(gdk_display_get_default());
    report_if_up(stage);
}

/* Its dialogs and menus go with it. */
static void
put_away(Stage *stage)
{
    g_autolist(GtkWidget) windows = gtk_window_list_toplevels();

    g_list_foreach(windows, (GFunc)(GCallback)g_object_ref, NULL);
    gtk_window_get_position(stage->window, &stage->place.x, &stage->place.y);
    stage->has_place = TRUE;
    for (const GList *each = windows; each; each = each->next) {
        GtkWidget *child = gtk_bin_get_child(each->data);

        if (GTK_IS_MENU(child))
            gtk_menu_shell_cancel(GTK_MENU_SHELL(child));
        else if (GTK_IS_DIALOG(each->data) && gtk_widget_get_visible(each->data))
            gtk_dialog_response(each->data, GTK_RESPONSE_CANCEL);
        gtk_widget_hide(each->data);
    }
    gdk_display_sync(gdk_display_get_default());
}

static gboolean
on_delete(GtkWidget *window, GdkEvent *event, gpointer data)
{
    Stage *stage = data;

    put_away(stage);
    view_tell_closed(stage->view);
    report(stage, "closed");
    return TRUE;
}

static gboolean
on_key(GtkWidget *window, GdkEventKey *key, gpointer stage)
{
    return (key->state & gtk_accelerator_get_default_mod_mask()) == GDK_CONTROL_MASK &&
           key->keyval == GDK_KEY_w && on_delete(window, NULL, stage);
}

static void
step_aside(Stage *stage, json_t *message)
{
    stage->is_held_back = (json_get_int(message, "flags", 0) & ASIDE_FOLDED) != 0;

    gboolean folds = stage->is_held_back && gtk_widget_get_visible(GTK_WIDGET(stage->window));
    if (folds)
        put_away(stage);
    line_send(json_incref(message));
    if (folds && !stage->is_due)
        report(stage, "folded");
    unfold(stage);
}

static void
open_card(Stage *stage, const json_t *message)
{
    language_apply(json_get_string(message, "lang"));
    stage->opening = json_get_int(message, "opening", 0);
    stage->is_due |= !json_get_bool(message, "quietly");
    view_open(stage->view, json_get_text(message, "address"), json_get_bool(message, "stays"));
    unfold(stage);
}

static void
on_message(json_t *message, gpointer stage)
{
    if (!message)
        gtk_main_quit();
    else if (g_str_equal(json_get_text(message, "op"), "aside"))
        step_aside(stage, message);
    else if (g_str_equal(json_get_text(message, "op"), "open"))
        open_card(stage, message);
}

static void
build(Stage *stage)
{
    g_autoptr(GInputStream) png =
        g_resource_open_stream(launcher_get_resource(), "/hob.png", 0, NULL);
    g_autoptr(GdkPixbuf) icon = gdk_pixbuf_new_from_stream(png, NULL, NULL);

    stage->window = GTK_WINDOW(gtk_window_new(GTK_WINDOW_TOPLEVEL));
    stage->view = view_new();
    gtk_window_set_title(stage->window, "Hob");
    gtk_window_set_icon(stage->window, icon);
    gtk_window_set_default_size(stage->window, WIDTH, HEIGHT);
    gtk_window_set_position(stage->window, GTK_WIN_POS_CENTER);
    gtk_widget_set_size_request(GTK_WIDGET(stage->view), LEAST_WIDTH, LEAST_HEIGHT);
    gtk_container_add(GTK_CONTAINER(stage->window), GTK_WIDGET(stage->view));
    gtk_widget_show(GTK_WIDGET(stage->view));
    gtk_widget_grab_focus(GTK_WIDGET(stage->view));
    g_signal_connect_swapped(stage->view, "notify::is-loading", G_CALLBACK(report_if_up), stage);
    g_signal_connect(stage->window, "delete-event", G_CALLBACK(on_delete), stage);
    g_signal_connect(stage->window, "key-press-event", G_CALLBACK(on_key), stage);
}

int
main(void)
{
    Stage stage = { 0 };

    line_prepare(CARD_PROGRAM);
    line_hush();
    umask(S_IRWXG | S_IRWXO); /* What it saves is private. */
    view_prepare();
    if (!gtk_init_check(NULL, NULL))
        return 1;
    build(&stage);
    line_open(on_message, &stage);
    gtk_main();
    _exit(0); /* WebKit's own threads are still running. */
}
