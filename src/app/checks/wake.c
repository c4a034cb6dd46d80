#include "app/checks/checks.h"
#include "voice/wake/listener.h"

#include <glib/gi18n.h>

/* NULL if the store cannot be read, which has a row of its own. */
static json_t *
read_phrase(const Settings *settings)
{
    if (!database_exists())
        return json_null();

    g_autoptr(Database) database = database_open(settings, NULL);
    if (!database || !database_begin_reading(database, NULL))
        return NULL;

    json_t *phrase = wake_phrase_read(database, NULL, NULL);
    database_end(database, FALSE, NULL);
    return phrase;
}

void
checks_wake(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) phrase = read_phrase(settings);
    g_autoptr(WakeListener) listener = wake_listener_new(phrase, NULL);

    if (listener)
        checks_add(findings, "wake", LEVEL_OK, NULL, "%s", _("Hob knows your wake phrase."));
    else if (json_is_null(phrase))
        checks_add(findings, "wake", LEVEL_NOTE, "hob wake teach", "%s",
                   _("No wake phrase has been taught."));
    else if (phrase)
        checks_add(findings, "wake", LEVEL_WARN, "hob wake teach", "%s",
                   _("The wake phrase is damaged."));
}
