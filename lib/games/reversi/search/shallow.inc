/* Compiled twice: see search.h. The search of the last moves before the evaluation. */
#pragma once

#include "games/reversi/search/evaluate.inc"
#include "games/reversi/search/probcut.h"

/* A position in the search tree. */
struct node {
    struct bitboard board;
    int16_t eval;   /* NO_VALUE until it is needed */
    int16_t square; /* the move that led here */
    int cost;       /* for move ordering: the lowest cost is searched first */
};

INLINE_KERNEL struct node node_of(struct bitboard board) {
    return (struct node){.board = board, .eval = NO_VALUE, .square = REVERSI_PASS};
}

INLINE_KERNEL int node_eval(struct reversi_searcher *searcher, struct node *node) {
    if (node->eval == NO_VALUE) {
        searcher->nodes++;
        node->eval = evaluate(searcher, node->board);
    }
    return node->eval;
}

/* One step of a selection sort. Most nodes cut off after one move, so a full sort is wasted. */
INLINE_KERNEL void pick_next(struct node *children, int count) {
    int least = children[0].cost * REVERSI_SQUARES;
    for (int i = 1; i < count; i++)
        least = MIN(least, children[i].cost * REVERSI_SQUARES + i);
    const struct node cheapest = children[least & (REVERSI_SQUARES - 1)];
    children[least & (REVERSI_SQUARES - 1)] = children[0];
    children[0] = cheapest;
}

KERNEL int shallow_search(struct reversi_searcher *searcher, struct node *node, int depth,
                          int alpha, int beta);

/* Evaluates the moves, and then searches them in that order. It starts with the move that last
 * caused a cutoff at this stage of the game (the killer heuristic). */
INLINE_KERNEL int shallow_search_moves(struct reversi_searcher *searcher, struct bitboard board,
                                       uint64_t moves, int depth, int alpha, int beta) {
    const int empties = count_empties(board);
    const int margin = futility_margin(searcher->selectivity, empties - 1, depth - 1);
    uint8_t *killer = &searcher->killers[empties];
    union eval_features passed;
    eval_find_features(bitboard_pass(board), &passed);
    struct node children[REVERSI_SQUARES];
    int count = 0, best = NO_VALUE;
    while (moves) {
        const int square = first_square(prefer(moves, square_bit(*killer)));
        const struct bitboard next = play_square(board, square);
        const int eval = evaluate_move(searcher, &passed, board, next, square);
        searcher->nodes++;
        best = MAX(best, -eval);
        if (best - margin >= beta) {
            *killer = square;
            return best - margin;
        }
        children[count++] =
            (struct node){.board = next, .eval = eval, .square = square, .cost = eval};
        moves ^= square_bit(square);
    }
    if (depth == 1)
        return best;
    best = NO_VALUE;
    for (struct node *child = children; count > 0 && best < beta; child++, count--) {
        pick_next(child, count);
        const int value = -shallow_search(searcher, child, depth - 1, -beta, -MAX(alpha, best));
        best = MAX(best, value);
        if (best >= beta)
            *killer = child->square;
    }
    return best;
}

/* Fail-soft alpha-beta with no table. Unless the selectivity is exact, a node whose evaluation is
 * far outside the window is not searched (futility pruning). */
KERNEL int shallow_search(struct reversi_searcher *searcher, struct node *node, int depth,
                          int alpha, int beta) {
    const struct bitboard board = node->board;
    if (depth == 0)
        return node_eval(searcher, node);
    if (searcher->selectivity < SELECTIVITY_EXACT) {
        const int margin = futility_margin(searcher->selectivity, count_empties(board), depth);
        const int eval = node_eval(searcher, node);
        if (eval - margin >= beta)
            return eval - margin;
        if (eval + margin <= alpha)
            return eval + margin;
    }
    const uint64_t moves = find_moves(board);
    if (moves)
        return shallow_search_moves(searcher, board, moves, depth, alpha, beta);
    struct node passed = node_of(bitboard_pass(board));
    return find_moves(passed.board) ? -shallow_search(searcher, &passed, depth, -beta, -alpha)
                                    : bitboard_final_lead(board) * EVAL_DISC;
}
