#include "wire/socket/token.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/json-file.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <sodium.h>

enum { SECRET_BYTES = 24, HASH_DIGITS = 64, MAX_NAME_CHARS = 64 };

static const JsonFormat format = { "tokens", .version = 1 };

/* In the order of their bits. */
static const char *const scope_names[] = { "look", "act", "say", "extension", "body" };

static Scope
find_scope(const char *name)
{
    for (guint i = 0; name && i < G_N_ELEMENTS(scope_names); i++) {
        if (g_ascii_strcasecmp(name, scope_names[i]) == 0)
            return 1U << i;
    }
    return 0;
}

Scope
token_parse_scopes(const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(*list ? list : " ", ",", -1);
    Scope scopes = 0;

    for (char **name = names; *name; name++) {
        Scope scope = find_scope(g_strstrip(*name));

        if (!scope)
            return error_set(error, HOB_ERROR_INVALID,
                             _("“%s” is not a scope. Choose from look, act, say, extension and "
                               "body."),
                             *name);
        scopes |= scope;
    }
    return scopes;
}

json_t *
token_name_scopes(Scope scopes)
{
    json_t *names = json_array();

    for (guint i = 0; i < G_N_ELEMENTS(scope_names); i++) {
        if (scopes & 1U << i)
            json_array_append_new(names, json_string(scope_names[i]));
    }
    return names;
}

char *
token_path(void)
{
    return paths_get(FOLDER_DATA, TOKEN_FILE);
}

/* {name: {hash, scopes, created}} */
static json_t *
read_file(GError **error)
{
    g_autofree char *path = token_path();

    return json_file_read(&format, path, error);
}

static gboolean
write_file(const json_t *file, GError **error)
{
    g_autofree char *path = token_path();

    return json_file_write(&format, path, file, error);
}

static Token *
token_new(const char *name, const json_t *entry)
{
    Token *token = g_new(Token, 1);
    json_t *scope;
    gsize i;

    *token = (Token){ g_strdup(name), g_strdup(json_get_text(entry, "hash")), 0,
                      json_get_int(entry, "created", 0) };
    json_array_foreach(json_object_get(entry, "scopes"), i, scope) {
        token->scopes |= find_scope(json_string_value(scope));
    }
    return token;
}

static void
token_free(gpointer data)
{
    g_autofree Token *token = data;

    g_free(token->name);
    g_free(token->hash);
}

GPtrArray *
token_list(GError **error)
{
    g_autoptr(json_t) file = read_file(error);
    const char *name;
    json_t *entry;

    if (!file)
        return NULL;

    GPtrArray *tokens = g_ptr_array_new_with_free_func(token_free);
    json_object_foreach(file, name, entry) {
        g_ptr_array_add(tokens, token_new(name, entry));
    }
    return tokens;
}

/* A secret is too long to guess, so a quick hash is enough. */
static char *
hash_secret(const char *secret)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, secret, -1);
}

const Token *
token_find(const GPtrArray *tokens, const char *secret)
{
    g_autofree char *hash = hash_secret(secret);

    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = tokens->pdata[i];

        if (strlen(token->hash) == HASH_DIGITS &&
            sodium_memcmp(token->hash, hash, HASH_DIGITS) == 0)
            return token;
    }
    return NULL;
}

/* Nothing in it needs quoting, in a shell or an address. */
static char *
make_secret(void)
{
    guint8 bytes[SECRET_BYTES];
    char digits[2 * SECRET_BYTES + 1];

    randombytes_buf(bytes, sizeof bytes);
    return g_strconcat("hob_", sodium_bin2hex(digits, sizeof digits, bytes, sizeof bytes), NULL);
}

static char *
add_entry(json_t *file, const char *name, Scope scopes, GError **error)
{
    g_autofree char *secret = make_secret();
    g_autofree char *hash = hash_secret(secret);

    json_object_set_new(file, name,
                        json_pack("{ss so sI ss*}", "hash", hash, "scopes",
                                  token_name_scopes(scopes), "created", (json_int_t)clock_now_ms(),
                                  "secret", g_str_equal(name, TOKEN_GUEST) ? secret : NULL));
    return write_file(file, error) ? g_steal_pointer(&secret) : NULL;
}

static gboolean
check_name(const char *name, GError **error)
{
    g_autofree char *tidy =
        g_utf8_validate(name, -1, NULL) ? text_one_line(name, MAX_NAME_CHARS) : NULL;

    if (!*name || g_strcmp0(name, tidy) != 0)
        return error_set(error, HOB_ERROR_INVALID,
                         _("A token's name is one line of 1 to %d characters."), MAX_NAME_CHARS);
    if (g_str_equal(name, TOKEN_GUEST))
        return error_set(
            error, HOB_ERROR_INVALID,
            _("That is the name of the token that “hob token” prints. Choose another."));
    return TRUE;
}

char *
token_add(const char *name, Scope scopes, GError **error)
{
    g_autoptr(FileLock) lock = check_name(name, error) ? paths_lock(FOLDER_DATA, error) : NULL;
    g_autoptr(json_t) file = lock ? read_file(error) : NULL;

    if (!file)
        return NULL;
    if (json_object_get(file, name))
        return error_null(error, HOB_ERROR_FAILED,
                          _("There is already a token named “%s”. Revoke it, or choose another "
                            "name."),
                          name);
    return add_entry(file, name, scopes, error);
}

char *
token_for_guest(GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);
    g_autoptr(json_t) file = lock ? read_file(error) : NULL;

    if (!file)
        return NULL;
    return g_strdup(json_get_string(json_object_get(file, TOKEN_GUEST), "secret"))
               ?: add_entry(file, TOKEN_GUEST, SCOPES_OF_GUEST, error);
}

gboolean
token_revoke(const char *name, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);
    g_autoptr(json_t) file = lock ? read_file(error) : NULL;

    if (!file)
        return FALSE;
    /* The name is not repeated, since people will give the secret in its place. */
    if (json_object_del(file, name) != 0)
        return error_set(error, HOB_ERROR_NOT_FOUND,
                         _("No token has that name. “hob token list” shows them."));
    return write_file(file, error);
}
