#include "base/advice.h"

#include "base/framework.h"

#include <glib/gi18n.h>

#define SENTENCE ".+?(?:[.?!]\\s|[。？！\\n]|$)"
#define COMMAND(names) "(?:: |：|“|`)hob " names

static gboolean
matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

char *
advice_without_commands(const char *message)
{
    g_autoptr(GRegex) form = g_regex_new(SENTENCE, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) kept = g_string_new(NULL);
    const char *place = matches(COMMAND("(config|setup)"), message)
                            ? _("See Settings, in the card.")
                        : matches(COMMAND("doctor"), message) ? _("See the card's self-check.")
                                                              : "";

    g_regex_match(form, message, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *sentence = g_match_info_fetch(match, 0);

        if (!matches(COMMAND("[a-z]"), sentence))
            g_string_append(kept, sentence);
    }
    return g_strchomp(kept->len > 0 ? g_strconcat(kept->str, place, NULL) : g_strdup(message));
}

char *
advice_fit(const char *message)
{
    gboolean is_for_phone =
        framework_is_attached() && message && g_utf8_validate(message, -1, NULL);

    return is_for_phone ? advice_without_commands(message) : g_strdup(message);
}
