/* The one interface to a game. The referee, the Lua host, the grader and the screen know a game
 * through this alone.
 *
 * A state is state_size bytes with no pointers, so memcpy copies, undoes and sends it. It holds the
 * rules that it is played under. A move is an integer below MOVE_CODES, whose name does not depend
 * on the state. Turns need not alternate. No hook keeps anything between calls. */
#pragma once

#include "base/rng.h"
#include "base/text.h"
#include "core/query.h"
#include "core/settings.h"

enum { MOVES_MAX = 10001, MOVE_CODES = 16384, MOVE_NAME_MAX = 16, NO_MOVE = -1 };

/* Besides players 1 and 2. On TURN_CHANCE the moves are equally likely, and the referee picks. */
enum { TURN_OVER = 0, TURN_CHANCE = 3 };

enum form {
    FORM_LINE,    /* for scripts; no newline */
    FORM_DIAGRAM, /* for people; every line ends in a newline, and none is blank */
    FORM_SEEN,    /* the diagram, less what is hidden from the players */
};

/* A diagram is offered to `read` a line at a time, growing, until it is whole. */
enum reading { READING_DONE, READING_MORE, READING_BAD };

struct chronicle;
struct moment;
struct puzzle;
struct scene;
struct solver;
struct strategy;

struct game {
    const char *name;   /* as in records and tools: "dots" */
    const char *title;  /* as people write it: "Dots" */
    const char *manual; /* the rules in a paragraph, and how a move is typed */
    size_t state_size;
    int seats;                      /* how many players choose moves: 1 against the house */
    const struct setting *settings; /* ended by {0}; may be NULL */

    /* The opening. A game that deals shuffles with `deal`, and leaves its deck in order if that is
     * NULL. Like `read`, it sets every byte of the state. */
    void (*open)(void *state, const struct rules *rules, struct rng *deal);
    /* Takes either form; `rules` fills in what the text leaves unsaid. On READING_MORE the error
     * says what is missing, in case no more comes. */
    enum reading (*read)(void *state, const struct rules *rules, const char *text,
                         struct error *error);
    void (*write)(const void *state, enum form form, struct text *out);

    int (*turn)(const void *state);                             /* 1, 2, TURN_CHANCE or TURN_OVER */
    int (*moves)(const void *state, int out[static MOVES_MAX]); /* how many; the order is fixed */
    bool (*allows)(const void *state, int move); /* whether it is listed; takes any integer */
    void (*play)(void *state, int move);         /* a listed move: it cannot fail */
    int (*score)(const void *state, int player);
    uint64_t (*key)(const void *state); /* equal for equal positions, on any machine */
    void (*name_move)(int move, char name[static MOVE_NAME_MAX]);
    int (*parse_move)(const char *name); /* in either case; NO_MOVE if no move has that name */

    void (*view)(const void *state, struct viewer *out); /* all that a player sees */
    const struct query *queries;                         /* ended by {0}; may be NULL */

    /* The rest may be NULL. */
    int (*winner)(const void *state); /* of a finished game; else the higher score wins */
    void (*redeal)(void *state, int viewer, struct rng *rng); /* shuffles what is hidden */
    void (*draw)(const struct moment *moment, struct scene *scene);
    const struct strategy *strategies; /* its own built-in players, ended by {0} */
    const struct solver *solver;       /* for two players, with nothing hidden and no chance */
    const struct chronicle *chronicle;
    const struct puzzle *puzzle; /* of a game for one */
};

static inline int opponent_of(int player) {
    return 3 - player;
}

void *game_copy(const struct game *game, const void *state); /* free it; NULL gives a blank one */

int game_winner(const struct game *game, const void *state); /* 1, 2, or 0 for a draw */

static inline int game_lead(const struct game *game, const void *state, int player) {
    return game->score(state, player) - game->score(state, opponent_of(player));
}

/* The move called "pass", if it is the only one; else NO_MOVE. */
int game_forced_pass(const struct game *game, const void *state);

/* Finds a legal move by name. The error says what was given and what was legal. */
bool game_read_move(const struct game *game, const void *state, const char *name, int *move,
                    struct error *error);

void game_add_move(const struct game *game, int move, struct text *out);
void game_add_legal_moves(const struct game *game, const void *state, struct text *out); /* cut */

/* The last line of a diagram, "player 1 to move" or "game over", and its reader. */
void game_add_turn(int turn, struct text *out);
bool game_scan_turn(const char **cursor, int *turn);
