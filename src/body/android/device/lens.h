/* The phone's cameras, behind the shell's viewfinder. */
#pragma once

#include "body/device/camera.h"

Lens *android_lens_new(void);
