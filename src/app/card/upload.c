#include "app/card/upload.h"

#include "base/error.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <unistd.h>

/* A tab that closes says nothing. */
enum { LIFETIME_S = 30 * 60 };

static struct {
    GMutex lock;
    char *ticket; /* The rest is valid while there is one. */
    int file;
    gint64 size;
} upload;

static gboolean
is_current(const char *ticket)
{
    return g_strcmp0(upload.ticket, ticket) == 0;
}

static void
forget(void)
{
    if (upload.ticket)
        close(upload.file);
    g_clear_pointer(&upload.ticket, g_free);
}

void
upload_drop(const char *ticket)
{
    g_mutex_lock(&upload.lock);
    if (is_current(ticket))
        forget();
    g_mutex_unlock(&upload.lock);
}

static gboolean
expire(gpointer ticket)
{
    upload_drop(ticket);
    return G_SOURCE_REMOVE;
}

static gboolean
fail_gone(GError **error)
{
    return error_set(error, HOB_ERROR_NOT_FOUND, "%s",
                     _("Hob no longer has that file. Choose it again."));
}

static gboolean
append(const char *ticket, gint64 offset, const guchar *bytes, gsize length, GError **error)
{
    if (offset == 0) {
        forget();
        upload.ticket = g_strdup(ticket);
        upload.file = memfd_create("hob-import", MFD_CLOEXEC);
        upload.size = 0;
        g_timeout_add_seconds_full(G_PRIORITY_LOW, LIFETIME_S, expire, g_strdup(ticket), g_free);
    }
    if (!is_current(ticket) || offset != upload.size)
        return fail_gone(error);
    upload.size += (gint64)length;
    if (upload.size <= UPLOAD_MAX_MB * (gint64)1000000 &&
        write(upload.file, bytes, length) == (gssize)length)
        return TRUE;
    forget();
    return error_set(error, HOB_ERROR_REFUSED,
                     _("The card takes at most %d MB. End Hob, and use: hob import FILE"),
                     UPLOAD_MAX_MB);
}

gboolean
upload_add(const char *ticket, gint64 offset, const char *base64, GError **error)
{
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(base64, &length);

    g_mutex_lock(&upload.lock);

    gboolean is_added = append(ticket, offset, bytes, length, error);
    g_mutex_unlock(&upload.lock);
    return is_added;
}

/* A position of its own in the file. Android forbids opening a memfd anew through /proc. */
typedef struct {
    int file;
    off_t offset;
} Reader;

static ssize_t
reader_read(void *cookie, char *buffer, size_t size)
{
    Reader *reader = cookie;
    ssize_t count = pread(reader->file, buffer, size, reader->offset);

    reader->offset += MAX(count, 0);
    return count;
}

static int
reader_seek(void *cookie, off_t *offset, int whence)
{
    Reader *reader = cookie;

    if (whence == SEEK_END)
        return -1;
    reader->offset = *offset += whence == SEEK_CUR ? reader->offset : 0;
    return 0;
}

static int
reader_close(void *cookie)
{
    g_autofree Reader *reader = cookie;

    return close(reader->file);
}

static Parcel *
open_current(GError **error)
{
    const cookie_io_functions_t functions = { reader_read, NULL, reader_seek, reader_close };
    Reader reader = { fcntl(upload.file, F_DUPFD_CLOEXEC, 0) };

    return parcel_open_stream(fopencookie(g_memdup2(&reader, sizeof reader), "r", functions),
                              error);
}

Parcel *
upload_open(const char *ticket, GError **error)
{
    g_mutex_lock(&upload.lock);

    Parcel *parcel = is_current(ticket) || fail_gone(error) ? open_current(error) : NULL;
    g_mutex_unlock(&upload.lock);
    return parcel;
}
