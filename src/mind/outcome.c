#include "mind/outcome.h"

enum {
    PAGE_CHARS = OUTCOME_MAX_CHARS - 200, /* The rest is for the page's number. */
    WORST_ESCAPE_CHARS = 6,
};

static void
move_images(json_t *value, json_t *images)
{
    json_t *image = json_object_get(value, "png_base64");
    const char *key;
    json_t *child;
    gsize i;

    if (json_is_string(image)) {
        json_array_append(images, image);
        json_object_del(value, "shot_id"); /* No tool takes one. */
        json_set_string(value, "png_base64",
                        images ? "<image attached>" : "<you cannot see images>");
    }
    json_object_foreach(value, key, child)
        move_images(child, images);
    json_array_foreach(value, i, child)
        move_images(child, images);
}

static gsize
chars_of(const json_t *value)
{
    g_autofree char *text = json_to_text(value);

    return text ? (gsize)g_utf8_strlen(text, -1) : 0;
}

/* Where a piece of at most `room` characters of JSON ends: after a line, unless that wastes half.
 */
static const char *
piece_end(const char *text, gsize room)
{
    const char *end = text, *line_end = NULL;

    for (gsize used = 0; *end; end = g_utf8_next_char(end)) {
        used += strchr("\"\\\n\t\r", *end) ? 2 : (guchar)*end < ' ' ? WORST_ESCAPE_CHARS : 1;
        if (used > room)
            return line_end ? line_end : end;
        if (*end == '\n' && used > room / 2)
            line_end = end + 1;
    }
    return end;
}

static json_t *
split_text(const char *text, gsize room)
{
    json_t *pieces = json_array();

    for (const char *end; *text; text = end) {
        end = piece_end(text, room);
        json_array_append_new(pieces, json_stringn(text, (gsize)(end - text)));
    }
    return pieces;
}

/* NULL if one item is too long. */
static json_t *
split_array(const json_t *array, gsize room)
{
    g_autoptr(json_t) pieces = json_array();
    json_t *piece = NULL, *item;
    gsize used = 0, i;

    json_array_foreach(array, i, item) {
        gsize size = chars_of(item) + 1;

        if (size > room)
            return NULL;
        if (!piece || used + size > room) {
            piece = json_array();
            json_array_append_new(pieces, piece);
            used = 0;
        }
        json_array_append(piece, item);
        used += size;
    }
    return g_steal_pointer(&pieces);
}

/* Copies of the result, each with a piece of its longest member. NULL if that will not do. */
static json_t *
split_member(json_t *result)
{
    const char *key, *longest = NULL;
    gsize most = 0;
    json_t *value;

    json_object_foreach(result, key, value) {
        gsize size = chars_of(value);

        if (size > most) {
            most = size;
            longest = key;
        }
    }

    gsize rest = chars_of(result) - most;
    value = json_object_get(result, longest);
    if (rest > PAGE_CHARS / 2 || json_object_get(result, "page") ||
        json_object_get(result, "pages") || !(json_is_string(value) || json_is_array(value)))
        return NULL;

    json_t *pages = json_is_string(value) ? split_text(json_string_value(value), PAGE_CHARS - rest)
                                          : split_array(value, PAGE_CHARS - rest);
    for (gsize i = 0; i < json_array_size(pages); i++) {
        json_t *page = json_copy(result);

        json_object_set(page, longest, json_array_get(pages, i));
        json_array_set_new(pages, i, page);
    }
    return pages;
}

/* For any other shape: the result's JSON as text, in parts that join up. */
static json_t *
split_whole(const json_t *result)
{
    g_autofree char *text = json_to_text(result);
    json_t *pages = split_text(text, PAGE_CHARS);

    for (gsize i = 0; i < json_array_size(pages); i++)
        json_array_set_new(pages, i, json_pack("{sO}", "part", json_array_get(pages, i)));
    return pages;
}

void
outcome_tidy(json_t *result, json_t *images)
{
    /* Programs are promised these. To a model they are tokens that it must read at every step. */
    static const char *const bookkeeping[] = {
        "nodes_total", "nodes_kept", "nodes_useful", "ts",
        "orientation", "px",         "relocated",    "tap_mark",
    };

    move_images(result, images);
    for (gsize i = 0; json_object_get(result, "elements") && i < G_N_ELEMENTS(bookkeeping); i++)
        json_object_del(result, bookkeeping[i]);
}

json_t *
outcome_pages(json_t *result, json_t *images, guint number)
{
    outcome_tidy(result, images);

    json_t *pages = chars_of(result) <= OUTCOME_MAX_CHARS
                        ? json_pack("[O]", result)
                        : split_member(result) ?: split_whole(result);
    gsize count = json_array_size(pages);
    for (gsize i = 0; i < count; i++) {
        json_t *page = json_array_get(pages, i);

        if (count > 1) {
            json_set_int(page, "page", (gint64)i + 1);
            json_set_int(page, "pages", (gint64)count);
        }
        if (i + 1 < count)
            json_set_printf(page, "more", "Call read_more with result %u and page %zu.", number,
                            i + 2);

        g_autofree char *text = json_to_text(page);
        json_array_set_new(pages, i, json_string(text));
    }
    return pages;
}
