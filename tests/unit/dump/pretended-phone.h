/* A phone with one field, as the shell's part `screen` tells of it. */
#pragma once

#include "body/android/handset.h"
#include "shell.h"
#include "table.h"

#define NOTES "org.example.notes"

typedef enum {
    INPUT_METHOD = 1 << 0, /* Android 13 or later. */
    NO_SESSION = 1 << 1,   /* The editor does not connect to it. */
    NO_SET_TEXT = 1 << 2,
    SPARE_IN_USE = 1 << 3,
    SPARE_ENABLED = 1 << 4,
    MAY_SWITCH = 1 << 5,
    PASSWORD = 1 << 6,
    UNFOCUSED = 1 << 7,
    DIES = 1 << 8, /* The service stops as it acts. */
    OTHER_IN_FRONT = 1 << 9,
    HOB_IN_FRONT = 1 << 10,
    LOCKED = 1 << 11,
    SECURE = 1 << 12, /* The window forbids screenshots. */
} Trait;

typedef struct {
    Trait traits;
    GString *field;
    GString *actions; /* The methods that do something, in order, without their repeats. */
    Handset handset;
} Pretended;

static inline json_t *
tell_status(Trait traits)
{
    return json_pack("{sb ss sb}", "input_method", traits & INPUT_METHOD, "spare",
                     traits & SPARE_IN_USE    ? "current"
                     : traits & SPARE_ENABLED ? "enabled"
                                              : "none",
                     "may_write_settings", traits & MAY_SWITCH);
}

static inline json_t *
tell_windows(Trait traits)
{
    const char *front = traits & HOB_IN_FRONT     ? "hob.app"
                        : traits & OTHER_IN_FRONT ? "org.example.bank"
                                                  : NOTES;

    return json_pack("{ss ss s[{si ss sb sb s[iiii]}]}", "pkg", "hob.app", "label", "Hob",
                     "windows", "id", 1, "pkg", front, "front", TRUE, "application", TRUE, "bounds",
                     0, 0, 1000, 1000);
}

static inline json_t *
act(Pretended *phone, const char *action, const json_t *params)
{
    gboolean by_editor = g_str_equal(action, "commit") || g_str_equal(action, "key");
    const char *broadcast = json_get_text(params, "action");
    const char *space = strrchr(phone->actions->str, ' ');

    if (!g_str_equal(space ? space + 1 : phone->actions->str, action))
        g_string_append_printf(phone->actions, "%s%s", phone->actions->len ? " " : "", action);
    if (phone->traits & DIES)
        return NULL;
    if (phone->traits & (by_editor                         ? NO_SESSION
                         : g_str_equal(action, "set_text") ? NO_SET_TEXT
                                                           : 0))
        return json_false();
    if (g_str_equal(broadcast, "ADB_CLEAR_TEXT") ||
        (json_get_string(params, "text") && !json_get_bool(params, "append")))
        g_string_truncate(phone->field, 0);
    g_string_append(phone->field,
                    json_get_text(params, g_str_equal(json_get_text(params, "extra"), "msg")
                                              ? "value"
                                              : "text"));
    return json_true();
}

static inline json_t *
pretend(const char *method, const json_t *params, gpointer data)
{
    Pretended *phone = data;
    Trait traits = phone->traits;
    const char *name = method + strlen("screen.");

    if (g_str_equal(name, "status"))
        return tell_status(traits);
    if (g_str_equal(name, "windows"))
        return tell_windows(traits);
    if (g_str_equal(name, "display"))
        return json_pack("{si si si sb sb}", "connection", 1, "width", 1000, "height", 1000,
                         "awake", !(traits & LOCKED), "locked", traits & LOCKED);
    if (g_str_equal(name, "field"))
        return json_pack("{ss si sb sb}", "text", traits & PASSWORD ? "" : phone->field->str,
                         "length", (int)phone->field->len, "password", traits & PASSWORD, "focused",
                         !(traits & UNFOCUSED));
    if (g_str_equal(name, "picture") && traits & SECURE)
        return parse("{'rgb': '', 'black': true}");
    return act(phone, name, params);
}

static inline gboolean
hold_nothing(Aside *aside, guint flags, guint *changed, GCancellable *cancel, GError **error)
{
    *changed = 0;
    return TRUE;
}

static inline void
release_nothing(Aside *aside, guint flags)
{
}

/* Its field holds "old", and Hob has just read its screen. */
static inline void
pretended_init(Pretended *phone, Trait traits)
{
    static Aside aside = { hold_nothing, release_nothing };

    *phone = (Pretended){ traits, g_string_new("old"), g_string_new(NULL) };
    handset_init(&phone->handset, NULL, &aside);
    phone->handset.seen.window_id = seen_window_of(NOTES);
    phone->handset.seen.field = NODE_EDITABLE | (traits & PASSWORD ? NODE_SECRET : 0);
    shell_play(pretend, phone);
}

static inline void
pretended_clear(Pretended *phone)
{
    handset_clear(&phone->handset);
    g_string_free(phone->field, TRUE);
    g_string_free(phone->actions, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pretended, pretended_clear)
