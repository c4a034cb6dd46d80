#include "body/phone/dump/roles.h"

#include "body/lineage.h"

enum { MAX_BUTTON_CHARS = 40, MAX_ROW_TEXTS = 4 };

/* The texts in a subtree. */
typedef struct {
    guint count;
    const char *first;
    guint choices;
    Node *nameless; /* A switch or the like, which has yet to find its label. */
} Words;

static gboolean
is_brief(const char *text)
{
    return g_utf8_strlen(text, -1) <= MAX_BUTTON_CHARS;
}

static const char *
role_of_clickable(const Node *node, Words words, gboolean in_page)
{
    if (words.count > 1 || words.choices > 0)
        return "Item";
    if (words.first && !is_brief(words.first))
        return node_is(node, "Image") ? "Image" : node->children->len > 0 ? "Item" : "Label";
    return in_page ? "Link" : "Button";
}

static void
settle_role(Node *node, Words words, gboolean in_page)
{
    gboolean is_box = node_is(node, "Group");

    if (node->name || node->flags & (NODE_CLICKABLE | NODE_CHECKABLE))
        node->flags &= ~NODE_LAYOUT;
    if (!is_box && !node_is(node, "Label") && !node_is(node, "Image"))
        return;
    if (node->flags & NODE_CHECKABLE)
        node->role = "Toggle";
    else if (node->flags & NODE_CLICKABLE)
        node->role = role_of_clickable(node, words, in_page);
    else if (is_box && node->flags & NODE_SCROLLABLE)
        node->role = "List";
    else if (is_box && node->name && node->children->len == 0)
        node->role = "Label";
    if (node_is(node, "List"))
        node->flags &= ~NODE_LAYOUT;
}

/* A surface that names what it draws needs no picture. */
static void
settle_surface(Node *node, Words words)
{
    if (words.count > (node->name ? 1 : 0))
        node->flags &= ~NODE_OPAQUE;
    /* The view, around the page that it shows. */
    if (node_is_document(node) && node->children->len == 1 &&
        node_is_document(node->children->pdata[0])) {
        node->role = "Group";
        node->flags = (node->flags & ~(NODE_DOCUMENT | NODE_OPAQUE)) | NODE_LAYOUT;
    }
}

/* The only switch in a row is named by the row's first words. */
static void
label_choice(Words *words)
{
    if (!words->nameless || !words->first)
        return;
    if (words->choices == 1 && words->count <= MAX_ROW_TEXTS)
        words->nameless->description = g_strdup(words->first);
    words->nameless = NULL;
}

static Words
settle(Node *node, guint inherited, gboolean in_page)
{
    Words words = { node->name != NULL, node->name };

    node->flags |= inherited;
    for (guint i = 0; i < node->children->len; i++) {
        Words inside = settle(node->children->pdata[i], node->flags & NODE_FLOATING,
                              in_page || node_is_document(node));

        words.count += inside.count;
        words.choices += inside.choices;
        words.first = words.first ?: inside.first;
        words.nameless = words.nameless ?: inside.nameless;
    }
    settle_surface(node, words);
    settle_role(node, words, in_page);
    if (node->flags & NODE_CHECKABLE) {
        words.choices++;
        words.nameless = words.first ? words.nameless : node;
    }
    label_choice(&words);

    /* Compose draws a field's label inside it. */
    if (node_is_field(node) && !node_label(node) && words.first &&
        g_utf8_strlen(words.first, -1) != node->length)
        node->description = g_strdup(words.first);
    return node->flags & NODE_SECRET ? (Words){ 0 } : words;
}

static gboolean
is_part_of_dialog(const Node *node)
{
    static const char *const ids[] = { "parentPanel", "alertTitle", "grant_dialog",
                                       "design_bottom_sheet", NULL };

    return node->id && g_strv_contains(ids, node->id);
}

/* A dialog is a window of its own, which keeps clear of both sides of the screen. */
static gboolean
is_dialog(const Node *window, Size screen)
{
    g_autoptr(GPtrArray) parts = nodes_where(window, is_part_of_dialog);
    const Rect *box = &window->bounds;

    return parts->len > 0 || (box->x > 0 && box->x + box->width < screen.width && box->y > 0);
}

void
roles_settle(Node *window, Size screen)
{
    settle(window, 0, FALSE);
    if (!node_is(window, "Group"))
        return;
    window->role = window->flags & NODE_FLOATING ? "Menu"
                   : is_dialog(window, screen)   ? "Dialog"
                                                 : "Window";
    window->flags &= ~NODE_LAYOUT;
}
