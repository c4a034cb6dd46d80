#include "store/settings.h"

#include "base/bounds.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "store/setting-phone.h"

#include <glib/gi18n.h>

enum { MAX_FILE_MB = 1 };

/* The file is `key = value` lines. GKeyFile wants a group above them, which people need not see. */
#define GROUP "hob"
#define HEADER "[" GROUP "]\n"

typedef struct {
    char *text;
    SettingSource source;
} Value;

struct Settings {
    GArray *values; /* Of Value, in the order of setting_table. */
    GPtrArray *ignored;
    GError *problem;
};

char *
settings_path(void)
{
    return paths_get(FOLDER_CONFIG, "settings.conf");
}

/* Names the line without quoting it, as GKeyFile would: it may be a key that was pasted in. */
static void
explain_bad_file(const char *path, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint number = 0;

    for (gboolean good = TRUE; good && lines[number]; number++) {
        g_autoptr(GKeyFile) file = g_key_file_new();
        g_autofree char *alone = g_strconcat(HEADER, lines[number], "\n", NULL);

        good = g_key_file_load_from_data(file, alone, -1, G_KEY_FILE_NONE, NULL);
    }
    error_set(error, HOB_ERROR_FAILED,
              _("Line %u of %s is not in the form “key = value”. Mend it or remove it."), number,
              path);
}

/* GKeyFile knows no CR as a line's end, and only ASCII's spaces. Pasted lines have others. */
static char *
plain_lines(const char *text)
{
    GString *plain = g_string_new(NULL);
    gboolean has_key = FALSE, in_value = FALSE;

    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = *at == '\r' && at[1] != '\n' ? '\n' : g_utf8_get_char(at);
        gboolean is_space = g_unichar_isspace(letter);

        in_value = letter != '\n' && (in_value || (has_key && !is_space));
        has_key = letter != '\n' && (has_key || letter == '=');
        g_string_append_unichar(plain, is_space && letter > 0x7f && !in_value ? ' ' : letter);
    }
    return g_string_free(plain, FALSE);
}

static GKeyFile *
read_file(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    gsize length;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);

    g_autofree char *bytes = bounds_read_file(path, MAX_FILE_MB, &length, error);
    if (!bytes)
        return NULL;
    if (!g_utf8_validate_len(bytes, length, NULL))
        return error_null(error, HOB_ERROR_FAILED, _("%s is not UTF-8. Save it again as UTF-8."),
                          path);

    g_autofree char *text = plain_lines(text_without_mark(bytes));
    g_autofree char *grouped = g_strconcat(HEADER, text, NULL);
    if (!g_key_file_load_from_data(file, grouped, -1, G_KEY_FILE_KEEP_COMMENTS, NULL)) {
        explain_bad_file(path, text, error);
        return NULL;
    }

    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    if (groups[1])
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s has a section [%s], but settings have no sections. Remove that "
                            "line."),
                          path, groups[1]);
    return g_steal_pointer(&file);
}

static Value *
value_of(const Settings *settings, const char *key)
{
    const Setting *setting = setting_find(key, NULL);

    g_assert(setting);
    return &g_array_index(settings->values, Value, setting - setting_table);
}

static void
take(Settings *settings, const Setting *setting, const char *typed, SettingSource source,
     const char *origin)
{
    g_autoptr(GError) problem = NULL;
    Value *value = value_of(settings, setting->key);
    char *text = setting_parse(setting, typed, &problem);

    if (text) {
        g_free(value->text);
        *value = (Value){ text, source };
    } else if (!settings->problem) {
        error_set(&settings->problem, HOB_ERROR_FAILED, "%s: %s", origin, problem->message);
    }
}

/* Where the white space before a value's comment starts; its length if it has none. */
static gsize
comment_start(const char *value)
{
    const char *closing = *value && strchr("\"'", *value) ? strchr(value + 1, *value) : NULL;
    gsize at = closing ? (gsize)(closing - value) : 0;

    while (value[at] && !(value[at] == '#' && (at == 0 || g_ascii_isspace(value[at - 1]))))
        at++;
    return value[at] && at > 0 ? at - 1 : at;
}

static void
take_file(Settings *settings)
{
    g_autofree char *path = settings_path();
    g_autoptr(GKeyFile) file = read_file(path, &settings->problem);
    g_auto(GStrv) keys = file ? g_key_file_get_keys(file, GROUP, NULL, NULL) : NULL;

    for (char **key = keys; key && *key; key++) {
        const Setting *setting = setting_find(*key, NULL);
        g_autofree char *typed = g_key_file_get_value(file, GROUP, *key, NULL);

        typed[comment_start(typed)] = '\0';
        if (!setting || setting->kind == SETTING_SECRET)
            g_ptr_array_add(settings->ignored, g_strdup(*key));
        else if (!text_is_blank(typed))
            take(settings, setting, typed, SOURCE_FILE, path);
    }
}

