/* Converts a board to strings and coins. Boxes and lines are identified by their cell numbers. */
#include "games/dots/search/graph.h"

enum { CELLS = DOTS_CELLS_MAX * DOTS_STRIDE, OUTSIDE = 0 /* the cell of a dot: never a box */ };

static const int steps[4] = {-DOTS_STRIDE, -1, 1, DOTS_STRIDE};

struct coins {
    struct dots board;      /* each line is drawn here once it has been processed */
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
    if (box < 0 || box % DOTS_STRIDE >= coins->board.width)
        return OUTSIDE;
    return box / DOTS_STRIDE < coins->board.height ? box : OUTSIDE;
}

/* The step to the first open side of a box that has one. */
static int open_step(const struct coins *coins, int box) {
    int side = 0;
    while (side < 3 && !is_open(coins, box + steps[side]))
        side++;
    return steps[side];
}

/* Counts each box's strings. Lists the boxes that have only one, and returns their number. */
static int count_strings(struct coins *coins, int *capturable) {
    int count = 0;
    for (int y = 1; y < coins->board.height; y += 2)
        for (int x = 1; x < coins->board.width; x += 2) {
            coins->strings[dots_cell(x, y)] = 4 - dots_sides(&coins->board, x, y);
            if (coins->strings[dots_cell(x, y)] == 1)
                capturable[count++] = dots_cell(x, y);
        }
    return count;
}

/* Takes a box and every box that this frees. Lists the lines drawn, and counts the boxes. */
static int take_from(struct coins *coins, int box, int *lines, int *line_count) {
    int taken = 0;
    while (coins->strings[box] == 1) {
        const int step = open_step(coins, box), line = box + step;
        lines[(*line_count)++] = line;
        dots_draw_line(&coins->board, line);
        coins->strings[box] = 0;
        box = beside(coins, line, step);
        taken += 1 + (box != OUTSIDE && --coins->strings[box] == 0);
    }
    return taken;
}

/* How many boxes a double-deal on this line would hand out, once the rest of the offer is taken.
 * The line must close no box, and leaves a pair on each side of it that is on offer. */
static int handout_of(const struct coins *before, const struct coins *after, int line) {
    int handout = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const int box = beside(before, line, sign * step_from(line));
        if (before->strings[box] == 1)
            return 0;
        handout += box != OUTSIDE && after->strings[box] == 0 ? 2 : 0;
    }
    return handout;
}

/* Whether taking this box would leave too few boxes next to the double-dealing line. */
static bool spoils_double_deal(const struct coins *coins, int box, int decline) {
    const int step = open_step(coins, box), next = beside(coins, box + step, step);
    return decline != NO_MOVE && coins->strings[next] == 2 &&
           (next == decline - step_from(decline) || next == decline + step_from(decline));
}

static struct dots_capture take_all(struct coins *coins) {
    struct dots_capture capture = {.take = NO_MOVE, .decline = NO_MOVE};
    int capturable[DOTS_BOXES_MAX], lines[DOTS_BOXES_MAX], line_count = 0;
    const int loose_count = count_strings(coins, capturable);
    if (loose_count == 0)
        return capture;
    const struct coins before = *coins;
    for (int i = 0; i < loose_count; i++)
        capture.offer.coins += take_from(coins, capturable[i], lines, &line_count);
    for (int i = 0; i < line_count && capture.offer.handout != 2; i++) {
        const int handout = handout_of(&before, coins, lines[i]);
        if (handout) {
            capture.offer.handout = handout;
            capture.decline = lines[i];
        }
    }
    for (int i = 0; i < loose_count; i++) {
        capture.take = capturable[i] + open_step(&before, capturable[i]);
        if (!spoils_double_deal(&before, capturable[i], capture.decline)) {
            capture.decline = NO_MOVE;
            break;
        }
    }
    return capture;
}

/* Follows a chain from a line through boxes with two strings, and returns the end it reaches. */
static int follow(struct coins *coins, int line, int step, struct dots_chain *chain) {
    for (int box; (box = beside(coins, line, step)) != OUTSIDE;) {
        if (coins->strings[box] > 2)
            return GRAPH_FIRST_JOINT + box / DOTS_STRIDE / 2 * (DOTS_MAX - 1) +
                   box % DOTS_STRIDE / 2;
        step = open_step(coins, box);
        if (!is_open(coins, box + step))
            return GRAPH_NO_END;
        line = box + step;
        dots_draw_line(&coins->board, line);
        chain->coins++;
        /* Only the line between a pair of coins has two strings on both sides. */
        if (coins->strings[beside(coins, line, step)] == 2)
            chain->line = line;
    }
    return GRAPH_GROUND;
}

static struct dots_chain chain_through(struct coins *coins, int line) {
    struct dots_chain chain = {.line = line};
    dots_draw_line(&coins->board, line);
    const int end = follow(coins, line, step_from(line), &chain);
    if (end == GRAPH_NO_END)
        return chain_between(GRAPH_NO_END, GRAPH_NO_END, chain.coins + 1, line);
    const int other_end = follow(coins, line, -step_from(line), &chain);
    return chain_between(end, other_end, chain.coins, chain.line);
}

struct dots_capture graph_from_board(const struct dots *board,
                                     struct dots_chain stack[static DOTS_LINES_MAX],
                                     struct dots_graph *graph) {
    struct coins coins = {.board = *board};
    const struct dots_capture capture = take_all(&coins);
    int lines[DOTS_LINES_MAX];
    *graph =
        (struct dots_graph){.chains = stack, .coins = dots_boxes_left(board) - capture.offer.coins};
    for (int i = 0, count = dots_moves(&coins.board, lines); i < count; i++)
        if (is_open(&coins, lines[i]))
            stack[graph->count++] = chain_through(&coins, lines[i]);
    return capture;
}
