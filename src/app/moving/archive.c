/* jansson reads only whole documents. This walks the outer three levels, and hands it the rest. */
#include "app/moving/archive.h"

#include "base/error.h"

#include <glib/gi18n.h>

enum { MAX_VALUE_BYTES = 64 << 20, MAX_MEMBERS = 100 };

typedef struct {
    Parcel *parcel;
    int next; /* The byte that is about to be read. */
    guint line;
    ArchiveVisitor visit;
    gpointer user_data;
    json_t *members;
    Table table;         /* TABLE_COUNT in one that this Hob does not have. */
    guint strange_line;  /* Of the first thing that is JSON, but has no place in this version. */
    gboolean is_crowded; /* An object has over MAX_MEMBERS. */
    GError *failure;     /* The visitor's, or of a row that is too large. */
} Reader;

static void
advance(Reader *reader)
{
    reader->line += reader->next == '\n';
    reader->next = parcel_read(reader->parcel);
}

static int
peek(Reader *reader)
{
    while (reader->next != EOF && g_ascii_isspace(reader->next))
        advance(reader);
    return reader->next;
}

static gboolean
skip(Reader *reader, int byte)
{
    if (peek(reader) != byte)
        return FALSE;
    advance(reader);
    return TRUE;
}

/* Finds only where the value ends. */
static json_t *
read_value(Reader *reader)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean quoted = FALSE, escaped = FALSE;
    guint depth = 0;

    for (int c = peek(reader); c != EOF; c = reader->next) {
        if (quoted) {
            quoted = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (depth == 0 && strchr(",:]}", c)) {
            break;
        } else {
            quoted = c == '"';
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        }
        if (text->len == MAX_VALUE_BYTES)
            return error_null(&reader->failure, HOB_ERROR_FAILED,
                              _("A row of the export is over %d MB, at line %u. Mend it, or copy "
                                "it again."),
                              MAX_VALUE_BYTES >> 20, reader->line);
        g_string_append_c(text, (char)c);
        advance(reader);
    }

    json_error_t why;
    json_t *value = json_loadb(text->str, text->len,
                               JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &why);
    /* Back to the line that is at fault. */
    for (gsize i = value ? text->len : (gsize)why.position; i < text->len; i++)
        reader->line -= text->str[i] == '\n';
    return value;
}

static gboolean
read_object(Reader *reader, gboolean (*read_member)(Reader *reader, const char *name))
{
    guint count = 0;

    if (!skip(reader, '{'))
        return FALSE;
    if (skip(reader, '}'))
        return TRUE;
    do {
        g_autoptr(json_t) name = peek(reader) == '"' ? read_value(reader) : NULL;

        reader->is_crowded = ++count > MAX_MEMBERS;
        if (!name || reader->is_crowded || !skip(reader, ':') ||
            !read_member(reader, json_string_value(name)))
            return FALSE;
    } while (skip(reader, ','));
    return skip(reader, '}');
}

gboolean
archive_is_id(const json_t *value)
{
    const json_int_t most = (json_int_t)1 << 53;

    return json_is_integer(value) && json_integer_value(value) >= -most &&
           json_integer_value(value) <= most;
}

static gboolean
read_row(Reader *reader)
{
    guint line = (peek(reader), reader->line);
    g_autoptr(json_t) row = read_value(reader);

    if (!row)
        return FALSE;
    if (reader->table < TABLE_COUNT && archive_is_id(json_object_get(row, "id")))
        return reader->visit(reader->table, row, reader->user_data, &reader->failure);
    /* Reading goes on, since a version further down may explain it. */
    reader->strange_line = reader->strange_line ?: line;
    return TRUE;
}

static gboolean
read_table(Reader *reader, const char *name)
{
    reader->table = 0;
    while (reader->table < TABLE_COUNT && !g_str_equal(table_name(reader->table), name))
        reader->table++;
    if (!skip(reader, '['))
        return FALSE;
    if (skip(reader, ']'))
        return TRUE;
    do {
        if (!read_row(reader))
            return FALSE;
    } while (skip(reader, ','));
    return skip(reader, ']');
}

static gboolean
read_top_member(Reader *reader, const char *name)
{
    if (json_object_get(reader->members, name))
        return FALSE;
    if (!g_str_equal(name, "tables"))
        return json_object_set_new(reader->members, name, read_value(reader)) == 0;
    json_set_bool(reader->members, name, TRUE);
    return read_object(reader, read_table);
}

static gboolean
judge(const Reader *reader, gboolean is_json, GError **error)
{
    gint64 version = json_get_int(reader->members, "version", 0);
    gboolean has_tables = json_object_del(reader->members, "tables") == 0;

    if (g_strcmp0(json_get_string(reader->members, "format"), ARCHIVE_FORMAT) != 0)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The file is not an export of Hob's. Make one with: hob export FILE"));
    if (version > ARCHIVE_VERSION)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The export is from a newer Hob. Update Hob, and try again."));
    if (is_json && version < 1)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The export's “version” must be a whole number, such as 1."));
    if (reader->is_crowded)
        return error_set(error, HOB_ERROR_FAILED,
                         _("The export has over %d members or tables, at line %u. Mend it, or copy "
                           "it again."),
                         MAX_MEMBERS, reader->line);
    if (!is_json || !has_tables)
        return error_set(error, HOB_ERROR_FAILED,
                         _("The export is damaged or cut short at line %u. Mend it, or copy it "
                           "again."),
                         reader->line);
    if (reader->strange_line)
        return error_set(error, HOB_ERROR_FAILED,
                         _("The row at line %u of the export has no valid id, or is in an unknown "
                           "table. Mend it, or update Hob."),
                         reader->strange_line);
    return TRUE;
}

json_t *
archive_read(Parcel *parcel, ArchiveVisitor visit, gpointer user_data, GError **error)
{
    g_autoptr(json_t) members = json_object();

    parcel_rewind(parcel);

    Reader reader = { parcel, parcel_read(parcel), 1, visit, user_data, members };
    if (skip(&reader, 0xFF) && skip(&reader, 0xFE))
        return error_null(error, HOB_ERROR_FAILED, "%s",
                          _("The file is in UTF-16. Save it as UTF-8, and try again."));
    for (const char *mark = "\xEF\xBB\xBF"; *mark && skip(&reader, (guchar)*mark);)
        mark++;

    gboolean is_json = read_object(&reader, read_top_member) && peek(&reader) == EOF;
    if (reader.failure) {
        g_propagate_error(error, reader.failure);
        return NULL;
    }
    return parcel_check(parcel, error) && judge(&reader, is_json, error) ? g_steal_pointer(&members)
                                                                         : NULL;
}
