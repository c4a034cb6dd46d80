/* What a caller is told of a screen. */
#include "base/text.h"
#include "body/outline.h"
#include "body/shot.h"
#include "body/sight.h"
#include "body/ticking.h"

static const char *
hint_for(ToolCall *call, const Screen *screen, const Outline *outline)
{
    if (outline->dropped > 0 || node_find_flagged(screen->root, NODE_PARTIAL))
        return "Not everything is listed. Scroll, search, or use read_text.";
    if (sight_needs_picture(screen) && call->caller.pictures != PICTURES_NEVER)
        return "Part of this window is only a picture. Aim at it with the pointer tools.";
    if (sight_needs_picture(screen))
        return sight_is_touched(call)
                   ? "Part of this window is only a picture, which you cannot see."
                   : "Part of this window is only a picture, which you cannot see. Try the keyboard.";
    return screen->settling ? "The screen was still changing. Use wait_for_screen if it matters."
                            : NULL;
}

static void
add_outline(ToolCall *call, const Screen *screen, const Outline *outline, const char *hint_field,
            json_t *result)
{
    const char *hint = hint_for(call, screen, outline);
    g_autofree char *title =
        screen->title ? text_one_line(screen->title, OUTLINE_LABEL_CHARS) : NULL;

    sight_of(call)->has_shown = TRUE;
    sight_of(call)->shown_window = screen->window_id;
    json_decref(sight_of(call)->ticking);
    sight_of(call)->ticking = sight_is_touched(call) ? ticking_note(screen) : NULL;
    if (outline->kept > 0) {
        json_set_string(result, "elements", outline->text);
    } else {
        json_set_bool(result, "empty", TRUE);
        json_set_string(result, "title", title);
    }
    if (outline->dropped > 0)
        json_set_int(result, "elements_dropped", outline->dropped);
    if (screen->settling)
        json_set_bool(result, "settling", TRUE);
    if (screen->hint && hint)
        json_set_printf(result, hint_field, "%s %s", screen->hint, hint);
    else
        json_set_string(result, hint_field, screen->hint ? screen->hint : hint);
}

void
sight_describe(ToolCall *call, const Screen *screen, json_t *result)
{
    g_auto(Outline) outline = outline_render(screen, sight_of(call)->numbering);
    const Node *surface = node_find_flagged(screen->root, NODE_OPAQUE);

    json_set_string(result, "pkg", screen->app);
    add_outline(call, screen, &outline, "hint", result);
    json_set_string(result, "surface", surface ? surface->role : NULL);
    json_set_int(result, "nodes_total", outline.total);
    json_set_int(result, "nodes_kept", outline.kept);
    json_set_int(result, "nodes_useful", outline.useful);
    json_set_int(result, "ts", g_get_real_time() / 1000);
    json_set_string(result, "orientation",
                    screen->size.height > screen->size.width ? "portrait" : "landscape");
}

gboolean
sight_report(ToolCall *call, const Glance *before, json_t *result)
{
    Sight *sight = sight_of(call);
    g_autoptr(GError) error = NULL;
    g_auto(Glance) after = { 0 };

    if (!(sight->body->caps & CAP_SCREEN))
        return TRUE;
    if (!sight_glance(call, &after, &error)) {
        json_set_printf(result, "elements_hint",
                        "That was done, but the screen could not be read afterwards. %s",
                        error->message);
        return TRUE;
    }

    gboolean changed = !before || before->digest != after.digest;
    g_auto(Outline) outline = outline_render(after.screen, sight->numbering);

    if (before)
        json_set_bool(result, "screen_changed", changed);
    if (before && before->screen->window_id != after.screen->window_id)
        json_set_bool(result, "window_changed", TRUE);
    json_set_string(result, "now_pkg", after.screen->app);
    if (call->caller.pictures == PICTURES_ALWAYS)
        json_set_string(result, "elements_pkg", after.screen->app);
    add_outline(call, after.screen, &outline, "elements_hint", result);
    if (call->caller.pictures != PICTURES_NEVER && changed && sight_needs_picture(after.screen))
        shot_attach(call, result, "after_shot");
    return changed;
}
