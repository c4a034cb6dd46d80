/* hob vault add, edit and remove */
#include "app/commands/vault.h"
#include "app/terminal.h"
#include "base/error.h"
#include "vault/credential.h"

#include <glib/gi18n.h>

typedef struct {
    const char *name; /* The entry to change; NULL to add one. */
    EntryOptions options;
    json_t *secrets; /* By field. */
    json_t *entry;   /* As the change left it. */
} Change;

static void
change_clear(Change *change)
{
    json_decref(change->secrets);
    json_decref(change->entry);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, change_clear)

/* Part of a label is enough to use an entry, but not to change one. */
static json_t *
find_exactly(json_t *entries, const char *name, GError **error)
{
    const json_t *entry = credential_find(entries, name, error);

    if (entry && !credential_is_named(entry, name))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          _("The vault has no entry “%s”. If you mean “%s”, give its whole label."),
                          name, json_get_string(entry, "label"));
    return (json_t *)entry;
}

static gboolean
take_away(json_t *entry, const EntryOptions *options, GError **error)
{
    for (char **field = options->clear; field && *field; field++) {
        if (!credential_set(entry, *field, "", error))
            return FALSE;
    }
    for (char **place = options->unbind; place && *place; place++) {
        if (!credential_unbind(entry, *place, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
set_fields(json_t *entry, const EntryOptions *options, GError **error)
{
    const struct {
        const char *field, *typed;
    } given[] = {
        { "label", options->label }, { "username", options->username },
        { "email", options->email }, { "phone", options->phone },
        { "note", options->note },   { "card_holder", options->card_holder },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(given); i++) {
        if (given[i].typed && !credential_set(entry, given[i].field, given[i].typed, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
bind_all(json_t *entry, const char *list, char **places, GError **error)
{
    for (char **place = places; place && *place; place++) {
        if (!credential_bind(entry, list, *place, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
apply(json_t *entries, gpointer user_data, GError **error)
{
    Change *change = user_data;
    const EntryOptions *options = &change->options;
    json_t *entry = change->name ? find_exactly(entries, change->name, error) : credential_new();

    if (!entry)
        return FALSE;
    if (!change->name)
        json_array_append_new(entries, entry);
    json_decref(change->entry);
    change->entry = json_incref(entry);

    return take_away(entry, options, error) && set_fields(entry, options, error) &&
           bind_all(entry, "apps", options->apps, error) &&
           bind_all(entry, "sites", options->sites, error) &&
           credential_check_label(entries, entry, error) &&
           json_object_update(entry, change->secrets) == 0;
}

/* So that nobody types a secret only to hear of a mistake in the options. */
static gboolean
rehearse(Vault *vault, Change *change, GError **error)
{
    g_autoptr(json_t) entries =
        vault_check(vault, error) ? vault_entries(vault, NULL, error) : NULL;
    g_autoptr(json_t) copy = json_deep_copy(entries);

    return copy && apply(copy, change, error);
}

static gboolean
ask_secret(json_t *secrets, const char *field, const char *prompt, GError **error)
{
    g_autofree char *typed = terminal_ask_secret(prompt, error);

    if (!typed || !credential_set(secrets, field, typed, error))
        return FALSE;
    if (!json_object_get(secrets, field))
        return error_set(error, HOB_ERROR_INVALID,
                         _("No %s was given. Type it at the prompt, or send it as a line of "
                           "standard input. To add an entry without one, use --no-secret."),
                         field);
    return TRUE;
}

static gboolean
ask_secrets(Change *change, GError **error)
{
    const EntryOptions *options = &change->options;
    const struct {
        gboolean wanted;
        const char *field, *prompt;
    } questions[] = {
        { options->password, "password", _("Password:") },
        { options->totp, "totp", _("TOTP seed or otpauth:// address:") },
        { options->card, "card_number", _("Card number:") },
        { options->card, "card_expiry", _("Expiry, as forms want it typed (MM/YY):") },
        { options->card, "card_cvv", _("Security code:") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        if (questions[i].wanted &&
            !ask_secret(change->secrets, questions[i].field, questions[i].prompt, error))
            return FALSE;
    }
    if (json_object_size(change->secrets) > 0 && terminal_has_more_input())
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Standard input has more lines than secrets were asked for. Send one "
                           "line for each."));
    return TRUE;
}

static void
note_limits(const Change *change)
{
    gsize places = json_array_size(json_object_get(change->entry, "apps")) +
                   json_array_size(json_object_get(change->entry, "sites"));

    if (credential_has_short_password(change->secrets))
        terminal_note("%s", _("A password this short cannot be hidden from the model if an app "
                              "shows it."));
    if (json_object_size(change->secrets) > 0 && places == 0)
        terminal_note("%s", _("It has no --site or --app, so Hob will ask before it uses it."));
}

static gboolean
make(Vault *vault, Change *change, GError **error)
{
    change->secrets = json_object();
    if (!rehearse(vault, change, error) || !ask_secrets(change, error) ||
        !vault_change(vault, apply, change, error))
        return FALSE;
    terminal_print(_("Saved “%s” (%s)."), json_get_string(change->entry, "label"),
                   json_get_string(change->entry, "id"));
    note_limits(change);
    return TRUE;
}

gboolean
vault_command_add(Vault *vault, const char *label, const EntryOptions *options, GError **error)
{
    g_auto(Change) change = { .options = *options };

    change.options.label = (char *)label;
    change.options.password |= !options->totp && !options->card && !options->no_secret;
    return make(vault, &change, error);
}

gboolean
vault_command_edit(Vault *vault, const char *name, const EntryOptions *options, GError **error)
{
    g_auto(Change) change = { name, *options };

    return make(vault, &change, error);
}

static gboolean
remove_entry(json_t *entries, gpointer user_data, GError **error)
{
    Change *change = user_data;
    gsize i = 0;

    change->entry = json_incref(find_exactly(entries, change->name, error));
    if (!change->entry)
        return FALSE;
    while (json_array_get(entries, i) != change->entry)
        i++;
    return json_array_remove(entries, i) == 0;
}

gboolean
vault_command_remove(Vault *vault, const char *name, GError **error)
{
    g_auto(Change) change = { name };

    if (!vault_change(vault, remove_entry, &change, error))
        return FALSE;
    terminal_print(_("Removed “%s”."), json_get_string(change.entry, "label"));
    return TRUE;
}
