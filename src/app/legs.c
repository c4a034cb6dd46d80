#include "app/legs.h"

#include "base/framework.h"
#include "dog/android/android.h"
#include "dog/kennel.h"
#include "dog/linux/linux.h"

static gpointer
legs_open(const Household *household)
{
    g_autoptr(Settings) settings = settings_load();
    const Hardware *hardware =
        framework_is_attached() ? android_dog_hardware() : &linux_dog_hardware;
    Kennel *kennel =
        kennel_new(hardware, household->with.registry, household->approvals, household->with.bus);

    kennel_configure(kennel, settings);
    return kennel;
}

static void
legs_live(gpointer kennel, Settings *settings)
{
    kennel_configure(kennel, settings);
    kennel_live(kennel);
}

static gboolean
legs_are_at_work(gpointer kennel)
{
    return kennel_is_at_work(kennel);
}

static void
legs_stop(gpointer kennel)
{
    kennel_stop(kennel, NULL);
}

static void
legs_close(gpointer kennel)
{
    kennel_close(kennel);
}

static gboolean
legs_are_busy(gpointer kennel)
{
    return kennel_is_busy(kennel);
}

static void
legs_free(gpointer kennel)
{
    kennel_free(kennel);
}

const Service legs_service = {
    .name = "legs",
    .open = legs_open,
    .live = legs_live,
    .is_at_work = legs_are_at_work,
    .stop = legs_stop,
    .close = legs_close,
    .is_busy = legs_are_busy,
    .free = legs_free,
};
