/* Makes puzzles that have one solution. Any thread may call these. */
#pragma once

#include "base/rng.h"
#include "games/sudoku/logic/logic.h"

enum sudoku_symmetry {
    SUDOKU_ASYMMETRIC,
    SUDOKU_HALF_TURN,
    SUDOKU_QUARTER_TURN,
    SUDOKU_MIRROR,
    SUDOKU_FLIP,
    SUDOKU_DIAGONAL,
    SUDOKU_MIRROR_AND_FLIP,
    SUDOKU_EVERY_SYMMETRY,
};
extern const char *const sudoku_symmetries[]; /* NULL-ended */

/* Zero asks for nothing, so the least request is {.side = 9}. */
struct sudoku_request {
    int side;
    struct sudoku_range rating; /* for a level, sudoku_level_range(level) */
    uint64_t techniques;        /* it needs one of these: as its hardest, if no rating is asked */
    enum sudoku_symmetry symmetry;
    bool minimal;      /* no given can be spared */
    uint32_t tries;    /* give up sooner, after digging this many puzzles */
    uint32_t patience; /* search this many times as long as usual, which is some seconds */
};

/* Fails if no puzzle can meet the request, or none of those tried did. */
bool sudoku_generate(const struct sudoku_request *request, struct rng *rng, struct sudoku *puzzle,
                     struct error *error);
