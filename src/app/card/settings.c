/* The card's settings, and its choice of a model. All of it may wait for the keyring. Labels go
 * untranslated, since the card has the same catalogue. */
#include "app/card/android.h"
#include "app/card/request.h"
#include "app/presets.h"
#include "base/error.h"
#include "base/framework.h"
#include "base/text.h"
#include "store/keystore.h"
#include "store/setting-phone.h"

#include <glib/gi18n.h>

static const char *const section_titles[] = {
    [SECTION_GENERAL] = N_("General"), [SECTION_MODEL] = N_("Model"),
    [SECTION_VOICE] = N_("Voice"),     [SECTION_HABITS] = N_("Habits"),
    [SECTION_BODY] = N_("Body"),       [SECTION_LINK] = N_("Phone link"),
    [SECTION_SYSTEM] = N_("System"),
};

static const char *const kind_names[] = {
    [SETTING_TEXT] = "text", [SETTING_CHOICE] = "choice", [SETTING_NUMBER] = "number",
    [SETTING_URL] = "url",   [SETTING_SECRET] = "secret",
};

/* A secret's value never leaves the core. */
static json_t *
describe(const Settings *settings, const Setting *setting)
{
    SettingSource source = settings_source(settings, setting->key);
    gboolean is_secret = setting->kind == SETTING_SECRET;
    g_autofree char *variable = source == SOURCE_ENVIRONMENT ? setting_variable(setting) : NULL;
    json_t *choices = json_array();
    KeyPlace place = KEY_NOWHERE;

    if (is_secret)
        keystore_locate(setting->key, &place, NULL);
    for (const char *const *choice = setting->choices; choice && *choice; choice++) {
        if (setting_offers(setting, *choice))
            json_array_append_new(choices, json_string(*choice));
    }
    return json_pack("{ss ss ss ss si sb sb ss? ss? ss? sb so}", "key", setting->key, "label",
                     setting->label, "help", setting->help, "kind", kind_names[setting->kind],
                     "section", setting->section, "in_play",
                     !setting->when || setting->when(settings), "advanced", setting->is_advanced,
                     "value", is_secret ? NULL : settings_get(settings, setting->key), "fallback",
                     setting_fallback(setting), "variable", variable, "is_set",
                     source != SOURCE_DEFAULT || place != KEY_NOWHERE, "choices", choices);
}

static json_t *
describe_presets(void)
{
    static const char *const needs[] = { "none", "optional", "needed" };
    json_t *all = json_array();

    for (const Preset *preset = presets; preset < presets + preset_count; preset++)
        json_array_append_new(all,
                              json_pack("{ss ss ss? ss? ss ss?}", "name", preset->name, "about",
                                        preset->about, "url", preset->url, "model", preset->model,
                                        "key", needs[preset->key], "advice", preset->advice));
    return all;
}

static json_t *
list(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(GError) problem = NULL;
    json_t *sections = json_array(), *rows = json_array();

    settings_check(settings, &problem);
    for (gsize i = 0; i < G_N_ELEMENTS(section_titles); i++)
        json_array_append_new(sections, json_string(section_titles[i]));
    for (const Setting *setting = setting_table; setting->key; setting++)
        json_array_append_new(rows, describe(settings, setting));
    for (gsize i = 0; framework_is_attached() && i < json_array_size(rows); i++)
        card_android_fit_setting(json_array_get(rows, i));
    return json_pack("{so so so ss so}", "sections", sections, "settings", rows, "presets",
                     describe_presets(), "preset", preset_in_force(settings)->name, "problem",
                     json_text(problem ? problem->message : NULL));
}

static gboolean
check_not_overridden(const Settings *settings, const Setting *setting, GError **error)
{
    g_autofree char *variable = setting_variable(setting);

    return settings_source(settings, setting->key) != SOURCE_ENVIRONMENT ||
           error_set(error, HOB_ERROR_REFUSED,
                     _("Hob was started with %s, which overrides this. Start it without that."),
                     variable);
}

/* The file's monitor would bring the change too, but only after the reply. */
static gboolean
apply(gpointer services)
{
    services_reconsider(services);
    return G_SOURCE_REMOVE;
}

/* The reply follows at the same priority, so the App is still there. */
static json_t *
applied(App *app, json_t *result)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, apply, app->services, NULL);
    return result;
}

/* {key, value}, where no value clears it. */
static json_t *
set(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    const Setting *setting = setting_find(json_get_text(args, "key"), error);
    const char *typed = json_get_string(args, "value");

    if (!setting || !check_not_overridden(settings, setting, error))
        return NULL;
    if (!typed && !json_is_null(json_object_get(args, "value") ?: json_null()))
        return error_null(error, HOB_ERROR_INVALID, "%s", "The value must be a string.");

    g_autofree char *value = typed ? setting_parse(setting, typed, error) : NULL;
    if ((typed && !value) || !keystore_put_setting(settings, setting, value, error))
        return NULL;
    return applied(app, json_pack("{sb}", "key_passed_on",
                                  keystore_passed_on(settings, setting, value) != NULL));
}

static gboolean
fill_in(char **value, const char *key, const char *typed, const char *usual, GError **error)
{
    const char *chosen = text_is_blank(typed) ? usual : typed;

    *value = chosen ? setting_parse(setting_find(key, NULL), chosen, error) : NULL;
    return *value || !chosen;
}

static gboolean
gather(const Preset *preset, const json_t *args, const Settings *settings, PresetChoice *choice,
       GError **error)
{
    const char *url = json_get_string(args, "url"), *model = json_get_string(args, "model");

    if (!preset->url)
        return fill_in(&choice->model, "llm_model", model, NULL, error);
    if (!*preset->url && (text_is_blank(url) || text_is_blank(model)))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Give the server's address, and the name of a model there."));
    return fill_in(&choice->api, "llm_api", NULL, preset->api, error) &&
           fill_in(&choice->url, "llm_base_url", url, preset->url, error) &&
           fill_in(&choice->model, "llm_model", model, preset->model, error) &&
           preset_choice_take_key(choice, preset, settings, json_get_string(args, "key"), error);
}

/* {preset}, and perhaps {url, model, key}. */
static json_t *
choose_model(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    g_auto(PresetChoice) choice = { 0 };
    const Preset *preset = presets;

    while (preset < presets + preset_count &&
           !g_str_equal(preset->name, json_get_text(args, "preset")))
        preset++;
    if (preset == presets + preset_count)
        return error_null(error, HOB_ERROR_INVALID, "%s", "There is no such preset.");
    if (!check_not_overridden(settings, setting_find("llm_base_url", NULL), error) ||
        !gather(preset, args, settings, &choice, error) ||
        !preset_choice_save(&choice, settings, error))
        return NULL;
    return applied(app, json_object());
}

const CardRequest card_settings_requests[] = {
    { "settings.list", .is_harmless = TRUE, .run = list },
    { "settings.set", .run = set },
    { "settings.model", .run = choose_model },
    { NULL },
};
