#include "body/files/document.h"

#include "base/error.h"
#include "base/json-members.h"
#include "base/text.h"
#include "body/files/converter.h"
#include "body/files/office.h"
#include "body/files/path.h"
#include "body/files/prose.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define ZIP "PK\3\4"
#define OLE "\xD0\xCF\x11\xE0"
#define SCALER "gdk-pixbuf-thumbnailer -s 1200 /dev/stdin /dev/stdout", "libgdk-pixbuf2.0-bin"
#define PDFTOTEXT "pdftotext -layout -enc UTF-8 /dev/stdin -", "poppler-utils", finish_pdf
#define CATDOC "catdoc -w -d utf-8 /dev/stdin", "catdoc"

enum { MAX_GAP = 3 };

/* Numbers the pages, and narrows the gaps with which columns are lined up. */
static char *
finish_pdf(const char *printed)
{
    if (!printed[strspn(printed, " \n\f")])
        return g_strdup("");

    GString *text = g_string_new("[page 1]\n");
    guint page = 1, gap = 0;
    for (const char *at = printed; *at; at++) {
        gap = *at == ' ' ? gap + 1 : 0;
        if (*at == '\f' && at[1])
            g_string_append_printf(text, "\n[page %u]\n", ++page);
        else if (*at != '\f' && gap <= MAX_GAP)
            g_string_append_c(text, *at);
    }
    return g_string_free(text, FALSE);
}

const Format document_formats[] = {
    { DOCUMENT_PDF, NULL, "%PDF-", PDFTOTEXT },
    { DOCUMENT_OFFICE, "docx docm dotx", ZIP, "unzip -p /dev/stdin word/document*.xml", "unzip",
      office_text },
    { DOCUMENT_OFFICE, "xlsx xlsm", ZIP, "xlsx2csv -a -i /dev/stdin", "xlsx2csv" },
    { DOCUMENT_OFFICE, "pptx ppsx", ZIP, "unzip -c /dev/stdin ppt/slides/slide*.xml", "unzip",
      office_slides },
    { DOCUMENT_OFFICE, "odt ott odp", ZIP, "odt2txt --width=-1 --encoding=UTF-8 /dev/stdin",
      "odt2txt" },
    { DOCUMENT_OFFICE, "ods", ZIP, "unzip -p /dev/stdin content.xml", "unzip", office_text },
    { DOCUMENT_OFFICE, NULL, "{\\rtf", CATDOC },
    { DOCUMENT_OFFICE, "doc", OLE, CATDOC },
    { DOCUMENT_OFFICE, "xls", OLE, "xls2csv -d utf-8 /dev/stdin", "catdoc" },
    { DOCUMENT_PICTURE, NULL, "\x89PNG", SCALER },
    { DOCUMENT_PICTURE, NULL, "\xFF\xD8\xFF", SCALER },
    { DOCUMENT_PDF, "pdf", "", PDFTOTEXT }, /* Some have other bytes first. */
    { DOCUMENT_PICTURE, "gif bmp tif tiff webp heic heif avif", "", SCALER },
    { DOCUMENT_TEXT },
};

const Format *
document_format(int file, const char *name)
{
    const Format *format = document_formats;
    char start[8] = "";

    if (pread(file, start, sizeof start - 1, 0) < 0)
        start[0] = '\0';
    while (format->command &&
           !(g_str_has_prefix(start, format->start) &&
             (!format->extensions || path_has_extension(name, format->extensions))))
        format++;
    return format;
}

static GString *
convert(const char *command, int file, GCancellable *cancel, GError **error)
{
    if (lseek(file, 0, SEEK_END) > DOCUMENT_MAX_MB << 20)
        return error_null(error, HOB_ERROR_FAILED, _("It is over %d MB."), DOCUMENT_MAX_MB);
    return converter_run(command, file, cancel, error);
}

char *
document_text(const Format *format, int file, GCancellable *cancel, GError **error)
{
    if (!format->command)
        return prose_read(file, cancel, error);

    g_autoptr(GString) printed = convert(format->command, file, cancel, error);
    g_autofree char *text = printed ? g_utf8_make_valid(printed->str, (gssize)printed->len) : NULL;
    return text && format->finish ? format->finish(text) : g_steal_pointer(&text);
}

char *
document_picture(const Format *format, int file, guint page, GCancellable *cancel, GError **error)
{
    g_autofree char *command =
        format->kind == DOCUMENT_PDF
            ? g_strdup_printf("pdftoppm -png -scale-to 1300 -f %u -l %u /dev/stdin", page, page)
            : g_strdup(format->command);
    g_autoptr(GString) png = convert(command, file, cancel, error);

    return png ? g_base64_encode((const guchar *)png->str, png->len) : NULL;
}

static gboolean
attach_picture(json_t *request, const Format *format, int file, guint page, GCancellable *cancel,
               GError **error)
{
    if (json_array_size(json_ensure_array(request, "photos")) == DOCUMENT_MAX_PHOTOS)
        return error_set(error, HOB_ERROR_FAILED, _("A request takes at most %d photos."),
                         DOCUMENT_MAX_PHOTOS);

    g_autofree char *png = document_picture(format, file, page, cancel, error);
    return png &&
           json_array_append_new(json_ensure_array(request, "photos"), json_string(png)) == 0;
}

/* Returns what the model is told in place of a text. */
static char *
attach_scan(json_t *request, const Format *format, int file, GCancellable *cancel, GError **error)
{
    guint pages = 0;

    while (attach_picture(request, format, file, pages + 1, cancel, pages ? NULL : error))
        pages++;
    return pages
               ? g_strdup_printf("[It has no text. Its first %u page(s) are attached as pictures, "
                                 "and it may have more.]",
                                 pages)
               : NULL;
}

gboolean
document_attach(json_t *request, int file, const char *name, GCancellable *cancel, GError **error)
{
    const Format *format = document_format(file, name);

    if (format->kind == DOCUMENT_PICTURE)
        return attach_picture(request, format, file, 1, cancel, error);

    g_autofree char *text = document_text(format, file, cancel, error);
    if (text && format->kind == DOCUMENT_PDF && text_is_blank(text)) {
        g_free(text);
        text = attach_scan(request, format, file, cancel, error);
    }
    if (!text)
        return FALSE;
    if (g_utf8_strlen(text, -1) > DOCUMENT_MAX_ATTACHED_CHARS)
        return error_set(error, HOB_ERROR_FAILED,
                         _("It has over %d characters. Grant its folder, and name it instead."),
                         DOCUMENT_MAX_ATTACHED_CHARS);
    json_array_append_new(json_ensure_array(request, "documents"),
                          json_pack("{so ss}", "name", json_text(name), "text", text));
    return TRUE;
}
