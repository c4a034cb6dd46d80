#include "base/advice.h"

#include "base/framework.h"

#include <glib/gi18n.h>

#define AFTER_A_SENTENCE "(?<=[.?!]\\s|[。？！\\n])"
#define COMMAND(names) "(?:: |：|“|`)hob " names

static gboolean
matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

char *
advice_without_commands(const char *message)
{
    g_auto(GStrv) sentences = g_regex_split_simple(AFTER_A_SENTENCE, message, 0, 0);
    g_autoptr(GString) kept = g_string_new(NULL);
    const char *place = matches(COMMAND("(config|setup)"), message)
                            ? _("See Settings, in the card.")
                        : matches(COMMAND("doctor"), message) ? _("See the card's self-check.")
                                                              : "";

    for (char **sentence = sentences; *sentence; sentence++) {
        if (!matches(COMMAND("[a-z]"), *sentence))
            g_string_append(kept, *sentence);
    }
    return g_strchomp(kept->len > 0 ? g_strconcat(kept->str, place, NULL) : g_strdup(message));
}

char *
advice_fit(const char *message)
{
    return message && framework_is_attached() ? advice_without_commands(message)
                                              : g_strdup(message);
}
