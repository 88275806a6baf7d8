#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/file_names.h"
#include "cmd/sudoku/arguments.h"
#include "games/sudoku/solve/solve.h"

static const struct cli_tool tool = {
    .operands = "PUZZLES [ANSWERS]",
    .summary = "Check Sudoku answers, from a file or stdin, against their puzzles.",
    .examples = "sudoku-gen -n 20 -o puzzles.txt\n"
                "sudoku-solve puzzles.txt | sudoku-check puzzles.txt"};

struct entries {
    struct sudoku_input input;
    enum read_status status;
    struct sudoku grid;
};

static struct reader *open_or_die(char *path) {
    struct reader *reader =
        cli_next_input(&(struct cli_inputs){.files = {.words = &path, .count = 1}});
    if (!reader)
        exit(STATUS_ERROR);
    return reader;
}

static bool read_next(struct entries *entries) {
    struct error error;
    entries->status = sudoku_read(&entries->input, &entries->grid, &error);
    if (entries->status == READ_BAD)
        cli_error(&error);
    return entries->status != READ_END;
}

/* A 16x16 grid with neither 0 nor G is read as using 1 to G. If `other` uses 0 to F, this
 * reinterprets the symbols of `grid` to match. */
static void match_symbols(struct sudoku *grid, const struct sudoku *other) {
    if (!other->from_zero || grid->from_zero || grid->side != other->side)
        return;
    if (memchr(grid->cells, grid->side, sudoku_cell_count(grid))) /* it has a G */
        return;
    grid->from_zero = true;
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++)
        grid->cells[cell] += grid->cells[cell] != SUDOKU_BLANK;
}

static bool judge(struct entries *puzzles, struct entries *answers, struct error *error) {
    if (puzzles->status != READ_OK)
        return fail(error, puzzles->status == READ_END ? "an extra answer, with no puzzle"
                                                       : "the puzzle cannot be read");
    if (answers->status != READ_OK)
        return fail(error, answers->status == READ_END ? "the answer is missing"
                                                       : "the answer cannot be read");
    match_symbols(&puzzles->grid, &answers->grid);
    match_symbols(&answers->grid, &puzzles->grid);
    if (sudoku_check_answer(&puzzles->grid, &answers->grid, error))
        return true;
    if (sudoku_blank_count(&puzzles->grid) == 0 && sudoku_blank_count(&answers->grid) > 0)
        error_set(error, "%s, and the puzzle is full: are the files swapped?", error->cause);
    return false;
}

int main(int argc, char **argv) {
    int side = 0;
    bool quiet = false;
    const char *output = NULL;
    const struct cli_option options[] = {
        {'q', "quiet", NULL, "write only the number of right answers", cli_flag(&quiet)},
        cli_sudoku_size_option(&side, "read only puzzles of this size"),
        cli_output_option(&output),
        {0},
    };
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    if (files.count < 1 || files.count > 2)
        cli_usage_error("give a file of puzzles, then a file of answers unless they are on stdin");
    char *answers_path = files.count == 2 ? files.words[1] : "-";
    if (strcmp(files.words[0], "-") == 0 && strcmp(answers_path, "-") == 0)
        cli_usage_error("the puzzles and the answers cannot both come from stdin");
    file_name_require_text(output, "sudoku-show");
    cli_redirect_report(output);
    struct entries puzzles = {.input = {.reader = open_or_die(files.words[0]), .side = side}};
    struct entries answers = {
        .input = {.reader = open_or_die(answers_path), .side = side, .answers = true}};

    uint64_t right = 0, total = 0;
    bool any_valid = false;
    while (!ferror(stdout) && read_next(&puzzles) + read_next(&answers) > 0) {
        struct error error;
        total++;
        any_valid |= puzzles.status == READ_OK;
        if (judge(&puzzles, &answers, &error))
            right++;
        else if (!quiet)
            printf("puzzle %" PRIu64 ": %s\n", total, error.cause);
    }
    if (!any_valid)
        cli_read_nothing();
    printf("%" PRIu64 " of %" PRIu64 " right\n", right, total);
    cli_raise_status(right < total ? STATUS_NO : STATUS_DONE);
    reader_close(puzzles.input.reader);
    reader_close(answers.input.reader);
    return cli_finish();
}
