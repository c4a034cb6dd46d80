#include "app/checks/checks.h"

#include "app/commands/command.h"
#include "app/face/ball.h"
#include "app/home.h"
#include "base/companion.h"

#include <glib/gi18n.h>

#define ID "ball"

static void
describe_shown(json_t *findings, const char *shown)
{
    if (g_str_equal(shown, "flat"))
        checks_add(findings, ID, LEVEL_OK, NULL, "%s",
                   _("The ball floats on the desktop, with hard edges: there is no compositor."));
    else if (g_str_equal(shown, "window"))
        checks_add(findings, ID, LEVEL_OK, NULL, "%s",
                   _("The ball is an ordinary window: this desktop does not let it place itself."));
    else if (g_str_equal(shown, "xwayland"))
        checks_add(
            findings, ID, LEVEL_NOTE, _("Start Hob without GDK_BACKEND."), "%s",
            _("The ball uses XWayland, where it may catch clicks that are meant for other windows."));
    else
        checks_add(findings, ID, LEVEL_OK, NULL, _("The ball floats on the desktop, through %s."),
                   g_str_equal(shown, "layer") ? "layer-shell" : "X11");
}

static void
describe_running(json_t *findings, const json_t *ball)
{
    if (json_get_string(ball, "problem"))
        checks_add(findings, ID, LEVEL_WARN,
                   _("Start Hob again from a terminal on the desktop, and see what it prints."),
                   "%s", json_get_text(ball, "problem"));
    else if (json_get_string(ball, "shown"))
        describe_shown(findings, json_get_text(ball, "shown"));
    else if (ball)
        checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("The ball is on its way."));
    else
        checks_add(findings, ID, LEVEL_OK, NULL, "%s",
                   _("Hob was started without the ball, or without a display."));
}

static void
check_window(json_t *findings)
{
    g_autofree char *program = companion_path(CARD_PROGRAM, NULL);

    if (!program)
        checks_add(
            findings, "card", LEVEL_NOTE,
            _("Install the development files of WebKitGTK 4.1, and build again."), "%s",
            _("This Hob was built without the card's window, so the card opens in your browser."));
}

void
checks_ball(json_t *findings, Settings *settings)
{
    g_autofree char *program = companion_path("hob-ball", NULL);
    gboolean is_running = home_is_occupied();
    g_autoptr(json_t) state =
        is_running ? command_request(json_pack("{ss}", "op", "face"), NULL) : NULL;

    if (!program)
        checks_add(
            findings, ID, LEVEL_NOTE,
            _("Install the development files of GTK 3 and gtk-layer-shell, and build again."), "%s",
            _("This Hob was built without the ball."));
    else if (json_get_bool(json_object_get(state, "face"), "hidden") &&
             json_get_string(json_object_get(state, "ball"), "shown"))
        checks_add(findings, ID, LEVEL_OK, NULL, "%s",
                   _("The ball is hidden by the setting show_ball. Its prompts still appear."));
    else if (state)
        describe_running(findings, json_object_get(state, "ball"));
    else if (!ball_has_display())
        checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("There is no display, and so no ball."));
    else
        checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("The ball appears while Hob is running."));
    check_window(findings);
}
