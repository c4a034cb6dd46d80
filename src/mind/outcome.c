#include "mind/outcome.h"

#include "base/text.h"

static void
move_images(json_t *value, json_t *images)
{
    json_t *image = json_object_get(value, "png_base64");
    const char *key;
    json_t *child;
    gsize i;

    if (json_is_string(image)) {
        json_array_append(images, image);
        json_set_string(value, "png_base64",
                        images ? "<image attached>" : "<you cannot see images>");
    }
    json_object_foreach(value, key, child)
        move_images(child, images);
    json_array_foreach(value, i, child)
        move_images(child, images);
}

char *
outcome_of_result(json_t *result, json_t *images)
{
    /* Programs are promised these. To a model they are tokens that it must read at every step. */
    static const char *const bookkeeping[] = {
        "nodes_total", "nodes_kept", "nodes_useful", "ts",
        "orientation", "px",         "relocated",    "tap_mark",
    };

    move_images(result, images);
    for (gsize i = 0; json_object_get(result, "elements") && i < G_N_ELEMENTS(bookkeeping); i++)
        json_object_del(result, bookkeeping[i]);

    g_autofree char *text = json_to_text(result);
    if (g_utf8_strlen(text, -1) <= OUTCOME_MAX_CHARS)
        return g_steal_pointer(&text);

    /* Half, since quoting it again may double it. */
    g_autofree char *start = text_shorten(text, OUTCOME_MAX_CHARS / 2 - 100);
    g_autoptr(json_t) cut =
        json_pack("{sb ss ss}", "truncated", TRUE, "note",
                  "The result was too long. This is its start.", "start", start);
    return json_to_text(cut);
}

char *
outcome_of_error(const char *message)
{
    g_autoptr(json_t) result = json_pack("{so}", "error", json_text(message));

    return outcome_of_result(result, NULL);
}
