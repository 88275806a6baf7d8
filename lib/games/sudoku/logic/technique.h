/* What the techniques share. A technique looks for its pattern, drafts what follows from it, and
 * offers the draft; if that is taken, it says why. */
#pragma once

#include "games/sudoku/logic/logic.h"

enum { LIST_MAX = SUDOKU_SIDE_MAX + 1 };

struct step_search {
    const struct sudoku_candidates *marks;
    const struct sudoku_geometry *geometry;
    int side;
    const struct sudoku_technique *technique;
    struct sudoku_step draft;
    struct sudoku_step *step; /* the easiest so far, once one is found */
    bool found;
    struct sudoku_explanation *explanation; /* may be NULL */
};

struct cell_list {
    int count;
    uint16_t cells[LIST_MAX];
};

/* The techniques, by file. Each returns whether it found a step. */
bool find_last_digit(struct step_search *search); /* technique_singles.c */
bool find_hidden_single(struct step_search *search);
bool find_naked_single(struct step_search *search);
bool find_pointing(struct step_search *search); /* technique_locks.c */
bool find_claiming(struct step_search *search);
bool find_direct_pointing(struct step_search *search);
bool find_direct_claiming(struct step_search *search);
bool find_naked_subset(struct step_search *search); /* technique_subsets.c */
bool find_hidden_subset(struct step_search *search);
bool find_direct_subset(struct step_search *search);
bool find_fish(struct step_search *search);
bool find_small_wing(struct step_search *search); /* technique_wings.c */
bool find_large_wing(struct step_search *search);
bool find_unique_loop(struct step_search *search); /* technique_uniqueness.c */
bool find_grave(struct step_search *search);
bool find_linked_units(struct step_search *search); /* technique_links.c */
bool find_colouring(struct step_search *search);    /* technique_colouring.c */
bool find_x_cycle(struct step_search *search);      /* technique_chains.c */
bool find_y_cycle(struct step_search *search);
bool find_alternating_chain(struct step_search *search);
bool find_nishio(struct step_search *search); /* technique_forcing.c */
bool find_forcing_chains(struct step_search *search);
bool find_forcing_net(struct step_search *search);

/* Drafting. Marks that are not there are passed over. */
void draft_place(struct step_search *search, int cell, int digit);
void draft_remove(struct step_search *search, int cell, uint32_t digits);
void draft_remove_seats(struct step_search *search, int unit, uint32_t positions, uint32_t digits);
/* One of these cells holds the digit, so no cell that sees them all does. */
void draft_remove_seen(struct step_search *search, const struct cell_list *cells, int digit);

/* Ends the draft, which rates `extra` tenths above the technique's least. True if it changes
 * something and is easier than the step so far, whose place it then takes. */
bool draft_offer(struct step_search *search, int extra);

/* Adds to the explanation, if one is wanted. The format has its own directives: %c a cell,
 * %C a cell_list pointer, %d a digit, %D a set of digits, %u a unit, %s a string, %n a number.
 * Lists end with "and", or after a bar (%|C, %|D) with "or". */
void say(struct step_search *search, const char *format, ...);

/* Ends the explanation with what the step does. */
void say_conclusion(struct step_search *search);

static inline void list_add(struct cell_list *list, int cell) {
    list->cells[list->count++] = cell;
}

struct cell_list cells_at(const struct sudoku_geometry *geometry, int unit, uint32_t positions);

bool sees_all(const struct sudoku_geometry *geometry, int cell, const struct cell_list *cells);

/* The unit of that kind that holds all the cells, or SUDOKU_NO_UNIT. */
int unit_holding(const struct sudoku_geometry *geometry, const struct cell_list *cells, int kind);

/* The seats of a unit whose cells are in another too. */
uint32_t seats_within(const struct sudoku_geometry *geometry, int unit, int other);

/* The marks of a unit's cells, by seat. Returns the blank seats. */
uint32_t unit_digits(const struct sudoku_candidates *marks, int unit, uint32_t *digits);

/* Goes through the ways to choose `size` of some sets so that together they have exactly `spread`
 * members. Subsets, fish and wings are all such choices. Set the first group of fields. */
enum { CHOICE_SIZE_MAX = 6 };
struct choice {
    const uint32_t *sets;
    uint32_t usable; /* which of them may be chosen */
    int size, spread;
    uint32_t given; /* members that count from the start */

    uint32_t chosen, members; /* the last choice */

    int depth;
    uint32_t untried[CHOICE_SIZE_MAX], unions[CHOICE_SIZE_MAX], picks[CHOICE_SIZE_MAX];
};
bool next_choice(struct choice *choice);
