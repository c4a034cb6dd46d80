#include "mind/notifications/posting.h"

#include "mind/notifications/markup.h"

enum { MAX_CHARS = 8000, ECHO_MS = 1000, MAX_RECENT = 64 };

/* Copies no more than could ever be shown, however much was sent. */
static char *
clip(const char *text)
{
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_CHARS));
}

static void
set_text(json_t *posting, const char *key, const char *text)
{
    g_autofree char *clipped = clip(text);

    json_set_string(posting, key, clipped);
}

static void
set_markup(json_t *posting, const char *markup)
{
    g_autofree char *clipped = clip(markup);
    g_autofree char *text = markup_to_text(clipped);

    json_set_string(posting, "text", text);
}

static const char *
string_in(GVariant *dictionary, const char *key)
{
    const char *value = "";

    g_variant_lookup(dictionary, key, "&s", &value);
    return value;
}

static gboolean
has_any(GVariant *dictionary, const char *const *keys)
{
    for (; *keys; keys++) {
        g_autoptr(GVariant) value = g_variant_lookup_value(dictionary, *keys, NULL);

        if (value)
            return TRUE;
    }
    return FALSE;
}

static void
classify(json_t *posting, GVariant *hints)
{
    static const char *const gauges[] = { "value", "synchronous", "x-canonical-private-synchronous",
                                          NULL };
    const char *category = string_in(hints, "category");

    json_set_bool(posting, "is_chat", g_regex_match_simple("^im($|\\.)", category, 0, 0));
    /* The end of a transfer is an event, and its progress is not. */
    json_set_bool(posting, "is_status",
                  has_any(hints, gauges) ||
                      g_regex_match_simple("^(call|device|network|presence|progress|service|system|"
                                           "transport|transfer$|x-gnome\\.music)($|\\.)",
                                           category, 0, 0));
}

static void
read_freedesktop(json_t *posting, GVariant *arguments)
{
    g_autoptr(GVariant) hints = NULL;
    const char *app, *title, *body;

    g_variant_get(arguments, "(&su&s&s&sas@a{sv}i)", &app, NULL, NULL, &title, &body, NULL, &hints,
                  NULL);
    set_text(posting, "app", app);
    set_text(posting, "pkg", string_in(hints, "desktop-entry"));
    set_text(posting, "site", string_in(hints, "x-kde-origin-name"));
    set_text(posting, "title", title);
    set_markup(posting, body);
    classify(posting, hints);
}

static void
read_gnotification(json_t *posting, GVariant *arguments)
{
    g_autoptr(GVariant) fields = NULL;
    const char *app;

    g_variant_get(arguments, "(&s&s@a{sv})", &app, NULL, &fields);
    set_text(posting, "app", app);
    set_text(posting, "pkg", app);
    set_text(posting, "title", string_in(fields, "title"));
    set_text(posting, "text", string_in(fields, "body"));
    if (*string_in(fields, "markup-body"))
        set_markup(posting, string_in(fields, "markup-body"));
    classify(posting, fields);
}

/* The portal is watched where it calls its back end, since only there is the app named. */
static const struct {
    const char *interface, *member, *type;
    void (*read)(json_t *posting, GVariant *arguments);
} calls[] = {
    { "org.freedesktop.Notifications", "Notify", "(susssasa{sv}i)", read_freedesktop },
    { "org.gtk.Notifications", "AddNotification", "(ssa{sv})", read_gnotification },
    { "org.freedesktop.impl.portal.Notification", "AddNotification", "(ssa{sv})",
      read_gnotification },
};

GStrv
posting_match_rules(void)
{
    GStrv rules = g_new0(char *, G_N_ELEMENTS(calls) + 1);

    for (gsize i = 0; i < G_N_ELEMENTS(calls); i++)
        rules[i] = g_strdup_printf("type='method_call',interface='%s',member='%s'",
                                   calls[i].interface, calls[i].member);
    return rules;
}

json_t *
posting_read(const char *interface, GVariant *arguments)
{
    for (gsize i = 0; arguments && i < G_N_ELEMENTS(calls); i++) {
        if (g_strcmp0(interface, calls[i].interface) == 0 &&
            g_variant_is_of_type(arguments, G_VARIANT_TYPE(calls[i].type))) {
            json_t *posting = json_pack("{ss}", "via", interface);

            calls[i].read(posting, arguments);
            return posting;
        }
    }
    return NULL;
}

static gboolean
agree(const json_t *one, const json_t *other, const char *key)
{
    return json_equal(json_object_get(one, key), json_object_get(other, key));
}

/* A copy that changes interface may name the app in another way. */
static gboolean
repeats(const json_t *posting, const json_t *earlier)
{
    return agree(posting, earlier, "title") && agree(posting, earlier, "text") &&
           (!agree(posting, earlier, "via") ||
            (agree(posting, earlier, "app") && agree(posting, earlier, "pkg")));
}

gboolean
posting_is_echo(json_t *recent, const json_t *posting, gint64 now_ms)
{
    json_t *earlier;
    gsize i;

    while (json_array_size(recent) >= MAX_RECENT ||
           json_get_int(json_array_get(recent, 0), "at", now_ms) < now_ms - ECHO_MS)
        json_array_remove(recent, 0);
    json_array_foreach(recent, i, earlier) {
        if (repeats(posting, earlier))
            return TRUE;
    }

    json_t *kept = json_deep_copy(posting);
    json_set_int(kept, "at", now_ms);
    json_array_append_new(recent, kept);
    return FALSE;
}
