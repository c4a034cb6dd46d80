/* hob-camera: the camera is on for as long as this lives. app/face/lens.c is the other end of its
 * line, and docs/body-inside.md gives the messages. */
#include "ball/camera/code.h"
#include "ball/camera/feed.h"
#include "ball/camera/viewfinder.h"
#include "ball/line.h"
#include "base/aside.h"
#include "base/language.h"
#include "base/wait.h"

#include <glib/gi18n.h>

/* A camera's first frames are too dark or too bright, and a model would describe just that. */
enum { EXPOSURE_MS = 1500 };

static struct {
    enum { WANT_NOTHING, WANT_FRAME, WANT_CODE } want;
    Deadline exposed_at;    /* 0 before the first frame. */
    cairo_surface_t *taken; /* This or the next waits for its sign. */
    json_t *code;
} camera;

static void
fail(const char *why)
{
    line_send(json_pack("{ss so}", "op", "failed", "why", json_text(why)));
}

static cairo_status_t
append(void *png, const unsigned char *bytes, unsigned int count)
{
    g_byte_array_append(png, bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

static json_t *
describe(cairo_surface_t *image)
{
    g_autoptr(GByteArray) png = g_byte_array_new();

    cairo_surface_write_to_png_stream(image, append, png);

    g_autofree char *base64 = g_base64_encode(png->data, png->len);
    return json_pack("{ss si si}", "png_base64", base64, "width",
                     cairo_image_surface_get_width(image), "height",
                     cairo_image_surface_get_height(image));
}

/* The only way by which anything that the camera saw leaves this program. */
static void
on_signed(gboolean was_seen)
{
    g_autoptr(json_t) code = g_steal_pointer(&camera.code);

    if (was_seen)
        line_send(json_pack("{ss so}", "op", "shot", "shot",
                            code ? json_incref(code) : describe(camera.taken)));
    else
        fail(_("The viewfinder is covered or hidden, so the person would not have seen the picture "
               "being taken, and there is none. Ask them to clear the top of the screen."));
    g_clear_pointer(&camera.taken, cairo_surface_destroy);
    viewfinder_say(_("Hob's camera is on"));
}

static void
on_frame(cairo_surface_t *image)
{
    camera.exposed_at = camera.exposed_at ?: deadline_after_ms(EXPOSURE_MS);
    viewfinder_show(image);
    if (camera.want == WANT_FRAME && deadline_passed(camera.exposed_at))
        camera.taken = cairo_surface_reference(image);
    else if (camera.want != WANT_CODE || !(camera.code = code_find(image)))
        return;
    camera.want = WANT_NOTHING;
    viewfinder_sign(camera.code ? _("Hob read a code") : _("Hob took a picture"), on_signed);
}

/* It goes off here and now, however busy Hob is. */
static void
on_closed(void)
{
    line_say("closed");
    viewfinder_hide();
    feed_stop();
}

static void
on_message(json_t *message, gpointer unused)
{
    static const FeedListener listener = { on_frame, fail };
    const char *op = json_get_text(message, "op");

    if (!message) {
        _exit(0);
    } else if (g_str_equal(op, "aside")) {
        viewfinder_step_aside(message);
    } else if (g_str_equal(op, "open")) {
        language_apply(json_get_string(message, "lang"));
        viewfinder_open(on_closed);
        viewfinder_say(_("Hob's camera is on"));
        feed_start(json_get_text(message, "source"), &listener);
    } else {
        camera.want = g_str_equal(op, "scan") ? WANT_CODE : WANT_FRAME;
        viewfinder_raise();
        if (camera.want == WANT_CODE)
            viewfinder_say(_("Show Hob the code"));
    }
}

int
main(void)
{
    line_prepare(CAMERA_PROGRAM);
    line_hush();
    if (!gtk_init_check(NULL, NULL))
        return 1;
    line_open(on_message, NULL);
    gtk_main();
    return 0;
}
