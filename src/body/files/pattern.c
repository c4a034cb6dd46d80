#include "body/files/pattern.h"

#include "base/error.h"

#include <fnmatch.h>

#define ANY_DEPTH "**/"

enum { MAX_PATTERN_BYTES = 500 };

static char *
fold(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_strdown(valid, -1);

    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

/* One pair of braces; or else a list, whose later members start with a star as no name does. */
static GStrv
split_choices(const char *text)
{
    g_auto(GStrv) around = g_regex_split_simple("\\{([^{}]*,[^{}]*)\\}", text, 0, 0);

    if (g_strv_length(around) != 3)
        return g_regex_split_simple("\\s*[,;|]\\s*(?=\\*.)", text, 0, 0);

    GStrv choices = g_strsplit(around[1], ",", -1);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *inner = g_strstrip(*choice);

        *choice = g_strconcat(around[0], inner, around[2], NULL);
    }
    return choices;
}

gboolean
pattern_init(Pattern *pattern, const char *text, GError **error)
{
    pattern->is_deep = g_str_has_prefix(text, ANY_DEPTH);
    text += pattern->is_deep ? strlen(ANY_DEPTH) : 0;
    if (strlen(text) > MAX_PATTERN_BYTES)
        return error_set(error, HOB_ERROR_INVALID, "A pattern may have at most %d bytes.",
                         MAX_PATTERN_BYTES);
    if (strchr(text, '/'))
        return error_set(error, HOB_ERROR_INVALID,
                         "A pattern is for names, such as *.jpg. Give the folder as the path.");

    g_autofree char *folded = fold(text);
    pattern->choices = *folded ? split_choices(folded) : g_new0(char *, 1);
    return TRUE;
}

void
pattern_clear(Pattern *pattern)
{
    g_strfreev(pattern->choices);
}

gboolean
pattern_matches(const Pattern *pattern, const char *name)
{
    g_autofree char *folded = *pattern->choices && !g_str_is_ascii(name) ? fold(name) : NULL;

    for (char **choice = pattern->choices; *choice; choice++) {
        if (fnmatch(*choice, folded ?: name, FNM_CASEFOLD) == 0)
            return TRUE;
    }
    return !*pattern->choices;
}
