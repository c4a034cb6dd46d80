#include "wire/toolbox/recipe.h"

#include "base/address.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum {
    MAX_DESCRIPTION_CHARS = 80,
    DIGEST_CHARS = 8,
    DEFAULT_TIMEOUT_S = 60,
    DEFAULT_IDLE_S = 600,
    MAX_SECONDS = 86400,
    MOST_TIMEOUT_IN_SECONDS = 3600,
};

json_t *
recipe_url(const json_t *written)
{
    return json_object_get(written, "url")
               ?: json_object_get(written, "httpUrl") ?: json_object_get(written, "serverUrl");
}

/* People write ports and switches without quotes. NULL for what is no such value. */
static json_t *
as_text(json_t *value)
{
    g_autofree char *text = json_is_number(value) || json_is_boolean(value)
                                ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))
                                : NULL;

    return json_is_string(value) ? json_incref(value) : json_string(text);
}

static gboolean
take_text(json_t *recipe, const char *key, json_t *value, GError **error)
{
    if (!value || json_is_null(value))
        return TRUE;
    if (!json_is_string(value))
        return error_set(error, HOB_ERROR_INVALID, _("“%s” must be text in quotes."), key);
    if (!text_is_blank(json_string_value(value)))
        json_object_set(recipe, key, value);
    return TRUE;
}

/* Appends the member `key` to the list. */
static gboolean
take_list(json_t *list, const json_t *written, const char *key, GError **error)
{
    json_t *given = json_object_get(written, key), *item;
    gboolean good = !given || json_is_null(given) || json_is_array(given);
    gsize i;

    json_array_foreach(given, i, item)
        good = good && json_array_append_new(list, as_text(item)) == 0;
    return good || error_set(error, HOB_ERROR_INVALID,
                             _("“%s” must be a list, such as [\"a\", \"b\"]."), key);
}

static gboolean
take_map(json_t *recipe, const json_t *written, const char *key, GError **error)
{
    json_t *given = json_object_get(written, key), *map = json_object(), *item;
    gboolean good = !given || json_is_null(given) || json_is_object(given);
    const char *name;

    json_object_set_new(recipe, key, map);
    json_object_foreach(given, name, item)
        good = good && *name && !strchr(name, '=') &&
               json_object_set_new(map, name, as_text(item)) == 0;
    return good ||
           error_set(error, HOB_ERROR_INVALID,
                     _("“%s” must give names their values, as in {\"NAME\": \"value\"}."), key);
}

/* Programs write null for what is unset, and forms write numbers in quotes. 0 for anything else. */
static double
number_of(const json_t *written, const char *key, double fallback)
{
    const json_t *value = json_object_get(written, key);
    g_autoptr(json_t) unquoted =
        json_is_string(value) ? json_loads(json_string_value(value), JSON_DECODE_ANY, NULL) : NULL;

    return !value || json_is_null(value) ? fallback : json_number_value(unquoted ?: value);
}

static gboolean
take_times(json_t *recipe, const json_t *written, GError **error)
{
    double timeout_s = number_of(written, "timeout", DEFAULT_TIMEOUT_S);
    double idle_s = number_of(written, "idleTimeout", DEFAULT_IDLE_S);

    /* Some clients count it in seconds, and others in milliseconds. */
    if (timeout_s > MOST_TIMEOUT_IN_SECONDS)
        timeout_s /= 1000;
    if (MIN(timeout_s, idle_s) <= 0 || MAX(timeout_s, idle_s) > MAX_SECONDS)
        return error_set(error, HOB_ERROR_INVALID,
                         _("“timeout” and “idleTimeout” must be numbers of seconds, up to %d."),
                         MAX_SECONDS);
    json_set_int(recipe, "timeout_ms", (gint64)(timeout_s * 1000));
    json_set_int(recipe, "idle_ms", (gint64)(idle_s * 1000));
    return TRUE;
}

/* Or "false" would start a server that was meant to be off. */
static gboolean
check_switch(const json_t *written, const char *key, GError **error)
{
    const json_t *value = json_object_get(written, key);

    return !value || json_is_null(value) || json_is_boolean(value) ||
           error_set(error, HOB_ERROR_INVALID, _("“%s” must be true or false, without quotes."),
                     key);
}

