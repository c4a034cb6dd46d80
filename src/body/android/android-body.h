/* The phone that Hob lives on as the body, through the app's accessibility service. */
#pragma once

#include "base/bus.h"
#include "body/aside.h"
#include "body/body.h"

Body *android_body_new(Bus *bus, Aside *aside);
