#include "body/sight.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "body/outline.h"
#include "body/ticking.h"
#include "body/veil.h"
#include "tools/gate.h"

enum { DIGEST_PICTURE_SIDE = 480 };

static char *
memory_path(void)
{
    return paths_get(FOLDER_STATE, "sight.json");
}

Sight *
sight_new(Body *body)
{
    Sight *sight = g_new0(Sight, 1);

    sight->body = body;
    sight->sent = json_object();
    return sight;
}

static void
recall(Sight *sight)
{
    g_autofree char *path = memory_path();
    g_autoptr(json_t) saved = json_read_object(path, NULL);
    json_t *spots = json_object_get(saved, "spots");
    json_t *filled = json_object_get(saved, "filled");
    Rect *region = &sight->zoom.region;
    Press *press = &sight->press;
    json_int_t taken_ms = 0, lapses_ms = 0;

    sight->numbering = numbering_new(json_object_get(saved, "numbering"));
    sight->spots = json_is_object(spots) ? json_incref(spots) : json_object();
    sight->filled = json_is_object(filled) ? json_incref(filled) : json_object();
    sight->ticking = json_incref(json_object_get(saved, "ticking"));
    json_unpack(json_object_get(saved, "zoom"), "[iiiiI]", &region->x, &region->y, &region->width,
                &region->height, &taken_ms);
    sight->zoom.taken_ms = taken_ms;
    json_unpack(json_object_get(saved, "press"), "[iiiI]", &press->at.x, &press->at.y,
                &press->button, &lapses_ms);
    press->lapses_ms = lapses_ms;
    /* It goes out of date with the next outline, and must not outlive a Hob that is killed. */
    unlink(path);
}

static void
remember(const Sight *sight)
{
    g_autofree char *path = memory_path();
    const Rect *region = &sight->zoom.region;
    const Press *press = &sight->press;
    g_autoptr(json_t) saved = json_pack(
        "{so sO sO sO* s[iiiiI] s[iiiI]}", "numbering", numbering_save(sight->numbering), "spots",
        sight->spots, "filled", sight->filled, "ticking", sight->ticking, "zoom", region->x,
        region->y, region->width, region->height, (json_int_t)sight->zoom.taken_ms, "press",
        press->at.x, press->at.y, press->button, (json_int_t)press->lapses_ms);

    json_write_private(path, saved, NULL);
}

void
sight_free(Sight *sight)
{
    if (sight->numbering) {
        remember(sight);
        numbering_free(sight->numbering);
        json_decref(sight->spots);
        json_decref(sight->filled);
        json_decref(sight->ticking);
    }
    json_decref(sight->sent);
    sight->body->ops->free(sight->body);
    g_free(sight);
}

Sight *
sight_of(ToolCall *call)
{
    Sight *sight = *(Sight **)call->user_data;

    if (!sight->numbering)
        recall(sight);
    return sight;
}

gboolean
sight_is_touched(ToolCall *call)
{
    return (sight_of(call)->body->caps & CAP_TOUCH) != 0;
}

static Screen *
veiled(ToolCall *call, Screen *screen)
{
    if (screen)
        veil_screen(sight_of(call)->filled, call->scrubber, screen);
    return screen;
}

Screen *
sight_observe(ToolCall *call, GError **error)
{
    Body *body = sight_of(call)->body;

    return veiled(call, body->ops->observe(body, call->cancel, error));
}

Screen *
sight_observe_window(ToolCall *call, guint window_id, GError **error)
{
    Body *body = sight_of(call)->body;

    return veiled(call, body->ops->observe_window(body, window_id, call->cancel, error));
}

Node *
sight_read_whole(ToolCall *call, const Node *node, GError **error)
{
    Body *body = sight_of(call)->body;
    Node *whole = body->ops->read_whole(body, node, call->cancel, error);

    if (whole)
        veil_tree(sight_of(call)->filled, call->scrubber, whole);
    return whole;
}

json_t *
sight_list_windows(ToolCall *call, GError **error)
{
    Body *body = sight_of(call)->body;
    json_t *windows = body->ops->list_windows(body, error);
    json_t *window;
    gsize i;

    json_array_foreach(windows, i, window) {
        g_autofree char *title = g_strdup(json_get_string(window, "title"));

        scrubber_clean(call->scrubber, &title);

        g_autofree char *start = text_shorten(title, OUTLINE_LABEL_CHARS);
        json_set_string(window, "title", start);
    }
    return windows;
}

gboolean
sight_needs_picture(const Screen *screen)
{
    return *screen->app && !screen->no_picture &&
           (!screen->root || screen->root->children->len == 0 ||
            node_find_flagged(screen->root, NODE_OPAQUE));
}

