#include "app/checks/checks.h"
#include "model/meter.h"
#include "model/spending.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

static json_t *
inspect(Database *database, const json_t *args, GError **error)
{
    g_autofree char *name = database_key_name(database);
    KeyPlace place;

    if (!database_verify(database, error) || !keystore_locate(name, &place, error))
        return NULL;
    return json_pack("{sb}", "in_keyring", place == KEY_IN_KEYRING);
}

static void
check_database(json_t *findings, Store *store)
{
    g_autofree char *path = database_path();
    g_autofree char *keys = keystore_path();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) found = store_call(store, inspect, NULL, NULL, &error);

    if (!found)
        checks_add(findings, "store", LEVEL_FAIL,
                   _("Keep a copy of Hob's data folder before you change anything in it."), "%s",
                   error->message);
    else if (json_get_bool(found, "in_keyring"))
        checks_add(findings, "store", LEVEL_OK, NULL,
                   _("%s is whole, and its key is in the system's keyring."), path);
    else
        checks_add(findings, "store", LEVEL_NOTE, _("Keep backups of that folder private."),
                   _("%s is whole. Its key is in %s, so whoever has both files can read it."), path,
                   keys);
}

static void
check_usage(json_t *findings, Store *store, const Settings *settings)
{
    gboolean paid = meter_is_paid(settings);
    gboolean off = settings_is(settings, "daily_tokens", "off");
    /* With no store yet, nothing has been used. */
    g_autoptr(json_t) report =
        store ? store_call(store, spending_report, spending_today(settings), NULL, NULL)
              : spending_today(settings);
    g_autofree char *summary = spending_summary(report);

    if (!report)
        checks_add(findings, "usage", paid && !off ? LEVEL_FAIL : LEVEL_WARN,
                   _("Mend the store first."), "%s",
                   _("Tokens cannot be counted, so Hob uses no paid model server that has a cap."));
    else if (!paid)
        checks_add(findings, "usage", LEVEL_OK, NULL, "%s",
                   _("The model is taken to be free, so the daily cap does not apply."));
    else if (off || spending_is_near_cap(report))
        checks_add(findings, "usage", off ? LEVEL_NOTE : LEVEL_WARN,
                   _("Set the cap with: hob config set daily_tokens NUMBER"), "%s", summary);
    else
        checks_add(findings, "usage", LEVEL_OK, NULL, "%s", summary);
}

void
checks_store(json_t *findings, Settings *settings)
{
    g_autofree char *path = database_path();
    /* Looking must not make a database, whose key could not follow a later choice of keystore. */
    g_autoptr(Store) store = database_exists() ? store_new(settings) : NULL;

    if (store)
        check_database(findings, store);
    else
        checks_add(findings, "store", LEVEL_OK, NULL, _("%s will be made when it is first needed."),
                   path);
    check_usage(findings, store, settings);
}
