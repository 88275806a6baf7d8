/* Solves by logic, easiest step first, as a person does, and rates a puzzle by its hardest step.
 * gamebox-techniques(7) describes each technique. All of these functions are thread-safe. */
#pragma once

#include "games/sudoku/grid.h"
#include "games/sudoku/set.h"

/* The candidates of a grid: the digits that each blank cell may still hold. They are indexed both
 * by cell and by unit, so "what fits this cell?" and "where does this digit fit?" are one lookup
 * each. A set of digits has bit d for digit d. A set of positions has bit i for cell i of a unit.
 */
struct sudoku_candidates {
    struct sudoku grid;
    const struct sudoku_geometry *geometry;
    int blanks;
    uint32_t digits[SUDOKU_CELLS_MAX]; /* by cell; empty once it is filled */
    uint32_t positions[SUDOKU_UNITS_MAX][SUDOKU_SIDE_MAX + 1]; /* by unit, digit */
};

/* Gives each blank cell every digit that none of its peers holds, and that its marks allow. */
void sudoku_candidates_init(struct sudoku_candidates *candidates, const struct sudoku *grid);

void sudoku_candidates_remove(struct sudoku_candidates *candidates, int cell, int digit);

/* Fills a blank cell, and eliminates the digit from its peers. */
void sudoku_candidates_place(struct sudoku_candidates *candidates, int cell, int digit);

/* Techniques are numbered from 0 in the order they are tried, and a set of them has bit i for
 * technique i. Ratings are in tenths, on the Sudoku Explainer scale. */
#define SUDOKU_ALL_TECHNIQUES UINT64_MAX
enum { SUDOKU_RATING_MAX = 119, SUDOKU_REMOVALS_MAX = 128 };

struct step_search;

struct sudoku_technique {
    const char *name, *family; /* --techniques accepts either */
    int min, max;              /* the range of its ratings */
    int min_side;              /* smaller grids always have an easier step */
    bool (*find)(struct step_search *search);
    /* Parameters, for the `find` functions that serve several techniques. */
    int size;       /* of the pattern */
    bool is_direct; /* the eliminations must leave a hidden single, which is placed */
    unsigned rules; /* a set of enum chain_rule */
};

extern const struct sudoku_technique sudoku_techniques[]; /* ends with {0} */

/* Whether a step in a grid of that side can have a rating from `min` to `max`. */
bool sudoku_can_rate(int side, int min, int max);

/* Parses a comma-separated list of names and families. "all" means every technique. "no-NAME"
 * removes NAME from those listed before it, or from all techniques if it comes first. */
bool sudoku_parse_techniques(const char *text, uint64_t *techniques, struct error *error);

/* Those of the techniques that hold for a grid with that many solutions. */
uint64_t sudoku_valid_techniques(uint64_t techniques, uint64_t solutions);

/* A step either fills one cell or eliminates some candidates. */
struct sudoku_step {
    int technique, rating;
    struct sudoku_candidate placed; /* its digit is SUDOKU_BLANK if no cell is filled */
    int removed_count;
    struct sudoku_candidate removed[SUDOKU_REMOVALS_MAX];
};

/* A zeroed explanation is empty. It can be reused; call text_free on its text at the end. */
struct sudoku_explanation {
    struct text text;                 /* a few sentences, with no newline */
    bool mentioned[SUDOKU_CELLS_MAX]; /* the cells that the text names */
    bool in_words; /* set by the caller: no heading, and "row 1 column 2" for r1c2 */
};

struct sudoku_name sudoku_explained_cell(const struct sudoku_explanation *explanation, int side,
                                         int cell);

/* Finds the easiest step; false if there is none. The explanation may be NULL. */
bool sudoku_next_step(const struct sudoku_candidates *candidates, uint64_t techniques,
                      struct sudoku_step *step, struct sudoku_explanation *explanation);

void sudoku_take_step(struct sudoku_candidates *candidates, const struct sudoku_step *step);

struct sudoku_rating {
    int tenths;    /* of the hardest step; a lower bound unless the puzzle was finished */
    int hardest;   /* that step's technique; -1 if there was no step */
    uint64_t used; /* all the steps' techniques */
    bool finished;
};

/* Rates a puzzle that has a unique solution. To save time, techniques whose minimum rating is above
 * `ceiling` are skipped, so an unfinished puzzle is harder than the ceiling or than all techniques.
 */
struct sudoku_rating sudoku_rate(const struct sudoku *puzzle, int ceiling);

enum sudoku_level { SUDOKU_EASY, SUDOKU_MEDIUM, SUDOKU_HARD, SUDOKU_EXPERT, SUDOKU_LEVELS };
extern const char *const sudoku_levels[]; /* their names, NULL-terminated */

/* An inclusive range, of ratings or of givens. */
struct sudoku_range {
    int min, max;
};

struct sudoku_range sudoku_level_range(enum sudoku_level level);
enum sudoku_level sudoku_level_of(int tenths);
