/* The fast path: our small Java program, resident on the phone while its connection lasts.
 *
 * Every call blocks, and all belong to one thread. One that acts is sent once and never again, and
 * returns when the phone has taken it, without waiting for the screen. After any failure ask
 * helper_is_alive(): if not, free the helper. A read may then be made another way; an action may
 * have happened, as its error says, and must not be repeated. */
#pragma once

#include "body/adb/adb.h"
#include "body/adb/dumpsys.h"
#include "body/adb/helper/program.h"
#include "body/phone/strokes.h"

typedef struct Helper Helper;

/* Pushes the program and starts it. The error is a translated reason for the person; it is
 * G_IO_ERROR_PENDING while the program is still being built, and G_IO_ERROR_BUSY while another
 * automation tool is connected: both are worth another try later.
 * While a helper lives, `uiautomator dump` cannot connect. */
Helper *helper_start(Adb *adb, HelperProgram *program, GCancellable *cancel, GError **error);
void helper_free(Helper *helper);
/* Does not block. */
gboolean helper_is_alive(Helper *helper);
/* Whether it ended, or stopped making sense, during a request. */
gboolean helper_has_failed(const Helper *helper);

gboolean helper_display(Helper *helper, Display *display, gboolean *locked, GError **error);

/* The window in front and its pop-ups, as XML for dump_read(). */
GBytes *helper_dump(Helper *helper, GCancellable *cancel, GError **error);
/* The same XML for the Node with that key, from the last dump: its whole text, and also what is
 * scrolled away. */
GBytes *helper_dump_node(Helper *helper, const char *key, GCancellable *cancel, GError **error);

/* After an action: waits until the screen has answered it and come to rest. On a screen that never
 * rests it gives up within two seconds and sets `settling`, which is no failure. */
gboolean helper_settle(Helper *helper, gboolean *settling, GCancellable *cancel, GError **error);

/* The region at that size. A secure window is black in it, or else the phone gives no picture at
 * all, which is HOB_ERROR_REFUSED. */
Image *helper_capture(Helper *helper, Rect region, Size size, GCancellable *cancel, GError **error);

/* The finger is lifted whatever happens. */
gboolean helper_touch(Helper *helper, const Touch *touch, GCancellable *cancel, GError **error);

/* Android's KEYCODE_ and META_ numbers. Back, Home and Recents are keys too. */
gboolean helper_key(Helper *helper, int code, int meta, GError **error);

/* BodyOps.type, for any Unicode. The text travels only in the stream. */
gboolean helper_type(Helper *helper, const Typing *typing, Typed *typed, GCancellable *cancel,
                     GError **error);

/* The focused field's Send, Search or Go; the Enter key if it has none. */
gboolean helper_submit(Helper *helper, GError **error);

/* Of InstalledApp: what the launcher offers, by package, with labels in the phone's language. */
GPtrArray *helper_list_apps(Helper *helper, GCancellable *cancel, GError **error);

/* The last 100 notifications and toasts posted since the helper started, oldest first:
 * [{pkg, app, title, text, category, when, ongoing, group_summary, toast}], `when` in Unix ms. */
json_t *helper_notifications(Helper *helper, GCancellable *cancel, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Helper, helper_free)
