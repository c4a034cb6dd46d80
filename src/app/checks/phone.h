/* hob doctor --exercise */
#pragma once

#include "store/settings.h"

/* Findings, as of checks_run(), that hold nothing personal. It tries a phone whatever the body is.
 */
json_t *checks_exercise_phone(const Settings *settings);
