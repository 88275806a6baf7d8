/* The interface to a game. The referee, the Lua host, the grader and the screen use nothing else.
 *
 * A state is state_size bytes with no pointers, so memcpy can copy, restore and send it. It
 * includes the rules that it is played under. A move is an integer below MOVE_CODES, and its name
 * does not depend on the state. Turns need not alternate. Hooks keep no data between calls. */
#pragma once

#include "base/reader.h"
#include "base/rng.h"
#include "base/text.h"
#include "core/query.h"
#include "core/settings.h"

enum { MOVE_CODES = 16384, MOVE_NAME_MAX = 16, NO_MOVE = -1, STATS_SUMS_MAX = 12 };

/* Turns other than players 1 and 2. On TURN_CHANCE the referee picks a move uniformly at random. */
enum { TURN_OVER = 0, TURN_CHANCE = 3 };

enum position_format {
    POSITION_LINE,    /* for scripts; no newline */
    POSITION_DIAGRAM, /* for people; every line ends in a newline, and none is blank */
    POSITION_VISIBLE, /* the diagram without what is hidden from the players */
};

/* The result of `read`. A diagram is passed again with one more line until it is complete. */
enum reading {
    READING_DONE,
    READING_MORE,
    READING_BAD,
    READING_UNRECOGNISED, /* bad, and with none of this game's syntax: it may be a file's title */
};

/* What a game calls chance when it speaks to people. */
struct chance_terms {
    const char *player; /* as in "Chance to move" */
    const char *move;   /* the label of a move, as in "chance: 5" */
    const char *action; /* as in "Press Enter to let chance move" */
};

/* The characters that may separate dice or cards, when saved as CSV or printed as a list. */
#define LIST_SEPARATORS ",;\"'()[]{}"

/* Takes the dice or the deck from a file, instead of from the seed. Any hook may be NULL. */
struct fixed_chance {
    /* For --deal: sets the opening that a deck gives. */
    bool (*deal)(void *state, const struct rules *rules, const char *deck, struct error *error);
    /* For --dice: how many numbers from 1 to die_faces make one move of chance, and that move. */
    int dice, die_faces;
    int (*roll)(const int *faces);
    /* Whether the last move is taken back if the --dice file runs out in this state. */
    bool (*retracts_move)(const void *state);
};

/* A commentary for --trace and replays, for games whose moves alone say little. */
struct trace {
    /* Appends a line for each event that the move caused. With NO_MOVE and a NULL `before`, it
     * describes the events that led to `after`. */
    void (*narrate)(const void *before, int move, const void *after, struct text *out);
    /* The same for a replay: full sentences on one line, about the move too, with these names. */
    void (*caption)(const void *before, int move, const void *after, const char *const names[2],
                    struct text *out);
    /* May be NULL. Appends the `detail` of a finished game, if it has one. */
    void (*write_detail)(const void *start, const int *moves, size_t count, const void *last,
                         struct text *out);
};

/* A game's own statistics over many games, for simulations. */
struct stats {
    /* Adds one game to the sums. */
    void (*accumulate)(const void *start, const int *moves, size_t count,
                       int64_t sums[STATS_SUMS_MAX]);
    /* Writes the sums as `key: value` lines. */
    void (*summarise)(const int64_t sums[STATS_SUMS_MAX], struct text *out);
};

/* For a game in which people only turn cards, and treat the moves as a chore. The screen makes the
 * moves for them, unless this option of the setup form is on. */
struct chore {
    const char *option, *label, *help;
};

struct draw_request;
struct entry_format;
struct puzzle_controls;
struct puzzle_sheet;
struct rulebook;
struct scene;
struct solver;
struct strategy;

/* gamebox-hacking(7) gives the full contract of each hook. */
struct game {
    const char *name;   /* in lower case, for records and tools */
    const char *title;  /* as people write it */
    const char *manual; /* the rules in a paragraph, and how to type a move */
    size_t state_size;
    int seats;     /* how many players choose moves: 2, or 1 against the house */
    int max_moves; /* the most legal moves that any position has */

    /* Every game has these seven hooks. */

    /* Sets every byte of the state to the opening. A game that deals shuffles with `deal`, or
     * leaves its deck in order if that is NULL. */
    void (*init)(void *state, const struct rules *rules, struct rng *deal);
    int (*turn)(const void *state);              /* 1, 2, TURN_CHANCE or TURN_OVER */
    int (*moves)(const void *state, int *out);   /* lists them in a fixed order; returns how many */
    void (*play)(void *state, int move);         /* takes a legal move, so it cannot fail */
    int (*score)(const void *state, int player); /* never negative */
    void (*write)(const void *state, enum position_format format, struct text *out);
    /* Reads a line or a diagram, and sets every byte; `rules` supplies what the text omits. On
     * READING_MORE the error says what is missing, in case the input ends there. */
    enum reading (*read)(void *state, const struct rules *rules, const char *text,
                         struct error *error);

