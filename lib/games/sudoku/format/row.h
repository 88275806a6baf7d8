/* Classifies one line of text, without looking at its neighbours. */
#pragma once

#include "games/sudoku/grid.h"

enum sudoku_row_kind {
    SUDOKU_ROW_GAP,    /* a blank line */
    SUDOKU_ROW_BORDER, /* a border or a comment, which a grid continues past */
    SUDOKU_ROW_TITLE,  /* words, which separate two grids */
    SUDOKU_ROW_CELLS,  /* few enough cells to be a row of a grid */
    SUDOKU_ROW_WHOLE,  /* too many for that: a one-line puzzle, valid or not */
    SUDOKU_ROW_LOST,   /* a placeholder for a puzzle that was lost */
};

enum {
    SUDOKU_ROW_CELLS_MAX = SUDOKU_SIDE_MAX + 2, /* a slightly long row is still a row */
    SUDOKU_TINY_CELLS = 16,                     /* a whole 4x4 puzzle, or one row of a 16x16 */
    SUDOKU_EMPTY_FIELD = ' ',                   /* the symbol for an empty field */
};

struct sudoku_row {
    enum sudoku_row_kind kind;
    size_t count;                       /* of cells; `symbols` holds as many as fit */
    char symbols[SUDOKU_CELLS_MAX + 1]; /* in upper case, NUL-terminated */
    bool numbered;                      /* 10 to 25 were written as numbers: so 0 is a blank */
    bool separated;                     /* the cells have separators between or around them */
    bool padded;                        /* an empty last field was dropped */
    const char *cause;                  /* the error message for SUDOKU_ROW_LOST */
};

/* If a line has both a puzzle and a full grid as columns, `answer` selects the full grid. */
void sudoku_scan_row(const char *line, bool answer, struct sudoku_row *row);
