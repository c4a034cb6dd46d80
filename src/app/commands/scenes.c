/* hob scenes */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/language.h"
#include "base/text.h"
#include "mind/scenes/presets.h"
#include "mind/scenes/scene.h"

#include <glib/gi18n.h>

enum { MAX_PROMPT_BYTES = 65536, UNSET = G_MININT };

static gboolean as_json;
static char *title, *summary, *prompt;
static GStrv triggers, act_in;
static int reply_minutes = UNSET, replies_per_hour = UNSET;

static json_t *
find(const json_t *scenes, const char *name)
{
    json_t *scene;
    gsize i;

    json_array_foreach(scenes, i, scene) {
        if (g_strcmp0(json_get_string(scene, "name"), name) == 0)
            return scene;
    }
    return NULL;
}

static json_t *
presets_in_language(void)
{
    g_autoptr(Settings) settings = settings_load();

    return presets_list(g_str_equal(language_or_systems(settings_get(settings, "lang")), "zh"));
}

static json_t *
call_by_name(const char *tool, const char *name, GError **error)
{
    g_autoptr(GError) failure = NULL;
    json_t *result = command_demand(tool, json_pack("{ss}", "name", name), &failure);

    if (result)
        return result;

    g_autoptr(json_t) all = presets_in_language();
    const json_t *preset = scene_pick(all, name);
    if (preset && g_error_matches(failure, HOB_ERROR, HOB_ERROR_NOT_FOUND))
        return error_null(
            error, HOB_ERROR_NOT_FOUND,
            _("That is a preset, and not yet a scene of yours. To make it one, run: hob scenes adopt %s"),
            json_get_text(preset, "name"));
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

/* A scene that was saved without one has the start of its prompt in its place. */
static gboolean
has_own_summary(const json_t *scene)
{
    g_autofree char *start = text_one_line(json_get_text(scene, "prompt"), SCENE_MAX_SUMMARY_CHARS);

    return !g_str_equal(start, json_get_text(scene, "summary"));
}

static void
print_rows(const json_t *scenes)
{
    int width = 0;
    json_t *scene;
    gsize i;

    json_array_foreach(scenes, i, scene)
        width = MAX(width, (int)strlen(json_get_text(scene, "name")));
    json_array_foreach(scenes, i, scene)
        terminal_print("%c %-*s  %s — %s", json_get_bool(scene, "active") ? '*' : ' ', width,
                       json_get_text(scene, "name"), json_get_text(scene, "title"),
                       json_get_text(scene, "summary"));
}

static void
print_apps(const char *lead, const json_t *names)
{
    g_autoptr(GString) list = g_string_new(NULL);
    json_t *name;
    gsize i;

    json_array_foreach(names, i, name)
        text_list_add(list, json_string_value(name) ?: "");
    if (list->len > 0)
        terminal_print("%s %s", lead, list->str);
}

static void
print_grants(const json_t *scene)
{
    print_apps(_("Starts when you turn to:"), json_object_get(scene, "trigger_apps"));
    print_apps(_("After a notification, Hob may click and type unasked in:"),
               json_object_get(scene, "act_in"));
    if (json_get_int(scene, "reply_minutes", 0) > 0)
        terminal_print(_("Hob may send replies there unasked: only to the conversation that "
                         "wrote, for %d minutes from entering, at most %d an hour. You get a "
                         "digest afterwards."),
                       (int)json_get_int(scene, "reply_minutes", 0),
                       (int)json_get_int(scene, "replies_per_hour", 0));
    if (json_get_string(scene, "replies_until"))
        terminal_print(_("Replying unasked until %s."), json_get_text(scene, "replies_until"));
}

static json_t *
list(const char *unused, GError **error)
{
    g_autoptr(json_t) result = command_demand("list_scenes", NULL, error);
    json_t *scenes = json_object_get(result, "scenes");

    if (!as_json)
        print_rows(scenes);
    if (scenes && !as_json && json_array_size(scenes) == 0)
        terminal_note("%s", _("There are no scenes yet. Ask Hob to save one, or see: hob scenes "
                              "presets"));
    return json_incref(scenes);
}

static void
print_scene(const json_t *scene)
{
    terminal_print("%s%s", json_get_text(scene, "title"),
                   json_get_bool(scene, "active") ? _(" (active)") : "");
    if (has_own_summary(scene))
        terminal_print("%s", json_get_text(scene, "summary"));
    terminal_print("\n%s", json_get_text(scene, "prompt"));
    if (json_array_size(json_object_get(scene, "trigger_apps")) > 0 ||
        json_array_size(json_object_get(scene, "act_in")) > 0)
        terminal_print("%s", "");
    print_grants(scene);
}

static json_t *
show(const char *name, GError **error)
{
    json_t *scene = call_by_name("get_scene", name, error);

    if (scene && !as_json)
        print_scene(scene);
    return scene;
}

static json_t *
enter(const char *name, GError **error)
{
    json_t *result = call_by_name("enter_scene", name, error);

    if (result)
        terminal_note(_("Hob is in the scene “%s”."), json_get_text(result, "title"));
    if (json_get_string(result, "replies_until"))
        terminal_note(_("Replying unasked until %s."), json_get_text(result, "replies_until"));
    return result;
}

static json_t *
leave(const char *unused, GError **error)
{
    json_t *result = command_demand("exit_scene", NULL, error);

    if (json_get_string(result, "left"))
        terminal_note(_("Hob has left the scene “%s”."), json_get_text(result, "left"));
    else if (result)
        terminal_note("%s", _("No scene was active."));
    return result;
}

static json_t *
discard(const char *name, GError **error)
{
    json_t *result = call_by_name("delete_scene", name, error);

    if (result)
        terminal_note(_("Deleted the scene “%s”."), json_get_text(result, "deleted"));
    return result;
}

static json_t *
find_preset(const char *name, GError **error)
{
    g_autoptr(json_t) all = presets_in_language();
    json_t *preset = scene_pick(all, name);

    if (!preset)
        return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                          _("No preset has that name. See: hob scenes presets"));
    return json_incref(preset);
}

