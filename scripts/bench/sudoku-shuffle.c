/* sudoku-shuffle COUNT < puzzles: writes COUNT 9x9 puzzles, drawn from the input in a random order
 * and disguised: digits relabelled, bands, stacks, rows and columns permuted, half transposed. A
 * benchmark then cannot reward a solver that happens to suit the orientation or order of a data
 * set. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "cli/cli.h"
#include "games/sudoku/format/read.h"

static void shuffle_lines(struct rng *rng, int lines[9]) {
    for (int i = 0; i < 9; i++)
        lines[i] = i;
    rng_shuffle(rng, lines, 3, 3 * sizeof *lines);
    for (int band = 0; band < 3; band++)
        rng_shuffle(rng, &lines[3 * band], 3, sizeof *lines);
}

static void write_disguised(const struct sudoku_classic *puzzle, struct rng *rng) {
    char symbols[] = ".123456789", line[SUDOKU_CLASSIC_CELLS + 1] = "";
    int rows[9], columns[9];
    rng_shuffle(rng, symbols + 1, 9, 1);
    shuffle_lines(rng, rows);
    shuffle_lines(rng, columns);
    const bool transposed = rng_below(rng, 2);
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++)
            line[transposed ? 9 * column + row : 9 * row + column] =
                symbols[puzzle->cells[9 * rows[row] + columns[column]]];
    puts(line);
}

int main(int argc, char **argv) {
    struct error error;
    uint64_t wanted;
    cli_start(argv[0]);
    if (!parse_number(argc == 2 ? argv[1] : "", 1, UINT32_MAX, &wanted, &error))
        cli_die(&error);

    struct sudoku_input input = {.reader = reader_open("-", &error), .side = SUDOKU_CLASSIC_SIDE};
    struct sudoku_classic *puzzles = NULL;
    size_t count = 0, capacity = 0;
    for (struct sudoku puzzle; sudoku_read(&input, &puzzle, &error) == READ_OK;) {
        puzzles = reserve(puzzles, &capacity, count + 1, sizeof *puzzles);
        puzzles[count++] = sudoku_to_classic(&puzzle);
    }
    struct rng rng = {1};
    for (uint64_t i = 0; count && i < wanted; i++) {
        if (i % count == 0)
            rng_shuffle(&rng, puzzles, count, sizeof *puzzles);
        write_disguised(&puzzles[i % count], &rng);
    }
    free(puzzles);
    reader_close(input.reader);
    return cli_finish();
}
