/* The search far from the end: alpha-beta with a table, moves ordered by shallow searches, and
 * Buro's ProbCut (1995), which trusts a shallow search when its value is far outside the window. */
#pragma once

#include "games/reversi/search/endgame.h"

enum {
    GLANCE_DEPTH = 2,     /* a search so shallow needs no table */
    ENDGAME_EMPTIES = 11, /* from here on, endgame.h takes over */
    LOOKUP_DEPTH = 6,     /* from this depth, it pays to look up each child before searching any */
    SHARED_DEPTH = 13,    /* from this depth, threads share out the children */
    FIRST = -(1 << 20),   /* as a child's cost */
    LAST = -FIRST,
};

KERNEL int search(struct searcher *searcher, struct board board, int depth, int alpha);

KERNEL int list_children(struct board board, uint64_t moves, struct child *children) {
    int count = 0;
    for (; moves; moves &= moves - 1) {
        const struct board next = play_square(board, first_square(moves));
        const uint64_t replies = find_moves(next);
        children[count++] = (struct child){next, replies, first_square(moves), mobility(replies)};
    }
    return count;
}

KERNEL int glance(struct searcher *searcher, struct board board, int depth, int alpha, int beta) {
    searcher->nodes++;
    if (depth == 0)
        return evaluate(searcher->weights, board);
    uint64_t moves = find_moves(board);
    int best = NO_VALUE;
    if (!moves)
        return find_moves(board_passed(board))
                   ? -glance(searcher, board_passed(board), depth, -beta, -alpha)
                   : board_final_lead(board) * DISC;
    if (depth == 1) {
        for (; moves && best < beta; moves &= moves - 1, searcher->nodes++) {
            const int value = -evaluate(searcher->weights, play_square(board, first_square(moves)));
            best = MAX(best, value);
        }
        return best;
    }
    struct child children[SQUARES];
    const int count = list_children(board, moves, children);
    for (int i = 0; i < count; i++, searcher->nodes++)
        children[i].cost = evaluate(searcher->weights, children[i].board);
    for (int i = 0; i < count && best < beta; i++) {
        pick_cheapest(children + i, count - i);
        const int value = -glance(searcher, children[i].board, depth - 1, -beta, -MAX(alpha, best));
        best = MAX(best, value);
    }
    return best;
}

/* A glance with a null window, rounded to whole discs. */
INLINE_KERNEL int glance_in_discs(struct searcher *searcher, struct board board, int depth,
                                  int alpha) {
    const int beta = alpha * DISC + DISC / 2;
    return in_discs(glance(searcher, board, depth, beta - 1, beta));
}

/* Whether the entry was searched well enough, and lies to one side of alpha. */
INLINE_KERNEL bool settles(struct entry known, int depth, int caution, int alpha, int *value) {
    *value = known.lower > alpha ? known.lower : known.upper;
    return known.draft / CAUTIONS >= depth && known.draft % CAUTIONS >= caution &&
           (known.lower > alpha || known.upper <= alpha);
}

/* The margin is some standard deviations of the gap between the shallow value and the deep one. */
KERNEL bool probably_settled(struct searcher *searcher, struct board board, int depth, int empties,
                             int alpha, int *value) {
    static const int tenths_of_deviation[CAUTION_FULL] = {10, 16, 24};
    const int shallow = depth / 5 * 2 + depth % 2, caution = searcher->caution;
    const int deviation = /* in tenths of a disc, fitted to self-play */
        (depth == empties ? 54 : 44) - MIN(empties, 45) * 2 / 5 + 2 * (depth - 2 * shallow);
    const int margin = (deviation * tenths_of_deviation[caution] + 50) / 100;
    const int guess = evaluate(searcher->weights, board) / DISC;
    searcher->caution = CAUTION_LOW;
    const bool high = guess > alpha && alpha + margin < SQUARES - 1 &&
                      search(searcher, board, shallow, alpha + margin) > alpha + margin;
    const bool low = guess <= alpha && alpha - margin > -SQUARES &&
                     search(searcher, board, shallow, alpha - margin) <= alpha - margin;
    searcher->caution = caution;
    *value = alpha + high;
    return high || low;
}

