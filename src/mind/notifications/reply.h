/* The tool that answers a message through its notification's reply field. Only the phone has it. */
#pragma once

#include "tools/registry.h"

void reply_tool_register(Registry *registry, Lane *lane);
