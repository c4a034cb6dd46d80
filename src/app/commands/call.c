/* hob call, hob tools */
#include "app/commands/command.h"
#include "app/desk.h"
#include "app/terminal.h"
#include "base/bounds.h"
#include "base/error.h"
#include "base/text.h"
#include "tools/result.h"
#include "tools/shelf.h"
#include "wire/toolbox/inventory.h"
#include "wire/toolbox/recipe.h"

#include <glib/gi18n.h>

enum { MAX_ARGUMENTS_BYTES = 1 << 20 };

static char *picture_path;
static gboolean as_json;

static json_t *
parse_arguments(const char *operand, GError **error)
{
    g_autofree char *text = g_strcmp0(operand, "-") == 0
                                ? terminal_read_all(MAX_ARGUMENTS_BYTES, error)
                                : g_strdup(text_is_blank(operand) ? "{}" : operand);
    json_error_t why;
    g_autoptr(json_t) args = text ? json_loads(text, JSON_REJECT_DUPLICATES, &why) : NULL;

    if (text && !json_is_object(args))
        return error_null(
            error, HOB_ERROR_INVALID,
            _("The arguments must be one JSON object, such as '{\"eid\": \"e7\"}' (%s)."),
            args ? "[…]" : why.text);
    if (bounds_is_too_deep(args))
        return error_null(error, HOB_ERROR_INVALID, _("The arguments may have at most %d levels."),
                          BOUNDS_MAX_LEVELS);
    return g_steal_pointer(&args);
}

/* The object that holds the result's picture, or NULL. */
static json_t *
find_picture(json_t *result)
{
    const char *key;
    json_t *child;

    if (json_get_string(json_array_get(json_object_get(result, "images"), 0), "png_base64"))
        return json_array_get(json_object_get(result, "images"), 0);
    json_object_foreach(result, key, child) {
        if (json_get_string(child, "png_base64"))
            return child;
    }
    return json_get_string(result, "png_base64") ? result : NULL;
}

static gboolean
save_picture(json_t *holder, const char *path, GError **error)
{
    gsize length;

    if (!holder)
        return error_set(error, HOB_ERROR_FAILED, "%s", _("The result has no picture to save."));

    g_autofree guchar *png = g_base64_decode(json_get_string(holder, "png_base64"), &length);
    if (!g_file_set_contents_full(path, (const char *)png, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                  0600, error))
        return FALSE;
    json_object_del(holder, "png_base64");
    json_set_string(holder, "file", path);
    return TRUE;
}

/* On a terminal, a picture is no use and an outline reads better as lines. */
static void
print_for_person(json_t *result)
{
    g_autoptr(json_t) elements = json_incref(json_object_get(result, "elements"));
    json_t *image;
    gsize i;

    json_set_string(find_picture(result), "png_base64", _("(save it with --output)"));
    json_array_foreach(json_object_get(result, "images"), i, image) {
        if (i > 0)
            json_object_del(image, "png_base64");
    }
    json_object_del(result, "elements");
    terminal_print_json(result);
    if (json_is_string(elements))
        terminal_print("%s", json_string_value(elements));
}

static int
call(char **operands, GError **error)
{
    g_autofree char *output = g_steal_pointer(&picture_path);

    if (!operands[0])
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Name a tool. “hob tools” lists them."));

    json_t *args = parse_arguments(operands[1], error);
    if (!args)
        return EXIT_USAGE;

    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(TRUE);
    g_autoptr(Desk) desk = desk_new(&remote, status);
    remote_init(&remote);
    g_autoptr(json_t) result = desk_request(
        desk, json_pack("{ss ss so}", "op", "call", "name", operands[0], "arguments", args), error);
    if (!result) {
        (*error)->code = HOB_ERROR_FAILED; /* Whatever went wrong, the command was used rightly. */
        return EXIT_FAILED;
    }

    gboolean good = (!output || save_picture(find_picture(result), output, error)) &&
                    !tool_result_has_failed(result);
    if (isatty(STDOUT_FILENO) && !as_json)
        print_for_person(result);
    else
        terminal_print_json(result);
    return good ? EXIT_DONE : EXIT_FAILED;
}

const Command call_command = {
    .name = "call",
    .operands = N_("NAME [JSON]"),
    .summary = N_("Run one tool, and print its result"),
    .details =
        N_("NAME is a tool's name or its method. With - for JSON, it is read from standard input.\n"
           "Example: hob call launch_app '{\"label\": \"Calculator\"}'\n"),
    .options =
        (const GOptionEntry[]){
            { "output", 'o', 0, G_OPTION_ARG_FILENAME, &picture_path,
              N_("Save the result's picture as a PNG"), N_("FILE") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print plain JSON on a terminal too") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .run = call,
};

/* "type_text(text, [eid], [append])" */
static char *
signature_of(const json_t *tool)
{
    const json_t *schema = json_object_get(tool, "parameters");
    g_autoptr(GString) list = g_string_new(NULL);
    const char *name;
    json_t *property, *required;
    gsize i;

    json_object_foreach(json_object_get(schema, "properties"), name, property) {
        g_autofree char *optional = g_strdup_printf("[%s]", name);
        const char *shown = optional;

        json_array_foreach(json_object_get(schema, "required"), i, required)
            shown = g_strcmp0(json_string_value(required), name) == 0 ? name : shown;
        text_list_add(list, shown);
    }
    return g_strdup_printf("%s(%s)", json_get_string(tool, "name"), list->str);
}

/* Their tools are known only once they are started. */
static void
print_mcp_groups(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) inventory = inventory_read(&error);
    const char *group;
    json_t *recipe;

    if (!inventory)
        terminal_note(_("No MCP server can be used. %s"), error->message);
    json_object_foreach(inventory, group, recipe) {
        if (recipe_is_usable(recipe))
            terminal_print("%s" SHELF_JOINT "*\n    %s hob toolbox try %s", group,
                           _("The tools of an MCP server. To list them:"), group);
    }
}

static int
tools(char **operands, GError **error)
{
    g_autoptr(json_t) result = command_request(json_pack("{ss}", "op", "tools"), error);
    json_t *tool;
    gsize i;

    if (!result)
        return EXIT_FAILED;
    if (json_get_string(result, "caveat"))
        terminal_note("%s", json_get_string(result, "caveat"));
    if (as_json) {
        terminal_print_json(json_object_get(result, "tools"));
        return EXIT_DONE;
    }
    json_array_foreach(json_object_get(result, "tools"), i, tool) {
        g_autofree char *signature = signature_of(tool);

        terminal_print("%s\n    %s", signature, json_get_string(tool, "description"));
    }
    print_mcp_groups();
    return EXIT_DONE;
}

const Command tools_command = {
    .name = "tools",
    .summary = N_("List the tools that this device can serve"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .run = tools,
};
