#include "vault/import.h"

#include "base/error.h"
#include "base/text.h"
#include "vault/credential.h"
#include "vault/sheet.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

enum { MAX_MEGABYTES = 5, MAX_BYTES = MAX_MEGABYTES * 1000000, MAX_ROWS = 20000 };

typedef enum {
    COLUMN_NAME,
    COLUMN_URL,
    COLUMN_URLS, /* Bitwarden's, with commas between them. */
    COLUMN_USERNAME,
    COLUMN_PASSWORD,
    COLUMN_TOTP,
    COLUMN_NOTES,
    COLUMN_FIELDS,
    COLUMN_GROUP,
    COLUMN_COUNT,
} Column;

static const char *const *const headings[COLUMN_COUNT] = {
    [COLUMN_NAME] = (const char *const[]){ "name", "title", NULL },
    [COLUMN_URL] = (const char *const[]){ "url", NULL },
    [COLUMN_URLS] = (const char *const[]){ "login_uri", NULL },
    [COLUMN_USERNAME] = (const char *const[]){ "username", "login_username", NULL },
    [COLUMN_PASSWORD] = (const char *const[]){ "password", "login_password", NULL },
    [COLUMN_TOTP] = (const char *const[]){ "totp", "login_totp", "otpauth", NULL },
    [COLUMN_NOTES] = (const char *const[]){ "note", "notes", NULL },
    [COLUMN_FIELDS] = (const char *const[]){ "fields", NULL },
    [COLUMN_GROUP] = (const char *const[]){ "group", NULL },
};

#define ABSENT G_MAXSIZE

typedef struct {
    gsize width;
    gsize places[COLUMN_COUNT];
    gboolean is_spaced; /* As in "name, url". */
} Layout;

/* A row on its way to becoming an entry. */
typedef struct {
    Import *import;
    const Layout *layout;
    const json_t *cells;
    gsize number;
    json_t *entry;
    GString *note;
} Row;

static const char *
cell_at(const json_t *cells, gsize place)
{
    const char *text = json_string_value(json_array_get(cells, place));

    return text ? text : "";
}

static const char *
cell(const Row *row, Column column)
{
    return cell_at(row->cells, row->layout->places[column]);
}

/* Without the empty cells at its end, which spreadsheets add and drop. */
static gsize
filled_width(const json_t *cells)
{
    gsize width = json_array_size(cells);

    while (width > 0 && text_is_blank(cell_at(cells, width - 1)))
        width--;
    return width;
}

static gsize
find_column(const json_t *header, Column column)
{
    for (gsize i = 0; i < json_array_size(header); i++) {
        g_autofree char *heading = text_fold(cell_at(header, i));

        if (g_strv_contains(headings[column], heading))
            return i;
    }
    return ABSENT;
}

/* No error quotes the first row: in a file with no header, it holds a password. */
static gboolean
read_layout(const json_t *header, Layout *layout, GError **error)
{
    const gsize *places = layout->places;

    layout->width = filled_width(header);
    for (Column column = 0; column < COLUMN_COUNT; column++)
        layout->places[column] = find_column(header, column);
    layout->is_spaced = *cell_at(header, 1) == ' ';
    if (places[COLUMN_USERNAME] != ABSENT && places[COLUMN_PASSWORD] != ABSENT &&
        (places[COLUMN_URL] != ABSENT || places[COLUMN_URLS] != ABSENT))
        return TRUE;
    if (layout->width == 1 && TEXT_MENTIONS(cell_at(header, 0), ",password", "_password,"))
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("A spreadsheet has put each whole row into one cell. Import the "
                           "original export instead."));
    return error_set(error, HOB_ERROR_FAILED, "%s",
                     _("The first row does not name the columns url, username and password. "
                       "Import a CSV export of Bitwarden, KeePassXC, Chrome or Firefox."));
}

static gboolean
is_in_recycle_bin(const Row *row)
{
    g_auto(GStrv) groups = g_strsplit(cell(row, COLUMN_GROUP), "/", -1);

    return g_strv_contains((const char *const *)groups, "Recycle Bin") ||
           g_strv_contains((const char *const *)groups, "回收站");
}

/* What a spreadsheet leaves of a long number, or of text that it took for a formula. */
static gboolean
is_mangled(const char *password)
{
    return TEXT_MENTIONS(password, "e+", "#", "err:") &&
           g_regex_match_simple(
               "^(\\d([.,]\\d+)?E\\+\\d{2,3}|#NAME\\?|#VALUE!|#ERROR!|Err:5\\d\\d)$", password, 0,
               0);
}

static const char *
reason_to_skip(const Row *row)
{
    if (filled_width(row->cells) > row->layout->width)
        return _("it has more cells than the first row, so its password is uncertain");
    if (json_array_size(row->cells) <= row->layout->places[COLUMN_PASSWORD])
        return _("it ends before its password");
    if (is_in_recycle_bin(row))
        return _("it is in the recycle bin");
    if (g_str_has_prefix(cell(row, COLUMN_URL), "chrome://"))
        return _("it is the browser's own account");
    if (is_mangled(cell(row, COLUMN_PASSWORD)))
        return _("a spreadsheet has changed its password; import the original export");
    if (row->layout->is_spaced && *cell(row, COLUMN_PASSWORD) == ' ')
        return _("the space before its password may be a part of it; remove the spaces after the "
                 "separators");
    if (!*cell(row, COLUMN_USERNAME) && !*cell(row, COLUMN_PASSWORD) && !*cell(row, COLUMN_TOTP))
        return _("it has no user name, password or TOTP seed");
    return NULL;
}

