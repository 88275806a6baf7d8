/* Generates puzzles that have exactly one solution. Thread-safe. */
#pragma once

#include "base/rng.h"
#include "games/sudoku/logic/logic.h"

enum sudoku_symmetry {
    SUDOKU_ASYMMETRIC,
    SUDOKU_ROTATE_180,
    SUDOKU_ROTATE_90,
    SUDOKU_MIRROR,
    SUDOKU_FLIP,
    SUDOKU_DIAGONAL,
    SUDOKU_MIRROR_FLIP,
    SUDOKU_ALL_SYMMETRIES
};
extern const char *const sudoku_symmetries[]; /* their names, NULL-terminated */

/* A field that is zero sets no constraint, so the simplest request is {.side = 9}. */
struct sudoku_request {
    int side;
    struct sudoku_range rating; /* for a level, sudoku_level_range(level) */
    uint64_t techniques;        /* it must need one of these; as its hardest, if `rating` is zero */
    enum sudoku_symmetry symmetry;
    bool minimal;               /* no given can be removed */
    uint32_t max_attempts;      /* give up after digging this many puzzles */
    uint32_t patience;          /* multiplies the work budget, which is a few seconds */
    struct sudoku_range givens; /* how many; a `max` of 0 sets no upper limit */
};

/* Fails if the request is known to be impossible. */
bool sudoku_check_request(const struct sudoku_request *request, struct error *error);

/* Rubrics pose puzzles from seeds, and handouts store the answers, so a request without `givens`
 * must always make the same puzzle from the same stream.
 * Fails if the request is impossible, or if the work budget runs out. */
bool sudoku_generate(const struct sudoku_request *request, struct rng *rng, struct sudoku *puzzle,
                     struct error *error);
