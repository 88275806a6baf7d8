/* The interface to a player. A factory stands for a name on the command line or in a class, and
 * creates a new player for each game. */
#pragma once

#include "core/search.h"

/* How a game ended, or how a request for a move ended. */
enum ending {
    END_NORMAL, /* the game was played to its end, or the player chose a move */
    END_RESIGN,
    END_ILLEGAL,
    END_ERROR,
    END_TIMEOUT,
    END_MEMORY,
    END_UNFINISHED,   /* nobody lost: a person quit, or the limit on moves was reached */
    END_HOST_FAILURE, /* the machine's fault, which must never count against a player */
};

extern const char *const ending_names[]; /* "normal" to "memory", then NULL */

static inline bool ending_is_fault(enum ending ending) {
    return ending >= END_ILLEGAL && ending <= END_MEMORY;
}

/* The resources that a script may use. */
struct limits {
    uint64_t move_steps;
    uint64_t game_steps; /* 0 for no limit */
    uint64_t load_steps; /* for the file's top level; 0 for the same as a move */
    uint64_t megabytes;
    uint64_t
        print_kilobytes; /* kept of a game's prints; 0 for the default, with no way to raise it */
};

#define DEFAULT_LIMITS ((struct limits){.move_steps = 20000000, .megabytes = 64})

/* One side of one game. It outlives the player that is created for it. */
struct seat {
    const struct game *game;
    int side;
    uint64_t seed; /* of this side's own random stream */
    struct limits limits;
    double seconds;          /* the time for each move of a built-in or external player, or 0 */
    const atomic_bool *stop; /* may be NULL; once set, a search returns its best move so far */
    struct text *log;        /* receives what the player prints; may be NULL */
    struct text *notes;      /* receives a line for each of its notes; may be NULL */
    struct text *search;     /* receives lines on where its search stood at a fault; may be NULL */
    struct text *reason;     /* receives a built-in player's reason for its move; may be NULL */
};

/* What a player is shown when it is asked for a move. */
struct turn {
    const void *state; /* with hidden information resampled */
    const void *start; /* NULL in a game with hidden information */
    const int *moves;  /* every move since the start */
    size_t move_count;
};

struct player {
    /* Sets a legal move and returns END_NORMAL, or returns why it cannot. The error's first line
     * becomes the record's `detail`. A script that fails to load fails on its first turn. */
    enum ending (*choose)(struct player *self, const struct turn *turn, int *move,
                          struct error *error);
    void (*destroy)(struct player *self);
    uint64_t steps, most_steps; /* used by a script: in total, and in its costliest move */
    bool hit_clock; /* its END_TIMEOUT came from the clock, so it may not be reproducible */
};

struct player_factory {
    char *name; /* as it appears in records */
    bool is_person;
    /* May be called on any thread. */
    struct player *(*create)(const struct player_factory *self, const struct seat *seat);
    void (*release)(struct player_factory *self);
    bool is_builtin; /* its players never look at hidden information, so none is resampled */
};

void player_factory_free(struct player_factory *factory); /* accepts NULL */

/* Opens "random", "greedy", "minimax:DEPTH" or one of the game's own. The error lists them. */
struct player_factory *builtin_open(const struct game *game, const char *name, struct error *error);

/* Enumerates the game's built-in players from index 0; NULL after the last. */
const struct strategy *builtin_at(const struct game *game, size_t index);
