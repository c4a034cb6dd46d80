/* The granted folders, and the programs that read documents. */
#include "app/checks/checks.h"
#include "base/text.h"
#include "body/files/converter.h"
#include "body/files/document.h"
#include "body/files/grounds.h"

#include <glib/gi18n.h>

static void
check_folders(json_t *findings, const Grounds *grounds)
{
    const GPtrArray *roots = grounds_roots(grounds);
    g_autoptr(GString) usable = g_string_new(NULL);
    g_autoptr(GString) unusable = g_string_new(NULL);

    for (guint i = 0; i < roots->len; i++) {
        g_autofree char *shown = path_for_person(roots->pdata[i]);
        struct stat status;
        g_auto(Fd) folder = grounds_open(grounds, roots->pdata[i], &status, NULL);

        text_list_add(folder >= 0 && S_ISDIR(status.st_mode) ? usable : unusable, shown);
    }
    if (unusable->len > 0)
        checks_add(findings, "folders", LEVEL_WARN,
                   _("Plug its disk in, or run: hob files revoke FOLDER"),
                   _("These folders are granted, but Hob cannot open them: %s."), unusable->str);
    else if (usable->len > 0)
        checks_add(findings, "folders", LEVEL_OK, NULL, _("Hob may use the files in %s."),
                   usable->str);
    else
        checks_add(findings, "folders", LEVEL_OK, NULL, "%s",
                   _("No folder is granted. Hob asks when it needs one."));
}

static void
check_converters(json_t *findings)
{
    g_autoptr(GString) missing =
        g_string_new(converter_is_installed("uchardet") ? "" : " uchardet");

    for (const Format *format = document_formats; format->command; format++) {
        if (!converter_is_installed(format->command) && !strstr(missing->str, format->package))
            g_string_append_printf(missing, " %s", format->package);
    }

    g_autofree char *fix = g_strdup_printf(_("Install what Debian calls:%s"), missing->str);
    if (missing->len > 0)
        checks_add(findings, "documents", LEVEL_NOTE, fix, "%s",
                   _("Hob cannot read some kinds of file, since their converters are missing."));
    else
        checks_add(findings, "documents", LEVEL_OK, NULL, "%s",
                   _("Hob can read PDFs, office documents and pictures."));
}

void
checks_files(json_t *findings, Settings *settings)
{
    g_autoptr(Grounds) grounds = grounds_new(settings_get(settings, "folders"));

    check_folders(findings, grounds);
    check_converters(findings);
}
