#include "tools/schema.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/text.h"

#include <math.h>

/* A string that holds a value of another type gives that value. */
static json_t *
unquoted(json_t *value)
{
    const char *text = json_string_value(value);
    g_autofree char *lower = text && !strpbrk(text, "{[") ? g_ascii_strdown(text, -1) : NULL;
    json_t *inner = text ? json_loads(lower ? lower : text, JSON_DECODE_ANY, NULL) : NULL;

    return inner ? inner : json_incref(value);
}

static json_t *
as_type(const char *type, json_t *given)
{
    if (g_str_equal(type, "string")) {
        g_autofree char *digits = json_is_integer(given) ? json_to_text(given) : NULL;

        return digits ? json_string(digits) : json_is_string(given) ? json_incref(given) : NULL;
    }

    if (g_str_equal(type, "object") && json_is_string(given) &&
        text_is_blank(json_string_value(given)))
        return json_object();

    g_autoptr(json_t) value = unquoted(given);
    if (g_str_equal(type, "integer") && json_is_real(value)) {
        double real = json_real_value(value);

        return fabs(real) < 1e15 && real == (double)(json_int_t)real
                   ? json_integer((json_int_t)real)
                   : NULL;
    }

    gboolean fits = (g_str_equal(type, "integer") && json_is_integer(value)) ||
                    (g_str_equal(type, "number") && json_is_number(value)) ||
                    (g_str_equal(type, "boolean") && json_is_boolean(value)) ||
                    (g_str_equal(type, "array") && json_is_array(value)) ||
                    (g_str_equal(type, "object") && json_is_object(value));
    return fits ? g_steal_pointer(&value) : NULL;
}

static json_t *
as_choice(const char *name, const json_t *choices, const json_t *value, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    json_t *choice;
    gsize i;

    json_array_foreach(choices, i, choice) {
        if (g_ascii_strcasecmp(json_string_value(choice), json_string_value(value)) == 0)
            return json_copy(choice);
        text_list_add(known, json_string_value(choice));
    }
    return error_null(error, HOB_ERROR_INVALID, "\"%s\" must be one of: %s.", name, known->str);
}

static gboolean
check_range(const char *name, const json_t *property, const json_t *value, GError **error)
{
    const json_t *least = json_object_get(property, "minimum");
    const json_t *most = json_object_get(property, "maximum");
    double number = json_number_value(value);

    if (least && number < json_number_value(least))
        return error_set(error, HOB_ERROR_INVALID, "\"%s\" is %g, but must be at least %g.", name,
                         number, json_number_value(least));
    if (most && number > json_number_value(most))
        return error_set(error, HOB_ERROR_INVALID, "\"%s\" is %g, but must be at most %g.", name,
                         number, json_number_value(most));
    return TRUE;
}

static json_t *
apply_property(const char *name, const json_t *property, json_t *given, GError **error)
{
    const char *type = json_get_string(property, "type");
    const json_t *choices = json_object_get(property, "enum");
    g_autoptr(json_t) value = as_type(type, given);

    if (!value)
        return error_null(error, HOB_ERROR_INVALID, "\"%s\" must be of type %s.", name, type);
    if (choices)
        return as_choice(name, choices, value, error);
    return check_range(name, property, value, error) ? g_steal_pointer(&value) : NULL;
}

static gboolean
refuse_unknown(const json_t *schema, const char *name, GError **error)
{
    g_autoptr(json_t) advertised = schema_public(schema);
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *shown = text_one_line(name, 40);
    const char *key;
    json_t *property;

    json_object_foreach(json_object_get(advertised, "properties"), key, property)
        text_list_add(known, key);
    return error_set(error, HOB_ERROR_INVALID, "There is no parameter \"%s\". The parameters: %s.",
                     shown, known->len ? known->str : "none");
}

static gboolean
complete(const json_t *schema, json_t *args, GError **error)
{
    const char *name;
    json_t *item;
    gsize i;

    json_array_foreach(json_object_get(schema, "required"), i, item) {
        if (!json_object_get(args, json_string_value(item)))
            return error_set(error, HOB_ERROR_INVALID, "\"%s\" is required.",
                             json_string_value(item));
    }
    json_object_foreach(json_object_get(schema, "properties"), name, item) {
        const json_t *fallback = json_object_get(item, "default");

        if (fallback && !json_object_get(args, name))
            json_object_set_new(args, name, json_deep_copy(fallback));
    }
    return TRUE;
}

json_t *
schema_pass(json_t *args, GError **error)
{
    if (args && !json_is_object(args))
        return error_null(error, HOB_ERROR_INVALID, "Send the arguments as one JSON object.");
    if (bounds_is_too_deep(args))
        return error_null(error, HOB_ERROR_INVALID, "The arguments may have at most %d levels.",
                          BOUNDS_MAX_LEVELS);
    return args ? json_incref(args) : json_object();
}

json_t *
schema_apply(const json_t *schema, const json_t *args, gboolean strict, GError **error)
{
    const json_t *properties = json_object_get(schema, "properties");
    g_autoptr(json_t) sent = schema_pass((json_t *)args, error);
    g_autoptr(json_t) applied = json_object();
    const char *name;
    json_t *given;

    if (!sent)
        return NULL;

    json_object_foreach(sent, name, given) {
        const json_t *property = json_object_get(properties, name);

        if (json_is_null(given) || (!property && !strict))
            continue;
        if (!property) {
            refuse_unknown(schema, name, error);
            return NULL;
        }
        if (json_object_set_new(applied, name, apply_property(name, property, given, error)) != 0)
            return NULL;
    }
    return complete(schema, applied, error) ? g_steal_pointer(&applied) : NULL;
}

json_t *
schema_public(const json_t *schema)
{
    json_t *advertised = json_deep_copy(schema);
    json_t *properties = json_object_get(advertised, "properties");
    const char *name;
    json_t *property;
    void *next;

    json_object_foreach_safe(properties, next, name, property) {
        if (json_get_bool(property, "hidden"))
            json_object_del(properties, name);
    }
    return advertised;
}
