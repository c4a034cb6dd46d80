/* ADBKeyboard, the last way to type: another maker's keyboard, which takes broadcasts. It sees what
 * it is sent, so it never gets a secret. */
#pragma once

#include "base/json.h"
#include "body/body.h"
#include "body/phone/keycodes.h"

/* By the reply to screen.status: whether it is the keyboard in use, or Hob may make it that. */
gboolean spare_is_usable(const json_t *status);

/* Makes it the keyboard in use. After TRUE the caller gives the person's own back. */
gboolean spare_borrow(const json_t *status, GCancellable *cancel, GError **error);
void spare_give_back(void);

gboolean spare_type(const Typing *typing, GCancellable *cancel, GError **error);
gboolean spare_press(const Keypress *key, GCancellable *cancel, GError **error);
