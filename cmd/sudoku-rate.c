#include <string.h>

#include "base/pool.h"
#include "cli/file_names.h"
#include "cmd/sudoku/arguments.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"

static const struct cli_tool tool = {
    .operands = "[FILE...]",
    .summary = "Rate Sudoku puzzles by their hardest step, on the Sudoku Explainer scale.\n"
               "Writes: puzzle TAB rating TAB level TAB hardest technique.",
    .examples = "sudoku-gen -n 5 | sudoku-rate\n"
                "sudoku-rate -j 2 puzzles.txt | sort -k 2"};

struct job {
    struct sudoku puzzle;
    enum cli_status status;
    struct error error;
    struct text line;
};

static bool read_puzzle(void *files, void *slot) {
    struct job *job = slot;
    const enum read_status status = sudoku_files_read(files, &job->puzzle, &job->error);
    job->status = status == READ_BAD ? STATUS_ERROR : STATUS_DONE;
    return status != READ_END;
}

static void rate_puzzle(void *context, void *slot) {
    struct job *job = slot;
    (void)context;
    text_truncate(&job->line, 0);
    if (job->status == STATUS_ERROR)
        text_add(&job->line, "?");
    else
        sudoku_write_column(&job->puzzle, &job->line);
    text_add(&job->line, "\t");
    if (job->status == STATUS_DONE && sudoku_solve_unique(&job->puzzle, NULL, &job->error) != 1)
        job->status = STATUS_NO;
    if (job->status != STATUS_DONE) {
        text_add_printable(&job->line, job->error.cause, strlen(job->error.cause), "");
        return;
    }
    const struct sudoku_rating rating = sudoku_rate(&job->puzzle, SUDOKU_RATING_MAX);
    const char *hardest = rating.hardest < 0 ? "none" : sudoku_techniques[rating.hardest].name;
    if (!rating.finished)
        hardest = "unknown";
    text_printf(&job->line, "%s%d.%d\t%s\t%s", rating.finished ? "" : ">", rating.tenths / 10,
                rating.tenths % 10, sudoku_levels[sudoku_level_of(rating.tenths)], hardest);
}

static bool write_rating(void *context, void *slot) {
    const struct job *job = slot;
    (void)context;
    if (job->status == STATUS_ERROR)
        cli_error(&job->error);
    cli_raise_status(job->status);
    cli_begin_item();
    return puts(job->line.bytes) >= 0 && fflush(stdout) == 0;
}

static void free_job(void *slot) {
    text_free(&((struct job *)slot)->line);
}

int main(int argc, char **argv) {
    struct sudoku_files files = {0};
    uint64_t jobs = 1;
    const char *output = NULL;
    const struct cli_option options[] = {
        cli_sudoku_size_option(&files.input.side, "read only puzzles of this size"),
        cli_output_option(&output),
        cli_jobs_option(&jobs),
        {0},
    };
    files.inputs.files = cli_parse(argc, argv, &tool, options);
    file_name_require_text(output, "sudoku-show");
    cli_redirect(output);
    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = &files,
                                      .produce = read_puzzle,
                                      .work = rate_puzzle,
                                      .consume = write_rating,
                                      .release = free_job};
    pool_run(&pipeline, (int)jobs);
    reader_close(files.inputs.reader);
    return cli_finish();
}
