#include "body/diary/diary.h"
#include "app/checks/checks.h"
#include "base/text.h"
#include "body/adb/adb-body.h"
#include "body/diary/clerks.h"

#include <glib/gi18n.h>

enum { MAX_PROBLEM_CHARS = 300 };

/* A row has its setting's name. */
static void
check(json_t *findings, Settings *settings, const char *key, const char *counted,
      const char *if_none, const char *how_to_begin)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) reports = diary_survey(settings, key, &error);
    g_autoptr(GString) served = g_string_new(NULL);
    g_autoptr(GString) problems = g_string_new(error ? error->message : NULL);
    json_t *report, *problem;
    gint64 total = 0;
    gsize i, j;

    json_array_foreach(reports, i, report) {
        total += json_get_int(report, "total", 0);
        if (clerk_report_is(report, "served"))
            text_list_add(served, json_get_text(report, "name"));
        json_array_foreach(json_object_get(report, "problems"), j, problem) {
            g_autofree char *line = text_one_line(json_string_value(problem), MAX_PROBLEM_CHARS);

            g_string_append_printf(problems, "%s%s", problems->len ? " " : "", line);
        }
    }

    g_autofree char *fix =
        g_strdup_printf(_("Mend that, or change the list with: hob config set %s"), key);
    if (problems->len)
        checks_add(findings, key, LEVEL_WARN, fix, "%s", problems->str);
    else if (served->len)
        checks_add(findings, key, LEVEL_OK, NULL, counted, (int)total, served->str);
    else
        checks_add(findings, key, LEVEL_NOTE, how_to_begin, "%s", if_none);
}

void
checks_diary(json_t *findings, Settings *settings)
{
    if (adb_body_is_named(settings_get(settings, "body")))
        return;
    check(findings, settings, "calendars", _("Events: %d, in %s."), _("Hob knows of no calendar."),
          _("Name iCalendar files, folders or addresses with: hob config set calendars PATH"));
    check(findings, settings, "contacts", _("Contacts: %d, in %s."), _("Hob knows of no contacts."),
          _("Name vCard files or folders with: hob config set contacts PATH"));
}
