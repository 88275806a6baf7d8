/* Built-in players and solvers: what a game supplies, and the searches that fit any game. */
#pragma once

#include <stdatomic.h>

#include "core/game.h"

/* When a search must give the best that it has. {0} is never. */
struct deadline {
    double at;               /* on machine_seconds(); 0 for no clock */
    const atomic_bool *stop; /* set by Ctrl-C or by the screen; may be NULL */
};

/* Reads the clock, so ask once in some thousands of nodes. */
bool deadline_passed(const struct deadline *deadline);

struct search_context {
    struct rng *rng;
    struct deadline deadline; /* with a clock, that takes the place of the limit on nodes */
    struct text *reason;      /* if not NULL, add a sentence on why this move */
    void *memory;             /* NULL at first; one block, kept through the game and then freed */
    int depth;                /* of minimax:DEPTH */
    const void *level;        /* the strategy's */
};

/* A built-in player. It is limited by nodes searched, so that a seed repeats its games. */
struct strategy {
    const char *name, *summary;
    /* Called only on a player's turn. Returns a legal move. */
    int (*choose)(const struct game *game, const void *state, struct search_context *thinking);
    const void *level; /* may be NULL: parameters for a `choose` that several strategies share */
};

int choose_random(const struct game *game, const void *state, struct search_context *thinking);
int choose_greedy(const struct game *game, const void *state, struct search_context *thinking);
int choose_minimax(const struct game *game, const void *state, struct search_context *thinking);

struct search_result {
    int value; /* the final lead of the side to move, with the points already won */
    int move;
    bool proven; /* else the value is an estimate */
};

struct search_options {
    struct deadline deadline;
    int depth;   /* how many moves to look ahead; 0 for to the end */
    int threads; /* that this one position may use; a proven verdict does not depend on it */
    /* May be NULL. Called often, with the best result so far. */
    void (*progress)(const struct search_result *so_far, uint64_t nodes);
};

enum { TRANSCRIPT_MAX = 1024 };

struct solver {
    uint32_t table_megabytes; /* the default */
    /* Tables for one search at a time. NULL if there is no room for them. */
    void *(*open)(size_t table_bytes);
    void (*close)(void *tables);
    /* For a game that is not over. The verdict does not depend on what was solved before. */
    struct search_result (*solve)(void *tables, const void *state,
                                  const struct search_options *search);

    /* These may be NULL. */
    int (*final_lead)(const void *state, int player); /* of a finished game, if not by score */
    int (*mover)(const void *state); /* whom a finished game's value is for; else player 1 */
    uint64_t (*perft)(const void *state, int depth); /* a faster search_perft */
    /* If a position that was read is written as moves from the opening: those, and how many. */
    int (*transcript)(const char *text, int moves[static TRANSCRIPT_MAX]);
};

/* How many move sequences of this length there are. A game that ends sooner counts once. */
uint64_t search_perft(const struct game *game, const void *state, int depth);

/* Plain alpha-beta on the score: `player`'s lead after `depth` more moves of best play. */
int search_lead(const struct game *game, const void *state, int player, int depth);
