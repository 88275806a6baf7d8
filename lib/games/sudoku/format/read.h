/* Reads puzzles in every form that gamebox-sudoku(5) describes. */
#pragma once

#include "base/reader.h"
#include "games/sudoku/format/json_list.h"
#include "games/sudoku/format/row_buffer.h"

/* A stream of puzzles. Start one as {reader}, or {reader, side}; it holds nothing to free. */
struct sudoku_input {
    struct reader *reader;
    int side;             /* from -z: settles what fits two sizes, refuses others. 0 for any */
    bool answers;         /* of a line's `quiz,solution` columns, take the solution */
    uint64_t line_number; /* where the last puzzle began */

    /* The rest is the reader's own. */
    struct sudoku_pile pile;
    struct sudoku_list list;
    bool after_gap;       /* an empty line has come since the last row */
    bool amid_lines;      /* the row before those on the pile was an entry by itself */
    bool skips_rows;      /* until the next title, they only repeat the last puzzle */
    bool any_entry;       /* something has been handed out, good or bad */
    uint64_t first_text;  /* the first line that was passed over as a title */
    struct error put_off; /* trouble that was met while rows before it were on the pile */
};

/* After READ_BAD the error names the file and line, and the next call reads the next puzzle. */
enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error);

/* The same, but READ_END means only that going on might have to wait for input. */
enum read_status sudoku_read_at_once(struct sudoku_input *input, struct sudoku *puzzle,
                                     struct error *error);

/* Reads a text that holds just one puzzle, in any form. */
bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error);
