#include "link/hook/codex-form.h"

#include "base/error.h"
#include "base/json.h"

#include <glib/gi18n.h>

typedef enum { OPTIONAL, NULLABLE, REQUIRED } Need;

typedef struct {
    const char *name;
    json_type kind; /* JSON_TRUE stands for both booleans. */
    Need need;
} Member;

/* All of this is as Codex 0.177 reads it. It does not look at other events. */
static const char *const events[] = {
    "SessionStart", "UserPromptSubmit", "PreToolUse",      "PermissionRequest", "PostToolUse",
    "PreCompact",   "PostCompact",      "SubagentStart",   "SubagentStop",      "Stop",
    "Interrupt",    "SessionEnd",       "PreModelRequest", "PostModelRequest",
};

/* Each list ends with a member that has no name. */
static const Member of_file[] = { { "description", JSON_STRING, NULLABLE }, { NULL } };
static const Member of_group[] = {
    { "matcher", JSON_STRING, NULLABLE },
    { "hooks", JSON_ARRAY },
    { NULL },
};
static const Member of_command[] = {
    { "command", JSON_STRING, REQUIRED },
    { "commandWindows", JSON_STRING, NULLABLE },
    { "timeout", JSON_INTEGER, NULLABLE },
    { "async", JSON_TRUE },
    { "statusMessage", JSON_STRING, NULLABLE },
    { "additionalContextLimit", JSON_INTEGER, NULLABLE },
    { NULL },
};
static const Member of_mcp_tool[] = {
    { "server", JSON_STRING, REQUIRED },
    { "tool", JSON_STRING, REQUIRED },
    { "input", JSON_OBJECT },
    { "statusMessage", JSON_STRING, NULLABLE },
    { "timeout", JSON_INTEGER, NULLABLE },
    { NULL },
};

static gboolean
slip(GError **error, const char *place, const char *name, const char *wanted)
{
    return error_set(error, HOB_ERROR_FAILED,
                     _("Codex ignores the whole file until “%s%s” in it is %s."), place, name,
                     wanted);
}

static gboolean
is_of_kind(const json_t *value, json_type kind)
{
    if (kind == JSON_TRUE)
        return json_is_boolean(value);
    return json_typeof(value) == kind && json_integer_value(value) >= 0;
}

static gboolean
check_members(const json_t *object, const Member *member, const char *place, GError **error)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = N_("an object"),
        [JSON_ARRAY] = N_("a list"),
        [JSON_STRING] = N_("a text in quotes"),
        [JSON_INTEGER] = N_("a whole number in digits alone"),
        [JSON_TRUE] = N_("true or false"),
    };

    for (; member->name; member++) {
        const json_t *value = json_object_get(object, member->name);
        gboolean is_unset = !value || (json_is_null(value) && member->need == NULLABLE);

        if (is_unset ? member->need == REQUIRED : !is_of_kind(value, member->kind))
            return slip(error, place, member->name, _(kinds[member->kind]));
    }
    return TRUE;
}

static gboolean
check_hook(const json_t *hook, const char *place, GError **error)
{
    const char *type = json_get_text(hook, "type");

    if (g_str_equal(type, "command"))
        return check_members(hook, of_command, place, error);
    if (g_str_equal(type, "mcp_tool"))
        return check_members(hook, of_mcp_tool, place, error);
    return g_str_equal(type, "prompt") || g_str_equal(type, "agent") ||
           slip(error, place, "type", _("command, mcp_tool, prompt or agent"));
}

static gboolean
check_event(const json_t *hooks, const char *event, GError **error)
{
    json_t *group, *hook;
    gsize i, j;

    if (!check_members(hooks, (Member[]){ { event, JSON_ARRAY }, { NULL } }, "hooks.", error))
        return FALSE;
    json_array_foreach(json_object_get(hooks, event), i, group) {
        g_autofree char *place = g_strdup_printf("hooks.%s[%zu]", event, i);
        g_autofree char *inside = g_strconcat(place, ".", NULL);

        if (!json_is_object(group))
            return slip(error, place, "", _("an object"));
        if (!check_members(group, of_group, inside, error))
            return FALSE;
        json_array_foreach(json_object_get(group, "hooks"), j, hook) {
            g_autofree char *deeper = g_strdup_printf("%shooks[%zu].", inside, j);

            if (!check_hook(hook, deeper, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean
codex_form_check(const char *text, GError **error)
{
    g_autoptr(json_t) file = json_loads(text, JSON_ALLOW_NUL, NULL);
    const char *name;
    json_t *value;

    json_object_foreach(file, name, value) {
        if (!g_str_equal(name, "hooks") && !g_str_equal(name, "description"))
            return error_set(error, HOB_ERROR_FAILED,
                             _("Codex ignores the whole file until “%s” is taken out of it."),
                             name);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++) {
        if (!check_event(json_object_get(file, "hooks"), events[i], error))
            return FALSE;
    }
    return check_members(file, of_file, "", error);
}
