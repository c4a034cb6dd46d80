/* What a body sees: the tree of the window in front. Plain data, the same for every body. */
#pragma once

#include "base/json.h"
#include "body/geometry.h"

typedef enum {
    NODE_CLICKABLE = 1 << 0,
    NODE_EDITABLE = 1 << 1,
    NODE_MULTILINE = 1 << 2,
    NODE_FOCUSED = 1 << 3,
    NODE_CHECKABLE = 1 << 4,
    NODE_CHECKED = 1 << 5,
    NODE_SELECTED = 1 << 6,
    NODE_DISABLED = 1 << 7,
    NODE_EXPANDED = 1 << 8,
    NODE_SCROLLABLE = 1 << 9, /* Hides what of its children lies outside it. */
    NODE_PASSWORD = 1 << 10,
    NODE_WITHHELD = 1 << 11, /* May be a password, for all that the toolkit says. */
    NODE_FLOATING = 1 << 12, /* A menu or the like: above the rest, and not clipped by it. */
    NODE_LAYOUT = 1 << 13,   /* Only arranges others. */
    NODE_OPAQUE = 1 << 14,   /* Draws itself, so only a picture shows what is in it. */
    NODE_PARTIAL = 1 << 15,  /* Has children that were not read. */
    NODE_TERMINAL = 1 << 16,
    NODE_POPOVER = 1 << 17, /* The top of a floating subtree that has a window of its own. */
    NODE_REQUIRED = 1 << 18,
    NODE_INVALID = 1 << 19,
    NODE_BUSY = 1 << 20,       /* Still loading. */
    NODE_DEFAULT = 1 << 21,    /* The button that Enter stands for. */
    NODE_DOCUMENT = 1 << 22,   /* A web page or a frame of one, whatever role it gives itself. */
    NODE_SPENT = 1 << 23,      /* Holds a stored secret: see veil.h. */
    NODE_MORE_ABOVE = 1 << 24, /* What it holds goes on, out of sight. */
    NODE_MORE_BELOW = 1 << 25,
    NODE_MODAL = 1 << 26,    /* Nothing around it can be used. */
    NODE_SETTABLE = 1 << 27, /* No field, but takes a typed value: a slider, a sheet's cell. */
} NodeFlag;

#define NODE_SECRET (NODE_PASSWORD | NODE_WITHHELD)

/* Stands in a node's text for one of its children. */
#define EMBEDDED_OBJECT "\xef\xbf\xbc"

typedef struct {
    char *key;        /* The same for as long as the element lives, and never another's. */
    const char *role; /* Static or interned: "Button". */
    char *name;       /* These four may be NULL. */
    char *description;
    char *id;
    char *value; /* The start of its text, or its number. Never shown for NODE_SECRET. */
    char *url;   /* Of a NODE_DOCUMENT, as its browser gives it; or NULL. */
    int length;  /* Of its whole text, in characters. */
    Rect bounds; /* In screen pixels. */
    guint flags;
    GPtrArray *children;
} Node;

typedef struct {
    Size size;
    char *app;     /* "" when no window is in front. */
    char *program; /* What the window system calls the app; may be NULL. */
    char *title;   /* May be NULL. */
    Rect window;
    guint window_id;      /* 0 for none. In lists of windows it is "w" and this in hex. */
    Node *root;           /* NULL when there is nothing to read. */
    char *hint;           /* Then: why, and what to do about it. */
    char *epoch;          /* Keys are comparable only within one epoch. May be NULL. */
    gboolean settling;    /* It was still changing when it was read. */
    gboolean terminal;    /* It is a terminal's window, whether or not the tree says so. */
    gboolean title_spent; /* Its title held a stored secret. */
    gboolean no_picture;  /* None can be taken of it. */
    gboolean locked;      /* Nothing can be done until the person unlocks the device. */
    gboolean unplaced;    /* Its places count from its window, which could be anywhere. */
    gboolean menus_drift; /* An open menu may be elsewhere than its app believes. */
    gboolean remade; /* Its fields may be made anew, with their ids and texts, as when turned. */
} Screen;

/* Copies the key. */
Node *node_new(const char *key, const char *role);
/* With all that it holds. */
Node *node_copy(const Node *node);
void node_free(Node *node);

/* How many of its children may be shown: none of a secret field's, which may repeat its text. */
guint node_open_children(const Node *node);

/* Its name, else its description; NULL if it has neither. */
const char *node_label(const Node *node);

/* Depth first; the last match, which for nested ones is the innermost. `root` may be NULL. */
const Node *node_find_flagged(const Node *root, guint flags);
const Node *node_find_key(const Node *root, const char *key);

/* The text of the node and of those inside it, as a person would read it. Never a secret. */
char *node_to_text(const Node *node);

/* The whole tree, unpruned. */
json_t *node_to_json(const Node *node);

void screen_free(Screen *screen);

/* Differs between two screens that read differently. */
guint screen_digest(const Screen *screen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)
