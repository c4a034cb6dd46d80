/* The engine's half that speaks. */
#pragma once

#include "voice/engine.h"

extern const Synthesiser android_synthesiser;
