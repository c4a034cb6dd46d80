/* hob-reel FOLDER: records the ball for the Android app, which has no cairo. Whole pictures of each
 * look, mood and outfit would take a hundred megabytes, so a frame is a list of where its parts
 * lie.
 *
 * FOLDER/LOOK.reel is big-endian. Counts and indexes have 16 bits, and a name is counted bytes.
 *   moods:    a name, FACES pictures, and outfits
 *   outfits:  a name, and frames
 *   frames:   parts
 *   parts:    a picture or THE_FACE, 32 bits of colour or 0, and a matrix onto the unit square
 *   pictures: after the moods; each a PNG, with 32 bits of length */
#include "ball/art/face.h"
#include "ball/art/painter.h"
#include "ball/art/portrait/film.h"
#include "ball/art/puppet.h"

#include <math.h>

/* Reel.java has the same figures. */
enum { FRAMES = 30, THE_FACE = 0xffff, SCALE_ONE = 1 << 20, PLACE_ONE = 1 << 12 };
enum { SIDE = 144, FACE_WIDTH = 160, FACE_HEIGHT = 128 };

#define FACE_SCALE (2 * SIDE * BODY_RADIUS / 100)

/* At rest, blinking, and at two levels of the voice. */
static const struct {
    gboolean blinks;
    double talk;
} faces[] = { { FALSE, 0 }, { TRUE, 0 }, { FALSE, 0.4 }, { FALSE, 0.9 } };

typedef struct {
    Tracer tracer;
    GByteArray *bytes;
    GPtrArray *pictures; /* Of PNGs, as GBytes. */
    GHashTable *indexes; /* By the painter's image. */
    guint parts;         /* In this frame. */
} Reel;

static void
put_short(GByteArray *bytes, long value)
{
    g_byte_array_append(bytes, (guint8[]){ (guint8)(value >> 8), (guint8)value }, 2);
}

static void
put_word(GByteArray *bytes, guint32 value)
{
    put_short(bytes, value >> 16);
    put_short(bytes, value & 0xffff);
}

static void
put_name(GByteArray *bytes, const char *name)
{
    put_short(bytes, (long)strlen(name));
    g_byte_array_append(bytes, (const guint8 *)name, (guint)strlen(name));
}

static cairo_t *
canvas_new(int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(image);

    cairo_surface_destroy(image);
    return cr;
}

/* Steals the canvas, and returns its picture's index. */
static guint
keep(Reel *reel, cairo_t *canvas)
{
    g_autoptr(GBytes) png = g_byte_array_free_to_bytes(film_still(cairo_get_target(canvas)));
    guint index;

    cairo_destroy(canvas);
    if (g_ptr_array_find_with_equal_func(reel->pictures, png, g_bytes_equal, &index))
        return index;
    g_ptr_array_add(reel->pictures, g_steal_pointer(&png));
    return reel->pictures->len - 1;
}

static void
put_part(Reel *reel, guint picture, guint32 colour, const cairo_matrix_t *m)
{
    const double scales[] = { m->xx, m->xy, m->yx, m->yy };

    put_short(reel->bytes, picture);
    put_word(reel->bytes, colour);
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++)
        put_short(reel->bytes, lround(scales[i] / SIDE * SCALE_ONE));
    put_short(reel->bytes, lround(m->x0 / SIDE * PLACE_ONE));
    put_short(reel->bytes, lround(m->y0 / SIDE * PLACE_ONE));
    reel->parts++;
}

static void
trace_image(Tracer *tracer, cairo_t *cr, cairo_surface_t *image, guint32 colour)
{
    Reel *reel = (Reel *)tracer;
    cairo_matrix_t place;
    double x, y;

    cairo_surface_get_device_offset(image, &x, &y);
    if (!g_hash_table_contains(reel->indexes, image)) {
        cairo_t *copy =
            canvas_new(cairo_image_surface_get_width(image), cairo_image_surface_get_height(image));

        cairo_set_source_surface(copy, image, x, y);
        cairo_paint(copy);
        g_hash_table_insert(reel->indexes, image, GUINT_TO_POINTER(keep(reel, copy)));
    }
    cairo_get_matrix(cr, &place);
    cairo_matrix_translate(&place, -x, -y);
    put_part(reel, GPOINTER_TO_UINT(g_hash_table_lookup(reel->indexes, image)), colour, &place);
}

