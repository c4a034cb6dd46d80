/* A command's help is its grammar, so that no second list of verbs and choices can go stale. */
#include "app/home.h"
#include "app/presets.h"
#include "app/terminal.h"
#include "app/usage/usage.h"

#include <glib/gi18n.h>

typedef struct {
    const Command *command;
    GPtrArray *operands; /* Those before the cursor. */
    const char *typed;   /* The word at the cursor. */
    int lead;            /* The length of the "--option=" with which that starts, if it does. */
    GHashTable *offered;
} Line;

static void
offer(Line *line, const char *word, const char *meaning)
{
    if (g_str_has_prefix(word, line->typed + line->lead) &&
        g_hash_table_add(line->offered, g_strdup(word)))
        terminal_print("%.*s%s\t%s", line->lead, line->typed, word, meaning ? _(meaning) : "");
}

static void
offer_all(Line *line, const char *const *words)
{
    for (; words && *words; words++)
        offer(line, *words, NULL);
}

/* Those of "one, two (the default) or three", where the text has such a list after `intro`. */
static void
offer_listed(Line *line, const char *text, const char *intro)
{
    g_autofree char *pattern =
        g_strconcat(intro, "\\K(?:[a-z]+(?: \\(.*\\))?,\\s)+[a-z]+ (?:or|and) [a-z]+\\b", NULL);
    g_autoptr(GRegex) form = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!form || !g_regex_match(form, text ?: "", 0, &match))
        return;

    g_autofree char *list = g_match_info_fetch(match, 0);
    g_auto(GStrv) words = g_regex_split_simple("(?: \\(.*\\))?,\\s| or | and ", list, 0, 0);
    offer_all(line, (const char *const *)words);
}

static void
offer_values(Line *line, const char *key)
{
    const Setting *setting = setting_find(key, NULL);

    if (!setting)
        return;
    offer_all(line, setting->choices);
    if (setting->or_off)
        offer(line, "off", NULL);
    if (setting->kind == SETTING_TEXT && !setting->choices)
        terminal_print(":files");
}

/* Only a running Hob is asked: a Tab must not start one. */
static void
offer_tools(Line *line)
{
    g_autoptr(json_t) result =
        home_is_occupied() ? command_request(json_pack("{ss}", "op", "tools"), NULL) : NULL;
    json_t *tool;
    gsize i;

    json_array_foreach(json_object_get(result, "tools"), i, tool)
        offer(line, json_get_text(tool, "name"), NULL);
}

/* For a word of a usage line: verbs or choices as "on|off", or a placeholder in capitals. */
static void
offer_for(Line *line, const char *word)
{
    if (g_ascii_islower(*word)) {
        g_auto(GStrv) verbs = g_strsplit(word, "|", -1);
        offer_all(line, (const char *const *)verbs);
    } else if (g_str_has_prefix(word, "FILE")) {
        terminal_print(":files");
    } else if (g_str_equal(word, "FOLDER")) {
        terminal_print(":folders");
    } else if (g_str_equal(word, "KEY")) {
        for (const Setting *setting = setting_table; setting->key; setting++)
            offer(line, setting->key, setting->label);
    } else if (g_str_equal(word, "VALUE") && line->operands->len > 0) {
        offer_values(line, line->operands->pdata[line->operands->len - 1]);
    } else if (g_str_equal(word, "LOOK")) {
        offer_values(line, "ball");
    } else if (g_str_equal(word, "PRESET")) {
        for (gsize i = 0; i < preset_count; i++)
            offer(line, presets[i].name, presets[i].about);
    } else if (g_str_equal(word, "NAME") && g_str_equal(line->command->name, "call")) {
        offer_tools(line);
    } else if (g_ascii_isupper(*word)) {
        g_autofree char *intro =
            g_strdup_printf("\\b%.*s is (?:one of )?", (int)strcspn(word, "…"), word);
        offer_listed(line, line->command->details, intro);
    }
}

