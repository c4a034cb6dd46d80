/* The tools of a body. */
#pragma once

#include "body/sight.h"
#include "tools/registry.h"

/* Offers those that the body can serve, and withholds the rest with `reason`. A NULL `sight` means
 * that there is no body. */
void body_tools_register(Registry *registry, Sight *sight, Lane *lane, const char *reason);

typedef struct {
    guint needs; /* Of Capability. */
    Tool tool;
} BodyTool;

/* Each ends with a row that has no name. */
extern const BodyTool look_tools[];
extern const BodyTool pointer_tools[];
extern const BodyTool key_tools[];
extern const BodyTool app_tools[];
