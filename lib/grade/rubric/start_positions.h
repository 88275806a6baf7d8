/* The positions that a rubric's trials start from, and the moves that pass in them. */
#pragma once

#include "grade/rubric/rubric.h"

/* From a position in any form, or the moves that lead to it from the opening. */
bool start_read(const struct game *game, const struct rules *rules, const struct value *given,
                struct trial *trial, struct error *error);

/* Goes on from the trial's start, or the opening, by that many random moves that leave a choice. */
bool start_wander(const struct game *game, const struct rules *rules, uint64_t moves,
                  struct trial *trial, struct error *error);

/* `accept` is a move, a list of them, or "best" for those that the game's solver proves so. */
bool start_accept(const struct game *game, const struct value *accept, struct trial *trial,
                  struct error *error);