static void
trace_face(Tracer *tracer, cairo_t *cr)
{
    cairo_matrix_t place;

    cairo_get_matrix(cr, &place);
    cairo_matrix_scale(&place, 1 / FACE_SCALE, 1 / FACE_SCALE);
    cairo_matrix_translate(&place, -FACE_WIDTH / 2.0, -FACE_HEIGHT / 2.0);
    put_part((Reel *)tracer, THE_FACE, 0, &place);
}

/* The mood has settled by the time 0. */
static Puppet *
seat(Look look, Outfit outfit, Mood mood, gboolean is_still)
{
    Puppet *puppet = puppet_new(look, outfit, look, -LOOP_SECONDS);

    puppet_set_still(puppet, is_still, -LOOP_SECONDS);
    puppet_set_mood(puppet, mood, -LOOP_SECONDS);
    return puppet;
}

static void
record_faces(Reel *reel, Look look, Mood mood)
{
    g_autoptr(Puppet) puppet = seat(look, OUTFIT_NONE, mood, TRUE);
    Pose pose;

    puppet_pose(puppet, 0, &pose);
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++) {
        cairo_t *canvas = canvas_new(FACE_WIDTH, FACE_HEIGHT);
        Expression face = pose.figure.face;

        if (faces[i].blinks)
            face.shut[0] = face.shut[1] = 1;
        cairo_translate(canvas, FACE_WIDTH / 2.0, FACE_HEIGHT / 2.0);
        cairo_scale(canvas, FACE_SCALE, FACE_SCALE);
        face_draw(canvas, &creatures[look], &face, faces[i].talk);
        put_short(reel->bytes, keep(reel, canvas));
    }
}

/* The moods in which the ball spends its day cost a phone no frames. */
static void
record_loop(Reel *reel, Painter *painter, Look look, Outfit outfit, Mood mood)
{
    int frames = mood == MOOD_CALM || mood == MOOD_SLEEPING ? 1 : FRAMES;
    g_autoptr(Puppet) puppet = seat(look, outfit, mood, frames == 1);

    put_name(reel->bytes, outfit_names[outfit]);
    put_short(reel->bytes, frames);
    for (int i = 0; i < frames; i++) {
        guint count_at = reel->bytes->len;
        Pose pose;

        put_short(reel->bytes, reel->parts = 0);
        puppet_pose(puppet, i * LOOP_SECONDS / FRAMES, &pose);
        painter_trace(painter, &pose, &reel->tracer);
        reel->bytes->data[count_at + 1] = (guint8)reel->parts;
    }
}

static GByteArray *
record(Look look)
{
    g_autoptr(Painter) painter = painter_new(SIDE, FALSE);
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    Reel reel = { { trace_image, trace_face }, g_byte_array_new(), pictures, indexes };

    put_short(reel.bytes, N_MOODS);
    for (Mood mood = 0; mood < N_MOODS; mood++) {
        put_name(reel.bytes, mood_names[mood]);
        record_faces(&reel, look, mood);
        put_short(reel.bytes, N_OUTFITS);
        for (Outfit outfit = 0; outfit < N_OUTFITS; outfit++)
            record_loop(&reel, painter, look, outfit, mood);
    }
    put_short(reel.bytes, pictures->len);
    for (guint i = 0; i < pictures->len; i++) {
        gsize length;
        const guint8 *png = g_bytes_get_data(pictures->pdata[i], &length);

        put_word(reel.bytes, (guint32)length);
        g_byte_array_append(reel.bytes, png, (guint)length);
    }
    return reel.bytes;
}

int
main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("Usage: hob-reel FOLDER\n");
        return 2;
    }
    for (Look look = 0; look < N_LOOKS; look++) {
        g_autofree char *path = g_strdup_printf("%s/%s.reel", argv[1], look_names[look]);
        g_autoptr(GByteArray) reel = record(look);
        g_autoptr(GError) error = NULL;

        if (!g_file_set_contents(path, (char *)reel->data, reel->len, &error)) {
            g_printerr("hob-reel: %s\n", error->message);
            return 1;
        }
    }
    return 0;
}
