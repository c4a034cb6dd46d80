/* Where a setting differs in the Android app. */
#pragma once

#include "store/setting.h"

/* The default on this device. */
const char *setting_fallback(const Setting *setting);

/* Whether this device has that one of its choices. */
gboolean setting_offers(const Setting *setting, const char *choice);

/* What a choice of another device's means here; or else `text` itself. */
const char *setting_translate(const Setting *setting, const char *text);
