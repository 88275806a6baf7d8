#include "base/memory.h"
#include "base/pool.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/sudoku/options.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/generate.h"

static const struct cli_tool tool = {NULL, "Write Sudoku puzzles that have one solution.",
                                     "sudoku-gen -n 6 -d hard | sudoku-show -o sheet.pdf\n"
                                     "sudoku-gen --technique x-wing --symmetry rotate180\n"
                                     "sudoku-gen -n 1000 --rating 3.2-4.4 --minimal -j 2\n"
                                     "sudoku-gen -z 16 -d easy -f grid"};

static const char *const formats[] = {SUDOKU_FORMAT_NAMES, NULL};

struct run {
    struct sudoku_request request;
    uint64_t count, seed, begun, end;
    int format;
    bool shows_progress, failed;
};

struct job {
    uint64_t index;
    bool made;
    struct text text;
    struct error error;
};

static bool begin_puzzle(void *context, void *slot) {
    struct run *run = context;
    if (run->begun == run->end)
        return false;
    ((struct job *)slot)->index = run->begun++;
    return true;
}

static void make_puzzle(void *context, void *slot) {
    const struct run *run = context;
    struct job *job = slot;
    struct rng rng = rng_stream(run->seed, job->index); /* the same under any -n or -j */
    struct sudoku puzzle;
    job->made = sudoku_generate(&run->request, &rng, &puzzle, &job->error);
    text_cut(&job->text, 0);
    text_add(&job->text, job->index ? sudoku_format_gap(run->format) : "");
    if (job->made)
        sudoku_write(&puzzle, run->format, &job->text);
}

static bool write_puzzle(void *context, void *slot) {
    struct run *run = context;
    const struct job *job = slot;
    run->failed = !job->made;
    if (run->failed) {
        progress_clear();
        cli_error(&job->error);
        return false;
    }
    text_write(&job->text, stdout);
    if (run->shows_progress)
        progress_bar(job->index + 1, run->count, "puzzles");
    return fflush(stdout) == 0;
}

static void free_job(void *slot) {
    text_free(&((struct job *)slot)->text);
}

/* The first puzzle shows that the request can be met, so the others get all the time they need. */
static void make_puzzles(struct run *run, int jobs) {
    const struct pipeline pipeline = {sizeof(struct job), run,          begin_puzzle,
                                      make_puzzle,        write_puzzle, free_job};
    run->end = 1;
    pool_run(&pipeline, 1);
    run->end = run->count;
    run->request.patience = UINT32_MAX;
    if (!run->failed)
        pool_run(&pipeline, jobs);
    progress_clear();
}

/* A level narrows the range of ratings. */
static void ask_for_level(struct sudoku_range *range, int level) {
    const struct sudoku_range allowed = sudoku_level_range(level);
    if (range->max && (range->min > allowed.max || range->max < allowed.min))
        cli_usage_error("%s puzzles rate from %.1f to %.1f, which is outside --rating",
                        sudoku_levels[level], allowed.min / 10.0, allowed.max / 10.0);
    range->min = MAX(range->min, allowed.min);
    range->max = range->max ? MIN(range->max, allowed.max) : allowed.max;
}

int main(int argc, char **argv) {
    struct run run = {{SUDOKU_CLASSIC_SIDE}, .count = 1, .format = -1};
    struct sudoku_request *request = &run.request;
    int level = -1, symmetry = SUDOKU_ASYMMETRIC;
    uint64_t jobs = 1, patience = 1;
    bool seeded = false;
    const char *output = NULL;
    const struct cli_option options[] = {
        {'n', "count", "N", "write N puzzles", cli_number(&run.count, 1, UINT32_MAX)},
        {'z', "size", "SIDE", "4, 6, 9 (the default), 12, 16 or 25",
         cli_sudoku_side(&request->side)},
        {'d', "difficulty", "LEVEL", "make them this hard", cli_choice(&level, sudoku_levels)},
        {0, "rating", "RANGE", "make them rate so, as in 3.2-4.4, 7- or 5.6",
         cli_sudoku_range(&request->rating)},
        {0, "technique", "NAME", "make them need this technique, such as x-wing",
         cli_sudoku_techniques(&request->techniques)},
        {0, "symmetry", "KIND", "lay the givens out so", cli_choice(&symmetry, sudoku_symmetries)},
        {0, "minimal", NULL, "leave no given that could be spared", cli_flag(&request->minimal)},
        {0, "patience", "N", "search N times as long before giving up",
         cli_number(&patience, 1, 1000000)},
        {'f', "format", "FORMAT", "write this form", cli_choice(&run.format, formats)},
        cli_output_option(&output),
        cli_seed_option(&run.seed, &seeded),
        cli_jobs_option(&jobs),
        {0},
    };
    cli_parse(argc, argv, &tool, options);
    request->symmetry = symmetry;
    request->patience = patience;
    if (level >= 0)
        ask_for_level(&request->rating, level);
    if (run.format < 0) {
        file_name_refuse_picture(output, "sudoku-show");
        run.format = file_name_format(output, formats, SUDOKU_FORMAT_LINE);
    }

    cli_print_seed(run.seed, seeded);
    cli_redirect(output);
    run.shows_progress = ftell(stdout) >= 0; /* into a file, so that nothing else is on screen */
    make_puzzles(&run, (int)jobs);
    return cli_finish();
}
