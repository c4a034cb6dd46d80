/* How the tools read on a touch screen, where there is no mouse, no wheel and no desktop. */
#include "body/tools.h"

#include <glib/gi18n.h>

/* Each gives only what differs. The group "" is that of the everyday tools. */
/* clang-format off */
static const Tool rewordings[] = {
    {
        .name = "get_screen_element",
        .summary = "List the elements on the screen.",
    },
    {
        .name = "read_text",
        .summary = "Read all the text of an element or the screen.",
    },
    {
        .name = "tap_screen_element",
        .summary = "Tap an element.",
        .doing = N_("Tapping"),
        .schema = JSON({ "required": ["eid"], "properties": {
            "eid": { "type": "string", "description": "Such as e7" },
            "button": { "type": "string", "enum": ["left", "right", "middle"], "hidden": true },
            "clicks": { "type": "integer", "minimum": 1, "maximum": 2, "hidden": true } } }),
    },
    {
        .name = "tap_screen_elements",
        .summary = "Tap several elements of this screen in turn. One approval covers them all.",
        .doing = N_("Tapping"),
    },
    {
        .name = "tap_by_coordinates",
        .summary = "Tap a cell of the grid, or x,y. Only for what has no element.",
        .doing = N_("Tapping"),
        .schema = JSON({ "properties": {
            "cell": { "type": "string", "description": "C4 on a screenshot, c4 on a zoom" },
            "part": { "type": "string", "description": "A ninth of the cell: top-left to bottom-right" },
            "x": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "y": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "on": { "type": "string", "enum": ["screen", "zoom"] },
            "snap": { "type": "boolean", "default": true, "description": "false if blank space is meant" },
            "button": { "type": "string", "enum": ["left", "right", "middle"], "hidden": true },
            "clicks": { "type": "integer", "minimum": 1, "maximum": 2, "description": "2 for a double tap" } } }),
    },
    {
        .name = "scroll",
        .summary = "Scroll an element, or the screen. An amount of 12 is one screen.",
    },
    {
        .name = "long_press_screen_element",
        .summary = "Touch and hold an element.",
    },
    {
        .name = "long_press_by_coordinates",
        .summary = "Touch and hold a cell of the grid, or x,y.",
    },
    {
        .name = "swipe_by_coordinates",
        .summary = "A straight stroke of a finger. To scroll, use scroll.",
    },
    {
        .name = "type_text",
        .summary = "Replace all the text of a field (eid, else the focused one), or append to it.",
    },
    {
        .name = "submit_input",
        .summary = "Press the keyboard's Send, Search or Enter in the focused field.",
    },
    {
        .name = "press_keys",
        .group = "keys",
        .summary = "Press keys of a keyboard in turn: \"BackSpace\", \"Tab Enter\".",
    },
    {
        .name = "system_action",
        .group = "",
        .summary = "Go back, go home, show the recent apps, or pull down the notifications or the "
                   "quick settings.",
    },
    {
        .name = "list_installed_apps",
        .group = "apps",
    },
};
/* clang-format on */

const Tool *
tool_for_touch(const Tool *tool)
{
    static Tool reworded[G_N_ELEMENTS(rewordings)];

    for (gsize i = 0; i < G_N_ELEMENTS(rewordings); i++) {
        const Tool *words = &rewordings[i];

        if (!g_str_equal(words->name, tool->name))
            continue;
        reworded[i] = *tool;
        reworded[i].summary = words->summary ?: tool->summary;
        reworded[i].doing = words->doing ?: tool->doing;
        reworded[i].schema = words->schema ?: tool->schema;
        if (words->group)
            reworded[i].group = *words->group ? words->group : NULL;
        return &reworded[i];
    }
    return tool;
}
