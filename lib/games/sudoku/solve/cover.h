/* A puzzle as an exact cover (Knuth, "Dancing Links", 2000). A candidate is a digit in a cell. A
 * need is a cell that lacks a digit, or a digit that a row, column or box lacks. Each candidate
 * meets four needs, and a solution meets every need exactly once. */
#pragma once

#include "games/sudoku/grid.h"
#include "games/sudoku/set.h"

enum { COVER_CELL_NEED = SUDOKU_UNIT_KINDS, COVER_NEED_KINDS };

struct cover_candidate {
    uint16_t cell;
    uint8_t digit;
    uint16_t needs[COVER_NEED_KINDS];
    uint8_t slots[COVER_NEED_KINDS]; /* where it stands among each need's members */
};

struct cover {
    int side, candidate_count, need_count;
    struct cover_candidate *candidates;
    uint16_t *needs;   /* those that the givens leave, the cells first */
    int blank_count;   /* how many of those are cells */
    uint16_t *members; /* see cover_member */
    uint32_t *open;    /* by need: the slots of its members that are not ruled out */
};

/* False, with nothing to free, if the givens clash. */
bool cover_build(struct cover *cover, const struct sudoku *puzzle);
void cover_free(struct cover *cover);

/* The candidate in the lowest of a need's `slots`. */
static inline int cover_member(const struct cover *cover, int need, uint32_t slots) {
    return cover->members[need * cover->side + __builtin_ctz(slots)];
}

/* Rules a candidate out, or lets it in again. */
static inline void cover_toggle(struct cover *cover, int index) {
    const struct cover_candidate *candidate = &cover->candidates[index];
    for (int kind = 0; kind < COVER_NEED_KINDS; kind++)
        cover->open[candidate->needs[kind]] ^= 1U << candidate->slots[kind];
}

/* Whether some digits of a unit have too few cells between them, or some rows too few columns for
 * a digit. A search takes factorial time to learn this; a matching sees it at once. */
bool cover_is_crowded(const struct cover *cover);
