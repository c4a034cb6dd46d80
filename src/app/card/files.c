/* The card's view of files, and the documents that its chat takes. */
#include "app/card/request.h"
#include "base/error.h"
#include "body/files/document.h"
#include "body/files/grounds.h"

#include <errno.h>
#include <sys/mman.h>

/* Takes {name, base64}, and gives {documents, photos} for a request. Nothing touches the disk. */
static json_t *
convert(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(json_get_text(args, "base64"), &length);
    g_auto(Fd) file = memfd_create("document", MFD_CLOEXEC);
    g_autoptr(json_t) parts = json_object();

    if (file < 0 || write(file, bytes, length) != (gssize)length)
        return error_null(error, HOB_ERROR_FAILED, "%s.", g_strerror(errno));
    if (document_attach(parts, file, json_get_text(args, "name"), cancel, error))
        return g_steal_pointer(&parts);
    g_prefix_error(error, "%s: ", json_get_text(args, "name"));
    return NULL;
}

const CardRequest card_files_requests[] = {
    { "files.list", .is_harmless = TRUE, .tool = "manage_files", .fixed = "{}" },
    { "files.grant", .tool = "request_folder" },
    { "files.revoke", .tool = "manage_files" },
    { "files.undo", .tool = "undo_files" },
    { "files.convert", .is_harmless = TRUE, .run = convert },
    { NULL },
};
