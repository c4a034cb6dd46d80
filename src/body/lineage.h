/* Where a node stands in its tree, and what stands around it. Pure. All results are borrowed. */
#pragma once

#include "body/screen.h"

typedef gboolean (*NodeTest)(const Node *node);

/* The nodes from the node itself up to the root; empty if it is not in the tree. */
GPtrArray *lineage_of(const Node *root, const Node *node);

/* The innermost of those that passes; NULL if none does. */
const Node *lineage_find(const Node *root, const Node *node, NodeTest test);

/* The nodes of the tree that pass, in document order. `root` may be NULL. */
GPtrArray *nodes_where(const Node *root, NodeTest test);

gboolean node_is(const Node *node, const char *role);
gboolean node_is_any(const Node *node);
gboolean node_is_document(const Node *node);
gboolean node_is_dialog(const Node *node);
gboolean node_is_form(const Node *node);
gboolean node_is_combo_box(const Node *node);
gboolean node_is_field(const Node *node);
gboolean node_scrolls(const Node *node);

/* Words to be read, as opposed to a control or a container. */
gboolean node_is_prose(const Node *node);
gboolean node_is_sum(const Node *node);

/* What a person would call a control: its name, the words in it, its tooltip or its id; or "". */
char *node_caption(const Node *node);

/* The entries of the menus that the app has open. A web page's own menus are not among them. */
GPtrArray *open_menu_entries(const Node *root);
