/* hob-ball PLACE-FILE: Hob's face on the desktop. Hob starts it; see docs/ball-inside.md.
 */
#include "ball/aside.h"
#include "ball/glow.h"
#include "ball/grip.h"
#include "ball/line.h"
#include "ball/pane.h"
#include "ball/prompts.h"
#include "ball/signs.h"
#include "ball/style.h"
#include "base/aside.h"
#include "base/language.h"

typedef struct {
    const char *memory;
    json_t *face;
    Stand stand;
    Sprite *sprite;
    Grip *grip; /* NULL until the first face. */
    Signs signs;
    Glow glow;
    Prompts *prompts;
} Stage;

static void
light(Stage *stage)
{
    if (json_get_bool(stage->face, "busy"))
        glow_show(&stage->glow, &stage->stand);
    else
        glow_hide(&stage->glow);
}

static void
on_moved(const Stand *stand, gpointer data)
{
    Stage *stage = data;

    stage->stand = *stand;
    signs_follow(&stage->signs, stand);
    light(stage);
}

static gboolean
differ(const json_t *before, const json_t *after, const char *key)
{
    const json_t *old = json_object_get(before, key), *new = json_object_get(after, key);

    return old != new && !json_equal(old, new);
}

static void
take_face(Stage *stage, json_t *face)
{
    g_autoptr(json_t) before = stage->face;
    gboolean rewords = !before || differ(before, face, "lang");

    stage->face = json_incref(face);
    if (rewords) {
        language_apply(json_get_string(face, "lang"));
        prompts_reword(stage->prompts);
    }
    if (differ(before, face, "theme"))
        style_choose(json_get_text(face, "theme"));
    sprite_wear(stage->sprite, face);
    if (!stage->grip)
        stage->grip = grip_new(stage->sprite, stage->memory, on_moved, stage);
    if (rewords || differ(before, face, "scene") || differ(before, face, "recording") ||
        differ(before, face, "muted") || differ(before, face, "hidden") ||
        differ(before, face, "agents"))
        signs_set_chip(&stage->signs, face);
    light(stage);
}

static void
on_message(json_t *message, gpointer user_data)
{
    Stage *stage = user_data;
    const char *kind = json_get_text(message, "event");
    json_t *data = json_object_get(message, "data");

    if (!message)
        gtk_main_quit();
    else if (g_str_equal(json_get_text(message, "op"), "aside"))
        aside_take(message);
    else if (g_str_equal(kind, "face"))
        take_face(stage, data);
    else if (g_str_equal(kind, "caption"))
        signs_set_subtitle(&stage->signs, data);
    else if (g_str_equal(kind, "approval.open"))
        prompts_add(stage->prompts, data);
    else if (g_str_equal(kind, "approval.close"))
        prompts_remove(stage->prompts, data);
    signs_respect(&stage->signs, prompts_place(stage->prompts));
}

static gboolean
open_display(void)
{
    g_setenv("GDK_GL", "disable", TRUE); /* Or GDK loads a driver just to choose its visuals. */
    style_prepare();
    /* XWayland would let it place itself on GNOME, but there no click falls through it. */
    gdk_set_allowed_backends("wayland,x11");
    return gtk_init_check(NULL, NULL);
}

static void
perform(const char *memory)
{
    Stage stage = { memory, .sprite = sprite_new() };

    stage.prompts = prompts_new(&stage.stand);
    /* A window cannot change its visual, so Hob is left to start the ball anew. */
    g_signal_connect(gdk_screen_get_default(), "composited-changed", gtk_main_quit, NULL);
    line_open(on_message, &stage);
    line_send(json_pack("{ss ss}", "op", "hello", "shown", pane_way_name()));
    gtk_main();

    prompts_free(stage.prompts);
    glow_hide(&stage.glow);
    signs_clear(&stage.signs);
    g_clear_pointer(&stage.grip, grip_free);
    sprite_free(stage.sprite);
    json_decref(stage.face);
}

static void
ignore(json_t *message, gpointer has_ended)
{
    *(gboolean *)has_ended = !message;
}

/* A hello that names no way, after which Hob hangs up. */
static void
decline(void)
{
    gboolean has_ended = FALSE;

    line_open(ignore, &has_ended);
    line_say("hello");
    while (!has_ended)
        g_main_context_iteration(NULL, TRUE);
}

int
main(int argc, char **argv)
{
    line_prepare(BALL_PROGRAM);
    if (argc != 2)
        return 2;
    if (open_display())
        perform(argv[1]);
    else
        decline();
    line_close();
    return 0;
}
