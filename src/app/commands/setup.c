/* hob setup */
#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/presets.h"
#include "app/terminal.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

static char *url_option, *model_option, *api_option;
static gboolean no_check;

static const Preset *
find_preset(const char *answer, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint64 number = 0;

    g_ascii_string_to_unsigned(answer, 10, 1, preset_count, &number, NULL);
    for (gsize i = 0; i < preset_count; i++) {
        if (number == i + 1 || g_ascii_strcasecmp(answer, presets[i].name) == 0)
            return &presets[i];
        text_list_add(names, presets[i].name);
    }
    return error_null(error, HOB_ERROR_INVALID, _("Nothing was changed. Choose one of: %s."),
                      names->str);
}

static const Preset *
choose_preset(GError **error)
{
    terminal_note("%s\n",
                  _("Which model should Hob think with? A server is sent your requests, and "
                    "what Hob sees on the screen."));
    for (gsize i = 0; i < preset_count; i++)
        terminal_note("  %zu  %-11s %s", i + 1, presets[i].name, _(presets[i].about));
    terminal_note("%s", "");

    g_autofree char *answer = terminal_ask(_("Number or name [1]:"), FALSE);
    return find_preset(!answer ? "" : *answer ? answer : "1", error);
}

/* The option, else the answer to a question if one is put, else the suggestion. */
static gboolean
fill_in(char **value, const char *key, const char *option, const char *question,
        const char *suggestion, GError **error)
{
    g_autofree char *prompt =
        text_is_blank(suggestion)
            ? g_strdup_printf("%s:", question ? question : "")
            : g_strdup_printf("%s [%s]:", question ? question : "", suggestion);
    g_autofree char *answer = !option && question ? terminal_ask(prompt, FALSE) : NULL;
    const char *chosen = option ? option : text_is_blank(answer) ? suggestion : answer;

    *value = chosen ? setting_parse(setting_find(key, NULL), chosen, error) : NULL;
    return *value || !chosen;
}

static gboolean
ask_for_key(const Preset *preset, const Settings *settings, PresetChoice *choice, GError **error)
{
    const char *prompt = preset_choice_keeps_key(choice, settings)
                             ? _("API key (Enter keeps the present one):")
                         : preset->key == KEY_OPTIONAL ? _("API key (Enter for none):")
                                                       : _("API key:");
    g_autofree char *typed = preset->key != KEY_NONE ? terminal_ask(prompt, TRUE) : NULL;

    return preset_choice_take_key(choice, preset, settings, typed, error);
}

static gboolean
gather(const Preset *preset, gboolean guided, const Settings *settings, PresetChoice *choice,
       GError **error)
{
    gboolean asks = guided || isatty(STDIN_FILENO);

    if (!preset->url && (url_option || api_option))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("The embedded model has no address. Use: hob setup other"));
    if (!preset->url) {
        /* Hob may later run from any folder. */
        g_autofree char *file = model_option && g_file_test(model_option, G_FILE_TEST_IS_REGULAR)
                                    ? g_canonicalize_filename(model_option, NULL)
                                    : g_strdup(model_option);

        return fill_in(&choice->model, "llm_model", file, NULL, NULL, error);
    }
    return fill_in(&choice->api, "llm_api", api_option, NULL, preset->api, error) &&
           fill_in(&choice->url, "llm_base_url", url_option,
                   asks && !*preset->url ? _("Address") : NULL, preset->url, error) &&
           fill_in(&choice->model, "llm_model", model_option, asks ? _("Model") : NULL,
                   preset->model, error) &&
           ask_for_key(preset, settings, choice, error);
}

static gboolean
save(const PresetChoice *choice, const Settings *settings, GError **error)
{
    static const char *const keys[] = { "llm_base_url", "llm_model", "llm_api" };

    if (!preset_choice_save(choice, settings, error))
        return FALSE;
    if (choice->key)
        command_note_key_place("llm_api_key");
    terminal_note("%s", _("Saved."));
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *variable = setting_variable(setting_find(keys[i], NULL));

        if (environment_get(variable))
            terminal_note(_("%s is set, and overrides this."), variable);
    }
    return TRUE;
}

static int
check(void)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(json_t) findings = json_array();

    checks_model(findings, settings);
    return command_print_findings(findings);
}

static int
setup(char **operands, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    const Preset *preset = operands[0] ? find_preset(operands[0], error) : choose_preset(error);
    g_auto(PresetChoice) choice = { 0 };

    if (!preset || !gather(preset, !operands[0], settings, &choice, error) ||
        !save(&choice, settings, error))
        return EXIT_FAILED;
    if (preset->advice)
        terminal_note("%s", _(preset->advice));
    return no_check ? EXIT_DONE : check();
}

const Command setup_command = {
    .name = "setup",
    .operands = "[PRESET]",
    .summary = N_("Choose the model"),
    .details = N_(
        "The presets: embedded, deepseek, openai, responses, anthropic, gemini, openrouter, ollama, other.\n"
        "The key is read from a prompt or standard input. The choice is saved, and then checked.\n"),
    .options =
        (const GOptionEntry[]){
            { "model", 0, 0, G_OPTION_ARG_FILENAME, &model_option,
              N_("The model's name, or for the embedded model a GGUF file"), N_("NAME") },
            { "url", 0, 0, G_OPTION_ARG_FILENAME, &url_option, N_("The server's address"), "URL" },
            { "api", 0, 0, G_OPTION_ARG_FILENAME, &api_option,
              N_("The API that it speaks: chat, responses or anthropic"), "API" },
            { "no-check", 0, 0, G_OPTION_ARG_NONE, &no_check,
              N_("Do not try the model afterwards") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .is_brains = TRUE,
    .run = setup,
};
