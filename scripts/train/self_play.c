/* Plays games with the weights in training, and solves their endgames. A position's label blends
 * its own search value with the next position's label (TD-lambda; Sutton, 1988), so exact values
 * flow back from the end. */
#include "scripts/train/train.h"

enum { SOLVED_EMPTIES = 11, ONE_RANDOM_MOVE_IN = 20, ASPIRATION = 3 * EVAL_DISC };

static const float LAMBDA = 0.7f;

static int evaluate(struct self_play *play, struct bitboard board) {
    return play->kernel->shallow_search(&play->searcher, board, 0, -EVAL_INFINITE, EVAL_INFINITE);
}

/* The board's value in evaluation units if it is below `limit`, or else any number from `limit` up.
 */
static int value_below(struct self_play *play, struct bitboard board, int depth, int limit) {
    const int empties = count_squares(bitboard_empties(board));
    if (empties >= SOLVED_EMPTIES)
        return play->kernel->shallow_search(&play->searcher, board, depth, -EVAL_INFINITE, limit);
    int lower = -REVERSI_SQUARES, upper = limit / EVAL_DISC;
    int value = evaluate(play, board) / EVAL_DISC;
    for (value = limit == EVAL_INFINITE ? value : upper; lower < upper;) {
        const int alpha = MAX(MIN(value, upper - 1), lower);
        const int low = alpha * EVAL_DISC;
        value = play->kernel->search(&play->searcher, board, empties, low, low + 1) / EVAL_DISC;
        if (value > alpha)
            lower = value;
        else
            upper = value--;
    }
    return lower * EVAL_DISC;
}

/* Searches the moves in order of their static evaluation, and returns the first best move. */
static int exact_best_move(struct self_play *play, struct bitboard board, int depth, int *best) {
    int order[REVERSI_SQUARES], count = 0, choice = REVERSI_PASS;
    for (uint64_t moves = bitboard_moves(board); moves; moves &= moves - 1) {
        const struct bitboard next = bitboard_play(board, first_square(moves));
        const int eval = evaluate(play, next);
        const int key = (eval + EVAL_INFINITE) * REVERSI_SQUARES + first_square(moves);
        int at = count++;
        for (; at > 0 && order[at - 1] > key; at--)
            order[at] = order[at - 1];
        order[at] = key;
    }
    *best = -EVAL_INFINITE;
    for (int i = 0; i < count; i++) {
        const int move = order[i] % REVERSI_SQUARES;
        const int value = -value_below(play, bitboard_play(board, move), depth - 1, -*best);
        if (value > *best) {
            *best = value;
            choice = move;
        }
    }
    return choice;
}

/* A search with ProbCut, in aspiration windows. It must be deep enough to use the table. */
static int selective_best_move(struct self_play *play, struct bitboard board, int depth,
                               int *best) {
    *best = evaluate(play, board);
    for (int width = ASPIRATION;; width *= 2) {
        const int alpha = *best - width, beta = *best + width;
        *best = play->kernel->search(&play->searcher, board, depth, alpha, beta);
        if (*best > alpha && *best < beta)
            return reversi_table_probe(play->searcher.table, board).move;
    }
}

/* Plays the game to its end, stores a sample of each position, and returns this one's label. The
 * first `random_moves` moves are random, and a few later ones, so that bad play is seen too. */
static float play_out(struct self_play *play, struct bitboard board, int depth, int random_moves) {
    const uint64_t moves = bitboard_moves(board);
    if (!moves)
        return bitboard_moves(bitboard_pass(board))
                   ? -play_out(play, bitboard_pass(board), depth, random_moves)
                   : (float)bitboard_final_lead(board);
    const bool is_solved = count_squares(bitboard_empties(board)) <= SOLVED_EMPTIES;
    int value;
    const int best = is_solved || play->searcher.selectivity == SELECTIVITY_EXACT
                         ? exact_best_move(play, board, depth, &value)
                         : selective_best_move(play, board, depth, &value);
    const bool explores = random_moves > 0 || rng_below(&play->rng, ONE_RANDOM_MOVE_IN) == 0;
    const int move = explores ? random_square(moves, &play->rng) : best;
    const float later = -play_out(play, bitboard_play(board, move), depth, random_moves - 1);
    float label = (float)value / EVAL_DISC;
    if (move == best && !is_solved)
        label += LAMBDA * (later - label);
    play->samples[play->sample_count++ % play->samples_kept] =
        (struct sample){.board = board, .label = label};
    return label;
}

void self_play_game(struct self_play *play, int depth) {
    play_out(play, BITBOARD_OPENING, depth, 2 + (int)rng_below(&play->rng, 14));
}
