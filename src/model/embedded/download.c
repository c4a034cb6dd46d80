#include "model/embedded/download.h"

#include "base/error.h"
#include "base/wait.h"
#include "model/embedded/disk.h"
#include "model/embedded/request.h"
#include "model/http.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    REPORT_EVERY_MS = 100,
    MAX_FRUITLESS_TRIES = 4,
    FIRST_PAUSE_MS = 250,
};

typedef struct {
    const Download *download;
    Bus *bus;
    GCancellable *cancel;
    const char *name;
    const char *part_path;
    int part; /* Opened for appending. */
    gint64 length;
    Deadline next_report;
} Transfer;

static void
report(Transfer *transfer, const char *what, gint64 done, gint64 total)
{
    if (!deadline_passed(transfer->next_report))
        return;
    transfer->next_report = deadline_after_ms(REPORT_EVERY_MS);
    bus_progress(transfer->bus, what, done, total);
}

static gboolean
is_whole(const Transfer *transfer)
{
    return transfer->download->bytes > 0 && transfer->length >= transfer->download->bytes;
}

static gboolean
start_over(Transfer *transfer, GError **error)
{
    transfer->length = 0;
    return ftruncate(transfer->part, 0) == 0 || disk_write_failed(transfer->part_path, error);
}

static gboolean
append(Transfer *transfer, const guint8 *bytes, gssize count, GError **error)
{
    while (count > 0) {
        gssize written = TEMP_FAILURE_RETRY(write(transfer->part, bytes, (gsize)count));

        if (written < 0)
            return disk_write_failed(transfer->part_path, error);
        bytes += written;
        count -= written;
        transfer->length += written;
    }
    return TRUE;
}

static gboolean
receive(Transfer *transfer, const Reply *reply, GError **error)
{
    g_autofree char *what = g_strdup_printf(_("Downloading %s"), transfer->name);
    guint8 chunk[CHUNK_BYTES];

    while (!is_whole(transfer)) {
        gssize count =
            g_input_stream_read(reply->body, chunk, sizeof chunk, transfer->cancel, error);

        if (count < 0) {
            http_explain_failure(reply->message, error);
            return FALSE;
        }
        if (count == 0)
            return transfer->download->bytes == 0 ||
                   error_set(error, HOB_ERROR_NETWORK,
                             _("The download of %s ended early. Try again to resume it."),
                             transfer->name);
        if (!append(transfer, chunk, count, error))
            return FALSE;
        report(transfer, what, transfer->length, transfer->download->bytes);
    }
    return TRUE;
}

static gboolean
continues_at(const Reply *reply, gint64 offset)
{
    goffset start, end;

    return soup_message_headers_get_content_range(reply->headers, &start, &end, NULL) &&
           start == offset;
}

static gboolean
fetch_rest(Transfer *transfer, GError **error)
{
    const Download *download = transfer->download;
    const Request request = { "GET", download->url, download->token, transfer->length };
    g_autoptr(Reply) reply = request_send(&request, transfer->cancel, error);

    if (!reply)
        return FALSE;

    switch (reply->status) {
    case SOUP_STATUS_OK: /* The whole file, whatever range was asked for. */
        return start_over(transfer, error) && receive(transfer, reply, error);
    case SOUP_STATUS_PARTIAL_CONTENT:
        if (continues_at(reply, transfer->length))
            return receive(transfer, reply, error);
        return start_over(transfer, error) &&
               error_set(error, HOB_ERROR_NETWORK, _("The server sent the wrong part of %s."),
                         transfer->name);
    case SOUP_STATUS_REQUESTED_RANGE_NOT_SATISFIABLE: /* Nothing more; the checksum will judge. */
        return TRUE;
    default:
        return reply_reject(reply, error);
    }
}

static gboolean
is_transient(const GError *error)
{
    return g_error_matches(error, HOB_ERROR, HOB_ERROR_NETWORK) ||
           g_error_matches(error, HOB_ERROR, HOB_ERROR_TIMED_OUT);
}

