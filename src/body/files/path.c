#include "body/files/path.h"

#include "base/escape.h"

#include <sys/stat.h>

enum { MAX_LINKS = 40 };

gboolean
path_is_within(const char *path, const char *folder)
{
    gsize length = g_str_equal(folder, "/") ? 0 : strlen(folder);

    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

const char *
path_below(const char *path, const char *folder)
{
    const char *rest = path + strlen(folder);

    return rest + (*rest == '/');
}

const char *
path_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

gboolean
path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path_name(path), '.');

    for (const char *each = extensions; dot && *each; each += *each == ' ') {
        gsize length = strcspn(each, " ");

        if (g_ascii_strncasecmp(dot + 1, each, length) == 0 && dot[1 + length] == '\0')
            return TRUE;
        each += length;
    }
    return FALSE;
}

char *
path_existing_part(const char *path)
{
    char *part = g_strdup(path);
    struct stat status;

    while (part[1] && stat(part, &status) != 0)
        *MAX(strrchr(part, '/'), part + 1) = '\0';
    return part;
}

static gboolean
holds(const GString *folder, const char *name)
{
    g_autofree char *path = g_strconcat(folder->str, "/", name, NULL);
    struct stat status;

    return lstat(path, &status) == 0;
}

char *
path_respell(const char *path)
{
    if (g_str_is_ascii(path) || !g_utf8_validate(path, -1, NULL))
        return g_strdup(path);

    g_auto(GStrv) names = g_strsplit(path + 1, "/", -1);
    GString *spelt = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *joined = g_utf8_normalize(*name, -1, G_NORMALIZE_NFC);
        g_autofree char *apart = g_utf8_normalize(*name, -1, G_NORMALIZE_NFD);
        const char *other = holds(spelt, joined) ? joined : apart;

        g_string_append_printf(spelt, "/%s",
                               holds(spelt, *name) || !holds(spelt, other) ? *name : other);
    }
    return g_string_free(spelt, FALSE);
}

/* realpath() names no link, and gives up at one that dangles. */
static void
follow(GString *real, const char *path, GPtrArray *links)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);

    if (g_path_is_absolute(path))
        g_string_truncate(real, 0);
    for (char **name = names; *name; name++) {
        gsize length = real->len;

        if (g_str_equal(*name, "..") && length > 0)
            g_string_truncate(real, (gsize)(strrchr(real->str, '/') - real->str));
        if (g_str_has_prefix("..", *name))
            continue;
        g_string_append(g_string_append_c(real, '/'), *name);

        g_autofree char *target = links->len < MAX_LINKS ? g_file_read_link(real->str, NULL) : NULL;
        if (target) {
            g_ptr_array_add(links, g_strdup(real->str));
            follow(g_string_truncate(real, length), target, links);
        }
    }
}

char *
path_trace(const char *path, GPtrArray *passed)
{
    g_autofree char *plain = g_canonicalize_filename(path + strspn(path, "/"), "/");
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    GString *real = g_string_new(NULL);

    follow(real, plain, links);
    if (passed)
        g_ptr_array_extend_and_steal(passed, g_steal_pointer(&links));
    return g_string_free(real->len ? real : g_string_append_c(real, '/'), FALSE);
}

char *
path_make_real(const char *path)
{
    return path_trace(path, NULL);
}

char *
path_to_text(const char *path)
{
    GString *text = g_string_new(NULL);

    while (*path) {
        if (!g_unichar_validate(g_utf8_get_char_validated(path, -1)) ||
            g_str_has_prefix(path, "\\x")) {
            g_string_append_printf(text, "\\x%02X", (guchar)*path++);
        } else {
            g_string_append_len(text, path, g_utf8_next_char(path) - path);
            path = g_utf8_next_char(path);
        }
    }
    return g_string_free(text, FALSE);
}

/* 0 unless the text starts with an escape that path_to_text() could have written. */
static int
escaped_byte(const char *text)
{
    int byte = g_str_has_prefix(text, "\\x") ? escape_hex(text + 2, 2) : -1;

    return byte >= 0x80 || byte == '\\' ? byte : 0;
}

char *
path_from_text(const char *text)
{
    GString *path = g_string_new(NULL);

    while (*text) {
        int byte = escaped_byte(text);

        g_string_append_c(path, byte ? (char)byte : *text);
        text += byte ? strlen("\\xE9") : 1;
    }
    return g_string_free(path, FALSE);
}

char *
path_for_person(const char *path)
{
    const char *home = g_get_home_dir();
    g_autofree char *brief = path_is_within(path, home) && !g_str_equal(home, "/")
                                 ? g_build_filename("~", path_below(path, home), NULL)
                                 : g_strdup(path);

    return path_to_text(brief);
}
