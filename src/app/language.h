#pragma once

#include "store/settings.h"

/* Sets up gettext for the system's language, or for the one that `lang` names. */
void language_apply(const Settings *settings);
