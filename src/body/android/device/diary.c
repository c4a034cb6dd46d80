/* The phone's contacts and calendar, from their content providers. */
#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

#define CALENDAR "content://com.android.calendar/"
#define ITEM(name) "vnd.android.cursor.item/" name

/* All-day events are kept in UTC, which is at most this far from any zone. */
#define ZONE_SPREAD_MS G_GINT64_CONSTANT(14 * 3600 * 1000)

enum { ACCESS_CONTRIBUTOR = 500, EVENT_BIRTHDAY = 3 };

/* The rows of a contact that Hob reads. `kinds` are the names of their types 1, 2 and 3. */
typedef struct {
    const char *mimetype, *key;
    const char *kinds[3]; /* None if it is a text, and not a list. */
} Detail;

static const Detail details[] = {
    { ITEM("phone_v2"), "numbers", { "home", "mobile", "work" } },
    { ITEM("email_v2"), "emails", { "home", "work" } },
    { ITEM("postal-address_v2"), "addresses", { "home", "work" } },
    { ITEM("nickname"), "nickname" },
    { ITEM("organization"), "organisation" },
    { ITEM("contact_event"), "birthday" },
};

/* The provider keeps its types as text. */
static gint64
type_of(const json_t *row)
{
    return json_get_int(row, "data2", g_ascii_strtoll(json_get_text(row, "data2"), NULL, 10));
}

/* Linked accounts repeat one another. */
static void
add_to_list(json_t *contact, const Detail *detail, const json_t *row)
{
    json_t *value = json_object_get(row, "data1"), *known;
    gint64 type = type_of(row);
    gsize i;

    if (!json_object_get(contact, detail->key))
        json_object_set_new(contact, detail->key, json_array());
    json_array_foreach(json_object_get(contact, detail->key), i, known) {
        if (json_equal(json_object_get(known, "value"), value))
            return;
    }
    json_array_append_new(json_object_get(contact, detail->key),
                          json_pack("{sO ss*}", "value", value, "kind",
                                    type >= 1 && type <= 3 ? detail->kinds[type - 1] : NULL));
}

static void
add_detail(json_t *contact, const Detail *detail, const json_t *row)
{
    const char *value = json_get_string(row, "data1");

    if (g_str_equal(detail->key, "organisation"))
        json_set_string(contact, "title", json_get_string(row, "data4"));
    if (!value || (g_str_equal(detail->key, "birthday") && type_of(row) != EVENT_BIRTHDAY))
        return;
    if (g_str_equal(detail->key, "numbers") && !json_object_get(contact, "number"))
        json_set_string(contact, "number", value);
    if (detail->kinds[0])
        add_to_list(contact, detail, row);
    else
        json_set_string(contact, detail->key, value);
}

/* The number that the person has made the default comes first. */
static json_t *
query_details(GCancellable *cancel, GError **error)
{
    g_autoptr(GString) where = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(details); i++)
        g_string_append_printf(where, "%smimetype='%s'", i ? " OR " : "", details[i].mimetype);
    return android_query("contacts",
                         json_pack("{ss s[ssssss] ss ss}", "uri",
                                   "content://com.android.contacts/data", "columns", "contact_id",
                                   "display_name", "mimetype", "data1", "data2", "data4", "where",
                                   where->str, "order", "contact_id, is_super_primary DESC"),
                         cancel, error);
}

json_t *
android_contacts(Device *self, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) rows = query_details(cancel, error);
    json_t *contact = NULL, *row;
    gint64 last_id = 0;
    gsize i;

    if (!rows)
        return NULL;

    json_t *contacts = json_array();
    json_array_foreach(rows, i, row) {
        if (!contact || json_get_int(row, "contact_id", 0) != last_id) {
            contact = json_pack("{ss}", "name", json_get_text(row, "display_name"));
            last_id = json_get_int(row, "contact_id", 0);
            json_array_append_new(contacts, contact);
        }
        for (const Detail *detail = details; detail < details + G_N_ELEMENTS(details); detail++) {
            if (g_str_equal(json_get_text(row, "mimetype"), detail->mimetype))
                add_detail(contact, detail, row);
        }
    }
    return json_pack("{so}", "rows", contacts);
}

json_t *
android_events(Device *self, gint64 from, gint64 to, GCancellable *cancel, GError **error)
{
    g_autofree char *uri =
        g_strdup_printf(CALENDAR "instances/when/%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT,
                        from - ZONE_SPREAD_MS, to + ZONE_SPREAD_MS);
    g_autoptr(json_t) rows =
        android_query("calendar",
                      json_pack("{ss s[ssssss] ss ss}", "uri", uri, "columns", "title",
                                "description", "eventLocation", "begin", "end", "allDay", "where",
                                "visible=1", "order", "begin ASC"),
                      cancel, error);
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        json_set_string(row, "desc", json_get_string(row, "description"));
        json_set_string(row, "location", json_get_string(row, "eventLocation"));
        json_set_int(row, "all_day", json_get_int(row, "allDay", 0));
    }
    return rows ? json_pack("{sO}", "rows", rows) : NULL;
}

/* Of those that can be written to: a primary one that is shown, else the best that there is. */
static gboolean
choose_calendar(gint64 *id, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) rows =
        android_query("calendar",
                      json_pack("{ss s[ssss]}", "uri", CALENDAR "calendars", "columns", "_id",
                                "isPrimary", "visible", "calendar_access_level"),
                      cancel, error);
    gint64 best = -1;
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        gint64 merit = 2 * json_get_int(row, "visible", 0) + json_get_int(row, "isPrimary", 0);

        if (json_get_int(row, "calendar_access_level", 0) >= ACCESS_CONTRIBUTOR && merit > best) {
            best = merit;
            *id = json_get_int(row, "_id", 0);
        }
    }
    if (rows && best < 0)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            "The phone has no calendar that can be written to. The person can add "
                            "one in their calendar app.");
    return best >= 0;
}

char *
android_add_event(Device *self, const Appointment *event, GCancellable *cancel, GError **error)
{
    gint64 calendar = 0;

    if (!grants_require("calendar_write", cancel, error) ||
        !choose_calendar(&calendar, cancel, error))
        return NULL;

    g_autoptr(json_t) added =
        android_ask("device.insert",
                    json_pack("{ss ss s{sI ss sI sI ss* ss*}}", "uri", CALENDAR "events",
                              "zone_column", "eventTimezone", "values", "calendar_id",
                              (json_int_t)calendar, "title", event->title, "dtstart",
                              (json_int_t)event->begin, "dtend", (json_int_t)event->end,
                              "eventLocation", event->location, "description", event->description),
                    cancel, error);
    return added ? g_strdup(json_get_text(added, "uri")) : NULL;
}
