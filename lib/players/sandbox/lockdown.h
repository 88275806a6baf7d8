/* The layers that hold a guest even if its script should break out of Lua. */
#pragma once

#include "core/player.h"

/* Applies them all to this process, and tells the host of any that the kernel refuses. */
void lockdown(const struct limits *limits, size_t question_bytes);

/* As setrlimit, but a limit that is lower already stays. */
bool lockdown_limit(int resource, uint64_t soft, uint64_t hard);
