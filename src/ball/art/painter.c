#include "ball/art/painter.h"

#include "ball/art/face.h"
#include "ball/art/outfits.h"
#include "ball/art/props.h"

#include <math.h>

/* The body squashes and swells from where it sits. */
#define SEAT 95
#define FACE_SIZE 1.08

struct Painter {
    int side;
    cairo_surface_t *frame;
    cairo_surface_t *halo, *shadow; /* masks; NULL with hard edges */
    Look look;
    Stamps *stamps; /* in that look's skin */
    Tracer *tracer; /* during painter_trace() */
};

static double
scale_of(const Painter *self)
{
    return self->side * BODY_RADIUS / 100;
}

static void
enter_units(const Painter *self, cairo_t *cr)
{
    cairo_translate(cr, self->side * BODY_X, self->side * BODY_Y);
    cairo_scale(cr, scale_of(self), scale_of(self));
}

/* An oval that is solid out to the part CORE of its size, and fades from there. */
static cairo_surface_t *
blur_new(const Painter *self, double y, double rx, double ry, double core)
{
    int top = (int)(self->side * BODY_Y + (y - ry) * scale_of(self));
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, self->side, (int)(2 * ry * scale_of(self)) + 2);
    cairo_pattern_t *fade = cairo_pattern_create_radial(0, 0, core, 0, 0, 1);

    cairo_surface_set_device_offset(mask, 0, -top);
    cairo_t *cr = cairo_create(mask);

    for (int i = 0; i <= 4; i++)
        cairo_pattern_add_color_stop_rgba(fade, i / 4.0, 0, 0, 0, pow(1 - i / 4.0, 1.7));
    enter_units(self, cr);
    cairo_translate(cr, 0, y);
    cairo_scale(cr, rx, ry);
    cairo_set_source(cr, fade);
    cairo_paint(cr);
    cairo_pattern_destroy(fade);
    cairo_destroy(cr);
    return mask;
}

Painter *
painter_new(int side, gboolean hard_edges)
{
    Painter *self = g_new0(Painter, 1);

    self->side = side;
    self->frame = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    self->stamps = stamps_new(scale_of(self), &creatures[self->look].skin);
    if (!hard_edges) {
        self->halo = blur_new(self, -8, 150, 136, 0.68);
        self->shadow = blur_new(self, 100, 98, 19, 0.45);
    }
    return self;
}

void
painter_free(Painter *self)
{
    stamps_free(self->stamps);
    cairo_surface_destroy(self->halo);
    cairo_surface_destroy(self->shadow);
    cairo_surface_destroy(self->frame);
    g_free(self);
}

static void
draw_mask(const Painter *self, cairo_t *cr, cairo_surface_t *mask)
{
    double argb[4];
    guint32 colour = 0;

    if (!self->tracer) {
        cairo_mask_surface(cr, mask, 0, 0);
        return;
    }
    cairo_pattern_get_rgba(cairo_get_source(cr), &argb[1], &argb[2], &argb[3], &argb[0]);
    for (gsize i = 0; i < G_N_ELEMENTS(argb); i++)
        colour = colour << 8 | (guint32)lround(255 * argb[i]);
    self->tracer->image(self->tracer, cr, mask, colour);
}

static void
draw_backdrop(const Painter *self, cairo_t *cr, const Figure *figure)
{
    const double *glow = figure->glow;

    if (glow[3] > 0.01) {
        cairo_set_source_rgba(cr, glow[0] / glow[3], glow[1] / glow[3], glow[2] / glow[3],
                              0.75 * glow[3]);
        draw_mask(self, cr, self->halo);
    }
    ink_set(cr, 0x1a1430, 0.26 + figure->stance.y / 150);
    draw_mask(self, cr, self->shadow);
}

/* Several movements at once add up. This bends the sum, so that it stays within the square. */
static double
soften(double value, double limit)
{
    return limit * tanh(value / limit);
}

static void
enter_body(cairo_t *cr, const Stance *stance)
{
    double size = 1 + stance->swell, stretch = soften(stance->stretch, 0.25);

    cairo_translate(cr, stance->x, soften(stance->y, 28) + SEAT);
    cairo_scale(cr, size * (1 - 0.7 * stretch), size * (1 + stretch));
    cairo_translate(cr, 0, -SEAT);
    cairo_rotate(cr, soften(stance->tilt, 20) * G_PI / 180);
}

static void
draw_limb(const Painter *self, cairo_t *cr, const Limb *limb, double bend)
{
    stamps_put(self->stamps, cr, limb->drawing,
               (Spot){ limb->x, limb->y, soften(bend, 70) * limb->give, 1 });
}

static void
draw_ears(const Painter *self, cairo_t *cr, const Limb *ear, const Stance *stance)
{
    draw_limb(self, cr, ear, stance->droop + stance->sway);
    cairo_scale(cr, -1, 1);
    draw_limb(self, cr, ear, stance->droop - stance->sway);
    cairo_scale(cr, -1, 1);
}

static void
draw_creature(const Painter *self, cairo_t *cr, const Pose *pose)
{
    const Creature *creature = &creatures[pose->look];
    const Costume *costume = &costumes[pose->outfit];
    const Stance *stance = &pose->figure.stance;
    const Spot centre = { .size = 1 };

    draw_limb(self, cr, &creature->tail, stance->sway - stance->droop);
    draw_ears(self, cr, &creature->ear, stance);
    if (!costume->hides_tuft)
        draw_limb(self, cr, &creature->tuft, stance->sway + 0.5 * stance->droop);
    stamps_put(self->stamps, cr, creature->body, centre);
    stamps_put(self->stamps, cr, costume->clothes, centre);

    cairo_save(cr);
    cairo_translate(cr, 20 * soften(stance->turn_x, 1.1), 2 + 16 * soften(stance->turn_y, 1.1));
    cairo_scale(cr, FACE_SIZE, FACE_SIZE);
    if (self->tracer)
        self->tracer->face(self->tracer, cr);
    else
        face_draw(cr, creature, &pose->figure.face, pose->talk);
    stamps_put(self->stamps, cr, costume->glasses, centre);
    cairo_restore(cr);

    draw_ears(self, cr, &costume->ear, stance);
    draw_limb(self, cr, &costume->hat, stance->sway);
    props_draw_hands(self->stamps, cr, pose);
}

cairo_surface_t *
painter_paint(Painter *self, const Pose *pose)
{
    cairo_t *cr = cairo_create(self->frame);

    if (pose->look != self->look) {
        self->look = pose->look;
        stamps_free(self->stamps);
        self->stamps = stamps_new(scale_of(self), &creatures[self->look].skin);
    }
    stamps_set_tracer(self->stamps, self->tracer);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    if (self->halo)
        draw_backdrop(self, cr, &pose->figure);
    enter_units(self, cr);

    cairo_save(cr);
    enter_body(cr, &pose->figure.stance);
    draw_creature(self, cr, pose);
    cairo_restore(cr);

    props_draw_floating(self->stamps, cr, pose);
    cairo_destroy(cr);
    cairo_surface_flush(self->frame);
    return self->frame;
}

void
painter_trace(Painter *self, const Pose *pose, Tracer *tracer)
{
    self->tracer = tracer;
    painter_paint(self, pose);
    self->tracer = NULL;
}