/* A good move that leaves few replies goes first. The larger the tree below, the harder we look. */
KERNEL void price_children(struct searcher *searcher, struct child *children, int count, int depth,
                           int empties, int alpha) {
    const bool to_end = depth == empties;
    const int look = to_end ? (depth - 14) / 3 : (depth - 5) / 4;
    for (struct child *child = children; child < children + count; child++) {
        const int value =
            glance(searcher, child->board, MIN(MAX(look, 0), 4), NO_VALUE, (12 - alpha) * DISC);
        child->cost = child->cost * (to_end ? 2 * DISC : DISC / 2) + value;
    }
}

/* Threads share a tree by keeping out of each other's way (ABDADA; Weill, 1996): after a node's
 * first child, one that another thread is in waits until last. */
INLINE_KERNEL _Atomic uint32_t *busy_slot(const struct searcher *searcher, struct board board) {
    return &searcher->busy[board_hash(board) % BUSY_SLOTS];
}

KERNEL void pick_unclaimed(const struct searcher *searcher, struct child *children, int count) {
    for (int i = 0; i < count; i++)
        if (*busy_slot(searcher, children[i].board) == board_hash(children[i].board))
            children[i].cost = LAST;
    pick_cheapest(children, count);
}

KERNEL int search_claimed(struct searcher *searcher, struct board board, int depth, int alpha) {
    *busy_slot(searcher, board) = board_hash(board);
    const int value = search(searcher, board, depth, alpha);
    *busy_slot(searcher, board) = 0;
    return value;
}

KERNEL int search_children(struct searcher *searcher, struct board board, uint64_t moves, int hint,
                           int depth, int alpha) {
    const bool shared = searcher->busy && depth >= SHARED_DEPTH;
    struct child children[SQUARES];
    const int count = list_children(board, moves, children);
    int best = NO_VALUE, square = PASS, value;

    /* The table may know a child that ends this node at once. */
    for (int i = 0; depth >= LOOKUP_DEPTH && i < count; i++)
        __builtin_prefetch(table_bucket(searcher->table, children[i].board));
    for (int i = 0; depth >= LOOKUP_DEPTH && i < count; i++)
        if (settles(table_find(searcher->table, children[i].board), depth - 1, searcher->caution,
                    -alpha - 1, &value) &&
            -value > alpha)
            hint = children[i].square;

    for (int i = 0; i < count; i++)
        children[i].cost = children[i].square == hint ? FIRST : children[i].cost;
    for (int i = 0; i < count && best <= alpha; i++) {
        if (i == (hint != PASS) && i < count - 1) /* not until the hint has failed */
            price_children(searcher, children + i, count - i, depth,
                           count_squares(board_empties(board)), alpha);
        if (shared && i > 0) {
            if (settles(table_find(searcher->table, board), depth, searcher->caution, alpha,
                        &value))
                return value;
            pick_unclaimed(searcher, children + i, count - i);
        } else {
            pick_cheapest(children + i, count - i);
        }
        value =
            -(shared ? search_claimed : search)(searcher, children[i].board, depth - 1, -alpha - 1);
        if (searcher->stopped)
            return alpha;
        best = MAX(best, value), square = children[i].square;
    }
    reversi_table_store(searcher->table, board, CAUTIONS * depth + searcher->caution, alpha, best,
                        square);
    return best;
}

KERNEL int search(struct searcher *searcher, struct board board, int depth, int alpha) {
    const int empties = count_squares(board_empties(board));
    if (depth <= GLANCE_DEPTH && (depth < empties || empties <= GLANCE_DEPTH))
        return glance_in_discs(searcher, board, depth, alpha);
    const uint64_t moves = find_moves(board);
    if (depth == empties && empties <= ENDGAME_EMPTIES)
        return solve_many(searcher, board, moves, empties, alpha);
    if (++searcher->nodes >= searcher->next_poll) {
        searcher->next_poll = searcher->nodes + NODES_BETWEEN_POLLS;
        searcher->stopped = searcher->stopped || searcher->must_stop(searcher);
    }
    if (searcher->stopped)
        return alpha;
    if (!moves)
        return find_moves(board_passed(board))
                   ? -search(searcher, board_passed(board), depth, -alpha - 1)
                   : board_final_lead(board);

    int value = depth == empties ? ceiling(board, empties, alpha) : SQUARES;
    if (value <= alpha)
        return value;
    const struct entry known = table_find(searcher->table, board);
    if (settles(known, depth, searcher->caution, alpha, &value))
        return value;
    if (searcher->caution < CAUTION_FULL &&
        probably_settled(searcher, board, depth, empties, alpha, &value))
        return value;
    return search_children(searcher, board, moves, known.move, depth, alpha);
}
