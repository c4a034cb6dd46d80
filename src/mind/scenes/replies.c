#include "mind/scenes/replies.h"

#include "base/clock.h"
#include "base/json-members.h"
#include "base/text.h"
#include "mind/scenes/addressee.h"
#include "mind/scenes/app-names.h"

#include <glib/gi18n.h>

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS, MAX_TEXT_CHARS = 300, MAX_NAME_CHARS = 80 };

void
replies_open(json_t *state, const json_t *scene, gint64 now)
{
    gint64 until = now + json_get_int(scene, "reply_minutes", 0) * MINUTE_MS;

    replies_close(state);
    json_object_set_new(state, "stretch",
                        json_pack("{ss* sI sI s[]}", "title", json_get_string(scene, "title"),
                                  "from_ms", (json_int_t)now, "until_ms", (json_int_t)until,
                                  "sent"));
}

void
replies_close(json_t *state)
{
    json_t *stretch = json_object_get(state, "stretch");

    if (json_array_size(json_object_get(stretch, "sent")) > 0) {
        json_array_append(json_ensure_array(state, "digests"), stretch);
    }
    json_object_del(state, "stretch");
}

gint64
replies_until(const json_t *state, gint64 now)
{
    const json_t *stretch = json_object_get(state, "stretch");
    gint64 until = json_get_int(stretch, "until_ms", 0);

    /* Setting the clock back must not lengthen it, beyond what a time server may correct. */
    return now >= json_get_int(stretch, "from_ms", 0) - MINUTE_MS && now < until ? until : 0;
}

static json_t *
of_last_hour(const json_t *state, gint64 now)
{
    json_t *times = json_array();
    json_t *time;
    gsize i;

    json_array_foreach(json_object_get(state, "recent"), i, time) {
        if (json_integer_value(time) > now - HOUR_MS)
            json_array_append_new(times, json_copy(time));
    }
    return times;
}

gint64
replies_left(const json_t *state, const json_t *scene, gint64 now)
{
    g_autoptr(json_t) recent = of_last_hour(state, now);
    gint64 left = json_get_int(scene, "replies_per_hour", 0) - (gint64)json_array_size(recent);

    return replies_until(state, now) ? MAX(left, 0) : 0;
}

/* The message box's line if that can be told, and otherwise all that an approval would show. */
static char *
text_of(const json_t *intent)
{
    const char *field = json_get_string(json_object_get(intent, "addressee"), "field");
    g_autofree char *lead = g_strconcat(field ? field : "", ": ", NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    json_t *detail;
    gsize i;

    json_array_foreach(json_object_get(intent, "details"), i, detail) {
        const char *line = json_string_value(detail) ?: "";

        if (field && g_str_has_prefix(line, lead))
            return text_shorten(line + strlen(lead), MAX_TEXT_CHARS);
        g_string_append_printf(all, "%s%s", i ? " · " : "", line);
    }
    return text_shorten(all->str, (gsize)MAX_TEXT_CHARS * 2);
}

json_t *
replies_cover(const json_t *state, const json_t *scene, const json_t *intent, const char *app,
              const char *sender, gint64 now)
{
    const json_t *names =
        app_names_find(json_object_get(scene, "apps"), json_get_string(intent, "app"));

    if (replies_left(state, scene, now) == 0 || !app_names_have(names, app) ||
        !addressee_is(intent, sender, names))
        return NULL;

    g_autofree char *text = text_of(intent);
    g_autofree char *to = text_one_line(sender, MAX_NAME_CHARS);
    return json_pack("{sI ss* ss ss}", "ts", (json_int_t)now, "app",
                     json_string_value(json_array_get(names, 0)), "to", to, "text", text);
}

static json_t *
sent_of(const json_t *state)
{
    return json_object_get(json_object_get(state, "stretch"), "sent");
}

gboolean
replies_add(json_t *state, const json_t *reply)
{
    gint64 now = json_get_int(reply, "ts", 0);
    json_t *recent = of_last_hour(state, now);

    json_array_append_new(recent, json_integer(now));
    json_object_set_new(state, "recent", recent);
    return json_array_append_new(sent_of(state), json_deep_copy(reply)) == 0;
}

void
replies_doubt_last(json_t *state)
{
    json_t *sent = sent_of(state);

    if (json_array_size(sent) > 0)
        json_set_bool(json_array_get(sent, json_array_size(sent) - 1), "failed", TRUE);
}

static void
word_reply(GString *text, const json_t *reply)
{
    g_autoptr(GDateTime) moment = clock_local(json_get_int(reply, "ts", 0));
    g_autofree char *time = moment ? g_date_time_format(moment, "%R") : g_strdup("?");

    g_string_append_c(text, '\n');
    g_string_append_printf(
        text, _("%s to %s in %s: “%s”"), time, json_get_string(reply, "to") ?: "?",
        json_get_string(reply, "app") ?: "?", json_get_string(reply, "text") ?: "");
    if (json_get_bool(reply, "failed"))
        g_string_append_printf(text, " %s", _("(may not have gone out)"));
}

json_t *
replies_digest(const json_t *stretch)
{
    const json_t *sent = json_object_get(stretch, "sent");
    g_autoptr(GString) text = g_string_new(NULL);
    gint64 marks = 0;
    json_t *reply;
    gsize i;

    g_string_printf(text, _("Replies that I sent for you in the scene “%s”: %d."),
                    json_get_string(stretch, "title") ?: "?", (int)json_array_size(sent));
    json_array_foreach(sent, i, reply) {
        word_reply(text, reply);
        marks |= json_get_int(reply, "marks", 0);
    }
    return json_pack("{so sI}", "text", json_text(text->str), "marks", (json_int_t)marks);
}
