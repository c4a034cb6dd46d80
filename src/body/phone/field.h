/* Typing into a phone's field by one route after another, so that no text is ever entered twice. */
#pragma once

#include "body/contents.h"

enum { READ_BACK_MS = 1500 };

typedef struct Field Field;

typedef struct {
    /* HOB_ERROR_NOT_FOUND if the field has gone. */
    gboolean (*read)(const Field *field, Contents *contents, GError **error);
    /* ACTION_SET_TEXT. `taken` is what the app says. */
    gboolean (*set_text)(const Field *field, const char *text, gboolean *taken, GError **error);
    /* Whether anything on the screen has changed since then. */
    gboolean (*ask_if_stirred)(const Field *field, gboolean *stirred, GError **error);
    /* Tries the routes. HOB_ERROR_REFUSED means that nothing was typed. */
    gboolean (*fill)(Field *field, const char **via, GError **error);
} FieldOps;

struct Field {
    const FieldOps *ops;
    gpointer phone;
    const Typing *typing;
    const char *key; /* As our Java knows it; "" for the caret, where nothing can be read. */
    GCancellable *cancel;
    Contents before, now;
};

/* BodyOps.type. */
gboolean field_type(const FieldOps *ops, gpointer phone, const Typing *typing, Typed *typed,
                    GCancellable *cancel, GError **error);

/* The route that hands the field its whole text. Sets `settled` unless the field is certain not to
 * have the text, and never to get it. */
gboolean field_hand_over(Field *field, gboolean *settled, GError **error);

/* After any other route: reads until the field holds what it should, or the time is up. */
gboolean field_read_back(Field *field, GError **error);
