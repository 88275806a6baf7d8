#include "reversi/state.h"

/* The squares that touch a corner which is still empty. */
static uint64_t beside_open_corners(struct board board) {
    const uint64_t open = CORNERS & board_empties(board);
    const uint64_t across = open | ((open << 1 | open >> 1) & INNER_COLUMNS);
    return (across | across << SIDE | across >> SIDE) & ~CORNERS;
}

static int random_square(uint64_t squares, struct rng *rng) {
    for (uint32_t skipped = rng_below(rng, count_squares(squares)); skipped > 0; skipped--)
        squares &= squares - 1;
    return first_square(squares);
}

static int choose_as_beginner(const struct game *game, const void *state,
                              struct thinking *thinking) {
    const struct reversi *position = state;
    const uint64_t legal = position->legal, safe = legal & ~beside_open_corners(position->board);
    (void)game;
    if (!legal)
        return PASS;
    if (thinking->reason)
        text_add(thinking->reason, legal & CORNERS ? "A corner can never be flipped."
                                   : safe          ? "It keeps away from the empty corners."
                                                   : "Every move is beside an empty corner.");
    return random_square(legal & CORNERS ? legal & CORNERS : safe ? safe : legal, thinking->rng);
}

const struct strategy reversi_strategies[] = {
    {"beginner", "takes corners, and keeps away from the squares beside them", choose_as_beginner},
    {0},
};
