/* Solving a Sudoku, as a task for scripts and programs. */
#include "games/sudoku/sudoku.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/embed.h"
#include "base/parse.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/generate.h"
#include "games/sudoku/solve/solve.h"

/* Refuses a puzzle with no solution, which would cost every student its points. */
static bool read_question(const char *text, struct text *question, struct error *error) {
    struct sudoku puzzle;
    if (!sudoku_parse(text, &puzzle, error))
        return false;
    if (!sudoku_check_solvable(&puzzle, error))
        return false;
    text_add_bytes(question, &puzzle, sizeof puzzle);
    return true;
}

/* A recipe is a level, a size, both or neither: "hard", "6x6", "16 easy". */
static bool pose(const char *recipe, struct rng *rng, struct text *question, struct error *error) {
    struct sudoku_request request = {.side = SUDOKU_CLASSIC_SIDE};
    for (char word[32]; scan_word(&recipe, ",", word, sizeof word);) {
        int level;
        if (isdigit((uint8_t)word[0])) {
            if (!sudoku_parse_side(word, &request.side, error))
                return false;
        } else if (parse_choice(word, sudoku_levels, &level, error)) {
            request.rating = sudoku_level_range(level);
        } else {
            return false;
        }
    }
    struct sudoku puzzle;
    if (!sudoku_generate(&request, rng, &puzzle, error))
        return false;
    text_add_bytes(question, &puzzle, sizeof puzzle);
    return true;
}

static void write_question(const void *question, struct text *out) {
    sudoku_write(question, SUDOKU_FORMAT_LINE, out);
}

static bool split_puzzles(struct reader *reader, struct text *out, struct error *error) {
    struct sudoku_input input = {.reader = reader};
    struct sudoku puzzle;
    enum read_status status;
    while ((status = sudoku_read(&input, &puzzle, error)) == READ_OK) {
        if (!sudoku_check_solvable(&puzzle, error)) {
            error_locate(error, reader_name(reader), input.line_number);
            return false;
        }
        write_question(&puzzle, out);
        text_add_char(out, '\0');
    }
    return status == READ_END;
}

void sudoku_observe_grid(const void *grid, struct observer *out) {
    const struct sudoku *puzzle = grid;
    out->open(out, NULL, puzzle->side);
    for (int row = 0; row < puzzle->side; row++) {
        out->open(out, NULL, puzzle->side);
        for (int column = 0; column < puzzle->side; column++)
            out->integer(out, NULL, puzzle->cells[row * puzzle->side + column]);
        out->close(out);
    }
    out->close(out);
}

static bool judge(const void *question, const struct answer *answer, struct error *error) {
    const struct sudoku *puzzle = question;
    const size_t side = puzzle->side;
    if (answer->rows == 0)
        return fail(error, "solve returned one list of %zu numbers, but a grid is %zu rows of %zu",
                    answer->count, side, side);
    if (answer->rows != side || answer->count != side * side)
        return fail(error,
                    "solve returned %zu rows of %zu numbers, but the grid is %zu rows of %zu",
                    answer->rows, answer->count / answer->rows, side, side);
    struct sudoku solution = *puzzle;
    for (size_t cell = 0; cell < answer->count; cell++) {
        const int32_t number = answer->numbers[cell];
        if (number < 0 || number > puzzle->side)
            return fail(error, "%s holds %" PRId32 ", but the digits run from 1 to %zu",
                        sudoku_cell_name(side, cell).text, number, side);
        solution.cells[cell] = number;
    }
    return sudoku_check_answer(puzzle, &solution, error);
}

/* Programs always get the symbols from 1, whichever a rubric's 16x16 puzzle uses. */
static bool write_input(const void *question, uint64_t seed, struct text *out,
                        struct error *error) {
    struct sudoku puzzle = *(const struct sudoku *)question;
    (void)seed, (void)error;
    puzzle.from_zero = false;
    write_question(&puzzle, out);
    return true;
}

static bool judge_output(const void *question, const char *output, bool best, struct error *error) {
    struct sudoku_input input = {.reader = reader_from_bytes("the output", output, strlen(output)),
                                 .answers = true};
    struct sudoku puzzle = *(const struct sudoku *)question, grid, extra;
    (void)best;
    puzzle.from_zero = false;
    const enum read_status status = sudoku_read(&input, &grid, error);
    const enum read_status next = status == READ_OK ? sudoku_read(&input, &extra, error) : READ_BAD;
    reader_close(input.reader);
    if (status == READ_END)
        return fail(error, "the output holds no grid");
    if (next == READ_OK)
        return fail(error, "the output holds more than one grid: print only the solution");
    return next == READ_END && sudoku_check_answer(&puzzle, &grid, error);
}

EMBED(sudoku_solve_rubric, "scripts/rubrics/sudoku-solve.lua");

const struct task sudoku_solve_task = {
    .name = "sudoku-solve",
    .function = "solve",
    .subject = "grid",
    .manual =
        "Define solve(grid). The grid is a list of rows, and grid[row][column] is a digit, or "
        "0 for a blank; #grid is its side, which is 9 unless you are told otherwise. Return "
        "the grid with every blank filled in, so that each row, column and box holds each "
        "digit once. You may change the grid that you are given.",
    .read = read_question,
    .pose = pose,
    .write = write_question,
    .split = split_puzzles,
    .observe = sudoku_observe_grid,
    .judge = judge,
    .program_manual =
        "The input is one puzzle, as one line: its 81 cells row by row, each a digit or '.' for a "
        "blank. Print the grid with every blank filled in, so that each row, column and box holds "
        "each digit once. It may be one line or nine, or in any format that sudoku-check reads.",
    .write_input = write_input,
    .judge_output = judge_output,
    .default_rubric = sudoku_solve_rubric,
};
