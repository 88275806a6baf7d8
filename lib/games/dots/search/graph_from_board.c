/* From a board to its strings and coins. Boxes and lines go by the numbers of their cells. */
#include "games/dots/search/graph.h"

enum { CELLS = DOTS_CELLS_MAX * DOTS_STRIDE, OUTSIDE = 0 /* the cell of a dot: never a box */ };

static const int steps[4] = {-DOTS_STRIDE, -1, 1, DOTS_STRIDE};

struct coins {
    struct dots board;      /* a line is drawn on it once it has been dealt with */
    uint8_t strings[CELLS]; /* of each box */
};

static bool is_open(const struct coins *coins, int line) {
    return !dots_bit(&coins->board, line % DOTS_STRIDE, line / DOTS_STRIDE);
}

static int step_from(int line) {
    return line / DOTS_STRIDE % 2 ? 1 : DOTS_STRIDE;
}

/* The box one step from a line. */
static int beside(const struct coins *coins, int line, int step) {
    const int box = line + step;
    return box < 0 || box % DOTS_STRIDE >= coins->board.width ||
                   box / DOTS_STRIDE >= coins->board.height
               ? OUTSIDE
               : box;
}

/* The step to the first open side of a box that has one. */
static int open_step(const struct coins *coins, int box) {
    int side = 0;
    while (side < 3 && !is_open(coins, box + steps[side]))
        side++;
    return steps[side];
}

/* Lists the boxes with one string. */
static int count_strings(struct coins *coins, int *loose) {
    int count = 0;
    for (int y = 1; y < coins->board.height; y += 2)
        for (int x = 1; x < coins->board.width; x += 2) {
            coins->strings[dots_cell(x, y)] = 4 - dots_sides(&coins->board, x, y);
            if (coins->strings[dots_cell(x, y)] == 1)
                loose[count++] = dots_cell(x, y);
        }
    return count;
}

/* Takes a box and all that it sets free, listing the lines drawn. Returns how many boxes. */
static int take_from(struct coins *coins, int box, int *lines, int *line_count) {
    int taken = 0;
    while (coins->strings[box] == 1) {
        const int step = open_step(coins, box), line = box + step;
        dots_draw_line(&coins->board, lines[(*line_count)++] = line);
        coins->strings[box] = 0;
        box = beside(coins, line, step);
        taken += 1 + (box != OUTSIDE && --coins->strings[box] == 0);
    }
    return taken;
}

/* How many boxes drawing this line would hand out, when the rest of the offer has been taken: it
 * must close none, and each side of it that is on offer keeps a pair. */
static int handout_by(const struct coins *before, const struct coins *after, int line) {
    int handout = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const int box = beside(before, line, sign * step_from(line));
        if (before->strings[box] == 1)
            return 0;
        handout += box != OUTSIDE && after->strings[box] == 0 ? 2 : 0;
    }
    return handout;
}

/* Whether taking this box would leave too little beside the double-dealing line. */
static bool spoils(const struct coins *coins, int box, int decline) {
    const int step = open_step(coins, box), next = beside(coins, box + step, step);
    return decline != NO_MOVE && coins->strings[next] == 2 &&
           (next == decline - step_from(decline) || next == decline + step_from(decline));
}

static struct capture take_all(struct coins *coins) {
    struct capture capture = {.take = NO_MOVE, .decline = NO_MOVE};
    int loose[DOTS_BOXES_MAX], lines[DOTS_BOXES_MAX], line_count = 0;
    const int loose_count = count_strings(coins, loose);
    if (loose_count == 0)
        return capture;
    const struct coins before = *coins;
    for (int i = 0; i < loose_count; i++)
        capture.offer.coins += take_from(coins, loose[i], lines, &line_count);
    for (int i = 0; i < line_count && capture.offer.handout != 2; i++) {
        const int handout = handout_by(&before, coins, lines[i]);
        if (handout)
            capture.offer.handout = handout, capture.decline = lines[i];
    }
    for (int i = 0; i < loose_count; i++) {
        capture.take = loose[i] + open_step(&before, loose[i]);
        if (!spoils(&before, loose[i], capture.decline)) {
            capture.decline = NO_MOVE;
            break;
        }
    }
    return capture;
}

/* Goes from a line through the boxes with two strings, and returns the end that it comes to. */
static int follow(struct coins *coins, int line, int step, struct strand *strand) {
    for (int box; (box = beside(coins, line, step)) != OUTSIDE;) {
        if (coins->strings[box] > 2)
            return FIRST_JOINT + box / DOTS_STRIDE / 2 * (DOTS_MAX - 1) + box % DOTS_STRIDE / 2;
        step = open_step(coins, box);
        if (!is_open(coins, box + step))
            return NO_END;
        dots_draw_line(&coins->board, line = box + step);
        strand->coins++;
        /* Only the line between a pair of coins has two strings on both sides. */
        if (coins->strings[beside(coins, line, step)] == 2)
            strand->line = line;
    }
    return GROUND;
}

static struct strand strand_through(struct coins *coins, int line) {
    struct strand strand = {.line = line};
    dots_draw_line(&coins->board, line);
    const int end = follow(coins, line, step_from(line), &strand);
    if (end == NO_END)
        return strand_between(NO_END, NO_END, strand.coins + 1, line);
    const int other_end = follow(coins, line, -step_from(line), &strand);
    return strand_between(end, other_end, strand.coins, strand.line);
}

struct capture web_from_board(const struct dots *board, struct strand room[static DOTS_LINES_MAX],
                              struct web *web) {
    struct coins coins = {*board};
    const struct capture capture = take_all(&coins);
    int lines[DOTS_LINES_MAX];
    *web = (struct web){room, 0, dots_boxes_left(board) - capture.offer.coins};
    for (int i = 0, count = dots_moves(&coins.board, lines); i < count; i++)
        if (is_open(&coins, lines[i]))
            room[web->count++] = strand_through(&coins, lines[i]);
    return capture;
}
