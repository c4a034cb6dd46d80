#include "mind/notifications/notification.h"

#include "base/text.h"
#include "mind/notifications/chat-list.h"

enum { NAME_CHARS = 80, SHOWN_TEXT_CHARS = 160, TEXT_CHARS = 1000 };

/* Scrubbed before it is cut, or half a secret could stay. */
static void
set_line(json_t *notification, const char *key, const char *text, gsize limit, Scrubber *scrubber)
{
    g_autofree char *clean = g_strdup(text ? text : "");

    scrubber_clean(scrubber, &clean);

    g_autofree char *line = text_one_line(clean, limit);
    json_set_string(notification, key, line);
}

/* Chromium and its kin put the site above the text. Returns it, and moves `*text` past it. */
static char *
take_site(const char **text)
{
    if (!g_regex_match_simple("^[\\w-]+(\\.[\\w-]+)+(:\\d+)?\n\n", *text, 0, 0))
        return NULL;

    char *site = g_strndup(*text, strcspn(*text, "\n"));
    *text += strlen(site);
    return site;
}

json_t *
notification_new(const json_t *posting, Scrubber *scrubber)
{
    const char *app = json_get_string(posting, "app"), *pkg = json_get_string(posting, "pkg");
    const char *text = json_get_string(posting, "text") ?: "";
    g_autoptr(json_t) notification =
        json_pack("{sI si sb sb}", "when", (json_int_t)json_get_int(posting, "when", 0), "count", 1,
                  "is_chat", json_get_bool(posting, "is_chat"), "is_status",
                  json_get_bool(posting, "is_status"));

    if (g_strcmp0(app, "Hob") == 0)
        return NULL;
    set_line(notification, "app", text_is_blank(app) ? pkg : app, NAME_CHARS, scrubber);
    set_line(notification, "pkg", text_is_blank(pkg) ? app : pkg, NAME_CHARS, scrubber);
    if (chat_list_is_browser(notification)) {
        g_autofree char *heading = take_site(&text);
        const char *site = heading ? heading : json_get_string(posting, "site");

        if (!text_is_blank(site))
            set_line(notification, "site", site, NAME_CHARS, scrubber);
    }
    json_set_string(notification, "reply_id", json_get_string(posting, "reply_id"));
    if (json_get_bool(posting, "is_old"))
        json_set_bool(notification, "is_old", TRUE);
    set_line(notification, "title", json_get_string(posting, "title"), NAME_CHARS, scrubber);
    set_line(notification, "text", text, TEXT_CHARS, scrubber);
    if (!*json_get_string(notification, "title") && !*json_get_string(notification, "text"))
        return NULL;
    return g_steal_pointer(&notification);
}

gboolean
notification_shares(const json_t *notification, const json_t *other, const char *key)
{
    return g_strcmp0(json_get_string(notification, key), json_get_string(other, key)) == 0;
}

/* Newest first, so that a cut takes the oldest. */
void
notification_absorb(json_t *notification, const json_t *older)
{
    const char *own = json_get_string(notification, "earlier");
    const char *oldest = json_get_string(older, "earlier");
    g_autofree char *earlier = g_strdup_printf(
        "%s%s%s: %s%s%s", own ? own : "", own ? " / " : "", json_get_string(older, "title"),
        json_get_string(older, "text"), oldest ? " / " : "", oldest ? oldest : "");

    set_line(notification, "earlier", earlier, TEXT_CHARS, NULL);
    json_set_int(notification, "count",
                 json_get_int(notification, "count", 1) + json_get_int(older, "count", 1));
}

json_t *
notification_describe(const json_t *notification)
{
    static const char *const copied[] = {
        "pkg", "app", "site", "title", "count", "when", "reply_id"
    };
    g_autofree char *text = text_shorten(json_get_string(notification, "text"), SHOWN_TEXT_CHARS);
    json_t *description = json_pack("{ss ss}", "text", text, "latest", text);

    for (gsize i = 0; i < G_N_ELEMENTS(copied); i++)
        json_object_set_new(description, copied[i],
                            json_deep_copy(json_object_get(notification, copied[i])));
    return description;
}

/* A progress bar posts at every step, and would push all else out. One that was found showing may
 * also be announced. */
static gboolean
replaces(const json_t *notification, const json_t *kept)
{
    if (!notification_shares(notification, kept, "pkg"))
        return FALSE;
    if (json_get_bool(notification, "is_status") && json_get_bool(kept, "is_status"))
        return TRUE;
    return json_get_bool(kept, "is_old") && notification_shares(notification, kept, "title") &&
           notification_shares(notification, kept, "text");
}

void
notification_buffer_add(json_t *buffer, const json_t *notification)
{
    gint64 when = json_get_int(notification, "when", 0);
    gsize i, place = 0;
    json_t *kept;

    json_array_foreach(buffer, i, kept) {
        if (replaces(notification, kept)) {
            json_array_remove(buffer, i);
            break;
        }
    }
    while (json_get_bool(notification, "is_old") && place < json_array_size(buffer) &&
           json_get_int(json_array_get(buffer, place), "when", 0) > when)
        place++;
    json_array_insert_new(buffer, place, json_deep_copy(notification));
    json_array_remove(buffer, NOTIFICATION_BUFFER_SIZE);
}
