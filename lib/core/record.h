/* A game that was or is being played: its start, its moves and how it ended. */
#pragma once

#include "core/player.h"
#include "core/record/fields.h"

enum { RECORD_VERSION = 1 };

extern const char *const winner_names[]; /* "draw", "1", "2", NULL */

/* Start one as {0}. It may be begun or read again and again; record_free ends it. */
struct record {
    const struct game *game;
    struct rules rules;
    struct text players[2]; /* their names */
    bool has_seed;
    uint64_t seed;
    uint64_t opening; /* how many of the moves were drawn at random */
    struct limits limits;
    void *start, *state; /* the first position and the latest */
    int *moves;
    size_t move_count, move_capacity;
    enum ending ending; /* END_UNFINISHED until the game is over */
    int winner;         /* once it is: 1, 2, or 0 for a draw */
    struct text detail;
    struct text others; /* lines for the keys not named above, such as `date`, kept as read */
};

/* Begins at `start`, or if that is NULL at the opening, dealt by the seed. */
void record_begin(struct record *record, const struct game *game, const struct rules *rules,
                  const void *start, uint64_t seed);
void record_copy(struct record *to, const struct record *from);
void record_free(struct record *record);

void record_play(struct record *record, int move);      /* a legal one; it may end the game */
void record_rewind(struct record *record, size_t kept); /* takes back all later moves */
void record_forfeit(struct record *record, int loser, enum ending ending, const char *detail);

/* Plays the move with that name, after any forced pass that was left out. */
bool record_play_name(struct record *record, const char *name, struct error *error);

void record_add_moves(const struct record *record, struct text *out); /* names, between spaces */
void record_write(const struct record *record, struct text *out);     /* with its blank line */

/* Refuses fields that name no game, or that a later release wrote in a form not known here. */
bool record_check_head(const struct fields *fields, struct error *error);

/* What a record says of its result, taken on trust. */
struct record_result {
    bool has_score;
    int scores[2], winner;
    enum ending ending;
};
bool record_read_result(const struct fields *fields, struct record_result *outcome,
                        struct error *error);

/* Replays the fields' moves, and refuses a record that contradicts itself. */
bool record_from_fields(struct record *record, const struct game *game, const struct fields *fields,
                        struct error *error);

/* Visits each position in turn. After record_walk, `state` is the start; each true record_step
 * plays one more move. The step that returns false, or record_walk_end, frees the walk. */
struct record_walk {
    const struct record *record;
    size_t played;
    void *before, *state;
    int move;
};
struct record_walk record_walk(const struct record *record);
bool record_step(struct record_walk *walk);
void record_walk_end(struct record_walk *walk);
