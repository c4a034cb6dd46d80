/* Draws poses with cairo. */
#pragma once

#include "ball/art/pose.h"
#include "ball/art/tracer.h"

#include <cairo.h>

typedef struct Painter Painter;

/* SIDE is in device pixels. Without a compositor, ask for HARD_EDGES: no glow and no shadow. */
Painter *painter_new(int side, gboolean hard_edges);
void painter_free(Painter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)

/*
 * Returns an ARGB32 image of SIDE by SIDE, which is the painter's and good until the next call.
 * With hard edges, gdk_cairo_region_create_from_surface() gives the window's shape from it.
 */
cairo_surface_t *painter_paint(Painter *self, const Pose *pose);

/* Paints nothing, and tells the tracer what the frame is made of, from the back. */
void painter_trace(Painter *self, const Pose *pose, Tracer *tracer);
