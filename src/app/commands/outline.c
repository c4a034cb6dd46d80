/* hob outline */
#include "body/outline.h"

#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/bounds.h"
#include "base/error.h"
#include "body/phone/dump/blank.h"
#include "body/phone/dump/dump.h"

#include <glib/gi18n.h>

static gboolean as_json;
static char *size_option;

static gboolean
parse_size(Size *size, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(size_option, "x", 2);
    guint64 width, height;

    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, G_MAXUINT16, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, G_MAXUINT16, &height, NULL))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Give the size in pixels, such as: --size 1080x2400"));
    *size = (Size){ (int)width, (int)height };
    return TRUE;
}

static void
print_outline(const Screen *screen)
{
    g_autoptr(Numbering) numbering = numbering_new(NULL);
    g_auto(Outline) outline = outline_render(screen, numbering);

    if (as_json) {
        g_autoptr(json_t) result =
            json_pack("{ss ss si si si si}", "pkg", screen->app, "elements", outline.text,
                      "nodes_total", outline.total, "nodes_kept", outline.kept, "nodes_useful",
                      outline.useful, "elements_dropped", outline.dropped);

        terminal_print_json(result);
        return;
    }
    if (outline.kept > 0)
        terminal_print("%s", outline.text);
    if (outline.dropped > 0)
        terminal_note(_("Lines that did not fit: %u."), outline.dropped);
    if (blank_is_wordless(screen))
        terminal_note("%s", _("Nothing in this dump has words. The app draws itself or withholds "
                              "its elements, so only a screenshot shows it."));
}

static int
outline(char **operands, GError **error)
{
    Size size = { 0 };

    if (!operands[0]) {
        error_set(error, HOB_ERROR_INVALID, "%s",
                  _("Name a screen dump, or - for standard input. See: hob outline --help"));
        return EXIT_USAGE;
    }
    if (size_option && !parse_size(&size, error))
        return EXIT_USAGE;

    gsize length;
    g_autofree char *bytes = bounds_read_input(operands[0], DUMP_MAX_BYTES >> 20, &length, error);
    g_autoptr(Screen) screen = bytes ? dump_read(bytes, length, size, 0, error) : NULL;
    if (!screen) {
        /* The file is at fault, and not how the command was used. */
        (*error)->code = HOB_ERROR_FAILED;
        return EXIT_FAILED;
    }
    print_outline(screen);
    return EXIT_DONE;
}

const Command outline_command = {
    .name = "outline",
    .operands = N_("FILE"),
    .summary = N_("Print the outline of a saved Android screen dump"),
    .details = N_("The outline is what a model reads in place of the screen. FILE is uiautomator's "
                  "or\nAppium's XML, or - for standard input:\n\n"
                  "  adb exec-out uiautomator dump /dev/tty | hob outline -\n"),
    .options =
        (const GOptionEntry[]){
            { "size", 0, 0, G_OPTION_ARG_STRING, &size_option,
              N_("The display's size, if the dump does not cover all of it"), "1080x2400" },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = outline,
};
