/* Keeps what a player prints in one game within its limit, and says where it was cut. */
#pragma once

#include "core/player.h"

enum { LOG_KILOBYTES_DEFAULT = 64, LOG_KILOBYTES_MAX = 16 << 10 };

/* A zeroed log has the default limit. */
struct player_log {
    uint64_t kilobytes; /* as limits.print_kilobytes */
    size_t offered;     /* bytes so far, kept or not */
};

/* The limit in bytes. */
static inline size_t player_log_limit(uint64_t kilobytes) {
    return (size_t)(kilobytes ? kilobytes : LOG_KILOBYTES_DEFAULT) << 10;
}

/* Appends the bytes that fit to `out`, and a line of its own in place of the first that do not. */
void player_log_add(struct player_log *log, const char *bytes, size_t length, struct text *out);
