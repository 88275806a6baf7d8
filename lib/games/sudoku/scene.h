/* Draws a Sudoku grid as a scene, for a picture or a terminal. */
#pragma once

#include "core/scene.h"
#include "games/sudoku/grid.h"

/* Every field but the grid is optional. */
struct sudoku_view {
    const struct sudoku *grid;   /* digits that clash are drawn in ROLE_ALERT */
    const struct sudoku *givens; /* other digits are drawn in ROLE_MARK; NULL if all are givens */
    const uint32_t *marks;       /* by cell: pencil marks, with bit d for digit d */
    const uint32_t *struck;      /* by cell: the marks to show in ROLE_ALERT */
    const uint8_t *highlights;   /* by cell: an enum role for its background, or ROLE_NONE */
    int columns, rows;           /* the space on a terminal; 0 for a picture */
};

/* Replaces the scene's contents. Each cell is a spot whose move is the cell's index. On a terminal
 * the rows and columns are numbered, and the cells are as large as the space allows and the marks
 * need: a 9x9 grid takes 38 columns by 19 rows, 23 by 13 without its thin lines, or 74 by 37 with
 * all its marks. */
void sudoku_scene(const struct sudoku_view *view, struct scene *scene);
