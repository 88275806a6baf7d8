/* The puzzles in a tool's files, one after another. */
#pragma once

#include "cli/cli.h"
#include "games/sudoku/format/read.h"

/* Start one as {0}, and fill in inputs.files. After stopping early, close inputs.reader. */
struct sudoku_files {
    struct cli_inputs inputs;
    struct sudoku_input input; /* of the file that is open; its side goes on to the next */
};

/* As sudoku_read, but READ_END comes only after the last file. */
enum read_status sudoku_files_read(struct sudoku_files *files, struct sudoku *puzzle,
                                   struct error *error);
