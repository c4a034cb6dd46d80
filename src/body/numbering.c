#include "body/numbering.h"

/* Past this many keys, those that the latest outlines did not show are forgotten. */
enum { MAX_KEYS = 4000, RECENT_OUTLINES = 10 };

typedef struct {
    guint number;
    guint label; /* A hash, so that no screen text is saved. */
    guint seen;
    gint64 relabelled_at;
} Record;

struct Numbering {
    char *epoch;
    GHashTable *records; /* Key to Record. */
    guint next;
    guint outlines;
    gboolean has_begun; /* In this process. */
};

static Record *
add_record(Numbering *numbering, const char *key, guint number)
{
    Record *record = g_new0(Record, 1);

    record->number = number;
    g_hash_table_insert(numbering->records, g_strdup(key), record);
    return record;
}

Numbering *
numbering_new(const json_t *saved)
{
    Numbering *numbering = g_new0(Numbering, 1);
    const char *key;
    json_t *item;

    numbering->epoch = g_strdup(json_get_string(saved, "epoch"));
    numbering->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    numbering->next = (guint)json_get_int(saved, "next", 0);
    numbering->outlines = (guint)json_get_int(saved, "outlines", 0);
    json_object_foreach(json_object_get(saved, "keys"), key, item) {
        Record *record =
            add_record(numbering, key, (guint)json_integer_value(json_array_get(item, 0)));

        record->label = (guint)json_integer_value(json_array_get(item, 1));
        record->seen = (guint)json_integer_value(json_array_get(item, 2));
    }
    return numbering;
}

json_t *
numbering_save(const Numbering *numbering)
{
    json_t *keys = json_object();
    GHashTableIter iter;
    gpointer key, value;

    g_hash_table_iter_init(&iter, numbering->records);
    while (g_hash_table_iter_next(&iter, &key, &value)) {
        const Record *record = value;

        json_object_set_new(keys, key,
                            json_pack("[III]", (json_int_t)record->number,
                                      (json_int_t)record->label, (json_int_t)record->seen));
    }
    return json_pack("{ss? sI sI so}", "epoch", numbering->epoch, "next",
                     (json_int_t)numbering->next, "outlines", (json_int_t)numbering->outlines,
                     "keys", keys);
}

void
numbering_free(Numbering *numbering)
{
    g_free(numbering->epoch);
    g_hash_table_unref(numbering->records);
    g_free(numbering);
}

static gboolean
is_stale(gpointer key, gpointer record, gpointer numbering)
{
    return ((Numbering *)numbering)->outlines - ((Record *)record)->seen > RECENT_OUTLINES;
}

void
numbering_begin(Numbering *numbering, const char *epoch)
{
    if (epoch && g_strcmp0(epoch, numbering->epoch) != 0) {
        g_free(numbering->epoch);
        numbering->epoch = g_strdup(epoch);
        g_hash_table_remove_all(numbering->records);
        /* In the middle of a task, the model still knows the old numbers. */
        if (!numbering->has_begun)
            numbering->next = 0;
    }
    numbering->has_begun |= epoch != NULL;
    numbering->outlines++;
    if (g_hash_table_size(numbering->records) > MAX_KEYS)
        g_hash_table_foreach_remove(numbering->records, is_stale, numbering);
}

static guint
hash_label(const char *label)
{
    return g_str_hash(label ? label : "");
}

guint
numbering_assign(Numbering *numbering, const char *key, const char *label)
{
    Record *record = g_hash_table_lookup(numbering->records, key);

    if (!record)
        record = add_record(numbering, key, numbering->next++);
    else if (record->label != hash_label(label))
        record->relabelled_at = g_get_monotonic_time();
    record->label = hash_label(label);
    record->seen = numbering->outlines;
    return record->number;
}

const char *
numbering_key(const Numbering *numbering, const char *epoch, guint number)
{
    GHashTableIter iter;
    gpointer key, record;

    if (epoch && g_strcmp0(epoch, numbering->epoch) != 0)
        return NULL;
    g_hash_table_iter_init(&iter, numbering->records);
    while (g_hash_table_iter_next(&iter, &key, &record)) {
        if (((const Record *)record)->number == number)
            return key;
    }
    return NULL;
}

gboolean
numbering_was_shown_as(const Numbering *numbering, const char *key, const char *label)
{
    const Record *record = g_hash_table_lookup(numbering->records, key);

    return record && record->label == hash_label(label);
}

gint64
numbering_relabelled_at(const Numbering *numbering, const char *key)
{
    const Record *record = g_hash_table_lookup(numbering->records, key);

    return record ? record->relabelled_at : 0;
}
