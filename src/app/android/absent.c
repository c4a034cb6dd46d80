/* The entry points of what the core for Android leaves out. The app chooses its own back ends at
 * run time, so most are never reached. The unit tests, which have no app, reach a few more. */
#include "app/face/lens.h"
#include "base/error.h"
#include "body/adb/adb-body.h"
#include "body/diary/diary.h"
#include "body/linux/linux.h"
#include "dog/linux/linux.h"
#include "model/embedded/engine.h"
#include "store/keyring.h"

#include <glib/gi18n.h>

static Dongle
find_no_dongle(const char *chosen)
{
    return (Dongle){ 0 };
}

static guint
watch_no_dongle(const char *chosen, GHookFunc changed, gpointer user_data)
{
    return 0;
}

const Hardware linux_dog_hardware = { .find = find_no_dongle, .watch = watch_no_dongle };

Body *
linux_body_new(Bus *bus, Aside *aside)
{
    g_return_val_if_reached(NULL);
}

Lens *
lens_new(Bus *bus, Usher *usher)
{
    g_return_val_if_reached(NULL);
}

gboolean
adb_body_is_named(const char *setting)
{
    return FALSE;
}

const char *
adb_body_serial(const char *setting)
{
    return NULL;
}

Body *
adb_body_new(const char *setting, const char *helper, Bus *bus)
{
    g_return_val_if_reached(NULL);
}

void
adb_body_add_variables(json_t *overrides)
{
}

const char *
adb_body_phone(Body *body)
{
    return NULL;
}

gboolean
adb_body_check_variables(Body *body, const char *setting, const json_t *overrides, GError **error)
{
    return TRUE;
}

Device *
diary_new(Scrubber *scrubber)
{
    return NULL;
}

void
diary_free(Device *self)
{
}

static gboolean
lack_engine(GError **error)
{
    return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                     _("Hob has nothing to think with yet: it needs a model server or a hub."));
}

Engine *
engine_new(Bus *bus)
{
    return NULL;
}

gboolean
engine_start(Engine *engine, const EngineOptions *options, Endpoint *endpoint, GCancellable *cancel,
             GError **error)
{
    return lack_engine(error);
}

gboolean
engine_check_alive(Engine *engine, GError **error)
{
    return TRUE;
}

void
engine_stop(Engine *engine)
{
}

void
engine_free(Engine *engine)
{
}

gboolean
engine_inspect(const EngineOptions *options, EngineStatus *status, GError **error)
{
    return lack_engine(error);
}

void
engine_status_clear(EngineStatus *status)
{
}

static gboolean
find_no_keyring(GCancellable *cancel)
{
    return FALSE;
}

static char *
find_no_secret(const char *id, GCancellable *cancel, GError **error)
{
    return NULL;
}

const Keyring secret_keyring = { .is_present = find_no_keyring, .lookup = find_no_secret };