/* `form` is one way to use the command, such as "set KEY [VALUE]". */
static void
follow_form(Line *line, const char *form)
{
    g_auto(GStrv) words = g_regex_split_simple("[][ ]+", form, 0, 0);
    char **word = words + (*words && !**words);

    for (guint i = 0; *word && i < line->operands->len; i++) {
        g_auto(GStrv) verbs = g_strsplit(*word, "|", -1);

        if (g_ascii_islower(**word) &&
            !g_strv_contains((const char *const *)verbs, line->operands->pdata[i]))
            return;
        word += !g_str_has_suffix(*word, "…");
    }
    if (*word)
        offer_for(line, *word);
}

static void
offer_operands(Line *line)
{
    const char *usage = line->command->operands ?: "";
    g_auto(GStrv) forms = g_strsplit(usage, " | ", -1);

    for (char **form = forms; *form; form++)
        follow_form(line, *form);
    if (!strstr(usage, "ACTION") && !strstr(usage, "..."))
        return;

    /* Forms that are too many for the usage line are a table in the details. */
    g_auto(GStrv) rows = g_strsplit(line->command->details, "\n  ", -1);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) columns = g_strsplit(*row, "  ", 2);
        follow_form(line, columns[0]);
    }
}

static void
offer_options(Line *line)
{
    for (const GOptionEntry *option = line->command->options; option && option->long_name;
         option++) {
        g_autofree char *word = g_strconcat("--", option->long_name, NULL);

        if (!(option->flags & G_OPTION_FLAG_HIDDEN))
            offer(line, word, option->description);
    }
    offer(line, "--help", NULL);
}

/* NULL unless the word names an option that takes a value. */
static const GOptionEntry *
find_valued(const Command *command, const char *word)
{
    for (const GOptionEntry *option = command->options; option && option->long_name; option++) {
        g_autofree char *name = g_strconcat("--", option->long_name, NULL);
        const char letter[] = { '-', option->short_name, '\0' };

        if (option->arg != G_OPTION_ARG_NONE &&
            (g_str_equal(word, name) || (option->short_name && g_str_equal(word, letter))))
            return option;
    }
    return NULL;
}

static void
offer_argument(Line *line, const GOptionEntry *option)
{
    offer_for(line, option->arg_description ?: "");
    offer_listed(line, option->description, "(?:^|: )");
}

/* `words` follow the command's name, and end with the one at the cursor. */
static void
complete_arguments(Line *line, char **words)
{
    const GOptionEntry *option = NULL;
    gboolean takes_options = TRUE;

    for (; words[1]; words++) {
        if (option)
            option = NULL;
        else if (!takes_options || **words != '-' || g_str_equal(*words, "-"))
            g_ptr_array_add(line->operands, *words);
        else if (g_str_equal(*words, "--"))
            takes_options = FALSE;
        else
            option = find_valued(line->command, *words);
    }

    gboolean is_option = !option && takes_options && *line->typed == '-';
    g_autofree char *name = g_strndup(line->typed, strcspn(line->typed, "="));
    if (is_option && strchr(line->typed, '=') && (option = find_valued(line->command, name)))
        line->lead = (int)strlen(name) + 1;
    if (option)
        offer_argument(line, option);
    else if (is_option)
        offer_options(line);
    else
        offer_operands(line);
}

int
usage_complete(const Command *const *commands, gsize count, char **words)
{
    guint length = g_strv_length(words);
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Line line = { NULL, operands, length ? words[length - 1] : "", 0, offered };
    gboolean wants_command = length < 2 || (length == 2 && g_str_equal(words[0], "help"));

    for (gsize i = 0; i < count; i++) {
        if (commands[i] && wants_command)
            offer(&line, commands[i]->name, commands[i]->summary);
        else if (commands[i] && g_str_equal(commands[i]->name, words[0]))
            line.command = commands[i];
    }
    if (length == 1 && *line.typed == '-')
        offer_all(&line, (const char *const[]){ "--help", "--version", NULL });
    if (line.command)
        complete_arguments(&line, words + 1);
    return EXIT_DONE;
}
