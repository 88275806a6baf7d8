/* Built-in players and solvers: what a game supplies, and the searches that work for any game. */
#pragma once

#include <stdatomic.h>

#include "core/game.h"

/* When a search must return its best result so far. A zeroed deadline never passes. */
struct deadline {
    double at;               /* a time from machine_seconds(), or 0 for no clock */
    const atomic_bool *stop; /* set by Ctrl-C or by the screen; may be NULL */
    /* May be NULL. Counts down at each check, and the deadline passes at 0. Unlike a clock, this
     * stops a search at the same node on every run. Only for a search on one thread. */
    int *checks_left;
};

/* Reads the clock, so call it only once in some thousands of nodes. */
bool deadline_passed(const struct deadline *deadline);

/* What a built-in player keeps from move to move. */
struct search_context {
    struct rng *rng;
    struct deadline deadline; /* a clock, if there is one, replaces the limit on nodes */
    struct text *reason;      /* if not NULL, receives a sentence that explains the move */
    void *memory;             /* NULL at first; one block, freed when the game ends */
    int depth;                /* of minimax:DEPTH; otherwise 1, which makes choose_minimax greedy */
    const void *level;        /* copied from the strategy */
};

/* A built-in player. Its search is limited by nodes, not time, so that a seed repeats its games. */
struct strategy {
    const char *name, *summary;
    /* Called only on a player's turn. Returns a legal move. */
    int (*choose)(const struct game *game, const void *state, struct search_context *context);
    const void *level; /* parameters for a `choose` that several strategies share */
};

int choose_random(const struct game *game, const void *state, struct search_context *context);
int choose_minimax(const struct game *game, const void *state, struct search_context *context);

struct search_result {
    int value; /* the final lead of the side to move, including points already won */
    int move;
    bool proven; /* otherwise the value is an estimate */
};

struct search_options {
    struct deadline deadline;
    int depth;   /* how many moves to look ahead, or 0 to search to the end */
    int threads; /* for this one position; a proven result does not depend on the number */
    /* May be NULL. Called often, with the best result so far. */
    void (*progress)(const struct search_result *so_far, uint64_t nodes);
};

enum { TRANSCRIPT_MAX = 1024 };

struct solver {
    uint32_t table_megabytes; /* the default size of its tables */
    /* Allocates tables for one search at a time. NULL if there is not enough memory. */
    void *(*open)(size_t table_bytes);
    void (*close)(void *tables);
    /* Solves an unfinished game. The result does not depend on what was solved before. */
    struct search_result (*solve)(void *tables, const void *state,
                                  const struct search_options *options);

    /* These may be NULL. */
    int (*final_lead)(const void *state, int player); /* of a finished game; default: by score */
    int (*mover)(const void *state); /* the player that a finished game is valued for; default: 1 */
    uint64_t (*perft)(const void *state, int depth); /* a faster search_perft */
    /* If a position's text is a list of moves from the opening, stores and counts the moves. */
    int (*transcript)(const struct rules *rules, const char *text,
                      int moves[static TRANSCRIPT_MAX]);
};

/* Perft: the number of move sequences of this length. A game that ends sooner counts once. */
uint64_t search_perft(const struct game *game, const void *state, int depth);
