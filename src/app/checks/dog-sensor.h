/* The row of the self-check that a computer and a phone share. */
#pragma once

#include "base/json.h"
#include "dog/hardware.h"

void checks_dog_sensor(json_t *findings, const Hardware *hardware);
