#include "body/screen.h"

#include "base/text.h"

Node *
node_new(const char *key, const char *role)
{
    Node *node = g_new0(Node, 1);

    node->key = g_strdup(key);
    node->role = role;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    return node;
}

Node *
node_copy(const Node *node)
{
    Node *copy = g_memdup2(node, sizeof *node);

    copy->key = g_strdup(node->key);
    copy->name = g_strdup(node->name);
    copy->description = g_strdup(node->description);
    copy->id = g_strdup(node->id);
    copy->value = g_strdup(node->value);
    copy->url = g_strdup(node->url);
    copy->children = g_ptr_array_new_full(node->children->len, (GDestroyNotify)node_free);
    for (guint i = 0; i < node->children->len; i++)
        g_ptr_array_add(copy->children, node_copy(node->children->pdata[i]));
    return copy;
}

void
node_free(Node *node)
{
    g_free(node->key);
    g_free(node->name);
    g_free(node->description);
    g_free(node->id);
    g_free(node->value);
    g_free(node->url);
    g_ptr_array_unref(node->children);
    g_free(node);
}

guint
node_open_children(const Node *node)
{
    return node->flags & NODE_SECRET ? 0 : node->children->len;
}

const char *
node_label(const Node *node)
{
    if (!text_is_blank(node->name))
        return node->name;
    return text_is_blank(node->description) ? NULL : node->description;
}

const Node *
node_find_flagged(const Node *root, guint flags)
{
    if (!root)
        return NULL;
    for (guint i = root->children->len; i-- > 0;) {
        const Node *found = node_find_flagged(root->children->pdata[i], flags);

        if (found)
            return found;
    }
    return (root->flags & flags) == flags ? root : NULL;
}

const Node *
node_find_key(const Node *root, const char *key)
{
    const Node *found = root && g_str_equal(root->key, key) ? root : NULL;

    for (guint i = 0; root && !found && i < root->children->len; i++)
        found = node_find_key(root->children->pdata[i], key);
    return found;
}

static void append_text(GString *text, const Node *node);

static void
end_line(GString *text)
{
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
}

/* Chromium also gives each run of a text as a child, and those are already in it. */
static gboolean
is_run_of(const Node *child, const Node *parent)
{
    const char *text = child->value ? child->value : child->name;

    return child->children->len == 0 && !(child->flags & (NODE_CLICKABLE | NODE_EDITABLE)) &&
           text && *text && strstr(parent->value, text);
}

static void
append_own_text(GString *text, const Node *node)
{
    g_auto(GStrv) runs = g_strsplit(node->value, EMBEDDED_OBJECT, -1);
    guint next = 0;

    for (char **run = runs; *run; run++) {
        g_string_append(text, *run);
        while (next < node->children->len && is_run_of(node->children->pdata[next], node))
            next++;
        if (!run[1] || next == node->children->len)
            continue;

        /* A child with no words beside it is a block of its own. */
        gboolean block = text_is_blank(run[0]) && text_is_blank(run[1]);
        if (block)
            end_line(text);
        append_text(text, node->children->pdata[next++]);
        if (block)
            end_line(text);
    }
}

static void
append_text(GString *text, const Node *node)
{
    if (node->flags & NODE_SECRET)
        return;
    if (node->value && *node->value) {
        append_own_text(text, node);
        return;
    }

    gsize start = text->len;
    for (guint i = 0; i < node->children->len; i++) {
        if (text->len > start)
            end_line(text);
        append_text(text, node->children->pdata[i]);
    }
    if (text->len == start && node_label(node) && !(node->flags & NODE_EDITABLE))
        g_string_append(text, node_label(node));
}

char *
node_to_text(const Node *node)
{
    GString *text = g_string_new(NULL);

    append_text(text, node);
    return g_string_free(text, FALSE);
}

json_t *
node_to_json(const Node *node)
{
    static const struct {
        const char *name;
        NodeFlag flag;
    } flags[] = {
        { "clickable", NODE_CLICKABLE },   { "focused", NODE_FOCUSED },
        { "scrollable", NODE_SCROLLABLE }, { "checked", NODE_CHECKED },
        { "selected", NODE_SELECTED },
    };
    const Rect *box = &node->bounds;
    json_t *object = json_pack("{ss}", "class", node->role);
    json_t *children = json_array();

    json_set_string(object, "id", node->id ? node->id : "");
    json_set_string(object, "text", node->name ? node->name : "");
    json_set_string(object, "desc", node->description ? node->description : "");
    json_set_string(object, "value", node->flags & NODE_SECRET ? NULL : node->value);
    json_set_printf(object, "bounds", "%d,%d,%lld,%lld", box->x, box->y,
                    (long long)box->x + box->width, (long long)box->y + box->height);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        json_set_bool(object, flags[i].name, (node->flags & flags[i].flag) != 0);
    json_set_bool(object, "enabled", !(node->flags & NODE_DISABLED));
    if (node->flags & NODE_OPAQUE)
        json_set_bool(object, "opaque", TRUE);

    for (guint i = 0; i < node_open_children(node); i++)
        json_array_append_new(children, node_to_json(node->children->pdata[i]));
    json_object_set_new(object, "children", children);
    return object;
}

void
screen_free(Screen *screen)
{
    g_free(screen->app);
    g_free(screen->program);
    g_free(screen->title);
    g_clear_pointer(&screen->root, node_free);
    g_free(screen->hint);
    g_free(screen->epoch);
    g_free(screen);
}

static guint
mix(guint digest, guint part)
{
    return (digest ^ part) * 16777619U;
}

static guint
mix_text(guint digest, const char *text)
{
    return mix(digest, text ? g_str_hash(text) : 0);
}

static guint
mix_rect(guint digest, Rect rect)
{
    return mix(mix(mix(mix(digest, (guint)rect.x), (guint)rect.y), (guint)rect.width),
               (guint)rect.height);
}

static guint
mix_node(guint digest, const Node *node)
{
    digest = mix_text(mix_text(mix_text(digest, node->key), node->name), node->value);
    digest = mix_rect(mix(mix(digest, node->flags), (guint)node->length), node->bounds);
    for (guint i = 0; i < node->children->len; i++)
        digest = mix_node(digest, node->children->pdata[i]);
    return digest;
}

guint
screen_digest(const Screen *screen)
{
    guint digest = mix_rect(mix_text(mix_text(1, screen->app), screen->title), screen->window);

    return screen->root ? mix_node(digest, screen->root) : digest;
}
