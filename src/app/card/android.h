/* How the card differs on the phone. */
#pragma once

#include "base/json.h"

/* Fits a row of "settings.list" to the phone. */
void card_android_fit_setting(json_t *row);
