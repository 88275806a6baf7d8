/* A game that was played or is being played: its start, its moves and how it ended.
 * core/record/text.h converts a record to and from text. */
#pragma once

#include "core/player.h"
#include "core/record/fields.h"
#include "core/remarks.h"

/* The random streams derived from a game's seed. Each use has its own, so that one player's choices
 * never affect chance or the other player. Users keep seeds, so these numbers must not change. */
enum stream {
    STREAM_DEAL,
    STREAM_PLAYER1,
    STREAM_PLAYER2,
    STREAM_DICE,
    STREAM_OPENING,
    STREAM_RESAMPLE1,
    STREAM_RESAMPLE2,
};

/* A zeroed record is empty. It may be begun or read into repeatedly, and is freed once. */
struct record {
    const struct game *game;
    struct rules rules;
    struct text players[2]; /* their names */
    bool has_seed;
    uint64_t seed;
    uint64_t opening; /* how many of the moves were drawn at random */
    struct limits limits;
    void *start, *state; /* the first position and the current position */
    int *moves;
    size_t move_count, move_capacity;
    enum ending ending; /* END_UNFINISHED until the game is over */
    int winner;         /* of a finished game: 1, 2, or 0 for a draw */
    struct text detail;
    struct remarks remarks;
    struct fields extra; /* fields with any other key, such as `date` */
};

/* Begins at `start` or, if that is NULL, at the opening that the seed deals. */
void record_begin(struct record *record, const struct game *game, const struct rules *rules,
                  const void *start, uint64_t seed);
void record_copy(struct record *to, const struct record *from);
void record_free(struct record *record);

void record_play(struct record *record, int move);      /* the move must be legal */
void record_rewind(struct record *record, size_t kept); /* undoes all but the first `kept` moves */
void record_forfeit(struct record *record, int loser, enum ending ending, const char *detail);

/* Plays the move with that name, after a forced pass if one was omitted. */
bool record_play_name(struct record *record, const char *name, struct error *error);

/* An iterator over a record's positions. After record_walk, `state` is the start, and each
 * record_step that returns true plays one more move. The step that returns false frees the
 * iterator; to stop earlier, call record_walk_end. */
struct record_walk {
    const struct record *record;
    size_t played;
    void *before, *state;
    int move;
};
struct record_walk record_walk(const struct record *record);
bool record_step(struct record_walk *walk);
void record_walk_end(struct record_walk *walk);
