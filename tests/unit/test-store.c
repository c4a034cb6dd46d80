/* The settings file and the file keystore, in a home of their own. No keyring is asked. */
#include "base/paths.h"
#include "store/keystore.h"
#include "table.h"

#include <glib/gstdio.h>

static char *settings_file, *keys_file;

static void
put(const char *path, const char *bytes, gsize length)
{
    g_assert_true(g_file_set_contents(path, bytes, length ? (gssize)length : -1, NULL));
}

static void
assert_file(const char *path, const char *bytes, gsize length)
{
    g_autofree char *found = NULL;
    gsize size;

    g_assert_true(g_file_get_contents(path, &found, &size, NULL));
    g_assert_cmpstr(found, ==, bytes);
    g_assert_cmpmem(found, size, bytes, length ? length : strlen(bytes));
}

typedef struct {
    const char *path, *file, *key, *value;
    const char *complaint;
} ReadCase;

static const ReadCase reads[] = {
    { "/read/notepad", "\xef\xbb\xbflang = zh\r\n\r\nbody = none\r\n", "lang", "zh" },
    { "/read/no-newline", "  max_steps=7", "max_steps", "7" },
    { "/read/quoted", "llm_model = \"a b\"\r\n", "llm_model", "a b" },
    { "/read/single-quoted", "lang = 'ZH'  \n", "lang", "zh" },
    { "/read/comments", "# lang = en\nlang = zh # or en\n", "lang", "zh" },
    { "/read/hash-inside", "llm_model = a#b\n", "llm_model", "a#b" },
    { "/read/backslashes", "llm_model = C:\\new\\s.gguf\n", "llm_model", "C:\\new\\s.gguf" },
    { "/read/other-spelling", "LLM-Model = 好\n", "llm_model", "好" },
    { "/read/blank", "max_steps =\n", "max_steps", "25" },
    { "/read/pasted-endpoint", "llm_base_url = https://a/v1/chat/completions/\n", "llm_base_url",
      "https://a/v1" },
    { "/read/secret-ignored", "llm_api_key = sk-secret\n", "llm_api_key", NULL },
    { "/read/bad-number", "max_steps = 0\n", "max_steps", "25", "from 1 to 200" },
    { "/read/bad-choice", "lang = fr\nbody = none\n", "body", "none", "en, zh" },
    { "/read/no-scheme", "llm_base_url = a:11434\n", "llm_base_url", NULL, "http://" },
    { "/read/password-in-url", "llm_base_url = http://u:sk-secret@a\n", "llm_base_url", NULL,
      "llm_api_key" },
};

static void
test_read(gconstpointer data)
{
    const ReadCase *c = data;
    g_autoptr(GError) error = NULL;

    put(settings_file, c->file, 0);

    g_autoptr(Settings) settings = settings_load();
    g_assert_cmpstr(settings_get(settings, c->key), ==, c->value);
    g_assert_cmpint(settings_check(settings, &error), ==, !c->complaint);
    if (c->complaint) {
        assert_holds(error->message, c->complaint);
        assert_lacks(error->message, "sk-secret");
    }
}

typedef struct {
    const char *path, *file, *complaint;
    gsize length;
} DamageCase;

static const DamageCase damaged_settings[] = {
    { "/damaged/settings/utf-16", "\xff\xfel\0=\0z\0", "as UTF-8", 8 },
    { "/damaged/settings/utf-16-unmarked", "l\0=\0z\0", "as UTF-8", 6 },
    { "/damaged/settings/pasted-key", "# Mine\nlang = zh\nsk-secret\n", "Line 3" },
    { "/damaged/settings/section", "[llm]\nlang = zh\n", "[llm]" },
};

static void
test_damaged_settings(gconstpointer data)
{
    const DamageCase *c = data;
    g_autoptr(GError) error = NULL;

    put(settings_file, c->file, c->length);

    g_autoptr(Settings) settings = settings_load();
    g_assert_false(settings_check(settings, &error));
    assert_holds(error->message, c->complaint);
    assert_lacks(error->message, "sk-secret");
    g_assert_false(settings_change(&(SettingChange){ "lang", "en" }, 1, NULL));
    assert_file(settings_file, c->file, c->length);
}

typedef struct {
    const char *path, *key, *typed, *complaint;
} RefusalCase;

static const RefusalCase refusals[] = {
    { "/refused/two-lines", "llm_model", "a\nb", "one line" },
    { "/refused/path-of-two-lines", "dog_port", "/dev/a\nb", "one line" },
    { "/refused/escaped-line-break", "calendars", "file:///a%0Ab.ics", "one line" },
    { "/refused/escaped-latin-1", "contacts", "file:///Zo%EB.vcf", "UTF-8" },
};

static void
test_refusal(gconstpointer data)
{
    const RefusalCase *c = data;
    g_autoptr(GError) error = NULL;

    g_assert_null(setting_parse(setting_find(c->key, NULL), c->typed, &error));
    assert_holds(error->message, c->complaint);
}

static void
test_environment(void)
{
    put(settings_file, "lang = zh\nmax_steps = 7\n", 0);
    g_setenv("HOB_LANG", "en", TRUE);

    g_autoptr(Settings) settings = settings_load();
    g_unsetenv("HOB_LANG");
    g_assert_cmpstr(settings_get(settings, "lang"), ==, "en");
    g_assert_cmpint(settings_source(settings, "lang"), ==, SOURCE_ENVIRONMENT);
    g_assert_cmpint(settings_source(settings, "max_steps"), ==, SOURCE_FILE);
    g_assert_cmpint(settings_source(settings, "llm_api"), ==, SOURCE_DEFAULT);
}

