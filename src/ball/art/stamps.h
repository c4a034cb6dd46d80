/* Each drawing is rendered once, and from then on is only stamped. */
#pragma once

#include "ball/art/ink.h"
#include "ball/art/tracer.h"

typedef struct Stamps Stamps;

/* SCALE is pixels to a unit. SKIN must outlive them. */
Stamps *stamps_new(double scale, const Skin *skin);
void stamps_free(Stamps *self);

/* While there is a tracer, it is told of each stamp, and none is painted. */
void stamps_set_tracer(Stamps *self, Tracer *tracer);

typedef struct {
    double x, y, angle, size;
} Spot;

/* Puts the drawing's origin at the spot. A drawing that is NULL, or too small to see, is left out.
 */
void stamps_put(Stamps *self, cairo_t *cr, const Shape *drawing, Spot spot);
