/* Hears what a frame is made of, in the place of its being painted. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct Tracer Tracer;

struct Tracer {
    /* The image lies at the origin of CR, and is the same one each time that it is used. A mask has
     * a colour, as 0xAARRGGBB. */
    void (*image)(Tracer *self, cairo_t *cr, cairo_surface_t *image, guint32 colour);
    /* The face belongs at the origin of CR. */
    void (*face)(Tracer *self, cairo_t *cr);
};
