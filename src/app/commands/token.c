/* hob token */
#include "wire/socket/token.h"
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "wire/socket/certificate.h"

#include <glib/gi18n.h>

static gboolean as_json, as_pem;
static char **scope_lists;

static int
print_secret(const char *name, Scope scopes, char *stolen)
{
    g_autofree char *secret = stolen;

    if (!secret)
        return EXIT_FAILED;
    if (!as_json) {
        terminal_print("%s", secret);
        return EXIT_DONE;
    }

    g_autoptr(json_t) token =
        json_pack("{ss so ss}", "name", name, "scopes", token_name_scopes(scopes), "token", secret);
    terminal_print_json(token);
    return EXIT_DONE;
}

static int
add(const char *name, GError **error)
{
    g_autofree char *list = scope_lists ? g_strjoinv(",", scope_lists) : g_strdup("look,act");
    Scope scopes = token_parse_scopes(list, error);

    if (!scopes || print_secret(name, scopes, token_add(name, scopes, error)) != EXIT_DONE)
        return EXIT_FAILED;
    terminal_note(_("Added “%s”, with the scopes %s. The token will not be shown again."), name,
                  list);
    return EXIT_DONE;
}

static void
print_row(const Token *token)
{
    g_autofree char *created = clock_word(token->created_ms);
    g_autofree char *name = terminal_pad(token->name, 20);
    g_autoptr(json_t) names = token_name_scopes(token->scopes);
    g_autoptr(GString) scopes = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(names); i++)
        text_list_add(scopes, json_string_value(json_array_get(names, i)));
    terminal_print("%s  %s  %s", name, created, scopes->str);
}

static int
list(GError **error)
{
    g_autoptr(GPtrArray) tokens = token_list(error);
    g_autoptr(json_t) rows = json_array();

    if (!tokens)
        return EXIT_FAILED;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = tokens->pdata[i];

        if (as_json)
            json_array_append_new(rows, json_pack("{ss so sI}", "name", token->name, "scopes",
                                                  token_name_scopes(token->scopes), "created",
                                                  (json_int_t)token->created_ms));
        else
            print_row(token);
    }
    if (as_json)
        terminal_print_json(rows);
    else if (tokens->len == 0)
        terminal_note("%s",
                      _("There are no tokens, so nothing can connect. “hob token” makes one."));
    return EXIT_DONE;
}

static int
revoke_token(const char *name, GError **error)
{
    if (!token_revoke(name, error))
        return EXIT_FAILED;
    terminal_note(_("Revoked “%s”. Its connections end now."), name);

    g_autoptr(json_t) result = json_pack("{ss}", "revoked", name);
    if (as_json)
        terminal_print_json(result);
    return EXIT_DONE;
}

static int
show_certificate(GError **error)
{
    g_autoptr(GTlsCertificate) certificate = certificate_get(error);
    g_autofree char *pem = NULL;

    if (!certificate)
        return EXIT_FAILED;
    g_object_get(certificate, "certificate-pem", &pem, NULL);

    g_autofree char *fingerprint = x509_fingerprint(certificate);
    g_autoptr(json_t) both = json_pack("{ss ss}", "fingerprint", fingerprint, "pem", pem);
    if (as_json)
        terminal_print_json(both);
    else
        terminal_print("%s", as_pem ? g_strchomp(pem) : fingerprint);
    return EXIT_DONE;
}

static int
token(char **operands, GError **error)
{
    if (command_is(operands, "add", 1, 1) && !as_pem)
        return add(operands[1], error);
    if (command_is(operands, "certificate", 0, 0) && !scope_lists)
        return show_certificate(error);
    /* Ignoring a scope would hand out more than was asked for. */
    if (scope_lists || as_pem)
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("--scope goes with “hob token add NAME”, and --pem with “hob token "
                           "certificate”."));
    if (!operands[0])
        return print_secret(TOKEN_GUEST, SCOPES_OF_GUEST, token_for_guest(error));
    if (command_is(operands, "list", 0, 0))
        return list(error);
    if (command_is(operands, "revoke", 1, 1))
        return revoke_token(operands[1], error);
    return error_set(
        error, HOB_ERROR_INVALID, "%s",
        _("Use “hob token” alone, or with add NAME, list, revoke NAME or certificate."));
}

const Command token_command = {
    .name = "token",
    .operands = N_("[add NAME | list | revoke NAME | certificate]"),
    .summary = N_("Print or manage the tokens that let other programs connect"),
    .details =
        N_("Alone, it prints the token named “guest”, which has every scope but body.\n"
           "“certificate” prints the SHA-256 fingerprint that other machines should pin.\n"
           "\n"
           "Scopes:\n"
           "  look       Read the screen\n"
           "  act        Also tap, type and use the other tools. A commit still asks you\n"
           "  say        Hear what you say to the brain; with act, also speak to it as a guest\n"
           "  extension  Lend tools, as the call extension\n"
           "  body       Join “hob hub”\n"),
    .options =
        (const GOptionEntry[]){
            { "scope", 's', 0, G_OPTION_ARG_STRING_ARRAY, &scope_lists,
              N_("For add: a comma list of scopes (default: look,act)"), N_("LIST") },
            { "pem", 0, 0, G_OPTION_ARG_NONE, &as_pem, N_("Print the certificate itself") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "revoke",
    .run = token,
};
