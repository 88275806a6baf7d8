#include "base/memory.h"
#include "dots/dots.h"

/* The most sides that a box beside this line has. */
static int most_sides(const struct dots *board, int move) {
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE, upright = y % 2, level = !upright;
    const bool first = x < upright || y < level;
    const bool last = x + upright == board->width || y + level == board->height;
    const int before = first ? 0 : dots_sides(board, x - upright, y - level);
    const int after = last ? 0 : dots_sides(board, x + upright, y + level);
    return MAX(before, after);
}

/* Users keep this player's seeds: it draws one number a move, among the lines in listed order. */
static int choose_beginner(const struct game *game, const void *state, struct thinking *thinking) {
    enum { CLOSING, SAFE, GIVING, KINDS };
    static const int kind_by_sides[] = {SAFE, SAFE, GIVING, CLOSING};
    static const char *const reasons[] = {"Closes a box.", "Gives no box its third side.",
                                          "Every line gives a box away."};
    int moves[DOTS_LINES_MAX], lines[KINDS][DOTS_LINES_MAX], counts[KINDS] = {0};
    (void)game;
    for (int i = 0, count = dots_moves(state, moves); i < count; i++) {
        const int kind = kind_by_sides[most_sides(state, moves[i])];
        lines[kind][counts[kind]++] = moves[i];
    }
    const int kind = counts[CLOSING] ? CLOSING : counts[SAFE] ? SAFE : GIVING;
    if (thinking->reason)
        text_add(thinking->reason, reasons[kind]);
    return lines[kind][rng_below(thinking->rng, counts[kind])];
}

const struct strategy dots_strategies[] = {
    {"beginner", "closes a box if it can, else gives none its third side", choose_beginner},
    {0},
};