json_t *
settings_overrides(void)
{
    json_t *overrides = json_object();

    for (const Setting *setting = setting_table; setting->key; setting++) {
        g_autofree char *variable = setting_variable(setting);

        json_set_string(overrides, setting->key, environment_get(variable));
    }
    return overrides;
}

static void
take_overrides(Settings *settings, const json_t *overrides)
{
    for (const Setting *setting = setting_table; setting->key; setting++) {
        g_autofree char *variable = setting_variable(setting);
        const char *typed = json_get_string(overrides, setting->key);

        if (typed)
            take(settings, setting, typed, SOURCE_ENVIRONMENT, variable);
    }
}

Settings *
settings_load(void)
{
    return settings_load_with(NULL);
}

Settings *
settings_load_with(const json_t *overrides)
{
    g_autoptr(json_t) own = settings_overrides();
    Settings *settings = g_atomic_rc_box_new0(Settings);

    settings->values = g_array_new(FALSE, FALSE, sizeof(Value));
    settings->ignored = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const Setting *setting = setting_table; setting->key; setting++) {
        Value value = { g_strdup(setting_fallback(setting)), SOURCE_DEFAULT };

        g_array_append_val(settings->values, value);
    }
    take_file(settings);
    take_overrides(settings, own);
    take_overrides(settings, overrides);
    return settings;
}

Settings *
settings_ref(Settings *settings)
{
    return g_atomic_rc_box_acquire(settings);
}

static void
settings_clear(gpointer data)
{
    Settings *settings = data;

    for (guint i = 0; i < settings->values->len; i++)
        g_free(g_array_index(settings->values, Value, i).text);
    g_array_unref(settings->values);
    g_ptr_array_unref(settings->ignored);
    g_clear_error(&settings->problem);
}

void
settings_unref(Settings *settings)
{
    g_atomic_rc_box_release_full(settings, settings_clear);
}

gboolean
settings_check(const Settings *settings, GError **error)
{
    if (settings->problem)
        g_propagate_error(error, g_error_copy(settings->problem));
    return !settings->problem;
}

const char *const *
settings_ignored(const Settings *settings)
{
    return (const char *const *)settings->ignored->pdata;
}

const char *
settings_get(const Settings *settings, const char *key)
{
    return value_of(settings, key)->text;
}

guint
settings_get_number(const Settings *settings, const char *key)
{
    return (guint)g_ascii_strtoull(settings_get(settings, key), NULL, 10);
}

gboolean
settings_is(const Settings *settings, const char *key, const char *value)
{
    return g_strcmp0(settings_get(settings, key), value) == 0;
}

SettingSource
settings_source(const Settings *settings, const char *key)
{
    return value_of(settings, key)->source;
}

gboolean
settings_are_equal(const Settings *a, const Settings *b)
{
    for (guint i = 0; i < a->values->len; i++) {
        const Value *one = &g_array_index(a->values, Value, i);
        const Value *other = &g_array_index(b->values, Value, i);

        if (one->source != other->source || g_strcmp0(one->text, other->text) != 0)
            return FALSE;
    }
    return TRUE;
}

static void
set_keeping_comment(GKeyFile *file, const char *key, const char *value)
{
    g_autofree char *old = g_key_file_get_value(file, GROUP, key, NULL);
    const char *comment = old ? old + comment_start(old) : "";
    const char *quote = !value[comment_start(value)] ? "" : strchr(value, '"') ? "'" : "\"";
    g_autofree char *line =
        g_strconcat(quote, value, quote, *comment == '#' ? " " : "", comment, NULL);

    g_key_file_set_value(file, GROUP, key, line);
}

static void
apply_change(GKeyFile *file, const SettingChange *change)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, GROUP, NULL, NULL);

    /* Every other spelling of the key goes, or it would win over the new value. */
    for (char **key = keys; key && *key; key++) {
        const Setting *setting = setting_find(*key, NULL);

        if (setting && g_str_equal(setting->key, change->key) &&
            !(change->value && g_str_equal(*key, change->key)))
            g_key_file_remove_key(file, GROUP, *key, NULL);
    }
    if (change->value)
        set_keeping_comment(file, change->key, change->value);
}

gboolean
settings_change(const SettingChange *changes, gsize count, GError **error)
{
    g_autofree char *path = settings_path();
    g_autoptr(FileLock) lock = paths_lock(FOLDER_CONFIG, error);
    g_autoptr(GKeyFile) file = lock ? read_file(path, error) : NULL;

    if (!file)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        apply_change(file, &changes[i]);

    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return paths_write_private(path, *text ? text + strlen(HEADER) : "", error);
}
