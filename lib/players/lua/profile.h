/* Where a script's steps went, over any number of games. */
#pragma once

#include "players/lua/script.h"
#include "players/protocol.h"

/* A zeroed profile is empty. */
struct profile {
    uint64_t games, moves;
    uint64_t steps, move_steps, peak_steps; /* with loading; without it; of the costliest move */
    uint64_t move_limit;
    struct protocol_line *lines; /* sorted by place */
    size_t count, capacity;
};

/* Adds the lines of a MESSAGE_PROFILE. */
void profile_add_lines(struct profile *profile, const struct text *message);

/* Appends the report of --profile, under a heading for the player of that name. */
void profile_write(const struct profile *profile, const struct script *script, const char *name,
                   struct text *out);

void profile_free(struct profile *profile);
