/* What the phone as a whole does to Hob, and needs from it: its zone and its network change, its
 * notification has a Stop, and it must not sleep in the middle of a turn. Main thread only. */
#pragma once

#include "app/app.h"

/* Once, after framework_attach(). */
void android_system_start(void);

/* Until it is replaced, or by NULL. Does nothing off the phone. */
void android_system_attend(App *app);
