#include "store/keyring.h"

#include "base/framework.h"

static const Keyring *
keyring(void)
{
    return framework_is_attached() ? &android_keyring : &secret_keyring;
}

gboolean
keyring_is_present(GCancellable *cancel)
{
    return keyring()->is_present(cancel);
}

gboolean
keyring_store(const char *id, const char *label, const char *secret, GCancellable *cancel,
              GError **error)
{
    return keyring()->store(id, label, secret, cancel, error);
}

char *
keyring_lookup(const char *id, GCancellable *cancel, GError **error)
{
    return keyring()->lookup(id, cancel, error);
}

gboolean
keyring_remove(const char *id, GCancellable *cancel, GError **error)
{
    return keyring()->remove(id, cancel, error);
}
