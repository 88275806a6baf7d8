/* What the techniques share. A technique looks for its pattern, builds a step from the placement or
 * eliminations that follow, and submits the step. If it is accepted, the technique explains it. */
#pragma once

#include "games/sudoku/logic/logic.h"

struct step_search {
    const struct sudoku_candidates *candidates;
    const struct sudoku_geometry *geometry;
    /* Shorthands for fields of the two above. */
    int side;
    const uint32_t *digits;
    const uint32_t (*positions)[SUDOKU_SIDE_MAX + 1];
    const uint16_t (*units)[SUDOKU_SIDE_MAX];

    const struct sudoku_technique *technique;
    struct sudoku_step pending; /* the step being built */
    struct sudoku_step *best;   /* the easiest step so far, if `found` */
    bool found;
    struct sudoku_explanation *explanation; /* may be NULL */
};

/* The inferences that a chain may use, besides eliminating a placed digit from the cell's peers. */
enum chain_rule {
    CHAIN_CELLS = 1,   /* a cell holds only one digit, and must hold its last candidate */
    CHAIN_UNITS = 2,   /* a digit must take its last position in a unit */
    CHAIN_DYNAMIC = 4, /* "last" takes account of all that the chain has eliminated so far */
    CHAIN_MIXED = CHAIN_CELLS | CHAIN_UNITS,
};

/* The techniques. Each returns whether it found a step. */
bool find_last_digit(struct step_search *search); /* singles.c */
bool find_hidden_single(struct step_search *search);
bool find_naked_single(struct step_search *search);
bool find_pointing(struct step_search *search); /* locked.c */
bool find_claiming(struct step_search *search);
bool find_naked_subset(struct step_search *search); /* subsets.c */
bool find_hidden_subset(struct step_search *search);
bool find_fish(struct step_search *search);
bool find_small_wing(struct step_search *search); /* wings.c */
bool find_large_wing(struct step_search *search);
bool find_unique_loop(struct step_search *search); /* uniqueness.c */
bool find_bug(struct step_search *search);
bool find_x_chain(struct step_search *search);   /* x_chains.c */
bool find_colouring(struct step_search *search); /* colouring.c */
bool find_chain(struct step_search *search);     /* chains.c */
bool find_forcing(struct step_search *search);   /* forcing.c */

enum { CELL_LIST_MAX = SUDOKU_SIDE_MAX + 1 };
struct cell_list {
    int count;
    uint16_t cells[CELL_LIST_MAX];
};

/* These add to the pending step. Candidates that are already gone are ignored. */
void step_place(struct step_search *search, int cell, int digit);
void step_remove(struct step_search *search, int cell, uint32_t digits);
void step_remove_at(struct step_search *search, int unit, uint32_t positions, uint32_t digits);
/* One of the cells holds the digit, so remove it from every cell that sees them all. */
void step_remove_seen(struct step_search *search, const struct cell_list *cells, int digit);

/* Ends the pending step, which rates `extra` tenths above the technique's minimum. Returns true if
 * the step changes something and is easier than the best so far, which it then replaces. */
bool step_submit(struct step_search *search, int extra);

/* Appends to the explanation, if one is wanted. The format has its own conversions: %c a cell,
 * %C a cell_list pointer, %d a digit, %D a set of digits, %u a unit, %s a string, %n a number.
 * Lists are joined with "and", or with "or" after a bar (%|C, %|D). */
void explain(struct step_search *search, const char *format, ...);
void explain_conclusion(struct step_search *search); /* "So r1c1 is 5." */

static inline void cell_list_add(struct cell_list *list, int cell) {
    list->cells[list->count++] = cell;
}

struct cell_list cells_at(const struct step_search *search, int unit, uint32_t positions);
bool sees_all(const struct sudoku_geometry *geometry, int cell, const struct cell_list *cells);

/* The unit of that kind that contains all the cells, or SUDOKU_NO_UNIT. */
int common_unit(const struct sudoku_geometry *geometry, const struct cell_list *cells, int kind);

/* The positions in `unit` of the cells that are also in the unit `other`. */
uint32_t unit_overlap(const struct sudoku_geometry *geometry, int unit, int other);

/* Stores the candidates of a unit's cells, by position. Returns the positions that are blank. */
uint32_t unit_digits(const struct step_search *search, int unit, uint32_t *digits);

/* An iterator over the ways to choose `size` sets whose union has exactly `union_size` members.
 * Subsets, fish and large wings are all combinations of this kind. */
enum { COMBINATION_MAX = 6 };
struct combination {
    const uint32_t *sets;
    uint32_t usable; /* the indexes of the sets that may be chosen */
    int size, union_size;
    uint32_t initial; /* members that are in every union */

    uint32_t chosen, members; /* the current combination: its indexes, and its union */

    int depth; /* private, like the stacks */
    uint32_t untried[COMBINATION_MAX], unions[COMBINATION_MAX], picks[COMBINATION_MAX];
};

static inline struct combination combinations(const uint32_t *sets, uint32_t usable, int size,
                                              int union_size) {
    return (struct combination){
        .sets = sets, .usable = usable, .size = size, .union_size = union_size};
}

bool combination_next(struct combination *iterator);
