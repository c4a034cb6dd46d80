#include "mind/rooms.h"

#include "base/text.h"

enum { KEPT_ROOMS = 4, TITLE_CHARS = 120 };

struct Rooms {
    const Faculties *with;
    GPtrArray *open;  /* The latest is last. */
    GHashTable *news; /* By device: an object with one line of each kind. */
};

static void
room_free(gpointer data)
{
    Room *room = data;

    asides_free(room->asides);
    conversation_free(room->conversation);
    g_free(room);
}

Rooms *
rooms_new(const Faculties *with)
{
    Rooms rooms = { with, g_ptr_array_new_with_free_func(room_free),
                    g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, json_release) };

    return g_memdup2(&rooms, sizeof rooms);
}

void
rooms_free(Rooms *rooms)
{
    g_ptr_array_unref(rooms->open);
    g_hash_table_unref(rooms->news);
    g_free(rooms);
}

static const Conversation *
conversation_at(const Rooms *rooms, guint index)
{
    return ((const Room *)rooms->open->pdata[index])->conversation;
}

static Room *
take_room(Rooms *rooms, gint64 device)
{
    for (guint i = 0; i < rooms->open->len; i++) {
        if (conversation_at(rooms, i)->device == device)
            return g_ptr_array_steal_index(rooms->open, i);
    }

    Conversation *conversation = conversation_new(rooms->with, device);
    return g_memdup2(&(Room){ conversation, asides_new(conversation) }, sizeof(Room));
}

Room *
rooms_enter(Rooms *rooms, gint64 device)
{
    Room *room = take_room(rooms, device);

    /* One that the store has failed to take is only here. */
    for (guint i = 0; i < rooms->open->len && rooms->open->len >= KEPT_ROOMS;) {
        if (conversation_is_saved(conversation_at(rooms, i)))
            g_ptr_array_remove_index(rooms->open, i);
        else
            i++;
    }
    g_ptr_array_add(rooms->open, room);
    return room;
}

static json_t *
news_of(Rooms *rooms, gint64 device)
{
    if (!g_hash_table_contains(rooms->news, &device))
        g_hash_table_insert(rooms->news, g_memdup2(&device, sizeof device), json_object());
    return g_hash_table_lookup(rooms->news, &device);
}

void
rooms_note_closed_page(Rooms *rooms, gint64 device, const json_t *facts)
{
    g_autofree char *title = text_one_line(json_get_text(facts, "title"), TITLE_CHARS);
    g_autoptr(json_t) page = json_pack("{ss sI}", "title", title, "seconds_open",
                                       (json_int_t)json_get_int(facts, "seconds", 0));
    g_autofree char *line = json_to_text(page);

    json_set_printf(news_of(rooms, device), "page", "[The person has closed a page] %s", line);
}

void
rooms_note_interruption(Rooms *rooms, gint64 device)
{
    json_set_string(news_of(rooms, device), "interruption",
                    "[The person cut your last answer short, and did not hear its end]");
}

char *
rooms_take_news(Rooms *rooms, gint64 device)
{
    GString *news = g_string_new(NULL);
    const char *kind;
    json_t *line;

    json_object_foreach(news_of(rooms, device), kind, line)
        g_string_append_printf(news, "\n\n%s", json_string_value(line));
    g_hash_table_remove(rooms->news, &device);
    return g_string_free(news, news->len == 0);
}
