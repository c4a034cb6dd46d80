#include "body/adb/uiautomator.h"

#include "body/phone/dump/dump.h"

enum { DUMP_MS = 20000 };

static GBytes *
print(Adb *adb, const char *const *argv, GCancellable *cancel, GError **error)
{
    AdbCommand command = { argv, .timeout_ms = DUMP_MS, .limit = DUMP_MAX_BYTES, .terminal = TRUE };
    g_autoptr(AdbOutput) output = adb_run(adb, &command, cancel, error);

    return output ? g_bytes_new(output->out->str, output->out->len) : NULL;
}

static gboolean
says(GBytes *output, const char *words)
{
    gsize size;
    const char *bytes = g_bytes_get_data(output, &size);

    return size > 0 && memmem(bytes, size, words, strlen(words));
}

/* A failed dump leaves the file as it was, so no name is used twice. */
static GBytes *
dump_through_file(Adb *adb, GCancellable *cancel, GError **error)
{
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("/data/local/tmp/hob-%s.xml", name);
    GBytes *output = print(adb, ADB_ARGV("uiautomator", "dump", path), cancel, error);

    if (output && says(output, "dumped to")) {
        g_bytes_unref(output);
        output = print(adb, ADB_ARGV("cat", path), cancel, error);
    }

    /* Even after a stop: it holds what the screen said. */
    adb_remove(adb, path);
    return output;
}

GBytes *
uiautomator_dump(Adb *adb, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) output =
        print(adb, ADB_ARGV("uiautomator", "dump", "/dev/tty"), cancel, error);

    /* Some phones keep it from the terminal, and it reports success all the same. */
    if (output && says(output, "dumped to") && !says(output, "<hierarchy"))
        return dump_through_file(adb, cancel, error);
    return g_steal_pointer(&output);
}
