#include "link/hook/toml.h"

#include "base/bounds.h"
#include "base/error.h"

#include <glib/gi18n.h>

#define BARE_KEY G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

typedef struct {
    json_t *table;
    guint level;
} Place;

/* A carriage return alone is none. */
static void
skip_space(const char **at)
{
    for (;;) {
        *at += strspn(*at, " \t\n");
        if (**at == '#')
            *at += strcspn(*at, "\r\n");
        else if (strncmp(*at, "\r\n", 2) == 0)
            *at += 2;
        else
            return;
    }
}

static gboolean
skip(const char **at, char mark)
{
    skip_space(at);
    if (**at != mark)
        return FALSE;
    (*at)++;
    return TRUE;
}

/* Of any of the four kinds. A long one may end in quotes of its own. */
static gboolean
skip_string(const char **at)
{
    const char *start = *at, quote[] = { *start, '\0' };
    gsize quotes = strspn(start, quote) >= 3 ? 3 : 1;

    for (const char *p = start + quotes; *p && (*p != '\n' || quotes == 3); p++) {
        if (*p == '\\' && *quote == '"' && p[1]) {
            p++;
        } else if (strncmp(p, start, quotes) == 0) {
            *at = p + strspn(p, quote);
            return TRUE;
        }
    }
    return FALSE;
}

static char *
read_name(const char **at)
{
    skip_space(at);

    const char *start = *at;
    if (*start != '"' && *start != '\'') {
        *at += strspn(start, BARE_KEY);
        return *at > start ? g_strndup(start, (gsize)(*at - start)) : NULL;
    }
    if (!skip_string(at))
        return NULL;

    /* JSON has all the escapes that people use. */
    gsize length = (gsize)(*at - start);
    g_autoptr(json_t) unescaped = json_loadb(start, length, JSON_DECODE_ANY, NULL);
    return g_strdup(json_string_value(unescaped)) ?: g_strndup(start + 1, length - 2);
}

static gboolean
enter(Place *place, const char *name)
{
    if (!json_is_object(json_object_get(place->table, name)))
        json_object_set_new(place->table, name, json_object());
    place->table = json_object_get(place->table, name);
    return ++place->level <= BOUNDS_MAX_LEVELS;
}

/* Returns the last name of a dotted key, and enters the tables that the others name. */
static char *
read_key(const char **at, Place *place)
{
    for (;;) {
        g_autofree char *name = read_name(at);

        if (!name || !skip(at, '.'))
            return g_steal_pointer(&name);
        if (!enter(place, name))
            return NULL;
    }
}

static gboolean read_pair(const char **at, Place place);

static json_t *
read_value(const char **at, guint level)
{
    if (skip(at, '{')) {
        g_autoptr(json_t) table = json_object();

        for (; level < BOUNDS_MAX_LEVELS; skip(at, ',')) {
            if (skip(at, '}'))
                return g_steal_pointer(&table);
            if (!read_pair(at, (Place){ table, level + 1 }))
                break;
        }
        return NULL;
    }
    if (skip(at, '[')) {
        for (; level < BOUNDS_MAX_LEVELS; skip(at, ',')) {
            if (skip(at, ']'))
                return json_null();

            g_autoptr(json_t) item = read_value(at, level + 1);
            if (!item)
                break;
        }
        return NULL;
    }
    if (**at == '"' || **at == '\'')
        return skip_string(at) ? json_null() : NULL;

    const char *start = *at;
    *at += strspn(start, BARE_KEY "+:. ");
    if (strncmp(start, "true", 4) == 0 || strncmp(start, "false", 5) == 0)
        return json_boolean(*start == 't');
    return *at > start ? json_null() : NULL;
}

static gboolean
read_pair(const char **at, Place place)
{
    g_autofree char *name = read_key(at, &place);

    return name && skip(at, '=') &&
           json_object_set_new(place.table, name, read_value(at, place.level)) == 0;
}

/* After its first bracket. The tables of a list are all read into one. */
static gboolean
read_header(const char **at, Place *place)
{
    gboolean is_listed = skip(at, '[');
    g_autofree char *name = read_key(at, place);

    return name && enter(place, name) && skip(at, ']') && (!is_listed || skip(at, ']'));
}

static guint
line_of(const char *text, const char *at)
{
    guint line = 1;

    while (text < at)
        line += *text++ == '\n';
    return line;
}

json_t *
toml_read(const char *text, GError **error)
{
    g_autoptr(json_t) root = json_object();
    const Place top = { root, 1 };
    Place place = top;
    const char *at = text;

    for (skip_space(&at); *at; skip_space(&at)) {
        const char *start = at;
        gboolean is_header = skip(&at, '[');

        if (is_header)
            place = top;
        if (!(is_header ? read_header(&at, &place) : read_pair(&at, place)))
            return error_null(error, HOB_ERROR_FAILED,
                              _("What begins on line %u is not TOML, or has over %d levels."),
                              line_of(text, start), BOUNDS_MAX_LEVELS);
    }
    return g_steal_pointer(&root);
}