static void
add_to_note(Row *row, const char *text)
{
    if (!text_is_blank(text))
        g_string_append_printf(row->note, "%s\n", text);
}

/* A value that Hob cannot use is kept all the same. */
static void
set_aside(Row *row, const char *what, const char *value)
{
    g_string_append_printf(row->note, "%s: %s\n", what, value);
    g_ptr_array_add(row->import->remarks,
                    g_strdup_printf(_("Row %zu was imported without its %s, which Hob cannot use."),
                                    row->number, _(what)));
}

static void
take_field(Row *row, Column column, const char *field, const char *what)
{
    if (!credential_set(row->entry, field, cell(row, column), NULL))
        set_aside(row, what, cell(row, column));
}

/* Bitwarden writes androidapp://PACKAGE, and Chrome android://HASH@PACKAGE/. */
static char *
android_package(const char *address)
{
    const char *start = g_str_has_prefix(address, "androidapp://") ? strchr(address, '/') + 1
                        : g_str_has_prefix(address, "android://")  ? strrchr(address, '@')
                                                                   : NULL;

    return start ? g_strndup(start + 1, strcspn(start + 1, "/")) : NULL;
}

static void
take_address(Row *row, const char *text)
{
    g_autofree char *address = g_strstrip(g_strdup(text));
    g_autofree char *package = android_package(address);

    if (*address && !(package ? credential_bind(row->entry, "apps", package, NULL)
                              : credential_bind(row->entry, "sites", address, NULL)))
        set_aside(row, N_("address"), address);
}

/* A comma may also be part of a path or a query, and what follows it there is no site. */
static void
take_addresses(Row *row, const char *text)
{
    g_auto(GStrv) pieces = g_strsplit(text, ",", -1);
    gboolean in_path = FALSE;

    for (char **piece = pieces; *piece; piece++) {
        const char *scheme_end = strstr(*piece, "://");

        if (!scheme_end && in_path)
            continue;
        take_address(row, *piece);

        const char *path = strpbrk(scheme_end ? scheme_end + 3 : *piece, "/?#");
        in_path = path && !g_str_equal(path, "/");
    }
}

/* Firefox has no names. A user name will not do, since labels are not masked. */
static void
take_label(Row *row)
{
    const char *site = cell_at(json_object_get(row->entry, "sites"), 0);
    const char *choices[] = {
        cell(row, COLUMN_NAME),
        g_str_has_prefix(site, "http://") ? site + strlen("http://") : site,
        cell_at(json_object_get(row->entry, "apps"), 0),
        _("Imported"),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (credential_set(row->entry, "label", choices[i], NULL))
            return;
    }
}

static void
take_row(Row *row)
{
    const char *reason = reason_to_skip(row);

    if (reason) {
        row->import->skipped++;
        g_ptr_array_add(row->import->remarks,
                        g_strdup_printf(_("Row %zu was skipped: %s."), row->number, reason));
        return;
    }

    g_autoptr(GString) note = row->note = g_string_new(NULL);
    row->entry = credential_new();
    add_to_note(row, cell(row, COLUMN_NOTES));
    add_to_note(row, cell(row, COLUMN_FIELDS));
    credential_set(row->entry, "username", cell(row, COLUMN_USERNAME), NULL);
    take_field(row, COLUMN_PASSWORD, "password", N_("password"));
    take_field(row, COLUMN_TOTP, "totp", N_("TOTP seed"));
    take_address(row, cell(row, COLUMN_URL));
    take_addresses(row, cell(row, COLUMN_URLS));
    take_label(row);
    credential_set(row->entry, "imported_note", note->str, NULL);
    json_array_append_new(row->import->entries, row->entry);
}

Import *
import_parse(const char *bytes, gsize length, GError **error)
{
    g_autoptr(json_t) rows = sheet_parse(bytes, length, MAX_ROWS, error);
    Layout layout;

    if (!rows || !read_layout(json_array_get(rows, 0), &layout, error))
        return NULL;

    Import *import = g_new0(Import, 1);
    import->entries = json_array();
    import->remarks = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 1; i < json_array_size(rows); i++) {
        Row row = { import, &layout, json_array_get(rows, i), .number = i + 1 };

        if (filled_width(row.cells) > 0)
            take_row(&row);
    }
    return import;
}

Import *
import_take(const char *name, const char *bytes, gsize length, GError **error)
{
    if (length > MAX_BYTES)
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s is larger than %d MB. If it is an export of passwords, import it "
                            "in parts."),
                          name, MAX_MEGABYTES);
    return import_parse(bytes, length, error);
}

/* As a stream, so that an export can come through a pipe and never touch the disk. */
Import *
import_read(const char *path, GError **error)
{
    g_autofree char *bytes = g_malloc(MAX_BYTES + 1);
    FILE *file = fopen(path, "re");
    gsize length = file ? fread(bytes, 1, MAX_BYTES + 1, file) : 0;
    int failure = !file || ferror(file) ? errno : 0;

    if (file)
        fclose(file);
    if (failure)
        return error_null(error, HOB_ERROR_FAILED, _("%s cannot be read: %s. Check its name."),
                          path, g_strerror(failure));
    return import_take(path, bytes, length, error);
}

void
import_free(Import *import)
{
    json_decref(import->entries);
    g_ptr_array_unref(import->remarks);
    g_free(import);
}
