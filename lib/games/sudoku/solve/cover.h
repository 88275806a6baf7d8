/* A puzzle as an exact cover problem (Knuth, "Dancing Links", 2000). A candidate is a digit in a
 * cell. There is a constraint for each blank cell, and for each digit that a row, column or box
 * lacks. Each candidate satisfies four constraints, and a solution satisfies every constraint
 * exactly once. */
#pragma once

#include "games/sudoku/grid.h"
#include "games/sudoku/set.h"

enum { COVER_KINDS = SUDOKU_UNIT_KINDS + 1 }; /* of constraint: row, column, box and cell */

struct cover_candidate {
    uint16_t cell;
    uint8_t digit;
    uint16_t constraints[COVER_KINDS];
    uint8_t slots[COVER_KINDS]; /* its index among each constraint's members */
};

struct cover {
    int side, candidate_count, constraint_count;
    struct cover_candidate *candidates;
    uint16_t *constraints; /* those that the givens leave unsatisfied, the cells' first */
    int blank_count;       /* the number of cell constraints */
    uint16_t *members;     /* see cover_member */
    uint32_t *open;        /* by constraint: the slots of its members that are not eliminated */
};

/* False, with nothing to free, if the givens clash. */
bool cover_init(struct cover *cover, const struct sudoku *puzzle);
void cover_free(struct cover *cover);

/* The candidate in the lowest of a constraint's `slots`. */
static inline int cover_member(const struct cover *cover, int constraint, uint32_t slots) {
    return cover->members[constraint * cover->side + __builtin_ctz(slots)];
}

/* Eliminates a candidate, or restores it. */
static inline void cover_toggle(struct cover *cover, int index) {
    const struct cover_candidate *candidate = &cover->candidates[index];
    for (int kind = 0; kind < COVER_KINDS; kind++)
        cover->open[candidate->constraints[kind]] ^= 1U << candidate->slots[kind];
}

/* Whether each unit's digits can be matched with its cells, and each digit's rows with its columns.
 * If not, there is no solution (the pigeonhole principle). A search takes factorial time to
 * discover that; bipartite matching finds it at once. */
bool cover_has_matchings(const struct cover *cover);
