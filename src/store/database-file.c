#include "store/database-file.h"

#include "base/error.h"
#include "base/paths.h"
#include "store/database.h"
#include "store/keystore.h"
#include "store/migrations.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum { BUSY_TIMEOUT_MS = 5000 };

/* The start of every SQLite file. Numbers are big-endian. */
typedef struct {
    char magic[16];
    guchar before[44];
    guint32 user_version;
    guint32 between;
    guint32 application_id; /* Here: the key's fingerprint. */
} Header;

char *
database_path(void)
{
    return paths_get(FOLDER_DATA, "hob.db");
}

/* A link to a disk that is not mounted, or a file that cannot be looked at, is still a database. */
gboolean
database_exists(void)
{
    g_autofree char *path = database_path();
    GStatBuf status;

    return g_lstat(path, &status) == 0 || errno != ENOENT;
}

static char *
key_name(guint32 fingerprint)
{
    return g_strdup_printf("store-%08x", fingerprint);
}

char *
database_file_key_name(const DatabaseFile *file)
{
    return key_name(seal_fingerprint(file->seal));
}

/* SQLite would play another database's log into the new one. */
static gboolean
check_no_log(const char *path, const char *suffix, GError **error)
{
    g_autofree char *log = g_strconcat(path, suffix, NULL);
    GStatBuf status;

    if (g_stat(log, &status) == 0 && status.st_size > 0 && !database_exists())
        return error_set(error, HOB_ERROR_FAILED,
                         _("%s belongs to a database that is gone. Put that back, or move this "
                           "file away too."),
                         log);
    return TRUE;
}

/* Built in memory, so that the file appears whole, or not at all. */
static gboolean
write_blank(const char *path, guint32 fingerprint, GError **error)
{
    g_autofree char *mark = g_strdup_printf("PRAGMA application_id = %d", (gint32)fingerprint);
    g_autoptr(sqlite3) db = NULL;
    sqlite3_int64 length;

    sqlite3_open(":memory:", &db);
    if (!sql_run(db, mark, error))
        return FALSE;

    guchar *bytes = sqlite3_serialize(db, "main", &length, 0);
    gboolean written = g_file_set_contents_full(
        path, (const char *)bytes, length,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
    sqlite3_free(bytes);
    return written;
}

/* FALSE without an error if another process was first. */
static gboolean
claim(const char *path, guint32 fingerprint, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);

    return lock && !database_exists() && write_blank(path, fingerprint, error);
}

/* The key comes first: a crash may leave a key without a database, but never the reverse. */
static gboolean
create(const char *path, const Settings *settings, GError **error)
{
    g_autofree char *key = seal_make_key();
    g_autoptr(Seal) seal = seal_new(key);
    g_autofree char *name = key_name(seal_fingerprint(seal));
    g_autoptr(GError) failure = NULL;

    if (!check_no_log(path, "-wal", error) || !check_no_log(path, "-journal", error))
        return FALSE;
    if (keystore_set(settings, name, key, &failure) != KEY_NOWHERE &&
        !claim(path, seal_fingerprint(seal), &failure))
        keystore_remove(name, NULL);
    if (failure)
        return error_set(error, HOB_ERROR_FAILED, _("Cannot make the store %s. %s"), path,
                         failure->message);
    return TRUE;
}

/* From the file itself, since even a query would recover a journal, and so write. It goes through
 * SQLite's descriptor, because closing one of our own would drop this process's locks. */
static gboolean
read_header(sqlite3 *db, Header *header, GError **error)
{
    sqlite3_file *file;

    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file->pMethods->xRead(file, header, sizeof *header, 0) != SQLITE_OK ||
        memcmp(header->magic, "SQLite format 3", sizeof header->magic) != 0)
        return sql_fail_damaged(db, _("it does not start as a database does"), error);
    return TRUE;
}

static Seal *
fetch_seal(const char *path, guint32 fingerprint, GError **error)
{
    g_autofree char *name = key_name(fingerprint);
    g_autofree char *keys = keystore_path();
    g_autofree char *key = NULL;

    if (!keystore_get(name, &key, NULL, error)) {
        g_prefix_error(error, _("%s was left as it is, since its key cannot be read. "), path);
        return NULL;
    }
    if (!key)
        return error_null(error, HOB_ERROR_FAILED,
                          _("The key to %s is missing, so it was left as it is. Restore %s from a "
                            "backup, or move the database away to start afresh."),
                          path, keys);

    g_autoptr(Seal) seal = seal_new(key);
    if (!seal || seal_fingerprint(seal) != fingerprint)
        return error_null(
            error, HOB_ERROR_FAILED,
            _("The keystore has the wrong key to %s, so it was left as it is. Restore "
              "the key “%s” from a backup, or move the database away to start afresh."),
            path, name);
    return g_steal_pointer(&seal);
}

/* A write-ahead log makes a commit one sync, where a rollback journal needs four. */
static gboolean
make_ready(sqlite3 *db, GError **error)
{
    sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
    /* A newer version may show only in the log, which a refusal must not move into the file. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, TRUE, NULL);
    if (!sql_run(db, "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON", error) ||
        !migrations_run(db, migration_steps, error))
        return FALSE;
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, FALSE, NULL);
    /* This may fail while another process makes the same change. Either mode is safe. */
    sql_run(db, "PRAGMA journal_mode = WAL", NULL);
    return TRUE;
}

/* SQLite counts its memory under a lock, which a search would take thousands of times. */
static gpointer
configure_sqlite(gpointer unused)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, FALSE);
    return NULL;
}

gboolean
database_file_open(DatabaseFile *file, const Settings *settings, GError **error)
{
    g_autofree char *path = database_path();
    static GOnce configured = G_ONCE_INIT;
    Header header;

    g_once(&configured, configure_sqlite, NULL);
    if (!database_exists() && !create(path, settings, error))
        return FALSE;
    if (sqlite3_open_v2(path, &file->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK)
        return error_set(
            error, HOB_ERROR_FAILED,
            _("Cannot use %s (%s). Check its permissions and its disk, then try again."), path,
            g_strerror(sqlite3_system_errno(file->db)));
    if (!read_header(file->db, &header, error) ||
        !migrations_accept(file->db, migration_steps, GUINT32_FROM_BE(header.user_version), error))
        return FALSE;
    file->seal = fetch_seal(path, GUINT32_FROM_BE(header.application_id), error);
    return file->seal && make_ready(file->db, error);
}

void
database_file_clear(DatabaseFile *file)
{
    g_clear_pointer(&file->db, sqlite3_close);
    g_clear_pointer(&file->seal, seal_free);
}