static json_t *
presets(const char *name, GError **error)
{
    json_t *found = name ? find_preset(name, error) : presets_in_language();

    if (found && !as_json)
        (name ? print_scene : print_rows)(found);
    return found;
}

static gboolean
set_text(json_t *args, const char *key, const char *text, GError **error)
{
    gboolean piped = text && text == prompt && g_str_equal(text, "-");
    g_autofree char *read = piped ? terminal_read_all(MAX_PROMPT_BYTES, error) : NULL;

    if (piped && !read)
        return FALSE;
    json_set_string(args, key, piped ? read : text);
    return TRUE;
}

static void
set_apps(json_t *args, const char *key, GStrv names)
{
    if (names)
        json_object_set_new(args, key, json_array());
    for (; names && *names; names++)
        json_array_append_new(json_object_get(args, key), json_text(*names));
}

/* Saves `args`, as the options change them. */
static json_t *
save_with_options(json_t *args, GError **error)
{
    if (!set_text(args, "title", title, error) || !set_text(args, "summary", summary, error) ||
        !set_text(args, "prompt", prompt, error))
        return NULL;
    set_apps(args, "trigger_apps", triggers);
    set_apps(args, "act_in", act_in);
    if (act_in && text_is_blank(act_in[0]) && !act_in[1]) /* The replies go with the apps. */
        json_object_del(args, "reply_minutes");
    if (reply_minutes != UNSET)
        json_set_int(args, "reply_minutes", reply_minutes);
    if (replies_per_hour != UNSET)
        json_set_int(args, "replies_per_hour", replies_per_hour);
    if (!json_get_string(args, "prompt"))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("A new scene needs --prompt TEXT, or --prompt - to read it from "
                            "standard input."));
    if (!json_get_string(args, "title"))
        json_set_string(args, "title", json_get_text(args, "name"));
    if (!json_get_string(args, "summary"))
        json_set_string(args, "summary", json_get_text(args, "prompt"));

    json_t *result = command_demand("save_scene", json_incref(args), error);
    if (result && !as_json)
        print_grants(result);
    if (json_get_string(result, "warning"))
        terminal_note("%s", json_get_text(result, "warning"));
    if (result)
        terminal_note(_("Saved. Start it with: hob scenes enter %s"),
                      json_get_text(result, "name"));
    return result;
}

