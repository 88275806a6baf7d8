/* Iterative deepening over principal variation search (Marsland and Campbell, 1982), with a
 * transposition table. Nothing is pruned on a guess. Values are in evaluation units.
 * tests/unit/reversi_small.c has the plain minimax that it must agree with. */
#include "games/reversi/search/small.h"

#include "base/memory.h"
#include "games/reversi/sizes.h"

enum {
    ORDERED_DEPTH = 5, /* nearer the leaves, sorting and the table cost more than they save */
    JUMP_TO_END_EMPTIES = 10, /* deepening stops this far from the end: solving is then cheaper */
    ITERATION_GROWTH = 4,     /* an iteration multiplies the nodes spent by about this much */
    NODES_PER_POLL = 4096,
};

/* What each is worth to its owner. An X-square is diagonally next to an empty corner, and a
 * C-square is next to one along an edge. */
enum {
    MOVE_WORTH = EVAL_DISC,
    CORNER_WORTH = 8 * EVAL_DISC,
    OPEN_CORNER_WORTH = 6 * EVAL_DISC, /* one that the side to move can take */
    X_SQUARE_WORTH = -5 * EVAL_DISC,
    C_SQUARE_WORTH = -2 * EVAL_DISC,
};

struct small_search {
    int side;
    struct reversi_table *table;
    const struct search_options *options;
    struct reversi_result result; /* of the last completed iteration */
    uint64_t nodes, node_limit;
    bool stopped; /* once set, values are meaningless and are not stored */
};

struct successor {
    struct bitboard board;
    int square, key, noise;
};

static int lead_on(struct bitboard board, uint64_t squares) {
    return count_squares(board.own & squares) - count_squares(board.other & squares);
}

static int evaluate(int side, struct bitboard board) {
    const uint64_t corners = sized_corners(side);
    const uint64_t risky = with_neighbours(corners & bitboard_empties(board));
    const uint64_t inland = sized_squares(side - 2) << square_of(1, 1);
    const uint64_t moves = sized_moves(side, board);
    const int mobility =
        count_squares(moves) - count_squares(sized_moves(side, bitboard_pass(board)));
    const int value = MOVE_WORTH * mobility + CORNER_WORTH * lead_on(board, corners) +
                      (moves & corners ? OPEN_CORNER_WORTH : 0) +
                      X_SQUARE_WORTH * lead_on(board, risky & inland) +
                      C_SQUARE_WORTH * lead_on(board, risky & ~inland);
    const int largest = (side * side - 1) * EVAL_DISC; /* only a finished game is worth more */
    return MAX(MIN(value, largest), -largest);
}

/* Lists the moves, most promising first: the hash move, then those that leave the opponent few
 * replies (fastest-first) and a poor position. With no moves, it lists the pass. */
static int list_successors(int side, struct bitboard board, int hash_move, struct successor *out) {
    int count = 0;
    out[0] = (struct successor){.board = bitboard_pass(board), .square = REVERSI_PASS};
    for (uint64_t left = sized_moves(side, board); left; left &= left - 1) {
        const int square = first_square(left);
        const struct bitboard next = bitboard_play(board, square);
        const int replies = count_squares(sized_moves(side, next));
        const int key =
            square == hash_move ? INT32_MIN : evaluate(side, next) + 2 * MOVE_WORTH * replies;
        int at = count++;
        for (; at > 0 && out[at - 1].key > key; at--)
            out[at] = out[at - 1];
        out[at] = (struct successor){.board = next, .square = square, .key = key};
    }
    return MAX(count, 1);
}

static void count_node(struct small_search *search) {
    if (++search->nodes % NODES_PER_POLL != 0)
        return;
    if (search->options->progress)
        search->options->progress(&search->result.best, search->nodes);
    if (search->nodes >= search->node_limit || deadline_passed(&search->options->deadline))
        search->stopped = true;
}

static int negamax(struct small_search *search, struct bitboard board, int depth, int alpha,
                   int beta);

/* Alpha-beta over the moves in no special order. */
static int search_unordered(struct small_search *search, struct bitboard board, uint64_t moves,
                            int depth, int alpha, int beta) {
    int best = -EVAL_INFINITE;
    for (; moves && best < beta; moves &= moves - 1) {
        const struct bitboard next = bitboard_play(board, first_square(moves));
        const int value = -negamax(search, next, depth - 1, -beta, -MAX(alpha, best));
        best = MAX(best, value);
    }
    return best;
}

