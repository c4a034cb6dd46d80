#include "vault/credential.h"

#include "base/error.h"
#include "base/text.h"
#include "vault/field.h"
#include "vault/site.h"
#include "vault/totp.h"

#include <glib/gi18n.h>

enum { MAX_NAME_LENGTH = 200, MAX_LISTED = 10 };

typedef enum { FIT_NONE, FIT_PART, FIT_LABEL, FIT_ID } Fit;

static const char *
label_of(const json_t *entry)
{
    return json_get_text(entry, "label");
}

static Fit
fit_of(const json_t *entry, const char *folded_words)
{
    g_autofree char *label = text_fold(label_of(entry));

    if (g_strcmp0(json_get_string(entry, "id"), folded_words) == 0)
        return FIT_ID;
    if (!*folded_words || !strstr(label, folded_words))
        return FIT_NONE;
    return g_str_equal(label, folded_words) ? FIT_LABEL : FIT_PART;
}

static char *
list_choices(const GPtrArray *entries)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < MIN(entries->len, MAX_LISTED); i++) {
        const json_t *entry = entries->pdata[i];
        g_autofree char *choice =
            g_strdup_printf("%s “%s”", json_get_string(entry, "id"), label_of(entry));

        text_list_add(list, choice);
    }
    if (entries->len > MAX_LISTED)
        text_list_add(list, "…");
    return g_string_free(list, FALSE);
}

const json_t *
credential_find(const json_t *entries, const char *words, GError **error)
{
    g_autofree char *folded = text_fold(words);
    g_autofree char *shown = text_one_line(words, MAX_NAME_LENGTH);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    Fit best = FIT_PART;
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry) {
        Fit fit = fit_of(entry, folded);

        if (fit > best)
            g_ptr_array_set_size(found, 0);
        best = MAX(best, fit);
        if (fit == best)
            g_ptr_array_add(found, entry);
    }
    if (found->len == 1)
        return found->pdata[0];
    if (found->len == 0)
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          _("The vault has no entry “%s”. List the vault to see its labels."),
                          shown);

    g_autofree char *choices = list_choices(found);
    return error_null(error, HOB_ERROR_FAILED,
                      _("Several entries fit “%s”. Give the id of one: %s"), shown, choices);
}

gboolean
credential_is_named(const json_t *entry, const char *words)
{
    g_autofree char *folded = text_fold(words);

    return fit_of(entry, folded) >= FIT_LABEL;
}

gboolean
credential_check_label(const json_t *entries, const json_t *entry, GError **error)
{
    json_t *other;
    gsize i;

    json_array_foreach(entries, i, other) {
        if (other != entry && credential_is_named(other, label_of(entry)))
            return error_set(
                error, HOB_ERROR_REFUSED,
                _("The vault already has “%s”. Choose another label, or edit that entry."),
                label_of(entry));
    }
    return TRUE;
}

gboolean
credential_has_short_password(const json_t *entry)
{
    const char *password = json_get_string(entry, "password");

    return password && g_utf8_strlen(password, -1) < SCRUBBER_MIN_LENGTH;
}

static const char *
last_four(const json_t *entry)
{
    const char *number = json_get_string(entry, "card_number");

    return number && strlen(number) > 4 ? number + strlen(number) - 4 : NULL;
}

static json_t *
copy_places(const json_t *entry, const char *list)
{
    json_t *places = json_array();

    json_array_extend(places, json_object_get(entry, list));
    return places;
}

json_t *
credential_overview(const json_t *entry)
{
    json_t *fields = json_object(), *secrets = json_array();

    for (const Field *field = field_table; field->name; field++) {
        const char *value = json_get_string(entry, field->name);

        if (value && field->kind == SECRECY_READABLE) {
            g_autofree char *masked = field_mask(field, value);

            json_set_string(fields, field->name, masked);
        } else if (value) {
            json_array_append_new(secrets, json_string(field->name));
        }
    }
    json_set_string(fields, "card_last4", last_four(entry));
    return json_pack("{ss? ss so so so so}", "id", json_get_string(entry, "id"), "label",
                     label_of(entry), "fields", fields, "secrets", secrets, "apps",
                     copy_places(entry, "apps"), "sites", copy_places(entry, "sites"));
}

static char *
copy_or_fail(const json_t *entry, const char *field, const char *value, GError **error)
{
    if (!value)
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "“%s” has no %s. list_vault shows what it has, and the user can add "
                          "more with: hob vault edit",
                          label_of(entry), field);
    return g_strdup(value);
}

