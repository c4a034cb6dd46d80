#include "body/linux/topmost.h"

#include "body/lineage.h"
#include "body/linux/batch.h"

#include <atspi/atspi-constants.h>

enum { PAGE_ANSWER_MS = 150, MAX_ASKINGS = 8, MAX_DEPTH = 64 };

/* Firefox answers with a child, which is asked in turn. */
static char *
descend(Batch *batch, const char *page, Point point, GCancellable *cancel)
{
    g_autofree char *key = NULL;

    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        g_autofree char *inner = NULL;

        batch_call(batch, key ?: page, ATSPI_COMPONENT, "GetAccessibleAtPoint", batch_store_key,
                   &inner, "iiu", point.x, point.y, ATSPI_COORD_TYPE_SCREEN);
        if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, NULL))
            return NULL;
        if (!inner || g_str_equal(inner, key ?: page))
            break;
        g_free(key);
        key = g_steal_pointer(&inner);
    }
    return g_steal_pointer(&key);
}

/* Chromium may answer with the words inside a button, which it does not list. Takes the key over.
 */
static char *
ascend(Batch *batch, const Node *root, char *found, GCancellable *cancel)
{
    g_autofree char *key = found;

    for (int depth = 0; key && depth < MAX_DEPTH && !node_find_key(root, key); depth++) {
        g_autofree char *inner = g_steal_pointer(&key);

        batch_get(batch, inner, ATSPI_ACCESSIBLE, "Parent", batch_store_key, &key);
        batch_run(batch, BATCH_PATIENCE_MS, cancel, NULL);
    }
    return g_steal_pointer(&key);
}

static char *
ask(Desktop *desktop, const AtspiApp *app, const Node *page, const Node *node, Point point,
    GCancellable *cancel)
{
    g_autoptr(Batch) batch = batch_new(desktop->atspi, app);
    Rect placed = node->bounds, told = { 0 };

    batch_call(batch, node->key, ATSPI_COMPONENT, "GetExtents", batch_store_rect, &told, "u",
               ATSPI_COORD_TYPE_SCREEN);
    if (!batch_run(batch, BATCH_PATIENCE_MS, cancel, NULL) || rect_is_empty(told) ||
        rect_is_empty(placed))
        return NULL;

    Point own = { (int)(told.x + (gint64)(point.x - placed.x) * told.width / placed.width),
                  (int)(told.y + (gint64)(point.y - placed.y) * told.height / placed.height) };
    return ascend(batch, page, descend(batch, page->key, own, cancel), cancel);
}

/* A frame does not know what the page around it has put over it. */
static const Node *
outermost_page(const Node *root, const Node *node)
{
    g_autoptr(GPtrArray) line = lineage_of(root, node);

    for (guint i = line->len; i-- > 0;) {
        if (node_is_document(line->pdata[i]))
            return line->pdata[i];
    }
    return NULL;
}

char *
topmost_key(Desktop *desktop, const Node *root, const Node *node, Point point, GCancellable *cancel)
{
    const Node *page = outermost_page(root, node);
    const AtspiApp *app = page ? desktop_app_of(desktop, page->key, NULL) : NULL;

    if (!app || !TOOLKIT_IS_BROWSER(app->toolkit))
        return NULL;

    /* Either asks its page only now. Meanwhile Chromium guesses, and Firefox knows nothing. */
    char *key = NULL;
    g_free(ask(desktop, app, page, node, point, cancel));
    for (int i = 0; !key && i < MAX_ASKINGS && wait_ms(PAGE_ANSWER_MS, cancel, NULL); i++)
        key = ask(desktop, app, page, node, point, cancel);
    return key;
}
