/* What one line of text holds, judged by itself. */
#pragma once

#include "games/sudoku/grid.h"

enum sudoku_row_kind {
    SUDOKU_ROW_GAP,   /* an empty line */
    SUDOKU_ROW_RULE,  /* drawing, or a comment: a grid goes on past it */
    SUDOKU_ROW_TITLE, /* words, which part one grid from the next */
    SUDOKU_ROW_CELLS, /* few enough cells to be a row of a grid */
    SUDOKU_ROW_WHOLE, /* too many for that: a puzzle on one line, sound or not */
    SUDOKU_ROW_LOST,  /* a puzzle stood here, but it is gone */
};

enum {
    SUDOKU_ROW_CELLS_MAX = SUDOKU_SIDE_MAX + 2, /* a row that is a little too long is still a row */
    SUDOKU_TINY_CELLS = 16,                     /* a whole 4x4 puzzle, or one row of a 16x16 */
    SUDOKU_EMPTY_FIELD = ' ',                   /* its symbol */
};

struct sudoku_row {
    enum sudoku_row_kind kind;
    size_t count;                       /* of cells; `symbols` holds as many as fit */
    char symbols[SUDOKU_CELLS_MAX + 1]; /* in upper case, with a NUL after them */
    bool numbered;                      /* 10 to 25 were written as numbers: so 0 is a blank */
    bool parted;                        /* something stands between or around the cells */
    bool padded;                        /* an empty field after the last cell was left out */
    const char *loss;                   /* what became of a SUDOKU_ROW_LOST */
};

/* Where a line has both a puzzle and a full grid in its columns, `answer` asks for the full one. */
void sudoku_scan_row(const char *line, bool answer, struct sudoku_row *row);
