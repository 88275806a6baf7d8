/* The command-line arguments that the Sudoku tools share: sizes, techniques and files. */
#pragma once

#include "cli/cli.h"
#include "games/sudoku/format/read.h"

struct cli_value cli_sudoku_techniques(uint64_t *techniques);
struct cli_option cli_sudoku_size_option(int *side, const char *help); /* -z */

/* The puzzles in all of a tool's files. Set inputs.files, and close inputs.reader at the end. */
struct sudoku_files {
    struct cli_inputs inputs;
    struct sudoku_input input; /* of the open file; its `side` applies to every file */
    bool any_valid;
};

/* Like sudoku_read, but READ_END comes only after the last file. */
enum read_status sudoku_files_read(struct sudoku_files *files, struct sudoku *puzzle,
                                   struct error *error);
