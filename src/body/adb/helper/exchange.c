#include "body/adb/helper/exchange.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum {
    START_MS = 20000,
    REPLY_MS = 20000, /* Android waits five seconds for an app that hangs, and may do so twice. */
    LET_GO_MS = 2000,
    MAX_FRAME_BYTES = 16 << 20,
    MAX_NOISE_BYTES = 16 << 10,
    QUOTED_CHARS = 240,
};

static const char greeting[] = "\0hob-helper 1\n";

struct Helper {
    AdbStream *stream;
    gboolean broken; /* What it sends next can no longer be trusted to start a reply. */
};

static Frame *
receive(Helper *helper, Deadline deadline, GCancellable *cancel)
{
    guint32 big;

    if (!adb_stream_read(helper->stream, &big, sizeof big, deadline, cancel, NULL))
        return NULL;

    gsize size = GUINT32_FROM_BE(big);
    if (size == 0 || size > MAX_FRAME_BYTES)
        return NULL;

    g_autofree char *body = g_malloc(size);
    if (!adb_stream_read(helper->stream, body, size, deadline, cancel, NULL))
        return NULL;
    return frame_new(g_bytes_new_take(g_steal_pointer(&body), size));
}

/* Takes over the frame. */
static gboolean
transmit(Helper *helper, GBytes *frame, Deadline deadline)
{
    g_autoptr(GBytes) owned = frame;

    return adb_stream_write(helper->stream, g_bytes_get_data(owned, NULL), g_bytes_get_size(owned),
                            deadline, NULL, NULL);
}

/* Linkers and vendors print warnings first, and a program that cannot start prints why. */
static gboolean
read_to_greeting(Helper *helper, GString *noise, Deadline deadline, GCancellable *cancel)
{
    const gsize size = sizeof greeting - 1;
    char byte;

    while (noise->len < MAX_NOISE_BYTES &&
           adb_stream_read(helper->stream, &byte, 1, deadline, cancel, NULL)) {
        g_string_append_c(noise, byte);
        if (noise->len >= size && memcmp(noise->str + noise->len - size, greeting, size) == 0)
            return TRUE;
    }
    return FALSE;
}

static void
explain_refusal(const char *said, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(said, -1);
    g_autofree char *line = text_one_line(valid, QUOTED_CHARS);

    if (strstr(valid, "already registered"))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                            _("Another automation tool, or another Hob, is connected to the phone, "
                              "and Android allows only one. Stop it, and try again."));
    else
        error_set(error, HOB_ERROR_UNAVAILABLE,
                  _("The phone did not run Hob's helper: %s. Please report this, with the "
                    "output of “hob doctor”."),
                  *line ? line : _("it gave no answer"));
}

Helper *
exchange_open(AdbStream *stream, GCancellable *cancel, GError **error)
{
    g_autoptr(Helper) helper = g_memdup2(&(Helper){ stream, .broken = TRUE }, sizeof(Helper));
    g_autoptr(GString) noise = g_string_new(NULL);
    Deadline deadline = deadline_after_ms(START_MS);
    g_autoptr(Frame) first = read_to_greeting(helper, noise, deadline, cancel)
                                 ? receive(helper, deadline, cancel)
                                 : NULL;

    if (first && first->letter == '+') {
        helper->broken = FALSE;
        return g_steal_pointer(&helper);
    }

    g_autofree char *why = first ? frame_text(first) : NULL;
    if (!g_cancellable_set_error_if_cancelled(cancel, error))
        explain_refusal(why ?: noise->str, error);
    return NULL;
}

static GPollFD
input_of(const Helper *helper)
{
    return (GPollFD){ adb_stream_fd(helper->stream), G_IO_IN };
}

static gboolean
has_input(const Helper *helper)
{
    GPollFD input = input_of(helper);

    return g_poll(&input, 1, 0) > 0;
}

/* It speaks only when asked, so anything to read between requests is the end of the stream. */
gboolean
helper_is_alive(Helper *helper)
{
    return !helper->broken && !has_input(helper);
}

gboolean
helper_has_failed(const Helper *helper)
{
    return helper->broken;
}

/* Waits for the process to end, since until then Android lets no other connect. */
void
helper_free(Helper *helper)
{
    Deadline deadline = deadline_after_ms(LET_GO_MS);

    if (helper_is_alive(helper) && transmit(helper, frame_pack("q"), deadline))
        adb_stream_read(helper->stream, &(char){ 0 }, 1, deadline, NULL, NULL);
    adb_stream_free(helper->stream);
    g_free(helper);
}

/* A frame is never abandoned half read, so a stop leaves the stream in step. */
static Frame *
await_reply(Helper *helper, Deadline deadline, GCancellable *cancel)
{
    GPollFD input = input_of(helper);

    while (wait_for_fds(&input, 1, deadline, cancel, NULL)) {
        if (has_input(helper) || deadline_passed(deadline))
            return receive(helper, deadline, NULL);
    }

    Deadline grace = deadline_after_ms(LET_GO_MS);
    return transmit(helper, frame_pack("x"), grace) ? receive(helper, grace, NULL) : NULL;
}

static gboolean
give_up(Helper *helper, GError **error)
{
    helper->broken = TRUE;
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     "The phone stopped answering, so what was asked of it may or may not have "
                     "been done. Look at its screen before trying again.");
}

static gboolean
judge(Helper *helper, Frame *reply, GError **error)
{
    g_autofree char *why = reply->letter == '!' ? frame_text(reply) : NULL;
    g_autofree char *line = why ? text_one_line(why, QUOTED_CHARS) : NULL;

    switch (reply->letter) {
    case '+':
        return TRUE;
    case '!':
        return error_set(error, HOB_ERROR_FAILED,
                         "The phone reported a fault (%s). Look at its screen before trying again.",
                         line);
    case '?':
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         "The element has just gone, or lost the focus. Call get_screen_element.");
    case '-':
        return error_set(error, HOB_ERROR_REFUSED, "The phone cannot do that here.");
    case '#':
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "This phone forbids input over adb. Ask the person to allow it in the "
                         "developer options: on a Xiaomi, \"USB debugging (Security settings)\".");
    default:
        return give_up(helper, error);
    }
}

Frame *
exchange_ask(Helper *helper, GBytes *request, int busy_ms, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) owned = request;
    Deadline deadline = deadline_after_ms((gint64)REPLY_MS + busy_ms);

    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return NULL;

    g_autoptr(Frame) reply = !helper->broken && transmit(helper, g_steal_pointer(&owned), deadline)
                                 ? await_reply(helper, deadline, cancel)
                                 : NULL;
    helper->broken = !reply;
    if (g_cancellable_set_error_if_cancelled(cancel, error) ||
        !(reply ? judge(helper, reply, error) : give_up(helper, error)))
        return NULL;
    return g_steal_pointer(&reply);
}

gboolean
exchange_check(Helper *helper, const Frame *reply, GError **error)
{
    return !reply->overrun || give_up(helper, error);
}
