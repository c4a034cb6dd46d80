#include "vault/vault.h"
#include "app/checks/checks.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

void
checks_vault(json_t *findings, Settings *settings)
{
    g_autoptr(Vault) vault = vault_new(settings, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) entries = vault_entries(vault, NULL, &error);
    g_autofree char *keys = keystore_path();
    gsize count = json_array_size(entries);
    KeyPlace place;

    if (!entries)
        checks_add(findings, "vault", LEVEL_FAIL, error->message, "%s",
                   _("The vault cannot be opened, so Hob can neither type its secrets nor hide "
                     "them from the model."));
    else if (count == 0 && !vault_check(vault, &error))
        checks_add(findings, "vault", LEVEL_NOTE, error->message, "%s",
                   _("The vault is empty, and cannot take an entry yet."));
    else if (count == 0)
        checks_add(findings, "vault", LEVEL_OK, NULL, "%s", _("The vault is empty."));
    else if (keystore_locate(VAULT_KEY_NAME, &place, NULL) && place == KEY_IN_FILE)
        checks_add(findings, "vault", LEVEL_WARN,
                   _("Keep that file out of backups that others can read."),
                   _("Entries in the vault: %zu. Whoever can read %s can open it."), count, keys);
    else
        checks_add(findings, "vault", LEVEL_OK, NULL,
                   _("Entries in the vault: %zu. Its key is in the system's keyring."), count);
}