static gboolean
take_permissions(json_t *recipe, const json_t *written, GError **error)
{
    json_t *unasked = json_array(), *hidden = json_array();
    const json_t *approves = json_object_get(written, "autoApprove");

    json_object_set_new(recipe, "unasked", unasked);
    json_object_set_new(recipe, "hidden", hidden);
    if (json_is_array(json_object_get(written, "includeTools")))
        json_object_set_new(recipe, "chosen", json_array());
    if (!check_switch(written, "disabled", error) || !check_switch(written, "enabled", error))
        return FALSE;
    if (json_is_true(approves) || json_get_bool(written, "trust"))
        json_array_append_new(unasked, json_string("*"));
    return (json_is_boolean(approves) || take_list(unasked, written, "autoApprove", error)) &&
           take_list(unasked, written, "alwaysAllow", error) &&
           take_list(json_object_get(recipe, "chosen"), written, "includeTools", error) &&
           take_list(hidden, written, "disabledTools", error) &&
           take_list(hidden, written, "excludeTools", error);
}

static gboolean
take_way(json_t *recipe, const json_t *written, GError **error)
{
    const char *type = json_get_string(written, "type") ?: json_get_text(written, "transport");

    if (!take_text(recipe, "command", json_object_get(written, "command"), error) ||
        !take_text(recipe, "url", recipe_url(written), error))
        return FALSE;
    if (!json_object_get(recipe, "command") == !json_object_get(recipe, "url"))
        return error_set(error, HOB_ERROR_INVALID, "%s", _("It needs either “command” or “url”."));
    if (*type && !TEXT_MENTIONS(type, "stdio", "local", "http", "remote"))
        return error_set(error, HOB_ERROR_INVALID,
                         _("Hob speaks the types “stdio” and “http”, and not “%s”. Most servers "
                           "also have an address for “http”, which ends in /mcp."),
                         type);
    if (json_object_get(recipe, "url"))
        return take_map(recipe, written, "headers", error);

    json_object_set_new(recipe, "args", json_array());
    return take_list(json_object_get(recipe, "args"), written, "args", error) &&
           take_map(recipe, written, "env", error) &&
           take_text(recipe, "cwd", json_object_get(written, "cwd"), error);
}

json_t *
recipe_new(const char *name, json_t *written)
{
    g_autofree char *description =
        text_one_line(json_get_text(written, "description"), MAX_DESCRIPTION_CHARS);
    json_t *recipe = json_pack(
        "{ss ss* sb}", "name", name, "description", *description ? description : NULL, "disabled",
        json_get_bool(written, "disabled") || json_is_false(json_object_get(written, "enabled")));
    g_autoptr(GError) error = NULL;

    if (!take_way(recipe, written, &error) || !take_times(recipe, written, &error) ||
        !take_permissions(recipe, written, &error))
        json_set_string(recipe, "problem", error->message);
    return recipe;
}

gboolean
recipe_is_usable(const json_t *recipe)
{
    return recipe && !json_get_bool(recipe, "disabled") && !json_object_get(recipe, "problem");
}

gboolean
recipe_lists(const json_t *recipe, const char *list, const char *tool)
{
    json_t *item;
    gsize i;

    json_array_foreach(json_object_get(recipe, list), i, item) {
        if (g_str_equal(json_string_value(item), "*") ||
            g_strcmp0(json_string_value(item), tool) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean
recipe_offers(const json_t *recipe, const char *tool)
{
    return !recipe_lists(recipe, "hidden", tool) &&
           (!json_object_get(recipe, "chosen") || recipe_lists(recipe, "chosen", tool));
}

char *
recipe_place(const json_t *recipe)
{
    static const char *const keys[] = { "command", "args", "env", "cwd", "url", "headers" };
    const char *command = json_get_string(recipe, "command");
    g_autoptr(json_t) way = json_object();

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(way, keys[i], json_object_get(recipe, keys[i]));

    g_autofree char *text = json_dumps(way, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *name =
        command ? g_path_get_basename(command) : address_origin(json_get_string(recipe, "url"));
    return g_strdup_printf("%s #%.*s", name ?: "http", DIGEST_CHARS, digest);
}
