/* Prints the reference of the settings or of the tools, in Markdown. See scripts/references.sh. */
#include "app/app.h"
#include "app/presets.h"
#include "body/tools.h"
#include "dog/tools.h"
#include "link/client/tidings.h"
#include "mind/notifications/reply.h"
#include "voice/cloud/voicing.h"
#include "voice/local/timbre.h"
#include "wire/hub/helm.h"

#include <stdio.h>

#define MADE "`scripts/references.sh` makes this page from the code."

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __wrap_registry_add(Registry *registry, const Tool *tool, Lane *lane, gpointer user_data);
void __wrap_registry_withhold(Registry *registry, const Tool *tool, const char *reason);

static GPtrArray *tools;

static void
collect(const Tool *tool)
{
    if (!g_ptr_array_find(tools, tool, NULL))
        g_ptr_array_add(tools, (gpointer)tool);
}

void
__wrap_registry_add(Registry *registry, const Tool *tool, Lane *lane, gpointer user_data)
{
    collect(tool);
}

void
__wrap_registry_withhold(Registry *registry, const Tool *tool, const char *reason)
{
    collect(tool);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void
print_text(const char *text)
{
    for (; *text; text++)
        printf(strchr("|<*", *text) ? "\\%c" : "%c", *text == '\n' ? ' ' : *text);
}

static void
print_values(const Setting *setting)
{
    if (setting->kind == SETTING_NUMBER)
        printf("%" G_GINT64_FORMAT " to %" G_GINT64_FORMAT "%s", setting->least, setting->most,
               setting->or_off ? ", `off`" : "");
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        printf("%s`%s`", choice == setting->choices ? "" : ", ", *choice);
    if (setting->kind == SETTING_TEXT)
        printf(setting->choices ? ", …" : "Text");
    if (setting->kind == SETTING_URL || setting->kind == SETTING_SECRET)
        printf(setting->kind == SETTING_URL ? "An address" : "A key");
}

static void
print_settings(void)
{
    static const char *const titles[] = {
        [SECTION_GENERAL] = "General", [SECTION_MODEL] = "The model", [SECTION_VOICE] = "The voice",
        [SECTION_HABITS] = "Habits",   [SECTION_BODY] = "The body",   [SECTION_LINK] = "The link",
        [SECTION_SYSTEM] = "System",
    };

    printf("# Settings reference\n\n" MADE " [Settings](settings.md) says how to change them.\n");
    for (const Setting *setting = setting_table; setting->key; setting++) {
        if (setting == setting_table || setting->section != setting[-1].section)
            printf("\n## %s\n\n| Setting | Values | Default | Meaning |\n|---|---|---|---|\n",
                   titles[setting->section]);
        printf("| `%s` | ", setting->key);
        print_values(setting);
        printf(setting->fallback ? " | `%s` | " : " |%s | ", setting->fallback ?: "");
        print_text(setting->help);
        printf(" |\n");
    }
}

static void
print_presets(void)
{
    printf("\n## Presets\n\nWhat [`hob setup PRESET`](model-servers.md) sets.\n\n"
           "| Preset | `llm_base_url` | `llm_api` | `llm_model` |\n|---|---|---|---|\n");
    for (const Preset *preset = presets; preset < presets + preset_count; preset++) {
        if (preset->model)
            printf("| `%s` | `%s` | `%s` | `%s` |\n", preset->name, preset->url,
                   preset->api ?: "chat", preset->model);
    }
}

static void
print_voices(void)
{
    g_autoptr(Settings) settings = settings_load();

    printf("\n## The voice of each look\n\nUnless `piper_voice` or `cloud_voice` names another.\n\n"
           "| `ball` | `local`, in English | `volcengine` | `google` | `openai` |\n"
           "|---|---|---|---|---|\n");
    for (const char *const *look = setting_find("ball", NULL)->choices; *look; look++) {
        const VoiceRequest request = { .settings = settings, .look = *look };

        printf("| `%s` | `%s` | `%s` | `%s` | `%s` |\n", *look,
               timbre_choose(settings, *look, "en").piper,
               voicing_speaker(CAST_VOLCENGINE, &request), voicing_speaker(CAST_GOOGLE, &request),
               voicing_speaker(CAST_OPENAI, &request));
    }
}

static void
add_fact(GString *facts, const char *prefix, const json_t *value)
{
    g_autofree char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;

    if (text)
        g_string_append_printf(facts, ", %s %s", prefix, text);
}

static void
print_parameter(const char *name, const json_t *property, gboolean is_required)
{
    g_autoptr(GString) facts = g_string_new(json_get_string(property, "type") ?: "any");
    g_autofree char *choices = json_dumps(json_object_get(property, "enum"), JSON_EMBED);

    if (choices)
        g_string_assign(facts, choices);
    add_fact(facts, "from", json_object_get(property, "minimum"));
    add_fact(facts, "up to", json_object_get(property, "maximum"));
    add_fact(facts, "default", json_object_get(property, "default"));
    if (is_required)
        g_string_append(facts, ", required");
    if (json_get_bool(property, "hidden"))
        g_string_append(facts, ", not advertised");
    printf("`%s` (%s)", name, g_strdelimit(facts->str, "\"", '`'));
    if (json_get_string(property, "description")) {
        printf(": ");
        print_text(json_get_string(property, "description"));
    }
}

/* A member of a list's items is written as list[].member. */
static void
print_parameters(const json_t *schema, const char *list)
{
    const char *name, *separator = list ? "<br>" : "";
    json_t *property, *required;
    gsize i;

    json_object_foreach(json_object_get(schema, "properties"), name, property) {
        g_autofree char *path = list ? g_strconcat(list, "[].", name, NULL) : g_strdup(name);
        gboolean is_required = FALSE;

        json_array_foreach(json_object_get(schema, "required"), i, required)
            is_required |= g_str_equal(json_string_value(required), name);
        printf("%s", separator);
        print_parameter(path, property, is_required);
        print_parameters(json_object_get(property, "items"), path);
        separator = "<br>";
    }
}

static void
print_tool(const Tool *tool)
{
    g_autoptr(json_t) schema = json_loads(tool->schema ?: "{}", 0, NULL);

    printf("| `%s`<br>`%s` | %s%s | ", tool->name, tool->method, effect_name(tool->effect),
           tool->local_only ? ", local only" : "");
    print_text(tool->summary ?: "");
    printf(" | ");
    print_parameters(schema, NULL);
    printf(" |\n");
}

static void
print_heading(const char *title)
{
    printf("\n## %s\n\n| Name and method | Effect | Does | Parameters |\n|---|---|---|---|\n",
           title);
}

/* They sort in the order of the page. */
static char *
title_of(const Tool *tool)
{
    if (tool->realm == REALM_OWNER)
        return g_strdup("Only for commands");
    return tool->group ? g_strdup_printf("Group `%s`", tool->group) : g_strdup("Everyday tools");
}

static int
compare_titles(gconstpointer one, gconstpointer other)
{
    g_autofree char *first = title_of(*(const Tool *const *)one);
    g_autofree char *second = title_of(*(const Tool *const *)other);

    return strcmp(first, second);
}

static void
collect_tools(void)
{
    g_autoptr(Settings) settings = settings_load();

    app_free(app_new(settings));
    /* These are registered only with a dongle, a hub, a coding agent or the Android app. */
    for (const Tool *tool = dog_tools; tool->name; tool++)
        collect(tool);
    for (const Tool *tool = helm_tools; tool->name; tool++)
        collect(tool);
    collect(&get_agents_tool);
    reply_tool_register(NULL, NULL);
    g_ptr_array_sort(tools, compare_titles);
}

static void
print_tools(void)
{
    printf("# Tools reference\n\n" MADE " [Tools](tools.md) says how they behave.\n"
           "A device offers only those that it can serve, which `hob tools` lists. A guest never "
           "gets one that is local only.\n");
    for (guint i = 0; i < tools->len; i++) {
        g_autofree char *title = title_of(tools->pdata[i]);

        if (i == 0 || compare_titles(&tools->pdata[i - 1], &tools->pdata[i]) != 0)
            print_heading(title);
        print_tool(tools->pdata[i]);
    }
    print_heading("As a touch screen has them");
    for (guint i = 0; i < tools->len; i++) {
        if (tool_for_touch(tools->pdata[i]) != tools->pdata[i])
            print_tool(tool_for_touch(tools->pdata[i]));
    }
}

int
main(int argc, char **argv)
{
    tools = g_ptr_array_new();
    if (g_strcmp0(argv[1], "settings") == 0) {
        print_settings();
        print_presets();
        print_voices();
    } else {
        collect_tools();
        print_tools();
    }
    g_ptr_array_unref(tools);
    return 0;
}
