#include "body/android/spare.h"

#include "base/error.h"
#include "body/android/handset.h"

/* Neither its binding nor a broadcast's arrival can be seen, and one sent too soon is lost. */
enum { BINDING_MS = 500, DELIVERY_MS = 200 };

static gboolean
is_in_use(const json_t *status)
{
    return g_str_equal(json_get_text(status, "spare"), "current");
}

gboolean
spare_is_usable(const json_t *status)
{
    return is_in_use(status) || (g_str_equal(json_get_text(status, "spare"), "enabled") &&
                                 json_get_bool(status, "may_write_settings"));
}

void
spare_give_back(void)
{
    wait_ms(DELIVERY_MS, NULL, NULL);
    json_decref(handset_ask("screen.return_spare", NULL, 0, NULL, NULL));
}

gboolean
spare_borrow(const json_t *status, GCancellable *cancel, GError **error)
{
    gboolean borrowed;

    if (is_in_use(status))
        return TRUE;
    if (handset_try("screen.borrow_spare", NULL, 0, &borrowed, NULL, error) &&
        (borrowed || error_set(error, HOB_ERROR_REFUSED,
                               "Android would not switch to ADBKeyboard, so nothing was typed.")) &&
        wait_ms(BINDING_MS, cancel, error))
        return TRUE;
    spare_give_back();
    return FALSE;
}

/* Its actions have no package before them. */
static gboolean
broadcast(const char *action, const char *extra, const char *value, GCancellable *cancel,
          GError **error)
{
    json_t *params = json_pack("{ss ss* ss*}", "action", action, "extra", extra, "value", value);
    g_autoptr(json_t) sent = handset_ask("screen.spare", params, 0, cancel, error);

    return sent != NULL;
}

gboolean
spare_press(const Keypress *key, GCancellable *cancel, GError **error)
{
    g_autofree char *pair = g_strdup_printf("%d,%d", key->meta, key->code);

    return broadcast("ADB_INPUT_TEXT", "mcode", pair, cancel, error);
}

gboolean
spare_type(const Typing *typing, GCancellable *cancel, GError **error)
{
    if (typing->field &&
        !(typing->append ? spare_press(&(Keypress){ KEYCODE_MOVE_END, META_CTRL }, cancel, error)
                         : broadcast("ADB_CLEAR_TEXT", NULL, NULL, cancel, error)))
        return FALSE;
    return broadcast("ADB_INPUT_TEXT", "msg", typing->text, cancel, error);
}
