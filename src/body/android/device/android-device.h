/* The phone that Hob runs on, as the app's shell lends it. */
#pragma once

#include "body/device/device.h"

Device *android_device_new(void);
