/* The coding agents' hooks. Those who use neither them nor the link get no row. */
#include "app/checks/checks.h"
#include "link/hook/install.h"

#include <glib/gi18n.h>

static void
check_agent(json_t *findings, const json_t *report, gboolean links)
{
    const char *agent = json_get_text(report, "agent"), *state = json_get_text(report, "state");
    const char *detail = json_get_text(report, "detail");
    g_autofree char *id = g_strconcat("hooks.", agent, NULL);
    g_autofree char *install = g_strdup_printf(_("Install them: hob hook install %s"), agent);
    g_autofree char *mend = g_strdup_printf(_("Edit %s."), json_get_text(report, "path"));

    if (g_str_equal(state, "installed"))
        checks_add(findings, id, LEVEL_OK, NULL, "%s", detail);
    else if (g_str_equal(state, "stale"))
        checks_add(findings, id, links || json_get_bool(report, "gone") ? LEVEL_WARN : LEVEL_NOTE,
                   install, "%s", detail);
    else if (g_str_equal(state, "disabled"))
        checks_add(findings, id, LEVEL_WARN, _("Turn them on again there, with /hooks."), "%s",
                   detail);
    else if (g_str_equal(state, "untrusted"))
        checks_add(findings, id, LEVEL_WARN, _("Start Codex, and trust them."), "%s", detail);
    else if (links && g_str_equal(state, "unreadable"))
        checks_add(findings, id, LEVEL_WARN, mend, "%s", detail);
    else if (links && json_get_bool(report, "found"))
        checks_add(findings, id, LEVEL_NOTE, install, "%s", detail);
}

void
checks_hooks(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) reports = hooks_list();
    json_t *report;
    gsize i;

    json_array_foreach(reports, i, report)
        check_agent(findings, report, settings_is(settings, "link", "on"));
}
