/* What a Sudoku looks like, on paper or on a terminal. */
#pragma once

#include "core/scene.h"
#include "games/sudoku/sudoku.h"

/* All but the grid may be left out. */
struct sudoku_view {
    const struct sudoku *grid;   /* all its digits; those that clash are in ROLE_ALERT */
    const struct sudoku *givens; /* the other digits are in ROLE_MARK; without it, all are givens */
    const uint32_t *marks;       /* by cell: pencil marks, with bit d for digit d */
    const uint32_t *struck;      /* by cell: the marks to show in ROLE_ALERT */
    const uint8_t *highlights;   /* by cell: an enum role for its background, or ROLE_NONE */
    int columns, rows;           /* the room on a terminal; 0 for a picture */
};

/* Begins the scene anew. Each cell is a spot, whose move is the cell's number. On a terminal the
 * rows and columns are numbered, and the cells are as large as the room allows and the marks need:
 * a 9x9 grid fits 38 columns by 19 rows, or 23 by 13 without its thin rules, and shows all its
 * marks in 74 by 37. */
void sudoku_scene(const struct sudoku_view *view, struct scene *scene);