/* A bad line may drop any number of times, so long as the file grows. */
static gboolean
fetch_with_retries(Transfer *transfer, GError **error)
{
    gint64 furthest = transfer->length;
    guint fruitless = 0;

    while (!is_whole(transfer)) {
        g_autoptr(GError) failure = NULL;

        if (fetch_rest(transfer, &failure))
            break;

        fruitless = transfer->length > furthest ? 0 : fruitless + 1;
        furthest = MAX(furthest, transfer->length);
        if (!is_transient(failure) || fruitless == MAX_FRUITLESS_TRIES) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        if (!wait_ms((gint64)FIRST_PAUSE_MS << fruitless, transfer->cancel, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
verify(Transfer *transfer, GError **error)
{
    g_autofree char *what = g_strdup_printf(_("Checking %s"), transfer->name);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 chunk[CHUNK_BYTES];
    gint64 done = 0;
    gssize count;

    while ((count = TEMP_FAILURE_RETRY(pread(transfer->part, chunk, sizeof chunk, done))) > 0) {
        if (g_cancellable_set_error_if_cancelled(transfer->cancel, error))
            return FALSE;
        g_checksum_update(sum, chunk, count);
        done += count;
        report(transfer, what, done, transfer->length);
    }
    if (g_ascii_strcasecmp(g_checksum_get_string(sum), transfer->download->sha256) == 0)
        return TRUE;

    unlink(transfer->part_path);
    return error_set(error, HOB_ERROR_FAILED,
                     _("%s did not match its SHA-256 checksum, so it was discarded. Try again."),
                     transfer->name);
}

static void
announce(const Transfer *transfer, const char *folder)
{
    g_autofree char *here = g_format_size((guint64)transfer->length);
    g_autofree char *size = transfer->download->bytes > 0
                                ? g_format_size((guint64)transfer->download->bytes)
                                : g_strdup(_("size unknown"));

    if (transfer->length > 0)
        bus_notice(transfer->bus, _("Resuming the download of %s (%s) from %s."), transfer->name,
                   size, here);
    else
        bus_notice(transfer->bus, _("Downloading %s (%s) to %s."), transfer->name, size, folder);
}

static gboolean
complete(Transfer *transfer, const char *folder, GError **error)
{
    const Download *download = transfer->download;

    transfer->length = lseek(transfer->part, 0, SEEK_END);
    if (!disk_check_space(folder, download->bytes - transfer->length, error))
        return FALSE;

    announce(transfer, folder);
    if (!fetch_with_retries(transfer, error) || !verify(transfer, error))
        return FALSE;
    if (fsync(transfer->part) != 0 || rename(transfer->part_path, download->path) != 0)
        return disk_write_failed(download->path, error);
    return TRUE;
}

gboolean
download_fetch(const Download *download, Bus *bus, GCancellable *cancel, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(download->path);
    g_autoptr(FileLock) lock = disk_lock(folder, bus, cancel, error);

    if (!lock)
        return FALSE;
    if (g_file_test(download->path, G_FILE_TEST_EXISTS))
        return TRUE;

    g_autofree char *name = g_path_get_basename(download->path);
    g_autofree char *part_path = g_strconcat(download->path, ".part", NULL);
    int part = open(part_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC,
                    download->executable ? 0700 : 0600);

    if (part < 0)
        return disk_write_failed(part_path, error);

    Transfer transfer = { download, bus, cancel, name, part_path, part };
    gboolean done = complete(&transfer, folder, error);

    close(part);
    return done;
}

gboolean
download_advise(GError **error, const char *advice)
{
    if (error && !error_is_cancelled(*error)) {
        g_autofree char *cause = (*error)->message;
        (*error)->message = g_strconcat(cause, " ", advice, NULL);
    }
    return FALSE;
}
