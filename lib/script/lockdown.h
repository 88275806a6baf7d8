/* The layers that hold a guest even if its script should break out of Lua. */
#pragma once

#include "game/player.h"

/* Applies them all to this process, and tells the host of any that the kernel refuses. */
void lockdown(const struct limits *limits, size_t question_bytes);
