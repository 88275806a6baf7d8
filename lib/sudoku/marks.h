/* Pencil marks: the digits that each blank cell may still hold, kept two ways round, so that
 * "what fits this cell?" and "where does this digit fit?" are both one look-up. */
#pragma once

#include "sudoku/sudoku.h"

/* A set of digits has bit d for digit d. A set of seats has bit i for a unit's ith cell. */
struct sudoku_marks {
    struct sudoku grid;
    const struct sudoku_geometry *geometry;
    int blanks;
    uint32_t digits[SUDOKU_CELLS_MAX]; /* by cell; none once it is filled */
    uint32_t seats[SUDOKU_UNIT_KINDS * SUDOKU_SIDE_MAX][SUDOKU_SIDE_MAX + 1]; /* by unit, digit */
    uint8_t seat_of[SUDOKU_CELLS_MAX][SUDOKU_UNIT_KINDS];
};

/* Marks in each blank cell every digit that none of its peers holds. */
void sudoku_marks_begin(struct sudoku_marks *marks, const struct sudoku *grid);

void sudoku_marks_remove(struct sudoku_marks *marks, int cell, int digit);

/* Fills a blank cell, and rubs the digit out of its peers. */
void sudoku_marks_place(struct sudoku_marks *marks, int cell, int digit);

static inline uint32_t set_of(int member) {
    return (uint32_t)1 << member;
}

static inline bool set_has(uint32_t set, int member) {
    return set >> member & 1;
}

static inline bool set_has_one(uint32_t set) {
    return set && !(set & (set - 1));
}

/* Adds bits in pairs, then fours, then bytes: quick on processors that cannot count them. */
static inline int set_size(uint32_t set) {
    set -= set >> 1 & 0x55555555;
    set = (set & 0x33333333) + (set >> 2 & 0x33333333);
    return ((set + (set >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* Of a set that is not empty. */
static inline int set_first(uint32_t set) {
    return __builtin_ctz(set);
}

/* A loop over a set's members, lowest first. */
#define foreach(member, set)                                                                       \
    for (int member##_left = (int)(set), (member);                                                 \
         member##_left && ((member) = set_first(member##_left), true);                             \
         member##_left &= member##_left - 1)
