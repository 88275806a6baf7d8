/* A file of answers, one for each maze in turn: moves, a marked copy of the maze, or "-" for none.
 */
#pragma once

#include "games/maze/check.h"
#include "games/maze/format/format.h"

/* False if what comes next is no answer of any kind. One that is missing has a verdict. */
bool maze_judge_next_answer(struct reader *answers, const struct maze_dialect *dialect,
                            const struct maze *maze, struct maze_verdict *verdict,
                            struct error *error);

/* Passes over the answer to a maze that cannot be judged, which may be {0}. False at the end. */
bool maze_skip_answer(struct reader *answers, const struct maze_dialect *dialect,
                      const struct maze *maze);
