#include "wire/toolbox/inventory.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "wire/toolbox/recipe.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define SPACE " \t\r\n"

enum { MAX_GROUP_CHARS = 24, DIGEST_CHARS = 6 };

char *
inventory_path(void)
{
    return paths_get(FOLDER_CONFIG, "mcp.json");
}

char *
inventory_group(const char *name)
{
    g_autofree char *plain =
        g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    g_autoptr(GString) group = g_string_new(NULL);

    for (const char *p = plain; *p; p++) {
        if (g_ascii_isalnum(*p) || (group->len > 0 && g_ascii_isalnum(p[1])))
            g_string_append_c(group, *p);
    }
    if (group->len > 0 && group->len <= MAX_GROUP_CHARS && g_str_is_ascii(name))
        return g_strdup(group->str);

    /* Of a long name, which is mostly an address, the end says the most. */
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    const char *end = group->str + group->len - MIN(group->len, MAX_GROUP_CHARS - DIGEST_CHARS - 1);
    return g_strdup_printf("%s-%.*s", *end ? end + strspn(end, "-_") : "mcp", DIGEST_CHARS, digest);
}

/* The character after the one at `at`, or after the whole string that starts there. */
static char *
step_over(char *at)
{
    if (*at++ != '"')
        return at;
    while (*at && *at != '"')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == '"');
}

/* 0 if none starts here. The fence around a block of Markdown passes for one. */
static gsize
comment_length(const char *at)
{
    if (strncmp(at, "//", 2) == 0 || strncmp(at, "```", 3) == 0)
        return strcspn(at, "\n");
    if (strncmp(at, "/*", 2) != 0)
        return 0;

    const char *end = strstr(at + 2, "*/");
    return end ? (gsize)(end + 2 - at) : strlen(at);
}

/* Lines keep their numbers. Returns whether there was any. */
static gboolean
blank_comments(char *text)
{
    gboolean found = FALSE;

    for (char *at = text; *at; at = step_over(at)) {
        for (gsize i = comment_length(at); i-- > 0; found = TRUE)
            at[i] = at[i] == '\n' ? '\n' : ' ';
    }
    return found;
}

static void
blank_trailing_commas(char *text)
{
    for (char *at = text; *at; at = step_over(at)) {
        const char *next = *at == ',' ? at + 1 + strspn(at + 1, SPACE) : "";

        if (*next == '}' || *next == ']')
            *at = ' ';
    }
}

/* `is_commented` may be NULL. */
static json_t *
parse_document(const char *text, const char *origin, gboolean *is_commented, GError **error)
{
    g_autofree char *start = g_strdup(text_without_mark(text));

    if (blank_comments(start) && is_commented)
        *is_commented = TRUE;

    /* Manuals often show only the members, without the braces around them. */
    g_autofree char *whole = text_is_blank(start) || start[strspn(start, SPACE)] == '"'
                                 ? g_strconcat("{", start, "}", NULL)
                                 : g_strdup(start);
    json_error_t why;

    blank_trailing_commas(whole);
    g_autoptr(json_t) document = json_loads(whole, JSON_REJECT_DUPLICATES, &why);

    if (json_is_object(document))
        return g_steal_pointer(&document);
    /* The parser's own message quotes the text, which may be a key. */
    if (!document && json_error_code(&why) == json_error_duplicate_key)
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s, line %d: that name is given twice. Remove one of the two."),
                          origin, why.line);
    return error_null(
        error, HOB_ERROR_FAILED,
        _("%s, line %d: this is not a JSON object in UTF-8. Look there for a missing comma, quote or brace."),
        origin, document ? 1 : why.line);
}

static gboolean
is_server(const json_t *value)
{
    return json_object_get(value, "command") || recipe_url(value);
}

/* Borrowed. A document with no servers yet is given a place for them. */
static json_t *
servers_in(json_t *document, const char *origin, GError **error)
{
    json_t *servers = json_object_get(document, "mcpServers")
                          ?: json_object_get(document, "servers")
                          ?: json_object_get(json_object_get(document, "mcp"), "servers");

    if (!servers && is_server(json_object_iter_value(json_object_iter(document))))
        return document;
    if (!servers && json_object_size(document) == 0)
        json_object_set_new(document, "mcpServers", servers = json_object());
    if (!json_is_object(servers))
        return error_null(error, HOB_ERROR_FAILED, _("%s must have this shape: %s"), origin,
                          "{\"mcpServers\": {\"NAME\": {\"command\": \"…\", \"args\": […]}}}");
    return servers;
}

