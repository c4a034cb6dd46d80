#include "ball/camera/feed.h"

#include "base/wait.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsink.h>
#include <gst/video/video.h>

#define DEVICE                                                                                     \
    "v4l2src name=source ! capsfilter "                                                            \
    "caps=\"image/jpeg,width=[1,1920];video/x-raw,width=[1,1920]\""
#define REST                                                                                       \
    " ! decodebin name=decoder  videoconvert name=converter ! videoscale"                          \
    " ! video/x-raw,width=[1,1280],height=[1,1280],pixel-aspect-ratio=1/1,format=" CAIRO_ORDER     \
    " ! appsink name=sink max-buffers=1 drop=true"
#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define CAIRO_ORDER "BGRx"
#else
#define CAIRO_ORDER "xRGB"
#endif

enum { PERIOD_MS = 66, SILENCE_MS = 15000 };

static struct {
    const FeedListener *listener;
    GstElement *pipeline, *sink;
    guint polling, watching;
    Deadline given_up_at;
} feed;

void
feed_stop(void)
{
    g_clear_handle_id(&feed.polling, g_source_remove);
    g_clear_handle_id(&feed.watching, g_source_remove);
    if (feed.pipeline)
        gst_element_set_state(feed.pipeline, GST_STATE_NULL);
    gst_clear_object(&feed.sink);
    gst_clear_object(&feed.pipeline);
}

static void
fail(const char *cause)
{
    g_autofree char *why = g_strdup_printf(_("The camera does not work: %s"), cause);

    feed_stop();
    feed.listener->failed(why);
}

/* A copy, since the camera has few buffers and wants them back. */
static cairo_surface_t *
copy_image(GstSample *sample)
{
    GstVideoInfo info;

    if (!gst_video_info_from_caps(&info, gst_sample_get_caps(sample)))
        return NULL;

    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, info.width, info.height);
    gst_buffer_extract(gst_sample_get_buffer(sample), 0, cairo_image_surface_get_data(image),
                       (gsize)cairo_image_surface_get_stride(image) * (gsize)info.height);
    cairo_surface_mark_dirty(image);
    return image;
}

static gboolean
on_poll(gpointer unused)
{
    g_autoptr(GstSample) sample = gst_app_sink_try_pull_sample(GST_APP_SINK(feed.sink), 0);
    cairo_surface_t *image = sample ? copy_image(sample) : NULL;

    if (image) {
        feed.given_up_at = deadline_after_ms(SILENCE_MS);
        feed.listener->frame(image);
        cairo_surface_destroy(image);
    } else if (deadline_passed(feed.given_up_at)) {
        fail("it gives no pictures.");
    }
    return G_SOURCE_CONTINUE;
}

static gboolean
on_report(GstBus *bus, GstMessage *report, gpointer unused)
{
    g_autoptr(GError) error = NULL;

    if (GST_MESSAGE_TYPE(report) == GST_MESSAGE_ERROR) {
        gst_message_parse_error(report, &error, NULL);
        fail(error->message);
    } else if (GST_MESSAGE_TYPE(report) == GST_MESSAGE_EOS) {
        /* Not a seek, which a still picture cannot do. */
        gst_element_set_state(feed.pipeline, GST_STATE_READY);
        gst_element_set_state(feed.pipeline, GST_STATE_PLAYING);
    }
    return G_SOURCE_CONTINUE;
}

/* Anew for each showing of a file. Its sound does not fit, and stays unlinked. */
static void
on_stream(GstElement *decoder, GstPad *pad, gpointer converter)
{
    gst_element_link(decoder, converter);
}

void
feed_start(const char *path, const FeedListener *listener)
{
    gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GError) error = NULL;

    feed.listener = listener;
    if (gst_init_check(NULL, NULL, &error))
        feed.pipeline = gst_parse_launch_full(is_file ? "filesrc name=source" REST : DEVICE REST,
                                              NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);
    if (!feed.pipeline) {
        g_prefix_error_literal(&error, "GStreamer's base and good plugins are needed: ");
        fail(error->message);
        return;
    }

    g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(feed.pipeline), "source");
    g_autoptr(GstElement) decoder = gst_bin_get_by_name(GST_BIN(feed.pipeline), "decoder");
    g_autoptr(GstElement) converter = gst_bin_get_by_name(GST_BIN(feed.pipeline), "converter");
    g_autoptr(GstBus) bus = gst_element_get_bus(feed.pipeline);
    g_object_set(source, is_file ? "location" : "device", path, NULL);
    g_signal_connect(decoder, "pad-added", G_CALLBACK(on_stream), converter);
    feed.sink = gst_bin_get_by_name(GST_BIN(feed.pipeline), "sink");
    feed.watching = gst_bus_add_watch(bus, on_report, NULL);
    /* Below drawing, so that on a slow computer frames cannot starve the sign. */
    feed.polling = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PERIOD_MS, on_poll, NULL, NULL);
    feed.given_up_at = deadline_after_ms(SILENCE_MS);
    gst_element_set_state(feed.pipeline, GST_STATE_PLAYING);
}
