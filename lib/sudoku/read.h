/* Reads puzzles in every form that gamebox-sudoku(5) describes. */
#pragma once

#include "base/reader.h"
#include "sudoku/sudoku.h"

/* A stream of puzzles. Start one as {reader}, or {reader, side}; it holds nothing to free. */
struct sudoku_input {
    struct reader *reader;
    int side;             /* from -z: settles what fits two sizes, refuses others. 0 for any */
    uint64_t line_number; /* where the last puzzle began */
};

/* After READ_BAD the error names the file and line, and the next call reads the next puzzle. */
enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error);

/* Reads a text that holds just one puzzle, in any form. */
bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error);
