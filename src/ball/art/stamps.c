#include "ball/art/stamps.h"

#include <math.h>

/* Finer than the screen, or a turned stamp would blur. */
#define FINENESS 2

struct Stamps {
    GHashTable *patterns; /* by drawing */
    double scale;
    const Skin *skin;
    Tracer *tracer;
};

Stamps *
stamps_new(double scale, const Skin *skin)
{
    Stamps *self = g_new0(Stamps, 1);

    self->patterns = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_pattern_destroy);
    self->scale = scale * FINENESS;
    self->skin = skin;
    return self;
}

void
stamps_free(Stamps *self)
{
    g_hash_table_unref(self->patterns);
    g_free(self);
}

void
stamps_set_tracer(Stamps *self, Tracer *tracer)
{
    self->tracer = tracer;
}

static void
draw_on(const Stamps *self, cairo_surface_t *surface, const Shape *drawing)
{
    cairo_t *cr = cairo_create(surface);

    cairo_scale(cr, self->scale, self->scale);
    ink_draw(cr, drawing, self->skin);
    cairo_destroy(cr);
}

static cairo_pattern_t *
carve(const Stamps *self, const Shape *drawing)
{
    cairo_surface_t *trial = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    double x, y, width, height;
    cairo_matrix_t to_pixels;

    draw_on(self, trial, drawing);
    cairo_recording_surface_ink_extents(trial, &x, &y, &width, &height);
    cairo_surface_destroy(trial);

    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width + 2, (int)height + 2);

    cairo_surface_set_device_offset(image, 1 - x, 1 - y);
    draw_on(self, image, drawing);

    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(image);

    cairo_surface_destroy(image);
    cairo_matrix_init_scale(&to_pixels, self->scale, self->scale);
    cairo_pattern_set_matrix(pattern, &to_pixels);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    return pattern;
}

static void
trace(const Stamps *self, cairo_t *cr, cairo_pattern_t *pattern)
{
    cairo_surface_t *image;

    cairo_pattern_get_surface(pattern, &image);
    cairo_scale(cr, 1 / self->scale, 1 / self->scale);
    self->tracer->image(self->tracer, cr, image, 0);
}

void
stamps_put(Stamps *self, cairo_t *cr, const Shape *drawing, Spot spot)
{
    if (!drawing || spot.size < 0.05)
        return;

    cairo_pattern_t *pattern = g_hash_table_lookup(self->patterns, drawing);

    if (!pattern) {
        pattern = carve(self, drawing);
        g_hash_table_insert(self->patterns, (gpointer)drawing, pattern);
    }
    cairo_save(cr);
    cairo_translate(cr, spot.x, spot.y);
    cairo_rotate(cr, spot.angle * G_PI / 180);
    cairo_scale(cr, spot.size, spot.size);
    cairo_set_source(cr, pattern);
    if (self->tracer)
        trace(self, cr, pattern);
    else
        cairo_paint(cr);
    cairo_restore(cr);
}
