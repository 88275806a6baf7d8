/* A trail supposes one fact and follows what that forces, nearest first. Chains are read off it. */
#pragma once

#include "games/sudoku/logic/technique.h"

enum { TRAIL_MAX = 512, TRAIL_WORDS = TRAIL_MAX / 64, NO_FACT = -1 };

/* "This cell is this digit", or "is not". */
struct fact {
    uint16_t cell;
    uint8_t digit;
    bool holds;
    int16_t cause;  /* the fact that it followed from, or NO_FACT */
    int8_t unit;    /* where it followed; SUDOKU_NO_UNIT if within the cell */
    int16_t length; /* how many facts it rests on, itself included */
};

/* What a trail may use. A digit in a cell is always ruled out of that cell's peers. */
enum trail_rule {
    TRAIL_CELLS = 1,      /* a cell holds just one digit, and must hold its last */
    TRAIL_UNITS = 2,      /* a digit must take its last place in a unit */
    TRAIL_CUMULATIVE = 4, /* "last" allows for all that the trail has ruled out so far */
};

struct trail {
    struct step_search *search;
    unsigned rules;
    int count;
    struct fact facts[TRAIL_MAX];             /* the first was supposed */
    uint64_t grounds[TRAIL_MAX][TRAIL_WORDS]; /* for each fact, a bit for each that it rests on */
    int clash[2];                             /* two facts that deny each other, or NO_FACT */
    struct sudoku_candidates marks;
    uint16_t positions[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1][2]; /* of the facts, from 1 */
};

/* Free it with free. */
struct trail *trail_new(struct step_search *search, unsigned rules);

/* Follows the supposition, through facts that rest on fewer than `limit` others. A cumulative trail
 * ends at its first clash; any other, when it denies the supposition. */
void trail_follow(struct trail *trail, int cell, int digit, bool holds, int limit);

/* Where the fact is on the trail, or NO_FACT. */
static inline int trail_find(const struct trail *trail, int cell, int digit, bool holds) {
    return trail->positions[cell][digit][holds] - 1;
}

/* Says "If ..., then ..." as far as the two facts; they may be the same one. */
void trail_say(struct trail *trail, int last, int other_last);

/* The tenths that the scale adds for an argument of so many facts. */
int length_extra(int length);
