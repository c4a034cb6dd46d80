#include "body/phone/dump/keys.h"

#include "body/lineage.h"

enum { IDENTITY = '=', CLASS = '.' };

typedef guint64 Hash;

/* FNV-1a, with the terminator, so that texts cannot run together. */
static Hash
mix(Hash hash, const char *text)
{
    const char *at = text ? text : "";

    do
        hash = (hash ^ (guchar)*at) * 0x100000001b3;
    while (*at++);
    return hash;
}

char *
keys_draft(const char *identity, const char *class)
{
    return g_strconcat((char[]){ *identity ? IDENTITY : CLASS, '\0' }, *identity ? identity : class,
                       NULL);
}

/* Its words, unless they are a state that changes while the element stays itself. */
static const char *
lasting_words(const Node *node)
{
    if (node_is(node, "Slider") || node_is(node, "Progress") || g_strcmp0(node->id, "summary") == 0)
        return NULL;
    return node->name;
}

/* Mixes in up to `*budget` texts. What scrolls inside it is no part of what it is. */
static Hash
mix_words(Hash hash, const Node *node, guint *budget)
{
    if (node->flags & NODE_SCROLLABLE)
        return hash;
    if (lasting_words(node)) {
        hash = mix(hash, node->name);
        --*budget;
    }
    for (guint i = 0; i < node_open_children(node) && *budget > 0; i++)
        hash = mix_words(hash, node->children->pdata[i], budget);
    return hash;
}

static Hash
mix_title(Hash hash, const Node *node)
{
    return mix_words(hash, node, &(guint){ 1 });
}

static Hash
mix_row(Hash hash, const Node *node)
{
    return mix_words(hash, node, &(guint){ 32 });
}

typedef struct {
    Hash hash;
    guint index;
} Sibling;

static int
compare_siblings(const void *a, const void *b)
{
    const Sibling *one = a, *other = b;

    if (one->hash != other->hash)
        return one->hash < other->hash ? -1 : 1;
    return (int)one->index - (int)other->index;
}

/* Calls on `more` for those that are still alike; without it, they are counted off. */
static void
tell_apart(Sibling *siblings, const GPtrArray *nodes, Hash (*more)(Hash, const Node *))
{
    qsort(siblings, nodes->len, sizeof *siblings, compare_siblings);
    for (guint start = 0, end = 0; start < nodes->len; start = end) {
        while (end < nodes->len && siblings[end].hash == siblings[start].hash)
            end++;
        for (guint i = start; i < end && end - start > 1; i++) {
            Sibling *sibling = &siblings[i];

            /* With their number, since nothing says which of them has gone when one goes. */
            sibling->hash = more ? more(sibling->hash, nodes->pdata[sibling->index])
                                 : mix(mix(sibling->hash + end - start, "of") + i - start, "");
        }
    }
}

static Hash
first_hash(const Node *node, const Node *parent, Hash place)
{
    /* A pop-up must not make a look-alike of the window under it. */
    Hash hash = mix(mix(place + (node->flags & NODE_FLOATING), node->key), node->id);

    if (node_is(parent, "List"))
        return mix_row(hash, node);
    if (!node->id && (node->name || node->flags & NODE_CLICKABLE))
        return mix_title(hash, node);
    return hash;
}

/* `place` stands for the whole way down to the node, and `rows` only for the rows on it. */
static void
assign(Node *node, Hash place, Hash rows)
{
    const GPtrArray *children = node->children;
    g_autofree char *draft = node->key;
    gboolean is_known = *draft == IDENTITY;

    node->key = g_strdup_printf("%" G_GINT64_MODIFIER "x%s", is_known ? rows : place,
                                is_known ? draft : "");
    if (children->len == 0)
        return;

    g_autofree Sibling *siblings = g_new(Sibling, children->len);
    for (guint i = 0; i < children->len; i++)
        siblings[i] = (Sibling){ first_hash(children->pdata[i], node, place), i };
    tell_apart(siblings, children, mix_title);
    tell_apart(siblings, children, mix_row);
    tell_apart(siblings, children, NULL);
    for (guint i = 0; i < children->len; i++) {
        Node *child = children->pdata[siblings[i].index];

        assign(child, siblings[i].hash, node_is(node, "List") ? mix_row(rows, child) : rows);
    }
}

void
keys_assign(Node *root, const char *circumstances)
{
    Hash seed = mix(0xcbf29ce484222325, circumstances);

    assign(root, mix(seed, root->key), seed);
}

const char *
keys_identity(const char *key)
{
    const char *mark = strchr(key, IDENTITY);

    return mark ? mark + 1 : "";
}
