/* Fail-soft negamax with alpha-beta pruning (Knuth and Moore, 1975). Depth counts turns, so a move
 * that earns another uses none. A value is the mover's future lead, in evaluation units. */
#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "games/mancala/search/search.h"

enum { VALUE_INFINITE = 30000 };

static int alpha_beta(struct mancala_search *search, struct mancala_packed board, int depth,
                      int alpha, int beta);

static int move_value(struct mancala_search *search, const struct mancala_successor *move,
                      int depth, int alpha, int beta) {
    const int won = MANCALA_EVAL_SCALE * (move->gain - move->loss);
    if (!move->board.own)
        return won;
    if (move->extra_turn)
        return won + alpha_beta(search, move->board, depth, alpha - won, beta - won);
    if (depth > 1)
        return won - alpha_beta(search, move->board, depth - 1, won - beta, won - alpha);
    search->hit_horizon = true;
    return move->eval;
}

static int alpha_beta(struct mancala_search *search, struct mancala_packed board, int depth,
                      int alpha, int beta) {
    struct mancala_successor moves[MANCALA_PITS_MAX];
    const int count = packed_successors(search->sowings, board, moves);
    int best = -VALUE_INFINITE;
    if (mancala_count_node(search))
        return 0;
    /* Most nodes cut off after one move, so moves are selected one at a time instead of sorted.
     * A rank is an eval with the move's index in its low bits. */
    int ranks[MANCALA_PITS_MAX], top = INT_MIN;
    for (int i = 0; i < MANCALA_PITS_MAX; i++)
        ranks[i] = INT_MIN;
    for (int i = 0; i < count; i++) {
        successor_evaluate(search->sowings, &moves[i]);
        ranks[i] = moves[i].eval * MANCALA_PITS_MAX + MANCALA_PITS_MAX - 1 - i;
        top = MAX(top, ranks[i]);
    }
    while (top != INT_MIN) {
        const int next = MANCALA_PITS_MAX - 1 - (top & (MANCALA_PITS_MAX - 1));
        const int value = move_value(search, &moves[next], depth, MAX(alpha, best), beta);
        best = MAX(best, value);
        if (best >= beta)
            break;
        top = ranks[next] = INT_MIN;
        for (int i = 0; i < MANCALA_PITS_MAX; i++)
            top = MAX(top, ranks[i]);
    }
    return best;
}

int mancala_deepen(struct mancala_search *search, struct mancala_successor *moves, int count,
                   int depth) {
    int completed = 0;
    for (int i = 0; i < count; i++)
        successor_evaluate(search->sowings, &moves[i]);
    for (search->hit_horizon = true; completed < depth && search->hit_horizon; completed++) {
        struct mancala_successor ranked[MANCALA_PITS_MAX];
        int alpha = -VALUE_INFINITE;
        search->hit_horizon = false;
        for (int i = 0; i < count; i++) {
            ranked[i] = moves[i];
            successor_evaluate(search->sowings, &ranked[i]);
            ranked[i].eval = move_value(search, &ranked[i], completed + 1, alpha, VALUE_INFINITE);
            alpha = MAX(alpha, ranked[i].eval);
        }
        if (search->stopped) {
            search->hit_horizon = true;
            break;
        }
        successors_sort(ranked, count);
        memcpy(moves, ranked, count * sizeof *ranked);
    }
    return completed;
}
