/* Finds the blunder of a lost game: the loser's move that cost most, and a better move. */
#pragma once

#include "core/record.h"

struct blunder {
    size_t number; /* of the move in the record, from 1 */
    int move, better;
    int cost;    /* in points of the final lead */
    bool proven; /* otherwise the cost is an estimate */
};

/* Zeroed if the game has no solver, was not lost on the board, or shows no mistake. The work is
 * bounded and counted in nodes, so a record always gives the same result. */
struct blunder blunder_find(const struct record *record);
