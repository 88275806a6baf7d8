/* Reads puzzles in every format of gamebox-sudoku(5). */
#pragma once

#include "base/reader.h"
#include "games/sudoku/format/json_list.h"
#include "games/sudoku/format/row_buffer.h"

/* A stream of puzzles. Set `reader`, and optionally `side` and `answers`. It needs no freeing. */
struct sudoku_input {
    struct reader *reader;
    int side;             /* from -z: the only size accepted, or 0 for any */
    bool answers;         /* read the solution from `quiz,solution` columns */
    uint64_t line_number; /* where the last puzzle began */

    /* Private. */
    struct row_buffer buffer;
    struct sudoku_json_list list;
    bool after_gap;        /* there has been a blank line since the last row */
    bool amid_lines;       /* the row before the buffered rows was a whole entry */
    bool skips_rows;       /* rows up to the next title repeat the last puzzle */
    bool any_entry;        /* an entry has been returned, good or bad */
    uint64_t first_text;   /* the first line that was skipped as a title */
    struct error deferred; /* an error to report after the buffered rows */
};

/* After READ_BAD the error names the file and line, and the next call reads the next puzzle. */
enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error);

/* The same, but it also returns READ_END if reading more might block. */
enum read_status sudoku_read_nonblocking(struct sudoku_input *input, struct sudoku *puzzle,
                                         struct error *error);

/* bulk.c: reads consecutive one-line 9x9 puzzles that are already buffered. Returns how many; if
 * none, call sudoku_read. */
size_t sudoku_read_classics(struct sudoku_input *input, struct sudoku_classic *puzzles,
                            size_t capacity);

/* Parses a text that holds exactly one puzzle, in any format. */
bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error);
