#include "app/autostart.h"
#include "app/checks/checks.h"
#include "app/home.h"
#include "mind/todos/agenda.h"
#include "mind/todos/popup.h"
#include "store/store.h"

#include <glib/gi18n.h>

void
checks_todos(json_t *findings, Settings *settings)
{
    g_autoptr(Store) store = database_exists() ? store_new(settings) : NULL;
    g_autoptr(json_t) counts =
        store ? store_call(store, agenda_count, NULL, NULL, NULL) : json_object();
    int count = (int)json_get_int(counts, "scheduled", 0);

    if (!counts)
        checks_add(findings, "todos", LEVEL_WARN, _("Mend the store first."), "%s",
                   _("The todos cannot be read, so none will come up."));
    else if (count == 0)
        checks_add(findings, "todos", LEVEL_OK, NULL, "%s", _("No todo is scheduled."));
    else if (!home_is_occupied())
        checks_add(findings, "todos", LEVEL_WARN,
                   _("Start it with “hob run”; “hob autostart on” does so at each login."),
                   _("Todos scheduled: %d, of which overdue: %d. None comes up while Hob is not "
                     "running."),
                   count, (int)json_get_int(counts, "overdue", 0));
    else if (autostart_state() != AUTOSTART_ON)
        checks_add(findings, "todos", LEVEL_NOTE, _("Have it start with: hob autostart on"),
                   _("Todos scheduled: %d. Hob is running, but will not start at your next login."),
                   count);
    else if (!popup_is_possible())
        checks_add(findings, "todos", LEVEL_NOTE,
                   _("Install a notification server, such as dunst, or look at “hob inbox”."),
                   _("Todos scheduled: %d. This desktop cannot show their notifications."), count);
    else
        checks_add(findings, "todos", LEVEL_OK, NULL,
                   _("Todos scheduled: %d. Hob is running, and starts at login."), count);
}
