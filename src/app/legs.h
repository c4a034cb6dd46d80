/* The service that runs the robot dog on this system's hardware. */
#pragma once

#include "mind/service.h"

extern const Service legs_service;
