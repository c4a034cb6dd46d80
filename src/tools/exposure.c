#include "tools/exposure.h"

#include "base/address.h"

/* Each sentence's last word may be an address, and a conversation may last for years. */
enum { EARLIER_KEPT = 2000 };

struct Exposure {
    GMutex lock;
    guint marks;
    GPtrArray *given;
};

Exposure *
exposure_new(void)
{
    Exposure *exposure = g_atomic_rc_box_new0(Exposure);

    g_mutex_init(&exposure->lock);
    exposure->given = g_ptr_array_new_with_free_func(g_free);
    return exposure;
}

Exposure *
exposure_ref(Exposure *exposure)
{
    return exposure ? g_atomic_rc_box_acquire(exposure) : NULL;
}

static void
exposure_clear(gpointer data)
{
    Exposure *exposure = data;

    g_ptr_array_unref(exposure->given);
    g_mutex_clear(&exposure->lock);
}

void
exposure_unref(Exposure *exposure)
{
    if (exposure)
        g_atomic_rc_box_release_full(exposure, exposure_clear);
}

guint
exposure_marks(Exposure *exposure)
{
    return exposure ? (guint)g_atomic_int_get(&exposure->marks) : EXPOSED_TO_BOTH;
}

void
exposure_add(Exposure *exposure, guint marks)
{
    if (exposure)
        g_atomic_int_or(&exposure->marks, marks);
}

void
exposure_hear(Exposure *exposure, const char *words)
{
    if (!exposure)
        return;

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&exposure->lock);
    if (exposure->given->len > EARLIER_KEPT)
        g_ptr_array_remove_range(exposure->given, 0, exposure->given->len - EARLIER_KEPT);
    g_ptr_array_extend_and_steal(exposure->given, addresses_in(words));
}

gboolean
exposure_doubts(Exposure *exposure, const char *address)
{
    if (exposure_marks(exposure) != EXPOSED_TO_BOTH)
        return FALSE;
    if (!exposure || !address)
        return TRUE;

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&exposure->lock);
    for (guint i = 0; i < exposure->given->len; i++) {
        if (address_adds_nothing(address, exposure->given->pdata[i]))
            return FALSE;
    }
    return TRUE;
}
