/* Who plays. A contestant is a name on the command line or in a class; it sits down as a fresh
 * player for each game. */
#pragma once

#include "core/search.h"

enum ending {
    END_NORMAL, /* of a game: it was played out. Of a choice: here is the move. */
    END_RESIGN,
    END_ILLEGAL,
    END_ERROR,
    END_TIMEOUT,
    END_MEMORY,
    END_UNFINISHED,   /* no one's loss: a person left, or the moves asked for were made */
    END_HOST_FAILURE, /* the machine's fault, which must never count against a player */
};

extern const char *const ending_names[]; /* "normal" to "memory", then NULL */

static inline bool ending_is_fault(enum ending ending) {
    return ending >= END_ILLEGAL && ending <= END_MEMORY;
}

/* What a script may use. */
struct limits {
    uint64_t move_steps;
    uint64_t game_steps; /* 0 for no limit */
    uint64_t load_steps; /* for the file's top level; 0 for the same as a move */
    uint64_t megabytes;
};

#define DEFAULT_LIMITS ((struct limits){.move_steps = 20000000, .megabytes = 64})

/* One side of one game. It outlives the player who sits in it. */
struct seat {
    const struct game *game;
    int side;
    uint64_t seed; /* of this side's own random stream */
    struct limits limits;
    double seconds;          /* if not 0, a clock for each move of a built-in or outside program */
    const atomic_bool *stop; /* may be NULL; once set, a search answers with what it has */
    struct text *log;        /* gets what the player prints; may be NULL */
    struct text *reason;     /* gets a built-in player's reason for its move; may be NULL */
};

struct turn {
    const void *state; /* with what is hidden drawn anew */
    const void *start; /* NULL in a game that hides something */
    const int *moves;  /* all that were played since the start */
    size_t move_count;
};

struct player {
    /* Sets a legal move and returns END_NORMAL, or says why not. The error's first line is the
     * record's `detail`. A script that fails to load fails at its first turn. */
    enum ending (*choose)(struct player *self, const struct turn *turn, int *move,
                          struct error *error);
    void (*destroy)(struct player *self); /* frees it */
    uint64_t steps, most_steps;           /* that a script used: in all, and in one move */
    bool hit_clock; /* its END_TIMEOUT came from the clock, so it may not repeat exactly */
};

struct player_factory {
    char *name; /* as records give it */
    bool is_person;
    struct player *(*create)(const struct player_factory *self,
                             const struct seat *seat); /* any thread */
    void (*release)(struct player_factory *self);
    bool is_builtin; /* it never looks at what is hidden, so nothing need be drawn anew for it */
};

void player_factory_free(struct player_factory *factory); /* takes NULL */

/* "random", "greedy", "minimax:DEPTH" or one of the game's own. The error lists them. */
struct player_factory *builtin_open(const struct game *game, const char *name, struct error *error);

/* The game's built-in players in turn, from index 0; NULL after the last. */
const struct strategy *builtin_at(const struct game *game, size_t index);
