#include "body/android/tree.h"

#include "body/android/own.h"
#include "body/phone/dump/dump.h"
#include "body/phone/dump/keys.h"

enum { WALK_MS = 3000 };

static gboolean
ask(Tree *tree, const Handset *handset, json_t *params, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) reply = handset_ask("screen.tree", params, WALK_MS, cancel, error);
    const char *xml = json_get_text(reply, "xml");
    Own own = { json_get_text(reply, "pkg"), json_get_text(reply, "label"),
                json_object_get(reply, "notifications") };

    tree_clear(tree);
    tree->screen = reply ? dump_read(xml, strlen(xml), handset->display.size, 0, error) : NULL;
    if (!tree->screen)
        return FALSE;
    tree->kept = g_array_new(FALSE, FALSE, sizeof(Rect));
    tree->curtained = own_hide(&own, tree->screen, tree->kept);
    return TRUE;
}

gboolean
tree_read(Tree *tree, const Handset *handset, const Pane *pane, GCancellable *cancel,
          GError **error)
{
    return ask(tree, handset, pane ? json_pack("{si}", "window", pane->id) : NULL, cancel, error);
}

gboolean
tree_read_whole(Tree *tree, const Handset *handset, const char *key, GCancellable *cancel)
{
    return ask(tree, handset, json_pack("{ss}", "key", keys_identity(key)), cancel, NULL) &&
           tree->screen->root;
}

void
tree_clear(Tree *tree)
{
    g_clear_pointer(&tree->screen, screen_free);
    g_clear_pointer(&tree->kept, g_array_unref);
}