/* Where the tree says nothing, only the pixels can tell that something changed. */
static guint
digest_of(ToolCall *call, const Screen *screen)
{
    Body *body = sight_of(call)->body;
    Rect window = rect_intersect(screen->window, rect_of_size(screen->size));

    if (!sight_needs_picture(screen) || rect_is_empty(window))
        return screen_digest(screen);

    Size size = size_fit((Size){ window.width, window.height }, DIGEST_PICTURE_SIDE);
    g_autoptr(Image) picture = body->ops->capture(body, window, size, call->cancel, NULL);
    return screen_digest(screen) ^ (picture ? image_digest(picture) : 0);
}

/* The person may have left the window to give their approval. If it cannot be brought back, the
 * target is seen to have changed. */
static void
return_to_approved_window(ToolCall *call)
{
    Body *body = sight_of(call)->body;
    g_autoptr(json_t) windows = gate_approved_window(call) && body->caps & CAP_WINDOWS
                                    ? body->ops->list_windows(body, NULL)
                                    : NULL;
    g_autofree char *id = g_strdup_printf("w%x", gate_approved_window(call));
    json_t *window;
    gsize i;

    json_array_foreach(windows, i, window) {
        if (g_str_equal(json_get_string(window, "id"), id) && !json_get_bool(window, "active"))
            body->ops->focus_window(body, id, call->cancel, NULL);
    }
}

gboolean
sight_glance(ToolCall *call, Glance *glance, GError **error)
{
    glance_clear(glance);
    return_to_approved_window(call);
    glance->screen = sight_observe(call, error);
    if (!glance->screen)
        return FALSE;
    if (glance->screen->locked)
        return error_set(error, HOB_ERROR_UNAVAILABLE, "%s", glance->screen->hint);
    glance->digest = digest_of(call, glance->screen);
    return TRUE;
}

void
glance_clear(Glance *glance)
{
    g_clear_pointer(&glance->screen, screen_free);
}

static gboolean
parse_eid(const char *eid, guint *number, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(eid), "*", ' '));
    guint64 parsed;

    if (!g_ascii_string_to_unsigned(bare + (g_ascii_tolower(*bare) == 'e' ? 1 : 0), 10, 0, G_MAXINT,
                                    &parsed, NULL))
        return error_set(error, HOB_ERROR_INVALID,
                         "An element is named by the number at the start of its line, such as e7. "
                         "get_screen_element lists them.");
    *number = (guint)parsed;
    return TRUE;
}

static gboolean
find_key(const Screen *screen, const char *key, Element *element)
{
    g_autoptr(GArray) elements = prune_screen(screen);

    for (guint i = 0; i < elements->len; i++) {
        *element = g_array_index(elements, Element, i);
        if (g_str_equal(element->node->key, key))
            return !rect_is_empty(element->visible);
    }
    return FALSE;
}

gboolean
sight_find(ToolCall *call, const Glance *glance, const char *name, Element *element, GError **error)
{
    return sight_find_eid(call, glance, json_get_string(call->args, name), element, error);
}

gboolean
sight_find_eid(ToolCall *call, const Glance *glance, const char *eid, Element *element,
               GError **error)
{
    const Numbering *numbering = sight_of(call)->numbering;
    guint number = 0;

    if (!parse_eid(eid, &number, error))
        return FALSE;

    const char *key = numbering_key(numbering, glance->screen->epoch, number);
    if (!key)
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         "No screen has shown an element e%u. Do not guess: call "
                         "get_screen_element, and take a number from there.",
                         number);

    const char *heir = ticking_follow(sight_of(call)->ticking, glance->screen, key);
    if (!find_key(glance->screen, heir ?: key, element))
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         "e%u is no longer on the screen, so nothing was done. It has gone, "
                         "scrolled away, or lies behind another window or a menu. Call "
                         "get_screen_element.",
                         number);

    /* Toolkits reuse a widget: a row for another row, or Cancel for Delete. */
    gint64 decided_at = call->caller.decided_at;
    gboolean relabelled = (!heir && !numbering_was_shown_as(numbering, key, element->label)) ||
                          (decided_at && numbering_relabelled_at(numbering, key) > decided_at);
    if (element->node->flags & NODE_CLICKABLE && relabelled) {
        g_autofree char *label =
            text_one_line(element->label ? element->label : "", OUTLINE_LABEL_CHARS);

        return error_set(error, HOB_ERROR_NOT_FOUND,
                         "e%u has changed since you saw it, and now reads \"%s\", so nothing was "
                         "done. Call get_screen_element.",
                         number, label);
    }
    tool_call_set_subject(call, element->label ? element->label : element->node->role);
    return TRUE;
}

gboolean
sight_check_window(ToolCall *call, const Glance *glance, GError **error)
{
    const Sight *sight = sight_of(call);

    /* The owner sees the real screen, and an approval is for its own window. */
    if (call->caller.trust == TRUST_OWNER || gate_approved_window(call) || !sight->has_shown ||
        sight->shown_window == glance->screen->window_id)
        return TRUE;
    return error_set(error, HOB_ERROR_REFUSED,
                     "Another window has come to the front since you last saw the screen, so no "
                     "key was pressed. Call get_screen_element%s.",
                     sight->body->caps & CAP_WINDOWS ? ", or focus_window" : "");
}
