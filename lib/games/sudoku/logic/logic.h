/* Solving as a person does, easiest step first, and rating a puzzle by its hardest step.
 * gamebox-techniques(7) describes each technique. Any thread may call these. */
#pragma once

#include "games/sudoku/logic/candidates.h"

/* Techniques are numbered from 0 in the order they are tried. A set of them has bit i for the ith.
 * Ratings are in tenths, on the Sudoku Explainer scale. */
#define SUDOKU_ALL_TECHNIQUES UINT64_MAX
enum { SUDOKU_RATING_MAX = 119, SUDOKU_REMOVALS_MAX = 128 };

struct step_search;

struct sudoku_technique {
    const char *name, *family; /* either may stand in a list of techniques */
    int min, max;              /* its steps' ratings */
    int min_side;              /* smaller grids always have an easier step */
    bool (*find)(struct step_search *search);
    int size; /* of the pattern, where one `find` serves several techniques */
};

extern const struct sudoku_technique sudoku_techniques[]; /* ends with {0} */

/* Whether a step in a grid of that side can have a rating from `least` to `most`. */
bool sudoku_can_rate(int side, int min, int max);

/* Reads names and families, split by commas. "all" is every one; "no-" before a name takes it
 * away from those before it, or from all. */
bool sudoku_parse_techniques(const char *text, uint64_t *techniques, struct error *error);

/* Those of the techniques that are sound whether or not the puzzle has just one solution. */
uint64_t sudoku_without_uniqueness(uint64_t techniques);

struct sudoku_candidate {
    uint16_t cell;
    uint8_t digit;
};

/* A step fills one cell, or else rubs out some pencil marks. */
struct sudoku_step {
    int technique, rating;
    struct sudoku_candidate placed; /* its digit is SUDOKU_BLANK if no cell is filled */
    int removed_count;
    struct sudoku_candidate removed[SUDOKU_REMOVALS_MAX];
};

/* Start one as {0}. It may be used again and again; text_free its words at the end. */
struct sudoku_explanation {
    struct text text;                 /* a few sentences, with no newline */
    bool mentioned[SUDOKU_CELLS_MAX]; /* the cells that the argument rests on */
};

/* Finds the easiest step; false if there is none. The explanation may be NULL. */
bool sudoku_next_step(const struct sudoku_candidates *marks, uint64_t techniques,
                      struct sudoku_step *step, struct sudoku_explanation *explanation);

void sudoku_take_step(struct sudoku_candidates *marks, const struct sudoku_step *step);

/* A hint: the steps from this grid up to the first that fills a cell, explained a line each.
 * `found` is that cell and its digit. The error says why there is no hint. */
bool sudoku_hint(const struct sudoku *grid, struct sudoku_candidate *found,
                 struct sudoku_explanation *explanation, struct error *error);

struct sudoku_rating {
    int tenths;    /* of the hardest step; a lower bound unless the puzzle was finished */
    int hardest;   /* that step's technique; -1 if there was no step */
    uint64_t used; /* all the steps' techniques */
    bool finished;
};

/* Rates a puzzle that has one solution. To save time, it tries no technique whose steps all rate
 * above `ceiling`: an unfinished puzzle is harder than that, or than all the techniques. */
struct sudoku_rating sudoku_rate(const struct sudoku *puzzle, int ceiling);

enum sudoku_level { SUDOKU_EASY, SUDOKU_MEDIUM, SUDOKU_HARD, SUDOKU_EXPERT, SUDOKU_LEVELS };
extern const char *const sudoku_levels[]; /* NULL-ended */

/* Both ends count. */
struct sudoku_range {
    int min, max;
};

struct sudoku_range sudoku_level_range(enum sudoku_level level);
enum sudoku_level sudoku_level_of(int tenths);