    /* These may be NULL. Call them through the game_ functions below, which have the defaults. */
    bool (*is_legal)(const void *state, int move);
    uint64_t (*hash)(const void *state);
    void (*name_move)(int move, char name[static MOVE_NAME_MAX]);
    int (*parse_move)(const char *name);
    int (*winner)(const void *state);
    void (*observe)(const void *state, struct observer *out);

    /* These may be NULL or false too: each adds a feature. */
    const struct setting *settings;       /* rule variants, ended by {0} */
    const struct query *queries;          /* more methods for scripts, ended by {0} */
    const struct strategy *strategies;    /* built-in players, with a "beginner"; ended by {0} */
    const struct solver *solver;          /* for two players, with nothing hidden and no chance */
    const char *default_rubric;           /* as Lua source */
    const struct rulebook *rulebook;      /* cases for each rule, for the task GAME-rules */
    bool has_gtp_engines;                 /* its moves are GTP vertices, so gtp: players can play */
    const struct entry_format *notations; /* other programs' formats for games, ended by {0} */
    /* Appends a hint in sentences: what to do, without notation, and then a player's `reason`. */
    void (*write_hint)(const void *state, int move, const char *reason, struct text *out);
    void (*draw)(const struct draw_request *request, struct scene *scene);
    void (*draw_logo)(const struct draw_request *request, struct scene *scene);

    /* For games with chance or hidden information. */
    void (*resample_hidden)(void *state, int player, struct rng *rng);
    const struct chance_terms *chance_terms;
    const struct fixed_chance *fixed_chance;
    const struct chore *chore;
    const struct trace *trace;
    const struct stats *stats;

    /* For puzzles: games for one player, in which the second score is the par for the first. */
    bool is_puzzle;
    const struct puzzle_controls *controls;
    /* Reads the next puzzle from a file, in any format that the puzzle's other tools read. */
    enum read_status (*read_entry)(struct reader *reader, const struct rules *rules, void *state,
                                   struct error *error);
    /* The same, for a puzzle of any size or shape, which it draws for a booklet. */
    enum read_status (*read_sheet)(struct reader *reader, struct puzzle_sheet *sheet,
                                   struct error *error);
};

static inline int opponent_of(int player) {
    return 3 - player;
}

/* Allocates a copy of the state, or a zeroed state if it is NULL. The caller frees the copy. */
void *game_copy(const struct game *game, const void *state);

/* Takes any integer. By default, a move is legal if `moves` lists it. */
static inline bool game_is_legal(const struct game *game, const void *state, int move) {
    if (game->is_legal)
        return game->is_legal(state, move);
    int moves[game->max_moves];
    for (int i = game->moves(state, moves); i-- > 0;)
        if (moves[i] == move)
            return true;
    return false;
}

/* Equal for equal positions, on any machine. By default, a hash of the state's bytes. */
uint64_t game_hash(const struct game *game, const void *state);

/* By default a move's name is its number. */
void game_name_move(const struct game *game, int move, char name[static MOVE_NAME_MAX]);

/* NO_MOVE if no move has that name. For a game with name_move but no parse_move, this compares
 * the names of the moves from 0 to max_moves - 1, ignoring case. */
int game_parse_move(const struct game *game, const char *name);

/* The winner of a finished game: 1, 2, or 0 for a draw. By default the higher score wins. */
int game_winner(const struct game *game, const void *state);

/* Everything that a player sees, as data. By default, the position's one-line text. */
void game_observe(const struct game *game, const void *state, struct observer *out);

const struct chance_terms *game_chance_terms(const struct game *game); /* never NULL */

static inline int game_lead(const struct game *game, const void *state, int player) {
    return game->score(state, player) - game->score(state, opponent_of(player));
}

/* The move called "pass" if it is the only legal move, else NO_MOVE. */
int game_forced_pass(const struct game *game, const void *state);

/* Finds a legal move by name. The error says what was given and what was legal. */
bool game_read_move(const struct game *game, const void *state, const char *name, int *move,
                    struct error *error);

/* These append names. A long list of legal moves is abbreviated. */
void game_add_move(const struct game *game, int move, struct text *out);
void game_add_legal_moves(const struct game *game, const void *state, struct text *out);

/* Write and read the last line of a diagram: "player 1 to move" or "game over". */
void game_add_turn(int turn, struct text *out);
bool game_scan_turn(const char **cursor, int *turn);