static void
test_change(void)
{
    static const SettingChange changes[] = { { "lang", "en" }, { "max_steps", NULL } };
    g_autofree char *text = NULL;

    put(settings_file,
        "\xef\xbb\xbf# Top\r\nlang = zh\r\nLANG = zh\r\nMax-Steps = 7\r\n"
        "# Above\r\nbody = none # Beside\r\nfuture = 1\r\n",
        0);
    g_assert_true(settings_change(changes, G_N_ELEMENTS(changes), NULL));

    g_autoptr(Settings) settings = settings_load();
    g_assert_cmpstr(settings_get(settings, "lang"), ==, "en");
    g_assert_cmpstr(settings_get(settings, "max_steps"), ==, "25");
    g_assert_cmpstr(settings_ignored(settings)[0], ==, "future");
    g_assert_true(g_file_get_contents(settings_file, &text, NULL, NULL));
    g_assert_true(g_str_has_prefix(text, "# Top"));
    assert_holds(text, "# Above");
    assert_holds(text, "none # Beside");
}

static KeyPlace
set_key(const char *name, const char *secret, GError **error)
{
    put(settings_file, "keystore = file\n", 0);

    g_autoptr(Settings) settings = settings_load();
    return keystore_set(settings, name, secret, error);
}

static void
assert_key(const char *name, const char *expected)
{
    g_autofree char *secret = NULL;

    g_assert_true(keystore_get(name, &secret, NULL, NULL));
    g_assert_cmpstr(secret, ==, expected);
}

static void
assert_keys_private(void)
{
    GStatBuf status;

    g_assert_no_errno(g_stat(keys_file, &status));
    g_assert_cmphex(status.st_mode & 0777, ==, 0600);
}

static void
test_keys(void)
{
    g_remove(keys_file);
    assert_key("a", NULL);
    g_assert_cmpint(set_key("a", "one", NULL), ==, KEY_IN_FILE);
    assert_keys_private();
    g_assert_no_errno(g_chmod(keys_file, 0644));
    g_assert_cmpint(set_key("b", "t\"wo", NULL), ==, KEY_IN_FILE);
    assert_keys_private();
    assert_key("a", "one");
    g_assert_true(keystore_remove("a", NULL));
    assert_key("a", NULL);
    assert_key("b", "t\"wo");
}

static void
test_passed_on(void)
{
    static const char *const pairs[][2] = {
        { "llm_base_url", "llm_api_key" },       { "hub_url", "hub_token" },
        { "link_relay", "link_relay_key" },      { "github_base_url", "github_api_key" },
        { "google_base_url", "google_api_key" }, { "openai_speech_url", "openai_speech_key" },
    };
    g_autoptr(json_t) addresses = json_pack("{ss ss ss}", "llm_base_url", "https://a", "hub_url",
                                            "wss://a", "link_relay", "wss://a");
    g_autoptr(Settings) before = settings_load_with(addresses);

    g_remove(keys_file);
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const Setting *address = setting_find(pairs[i][0], NULL);

        g_assert_null(keystore_passed_on(before, address, "https://b"));
        g_assert_cmpint(set_key(pairs[i][1], "sk-secret", NULL), ==, KEY_IN_FILE);
        g_assert_cmpstr(keystore_passed_on(before, address, "https://b"), ==, pairs[i][1]);
        g_assert_null(keystore_passed_on(before, address, settings_get(before, address->key)));
    }
    g_assert_null(keystore_passed_on(before, setting_find("llm_api", NULL), "responses"));
}

static const DamageCase damaged_keys[] = {
    { "/damaged/keys/cut", "{\"version\":1,\n\"keys\":{\"a\":{\"value\":\"sk-secret", "line 2" },
    { "/damaged/keys/array", "[]", "damaged" },
    { "/damaged/keys/no-version", "{\"keys\":{}}", "damaged" },
    { "/damaged/keys/newer", "{\"version\":2,\"keys\":{}}", "newer" },
};

static void
test_damaged_keys(gconstpointer data)
{
    const DamageCase *c = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *secret = NULL;

    put(keys_file, c->file, 0);
    g_assert_cmpint(set_key("a", "one", &error), ==, KEY_NOWHERE);
    assert_holds(error->message, c->complaint);
    assert_lacks(error->message, "sk-secret");
    g_assert_false(keystore_get("a", &secret, NULL, NULL));
    g_assert_false(keystore_remove("a", NULL));
    assert_file(keys_file, c->file, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(reads, test_read);
    ADD_ROWS(damaged_settings, test_damaged_settings);
    ADD_ROWS(refusals, test_refusal);
    ADD_ROWS(damaged_keys, test_damaged_keys);
    g_test_add_func("/environment", test_environment);
    g_test_add_func("/change", test_change);
    g_test_add_func("/keys", test_keys);
    g_test_add_func("/passed-on", test_passed_on);

    g_autofree char *home = g_dir_make_tmp("hob-store-XXXXXX", NULL);
    g_setenv("HOB_HOME", home, TRUE);
    for (const Setting *setting = setting_table; setting->key; setting++) {
        g_autofree char *variable = setting_variable(setting);

        g_unsetenv(variable);
    }

    g_autofree char *config = paths_get(FOLDER_CONFIG, NULL);
    g_autofree char *data = paths_get(FOLDER_DATA, NULL);
    settings_file = settings_path();
    keys_file = keystore_path();
    g_assert_true(paths_make_folder(config, NULL) && paths_make_folder(data, NULL));

    int status = g_test_run();
    const char *made[] = { settings_file, keys_file, config, data, home };
    for (gsize i = 0; i < G_N_ELEMENTS(made); i++)
        g_remove(made[i]);
    return status;
}
