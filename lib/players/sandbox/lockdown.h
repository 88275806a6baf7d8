/* Defence in depth: the kernel's protections, which hold even if a script escapes from Lua. */
#pragma once

#include "core/player.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED 0
#endif

/* Applies every layer to this process, and warns the host of any that the kernel refuses. */
void lockdown(const struct limits *limits, size_t question_bytes);

/* As setrlimit, but never raises a limit. */
bool lockdown_limit(int resource, uint64_t soft, uint64_t hard);