/* After the first move, a null window asks only whether a move is better than the best so far. */
static int search_ordered(struct small_search *search, struct bitboard board, int depth, int alpha,
                          int beta) {
    const struct reversi_entry known = reversi_table_probe(search->table, board);
    if (known.draft >= depth && (known.lower >= beta || known.lower == known.upper))
        return known.lower;
    if (known.draft >= depth && known.upper <= alpha)
        return known.upper;
    struct successor moves[REVERSI_SQUARES / 2];
    const int count = list_successors(search->side, board, known.move, moves);
    int best = -EVAL_INFINITE, best_move = REVERSI_PASS;
    for (int i = 0; i < count && best < beta; i++) {
        const int floor = MAX(alpha, best), ceiling = i == 0 ? beta : floor + 1;
        int value = -negamax(search, moves[i].board, depth - 1, -ceiling, -floor);
        if (value >= ceiling && value < beta)
            value = -negamax(search, moves[i].board, depth - 1, -beta, -floor);
        if (search->stopped)
            return 0;
        if (value > best) {
            best = value;
            best_move = moves[i].square;
        }
    }
    reversi_table_store(search->table, board,
                        reversi_entry_of(best, alpha, beta, best_move, depth));
    return best;
}

/* Fail-soft. A pass costs no depth, so a depth of all the empty squares reaches the game's end. */
static int negamax(struct small_search *search, struct bitboard board, int depth, int alpha,
                   int beta) {
    const int side = search->side;
    const uint64_t moves = sized_moves(side, board);
    count_node(search);
    if (!moves && !sized_moves(side, bitboard_pass(board)))
        return sized_final_lead(side, board) * EVAL_DISC;
    if (depth == 0)
        return evaluate(side, board);
    if (!moves)
        return -negamax(search, bitboard_pass(board), depth, -beta, -alpha);
    if (depth < ORDERED_DEPTH)
        return search_unordered(search, board, moves, depth, alpha, beta);
    return search_ordered(search, board, depth, alpha, beta);
}

/* A move's value if that is above `floor`; otherwise at most `floor`. */
static int value_above(struct small_search *search, const struct successor *move, int depth,
                       int floor) {
    depth -= move->square != REVERSI_PASS;
    if (floor > -EVAL_INFINITE && -negamax(search, move->board, depth, -floor - 1, -floor) <= floor)
        return floor;
    return -negamax(search, move->board, depth, -EVAL_INFINITE, -floor);
}

/* Searches moves[first] and then the others, and returns the index of the best. Among equals the
 * earliest wins, so that a proof's move does not depend on the table. A proof has no noise. */
static int run_iteration(struct small_search *search, const struct successor *moves, int count,
                         int first, int depth, bool proves) {
    int best = first, best_value = value_above(search, &moves[first], depth, -EVAL_INFINITE);
    for (int i = 0; i < count && !search->stopped; i++) {
        const int handicap = proves ? 0 : moves[best].noise - moves[i].noise;
        const int floor = best_value + handicap - (i < best);
        const int value = i == first ? floor : value_above(search, &moves[i], depth, floor);
        if (value > floor) {
            best = i;
            best_value = value;
        }
    }
    if (!search->stopped)
        search->result = (struct reversi_result){.best = {.value = eval_to_discs(best_value),
                                                          .move = moves[best].square,
                                                          .proven = proves},
                                                 .depth = depth};
    return best;
}

struct reversi_result reversi_search_small(struct reversi_table *table, int side,
                                           struct bitboard board,
                                           const struct search_options *options,
                                           const struct reversi_limits *limits) {
    const int empties = count_squares(sized_empties(side, board));
    const bool must_solve = empties <= limits->solve_empties;
    const int last = must_solve || !options->depth ? empties : MIN(options->depth, empties);
    struct small_search search = {.side = side,
                                  .table = table,
                                  .options = options,
                                  .node_limit =
                                      must_solve || !limits->nodes ? UINT64_MAX : limits->nodes};
    reversi_table_reset(table, (size_t)1 << MAX(last - 2, 6));
    table->root_discs = ~bitboard_empties(board);
    table->shared = false;

    struct successor moves[REVERSI_SQUARES / 2];
    const int count = list_successors(side, board, REVERSI_PASS, moves);
    if (limits->rng)
        rng_shuffle(limits->rng, moves, count, sizeof *moves);
    for (int i = 0; limits->rng && i < count; i++)
        moves[i].noise = (int)rng_below(limits->rng, limits->noise + 1) * EVAL_DISC;

    /* The first iteration ends before the first poll, so there is always a result. */
    for (int depth = 1, best = 0; depth <= last && !search.stopped; depth++) {
        if (depth > 1 && last == empties && depth > empties - JUMP_TO_END_EMPTIES)
            depth = empties;
        best = run_iteration(&search, moves, count, best, depth, depth == empties);
        search.stopped |= search.nodes > search.node_limit / ITERATION_GROWTH;
    }
    return search.result;
}
