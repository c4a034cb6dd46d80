#include "store/setting.h"
#include "table.h"

#define HALF "0123456789abcdef0123456789abcdef"
#define PAIRS "01:23:45:67:89:AB:CD:EF:01:23:45:67:89:AB:CD:EF"

typedef struct {
    const char *path, *key, *typed;
    const char *stored; /* NULL if it is refused. */
} Row;

static const Row rows[] = {
    { "/body/linux", "body", "Linux", "linux" },
    { "/body/adb", "body", "ADB", "adb" },
    { "/body/serial", "body", "Adb:R58M12aB", "adb:R58M12aB" },
    { "/body/serial-with-colons", "body", "adb:[::1]:5555", "adb:[::1]:5555" },
    { "/body/no-serial", "body", "adb:" },
    { "/body/serial-with-space", "body", "adb:a b" },
    { "/body/android", "body", "android", "android" },
    { "/body/unknown", "body", "windows" },
    { "/listen/all", "listen", "0.0.0.0", "0.0.0.0" },
    { "/listen/localhost", "listen", "LocalHost", "127.0.0.1" },
    { "/listen/brackets", "listen", "[0:0::1]", "::1" },
    { "/listen/port", "listen", "0.0.0.0:9008" },
    { "/listen/name", "listen", "desk.example" },
    { "/hub-url/plain", "hub_url", "ws://10.0.0.2:9100", "ws://10.0.0.2:9100" },
    { "/hub-url/path", "hub_url", "'WSS://hub.example/a%20b'", "wss://hub.example/a%20b" },
    { "/hub-url/no-scheme", "hub_url", "hub.example:9100" },
    { "/hub-url/http", "hub_url", "https://hub.example" },
    { "/hub-url/no-host", "hub_url", "ws://:9100" },
    { "/hub-url/bad-port", "hub_url", "ws://hub.example:99999" },
    { "/hub-url/token", "hub_url", "ws://hub.example/?token=hush" },
    { "/hub-url/password", "hub_url", "ws://me:hush@hub.example" },
    { "/certificate/bare", "hub_certificate", HALF HALF, HALF HALF },
    { "/certificate/openssl", "hub_certificate", "sha256 Fingerprint=" PAIRS ":" PAIRS, HALF HALF },
    { "/certificate/short", "hub_certificate", HALF },
    { "/certificate/not-hex", "hub_certificate", HALF "g123456789abcdef0123456789abcdef" },
};

static void
test_row(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *stored = setting_parse(setting_find(row->key, NULL), row->typed, &error);

    g_assert_cmpstr(stored, ==, row->stored);
    if (stored)
        return;
    g_assert_error(error, HOB_ERROR, HOB_ERROR_INVALID);
    assert_holds(error->message, row->key);
    assert_lacks(error->message, "hush");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(rows, test_row);
    return g_test_run();
}