/* The scene as arguments for save_scene; only its name, if there is none yet. */
static json_t *
arguments_of(const char *name, GError **error)
{
    static const char *const reported[] = { "uses", "active", "replies_until" };
    g_autoptr(json_t) all = command_demand("list_scenes", NULL, error);

    if (!find(json_object_get(all, "scenes"), name))
        return all ? json_pack("{ss}", "name", name) : NULL;

    json_t *args = call_by_name("get_scene", name, error);
    for (gsize i = 0; i < G_N_ELEMENTS(reported); i++)
        json_object_del(args, reported[i]);
    if (!has_own_summary(args))
        json_object_del(args, "summary");
    if (json_get_int(args, "replies_per_hour", 0) == 0)
        json_object_del(args, "replies_per_hour");
    return args;
}

static json_t *
save(const char *name, GError **error)
{
    g_autoptr(json_t) args = arguments_of(name, error);

    return args ? save_with_options(args, error) : NULL;
}

static json_t *
adopt(const char *name, GError **error)
{
    g_autoptr(json_t) preset = find_preset(name, error);
    g_autoptr(json_t) existing = preset ? arguments_of(json_get_text(preset, "name"), error) : NULL;

    if (json_get_string(existing, "prompt"))
        return error_null(error, HOB_ERROR_REFUSED,
                          _("You have that scene already. To start afresh, first run: hob scenes "
                            "delete %s"),
                          json_get_text(preset, "name"));
    return existing ? save_with_options(preset, error) : NULL;
}

static int
scenes(char **operands, GError **error)
{
    static const struct {
        const char *verb;
        json_t *(*run)(const char *name, GError **error);
        int least, most; /* Of names. */
        gboolean saves;
    } verbs[] = {
        { "list", list, 0, 0 },         { "show", show, 1, 1 },       { "enter", enter, 1, 1 },
        { "exit", leave, 0, 0 },        { "delete", discard, 1, 1 },  { "presets", presets, 0, 1 },
        { "adopt", adopt, 1, 1, TRUE }, { "save", save, 1, 1, TRUE },
    };
    const char *name = *command_rest(operands);
    gsize i = 0;

    while (i < G_N_ELEMENTS(verbs) &&
           !command_is(operands, verbs[i].verb, verbs[i].least, verbs[i].most))
        i++;
    if (i == G_N_ELEMENTS(verbs))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Use show, enter, delete, adopt or save with a name, or exit or presets "
                           "alone. See: hob scenes --help"));
    if (!verbs[i].saves && (title || summary || prompt || triggers || act_in ||
                            reply_minutes != UNSET || replies_per_hour != UNSET))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Those options go with “hob scenes save” and “hob scenes adopt”."));

    g_autoptr(json_t) result = verbs[i].run(name, error);
    if (result && as_json)
        terminal_print_json(result);
    return result ? EXIT_DONE : EXIT_FAILED;
}

const Command scenes_command = {
    .name = "scenes",
    .operands = N_("[show|enter|delete|adopt|save NAME | exit | presets [NAME]]"),
    .summary = N_("List, enter and change Hob's ways of working"),
    .details = N_("A * marks the active scene. “save” changes only what you give; an empty APP "
                  "clears its list.\n"),
    .options =
        (const GOptionEntry[]){
            { "title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_("The scene's title"), "TEXT" },
            { "summary", 0, 0, G_OPTION_ARG_FILENAME, &summary, N_("One line on when it fits"),
              "TEXT" },
            { "prompt", 0, 0, G_OPTION_ARG_FILENAME, &prompt,
              N_("How Hob should work in it; - reads standard input"), "TEXT" },
            { "trigger", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &triggers,
              N_("Start it when you turn to this app; may be repeated"), "APP" },
            { "act-in", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &act_in,
              N_("Let a notification make Hob act in this app; may be repeated"), "APP" },
            { "reply-minutes", 0, 0, G_OPTION_ARG_INT, &reply_minutes,
              N_("Let Hob reply there unasked, for N minutes from entering"), "N" },
            { "replies-per-hour", 0, 0, G_OPTION_ARG_INT, &replies_per_hour,
              N_("Allow N such replies an hour, not 10"), "N" },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "delete",
    .is_brains = TRUE,
    .run = scenes,
};