json_t *
inventory_parse(const char *text, const char *origin, GError **error)
{
    g_autoptr(json_t) document = parse_document(text, origin, NULL, error);
    g_autofree char *name = g_strdup(json_get_string(document, "name"));

    /* One server with its name inside, as in `code --add-mcp`. */
    if (name && is_server(document)) {
        json_object_del(document, "name");
        return json_pack("{sO}", name, document);
    }
    return document ? json_incref(servers_in(document, origin, error)) : NULL;
}

static json_t *
read_document(const char *path, gboolean *is_commented, GError **error)
{
    g_autofree char *bytes = NULL;
    GStatBuf status;
    gsize length;

    if (g_stat(path, &status) != 0)
        return errno == ENOENT
                   ? json_object()
                   : error_null(error, HOB_ERROR_FAILED, "%s: %s.", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size > INVENTORY_MAX_BYTES)
        return error_null(error, HOB_ERROR_FAILED, _("%s must be a file of at most %d MB."), path,
                          INVENTORY_MAX_BYTES >> 20);
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    /* UTF-16 would otherwise end at its first zero byte, and pass for an empty file. */
    return parse_document(strlen(bytes) == length ? bytes : "?", path, is_commented, error);
}

static json_t *
interpret(json_t *servers, const char *path, GError **error)
{
    g_autoptr(json_t) inventory = json_object();
    const char *name;
    json_t *written;

    if (json_object_size(servers) > INVENTORY_MAX_SERVERS)
        return error_null(error, HOB_ERROR_FAILED, _("%s may list at most %d servers."), path,
                          INVENTORY_MAX_SERVERS);
    json_object_foreach(servers, name, written) {
        g_autofree char *group = inventory_group(name);

        if (json_object_get(inventory, group))
            return error_null(error, HOB_ERROR_FAILED,
                              _("%s: the names “%s” and “%s” are too alike. Change one."), path,
                              json_get_text(json_object_get(inventory, group), "name"), name);
        json_object_set_new(inventory, group, recipe_new(name, written));
    }
    return g_steal_pointer(&inventory);
}

json_t *
inventory_read(GError **error)
{
    g_autofree char *path = inventory_path();
    g_autoptr(json_t) document = read_document(path, NULL, error);
    json_t *servers = document ? servers_in(document, path, error) : NULL;

    return servers ? interpret(servers, path, error) : NULL;
}

typedef gboolean (*Change)(json_t *servers, gconstpointer data, GError **error);

static gboolean
rewrite(Change change, gconstpointer data, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_CONFIG, error);
    g_autofree char *path = inventory_path();
    gboolean is_commented = FALSE;
    g_autoptr(json_t) document = lock ? read_document(path, &is_commented, error) : NULL;
    json_t *servers = document ? servers_in(document, path, error) : NULL;

    if (!servers || !change(servers, data, error))
        return FALSE;
    if (is_commented)
        return error_set(
            error, HOB_ERROR_REFUSED,
            _("%s has comments, which Hob would lose by saving it. Make the change in an editor."),
            path);

    g_autofree char *json = json_dumps(document, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    g_autofree char *target = realpath(path, NULL); /* It may be a link to another client's file. */
    return paths_write_private(target ?: path, text, error);
}

static gboolean
add(json_t *servers, gconstpointer added, GError **error)
{
    const char *name;
    json_t *written;

    json_object_foreach((json_t *)added, name, written) {
        g_autoptr(json_t) recipe = recipe_new(name, written);

        if (json_get_string(recipe, "problem"))
            return error_set(error, HOB_ERROR_FAILED, "%s: %s", name,
                             json_get_string(recipe, "problem"));
        if (json_object_get(servers, name))
            return error_set(error, HOB_ERROR_REFUSED,
                             _("There is a server “%s” already. To replace it, remove it first."),
                             name);
        json_object_set(servers, name, written);
    }

    g_autofree char *path = inventory_path();
    g_autoptr(json_t) inventory = interpret(servers, path, error);
    return inventory != NULL;
}

gboolean
inventory_add(json_t *servers, GError **error)
{
    return rewrite(add, servers, error);
}

static gboolean
drop(json_t *servers, gconstpointer wanted, GError **error)
{
    const char *name;
    json_t *written;

    if (json_object_del(servers, wanted) == 0)
        return TRUE;
    json_object_foreach(servers, name, written) {
        g_autofree char *group = inventory_group(name);

        if (g_str_equal(group, wanted))
            return json_object_del(servers, name) == 0;
    }
    return inventory_lacks(wanted, error);
}

gboolean
inventory_remove(const char *name, GError **error)
{
    return rewrite(drop, name, error);
}

gboolean
inventory_lacks(const char *name, GError **error)
{
    return error_set(error, HOB_ERROR_NOT_FOUND,
                     _("There is no MCP server “%s”. “hob toolbox” lists them."), name);
}
