/* The positions from which trials start, and the moves that a trial accepts. */
#pragma once

#include "core/game.h"
#include "players/value.h"

struct accepted_moves {
    int *moves; /* the caller frees it, even after a failure */
    size_t count;
};

/* Sets `state` from a position in either format, or from moves played from the opening. */
bool start_read(const struct game *game, const struct rules *rules, uint64_t seed,
                const struct value *given, void *state, struct error *error);

/* Replaces *state (NULL for the opening) with the position after `moves` random moves. Retries with
 * other seeds until a player has a move to choose there. */
bool start_play_randomly(const struct game *game, const struct rules *rules, uint64_t seed,
                         uint64_t moves, void **state, struct error *error);

/* `accept` is a move, a list of moves, or "best" for every move that the solver proves optimal. */
bool start_read_accepted(const struct game *game, const void *state, const struct value *accept,
                         struct accepted_moves *accepted, struct error *error);
