#include "body/files/office.h"

#include <glib.h>
#include <stdlib.h>

#define SLIDE_NAME "ing: ppt/slides/slide" /* After "inflat" or "extract". */
#define IS_ONE_OF(element, ...) g_strv_contains((const char *const[]){ __VA_ARGS__, NULL }, element)
#define ROWS "w:tr", "table:table-row"
#define CELLS "w:tc", "table:table-cell", "table:covered-table-cell"

/* Each row of a sheet ends in thousands of empty cells, written as one that is repeated. */
enum { MAX_EMPTY_CELLS = 256, MAX_REPEATS = 1 << 20, MAX_TEXT_BYTES = 16 << 20 };

typedef struct {
    GString *text;
    gsize cell_start, row_start;
    guint cell_repeats, row_repeats;
} Reader;

static const char *
attribute(const char **names, const char **values, const char *name)
{
    while (*names && !g_str_equal(*names, name)) {
        names++;
        values++;
    }
    return *names ? *values : "";
}

static guint
repeats(const char *number)
{
    return (guint)CLAMP(g_ascii_strtoll(number, NULL, 10), 1, MAX_REPEATS);
}

static void
repeat_from(GString *text, gsize start, guint times)
{
    gsize length = text->len - MIN(start, text->len);

    while (length > 0 && times-- > 1 && text->len < MAX_TEXT_BYTES)
        g_string_append_len(text, text->str + start, (gssize)length);
}

static void
trim_from(GString *text, gsize start)
{
    while (text->len > start && g_ascii_isspace(text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
}

static void
on_start(GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer data, GError **error)
{
    Reader *reader = data;

    if (g_str_equal(element, "table:table")) {
        g_string_append_printf(reader->text, "[sheet %s]\n",
                               attribute(names, values, "table:name"));
    } else if (IS_ONE_OF(element, ROWS)) {
        reader->row_start = reader->text->len;
        reader->row_repeats = repeats(attribute(names, values, "table:number-rows-repeated"));
    } else if (IS_ONE_OF(element, CELLS)) {
        reader->cell_start = reader->text->len;
        reader->cell_repeats = repeats(attribute(names, values, "table:number-columns-repeated"));
    }
}

static void
on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Reader *reader = data;

    if (IS_ONE_OF(element, "a:p", "a:br", "w:p", "w:br", "w:cr")) {
        g_string_append_c(reader->text, '\n');
    } else if (IS_ONE_OF(element, "text:p", "text:s", "w:tab")) {
        g_string_append_c(reader->text, ' ');
    } else if (g_str_equal(element, "w:noBreakHyphen")) {
        g_string_append_c(reader->text, '-');
    } else if (IS_ONE_OF(element, CELLS)) {
        trim_from(reader->text, reader->cell_start);
        if (reader->text->len <= reader->cell_start)
            reader->cell_repeats = MIN(reader->cell_repeats, MAX_EMPTY_CELLS);
        repeat_from(g_string_append_c(reader->text, '\t'), reader->cell_start,
                    reader->cell_repeats);
    } else if (IS_ONE_OF(element, ROWS)) {
        trim_from(reader->text, reader->row_start);
        if (reader->text->len > reader->row_start)
            repeat_from(g_string_append_c(reader->text, '\n'), reader->row_start,
                        reader->row_repeats);
    }
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
    const char *element = g_markup_parse_context_get_element(context) ?: "";

    if (IS_ONE_OF(element, "a:t", "w:t", "m:t") || g_str_has_prefix(element, "text:"))
        g_string_append_len(((Reader *)data)->text, text, (gssize)length);
}

static void
add_text(GString *text, const char *xml)
{
    static const GMarkupParser parser = { on_start, on_end, on_text };
    Reader reader = { text };
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reader, NULL);

    if (!g_markup_parse_context_parse(context, strchr(xml, '<') ?: "", -1, NULL) ||
        text->len >= MAX_TEXT_BYTES)
        g_string_append(text, "\n[Some of this could not be read.]\n");
}

static int
by_number(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

char *
office_slides(const char *printed)
{
    g_auto(GStrv) parts = g_strsplit(printed, SLIDE_NAME, -1);
    guint count = g_strv_length(parts);
    GString *text = g_string_new(NULL);

    if (count > 1)
        qsort(parts + 1, count - 1, sizeof *parts, by_number);
    for (guint i = 1; i < count; i++) {
        char *end = strrchr(parts[i], '>');

        if (end)
            end[1] = '\0';
        g_string_append_printf(text, "[slide %u]\n", i);
        add_text(text, parts[i]);
    }
    return g_string_free(text, FALSE);
}

char *
office_text(const char *xml)
{
    GString *text = g_string_new(NULL);

    add_text(text, xml);
    return g_string_free(text, FALSE);
}
