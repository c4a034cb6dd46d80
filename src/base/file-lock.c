#include "base/file-lock.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <unistd.h>

struct FileLock {
    int fd;
};

static FileLock *
acquire(const char *path, int operation, GError **error)
{
    int flags = g_file_test(path, G_FILE_TEST_IS_DIR) ? O_RDONLY : O_RDWR | O_CREAT;
    int fd = open(path, flags | O_CLOEXEC, 0600);

    if (fd >= 0 && flock(fd, operation) == 0)
        return g_memdup2(&(FileLock){ fd }, sizeof(FileLock));

    int why = errno;
    if (fd >= 0)
        close(fd);
    if (why != EWOULDBLOCK)
        return error_null(error, HOB_ERROR_FAILED, _("Cannot lock %s: %s."), path, g_strerror(why));
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY, g_strerror(EBUSY));
    return NULL;
}

FileLock *
file_lock_take(const char *path, GError **error)
{
    return acquire(path, LOCK_EX, error);
}

FileLock *
file_lock_try(const char *path, GError **error)
{
    return acquire(path, LOCK_EX | LOCK_NB, error);
}

void
file_lock_release(FileLock *lock)
{
    close(lock->fd);
    g_free(lock);
}