static gboolean
check_kind(const char *name, Secrecy wanted, GError **error)
{
    static const char *const reasons[] = {
        [SECRECY_READABLE] = "is no secret. Read it with get_vault, and type it",
        [SECRECY_SECRET] =
            "is a secret, which nobody can read. Focus its field and use fill_secret",
        [SECRECY_KEPT] = "may hold recovery codes, so no tool can use it. Ask the user instead",
    };
    const Field *field = field_find(name);

    if (!field)
        return error_set(error, HOB_ERROR_INVALID,
                         "There is no such field. list_vault shows those of each entry.");
    if (field->kind != wanted)
        return error_set(error, HOB_ERROR_REFUSED, "%s %s.", name, reasons[field->kind]);
    return TRUE;
}

char *
credential_read(const json_t *entry, const char *field, GError **error)
{
    if (g_str_equal(field, "card_last4"))
        return copy_or_fail(entry, field, last_four(entry), error);
    if (!check_kind(field, SECRECY_READABLE, error))
        return NULL;
    return copy_or_fail(entry, field, json_get_string(entry, field), error);
}

char *
credential_spend(const json_t *entry, const char *field, gint64 now_s, GError **error)
{
    const char *value = json_get_string(entry, field);

    if (!check_kind(field, SECRECY_SECRET, error))
        return NULL;
    if (value && g_str_equal(field, "totp"))
        return totp_code(value, now_s, error);
    return copy_or_fail(entry, field, value, error);
}

/* To hide a factory's password would hide an everyday word, and keep nothing from anyone. */
static gboolean
is_notorious(const char *password)
{
    static const char *const words[] = { "admin", "changeme", "default", "guest", "password",
                                         "root",  "secret",   "test",    "user",  NULL };
    g_autofree char *lower = g_ascii_strdown(password ? password : "", -1);

    return g_strv_contains(words, lower);
}

/* An expiry and a security code are left out: they look like any date or small number. */
void
credential_teach(const json_t *entry, Scrubber *scrubber)
{
    g_autofree char *seed = totp_seed(json_get_string(entry, "totp"));

    if (!is_notorious(json_get_string(entry, "password")))
        scrubber_learn(scrubber, json_get_string(entry, "password"));
    scrubber_learn(scrubber, json_get_string(entry, "card_number"));
    scrubber_learn(scrubber, seed);
}

json_t *
credential_new(void)
{
    return json_pack("{s[] s[]}", "apps", "sites");
}

static char *
parse_name(const char *typed, GError **error)
{
    g_autofree char *name = text_one_line(typed, MAX_NAME_LENGTH);

    if (!*name)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("A label or an app's name cannot be empty."));
    return g_steal_pointer(&name);
}

static gboolean
fail_unknown_field(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (const Field *field = field_table; field->name; field++)
        text_list_add(names, field->name);
    return error_set(error, HOB_ERROR_INVALID, _("There is no field “%s”. The fields are: %s."),
                     name, names->str);
}

gboolean
credential_set(json_t *entry, const char *field, const char *typed, GError **error)
{
    const Field *known = field_find(field);
    g_autofree char *value = NULL;

    if (g_str_equal(field, "label"))
        value = parse_name(typed, error);
    else if (!known)
        return fail_unknown_field(field, error);
    else
        value = *typed ? known->parse(typed, error) : g_strdup("");

    if (value && !*value)
        json_object_del(entry, field);
    else
        json_set_string(entry, field, value);
    return value != NULL;
}

/* The size of the array if the place is not in it. */
static gsize
index_of(const json_t *places, const char *place)
{
    gsize i = 0;

    while (i < json_array_size(places) &&
           g_ascii_strcasecmp(json_string_value(json_array_get(places, i)), place) != 0)
        i++;
    return i;
}

static char *
parse_place(const char *list, const char *typed, GError **error)
{
    return g_str_equal(list, "sites") ? site_parse(typed, error) : parse_name(typed, error);
}

gboolean
credential_bind(json_t *entry, const char *list, const char *place, GError **error)
{
    json_t *places = json_object_get(entry, list);
    g_autofree char *parsed = parse_place(list, place, error);

    if (parsed && index_of(places, parsed) == json_array_size(places))
        json_array_append_new(places, json_text(parsed));
    return parsed != NULL;
}

static gboolean
remove_place(json_t *entry, const char *list, const char *place)
{
    json_t *places = json_object_get(entry, list);
    g_autofree char *parsed = parse_place(list, place, NULL);

    return parsed && json_array_remove(places, index_of(places, parsed)) == 0;
}

gboolean
credential_unbind(json_t *entry, const char *place, GError **error)
{
    gboolean was_app = remove_place(entry, "apps", place);

    if (remove_place(entry, "sites", place) || was_app)
        return TRUE;
    return error_set(error, HOB_ERROR_NOT_FOUND,
                     _("“%s” is not bound to %s. See its apps and sites with: hob vault list"),
                     label_of(entry), place);
}
