/* Uses a game's solver to value a position, each legal move in it, or each move of a record. */
#pragma once

#include "core/record.h"

struct analyser {
    const struct game *game;
    void *tables;
    struct search_options search; /* its deadline is reset for each search */
    double seconds;               /* 0 for no clock */
};

/* Opens the solver's tables at their default size or, while memory is short, at half the size: a
 * smaller table only slows a search. Stores the size, and returns NULL if not even 1 MB is left. */
void *analyser_open_tables(const struct game *game, uint64_t *megabytes);

/* The value of a position for the player to move, and the best move. */
struct search_result analyse_state(const struct analyser *analyser, const void *state);

/* The value of a move for the player who makes it. */
struct search_result analyse_move(const struct analyser *analyser, const void *state, int move);

/* What one move of a game cost the player who made it. */
struct move_loss {
    int value;  /* after the move */
    int lost;   /* points, and never negative */
    int better; /* NO_MOVE if nothing was lost */
    bool proven;
};

/* Each appends tab-separated lines, as gamebox-solve(7) describes them. */
void analyse_position(const struct analyser *analyser, const void *state, struct text *out);
void analyse_moves(const struct analyser *analyser, const void *state, struct text *out);

/* The same, and it returns an array of the loss of each move, for the caller to free. */
struct move_loss *analyse_record(const struct analyser *analyser, const struct record *record,
                                 struct text *out);
