/* sudoku-lone LIMIT < puzzles: solves each 9x9 puzzle before it reads the next, as sudoku-solve
 * does for a program that waits for each answer. At limit 1 it writes the solution, and otherwise
 * the count. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/solve/solve.h"

int main(int argc, char **argv) {
    struct error error;
    struct sudoku_input input = {.reader = reader_open("-", &error), .side = SUDOKU_CLASSIC_SIDE};
    const uint64_t limit = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    if (!input.reader || limit == 0)
        cli_die(&(struct error){"usage: sudoku-lone LIMIT < puzzles"});
    struct text out = {0};
    struct sudoku puzzle;
    enum read_status status;
    while ((status = sudoku_read(&input, &puzzle, &error)) == READ_OK) {
        const struct sudoku_classic classic = sudoku_to_classic(&puzzle);
        struct sudoku_classic solution;
        uint64_t count;
        sudoku_solve_batch(&classic, 1, limit, &solution, &count);
        text_truncate(&out, 0);
        if (limit == 1 && count == 1)
            sudoku_write_classic(&solution, &out);
        else
            text_printf(&out, "%" PRIu64 "\n", count);
        text_write(&out, stdout);
    }
    if (status == READ_BAD)
        cli_die(&error);
    text_free(&out);
    reader_close(input.reader);
    return 0;
}
