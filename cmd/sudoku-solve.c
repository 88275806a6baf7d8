/* Reads puzzles in batches, solves the batches on worker threads, and writes them in order. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"
#include "cli/file_names.h"
#include "cli/script.h"
#include "cmd/sudoku/arguments.h"
#include "cmd/sudoku/steps.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static const struct cli_tool tool = {.operands = "[FILE...]",
                                     .summary =
                                         "Solve Sudoku puzzles, and write one line for each.",
                                     .examples = "sudoku-gen -n 3 | sudoku-solve\n"
                                                 "sudoku-gen -n 3 | sudoku-solve -c\n"
                                                 "sudoku-solve --hint stuck.txt\n"
                                                 "sudoku-gen -d medium | sudoku-solve --explain"};

enum algorithm { FAST, RECURSE, RULES, SCRIPT };
static const char *const algorithms[] = {"fast", "recurse", "rules", NULL};

enum { CLASSICS_MIN = 200, CLASSICS_MAX = 1024, GRIDS_MAX = 16 };

struct solver_run {
    int algorithm;
    bool unique, count, all, hint, has_techniques;
    uint64_t limit, techniques, seed, jobs;
    struct cli_script script;
    struct step_display display;

    struct sudoku_files files;
    uint64_t classics_read;
    bool reached_limit;
};

/* Consecutive entries: 9x9 puzzles for the SIMD solver, and others. Only the last may be bad. */
struct job {
    size_t classic_count, grid_count;
    bool has_bad_entry;
    struct sudoku_classic classics[CLASSICS_MAX];
    struct sudoku grids[GRIDS_MAX];
    size_t classics_before[GRIDS_MAX]; /* by grid */
    struct error error;

    struct text lines; /* for stdout */
    struct text log;   /* for stderr: a script's output and errors */
    enum cli_status status;
    bool reached_limit;
};

static bool shows_steps(const struct solver_run *run) {
    return run->display.explain || run->display.animation.wanted;
}

/* Whether each entry is solved and written before the next is begun. */
static bool is_serial(const struct solver_run *run) {
    return shows_steps(run) || run->all || cli_numbers_files();
}

static uint64_t solutions_wanted(const struct solver_run *run) {
    return MAX(run->count ? run->limit : 1, run->unique ? 2U : 1U);
}

/* Adds `grid TAB reason`, or `? TAB reason` if the grid is NULL. */
static void add_failure(struct job *job, const struct sudoku *grid, const char *reason,
                        enum cli_status status) {
    if (grid)
        sudoku_write_column(grid, &job->lines);
    text_add(&job->lines, grid ? "\t" : "?\t");
    text_add_printable(&job->lines, reason, strcspn(reason, "\n"), "");
    text_add_char(&job->lines, '\n');
    job->status = MAX(job->status, status);
}

/* Adds the line for a search that found `count` solutions. */
static void add_result(const struct solver_run *run, struct job *job, const struct sudoku *puzzle,
                       uint64_t count, const struct sudoku *solution) {
    const bool solved = count == 1 || (count > 1 && !run->unique);
    if (run->count) {
        text_printf(&job->lines, "%" PRIu64 "\n", MIN(count, run->limit));
        job->reached_limit |= count >= run->limit;
        job->status = MAX(job->status, solved ? STATUS_DONE : STATUS_NO);
    } else if (solved) {
        sudoku_write(solution, SUDOKU_FORMAT_LINE, &job->lines);
    } else {
        struct error error;
        sudoku_explain_count(puzzle, count, &error);
        add_failure(job, puzzle, error.cause, STATUS_NO);
    }
}

static bool write_solution(const struct sudoku *solution) {
    struct text line = {0};
    sudoku_write(solution, SUDOKU_FORMAT_LINE, &line);
    text_write(&line, stdout);
    text_free(&line);
    return !ferror(stdout);
}

/* The solutions go straight to stdout, because there may be too many to hold. */
static void solve_all(const struct solver_run *run, struct job *job, const struct sudoku *puzzle) {
    struct sudoku_search search = {.puzzle = puzzle,
                                   .limit = run->limit,
                                   .max_conflicts = UINT64_MAX,
                                   .each_solution = write_solution};
    sudoku_search(&search);
    job->reached_limit |= search.count >= run->limit;
    if (search.count == 0)
        add_result(run, job, puzzle, 0, NULL);
}

/* Adds the easiest step, if there is one. */
static bool add_hint(struct job *job, const struct sudoku_candidates *candidates,
                     uint64_t techniques) {
    struct sudoku_step step;
    struct sudoku_explanation why = {0};
    const bool found = sudoku_next_step(candidates, techniques, &step, &why);
    if (found)
        text_printf(&job->lines, "%s\n", text_string(&why.text));
    text_free(&why.text);
    return found;
}

/* A puzzle that is solved without guessing has a unique solution, so -u needs no extra check. */
static void solve_by_rules(struct solver_run *run, struct job *job, const struct sudoku *puzzle) {
    struct error error;
    const int count = sudoku_solve_unique(puzzle, NULL, &error);
    if (count == 0 || (count > 1 && run->hint && run->unique)) {
        add_failure(job, puzzle, error.cause, STATUS_NO);
        return;
    }
    const uint64_t techniques = sudoku_valid_techniques(run->techniques, count);
    struct sudoku_candidates candidates;
    sudoku_candidates_init(&candidates, puzzle);
    if (run->hint && candidates.blanks == 0) {
        add_failure(job, puzzle, "no hint: the grid is full", STATUS_NO);
        return;
    }
    if (run->hint && add_hint(job, &candidates, techniques))
        return;
    if (shows_steps(run))
        show_logic_steps(&run->display, &candidates, techniques);
    else
        for (struct sudoku_step step; sudoku_next_step(&candidates, techniques, &step, NULL);)
            sudoku_take_step(&candidates, &step);
    if (candidates.blanks == 0) {
        add_result(run, job, puzzle, 1, &candidates.grid);
        return;
    }
    if (count == 1)
        error_set(&error, run->has_techniques ? "none of the chosen techniques applies"
                                              : "no technique applies");
    error_set(&error, "stuck with %d blanks: %s", candidates.blanks, error.cause);
    add_failure(job, &candidates.grid, error.cause, STATUS_NO);
}

static void solve_by_script(struct solver_run *run, struct job *job, const struct sudoku *puzzle) {
    struct text question = {0};
    struct answer answer;
    struct error error;
    text_add_bytes(&question, puzzle, sizeof *puzzle);
    const enum cli_status status = cli_script_answer(&run->script, &sudoku_solve_task, &question,
                                                     run->seed, &job->log, &answer, &error);
    if (status == STATUS_DONE) {
        struct sudoku solution = *puzzle;
        for (size_t cell = 0; cell < answer.count; cell++)
            solution.cells[cell] = answer.numbers[cell];
        add_result(run, job, puzzle, 1, &solution);
    } else {
        add_failure(job, puzzle, error.cause, status);
    }
    free(answer.numbers);
    text_free(&question);
}

static void solve_grid(struct solver_run *run, struct job *job, const struct sudoku *puzzle) {
    if (run->algorithm == RULES) {
        solve_by_rules(run, job, puzzle);
        return;
    }
    if (run->all) {
        solve_all(run, job, puzzle);
        return;
    }
    struct sudoku solution;
    uint64_t count;
    if (run->algorithm != RECURSE)
        count = sudoku_solve(puzzle, solutions_wanted(run), &solution);
    else if (shows_steps(run))
        count = show_backtracking(&run->display, puzzle, solutions_wanted(run), &solution);
    else
        count = sudoku_backtrack(puzzle, solutions_wanted(run), &solution, NULL);
    /* A script is not called on a puzzle that would fail whatever it answered. */
    if (run->algorithm == SCRIPT && count == 1)
        solve_by_script(run, job, puzzle);
    else
        add_result(run, job, puzzle, count, &solution);
}

static void add_classic(const struct solver_run *run, struct job *job, size_t index, uint64_t count,
                        const struct sudoku_classic *first) {
    if (count == 1 && !run->count) {
        sudoku_write_classic(first, &job->lines);
        return;
    }
    const struct sudoku puzzle = sudoku_from_classic(&job->classics[index]);
    const struct sudoku solution = sudoku_from_classic(first);
    add_result(run, job, &puzzle, count, &solution);
}

static void solve_job(void *run, void *slot) {
    struct job *job = slot;
    struct sudoku_classic solutions[CLASSICS_MAX];
    uint64_t counts[CLASSICS_MAX];
    if (is_serial(run))
        cli_begin_item();
    sudoku_solve_batch(job->classics, job->classic_count, solutions_wanted(run), solutions, counts);
    for (size_t i = 0, grid = 0; i <= job->classic_count; i++) {
        for (; grid < job->grid_count && job->classics_before[grid] == i; grid++)
            solve_grid(run, job, &job->grids[grid]);
        if (i < job->classic_count)
            add_classic(run, job, i, counts[i], &solutions[i]);
    }
    if (job->has_bad_entry)
        add_failure(job, NULL, job->error.cause, STATUS_ERROR);
}

/* SIMD lanes idle at the end of each job, and threads at the end of the run. So with several
 * threads, jobs start small and grow while each stays a small share of the work done. */
static size_t batch_size(const struct solver_run *run) {
    const uint64_t share = run->classics_read / (8 * run->jobs);
    return run->jobs == 1 ? CLASSICS_MAX : MAX(CLASSICS_MIN, MIN(share, CLASSICS_MAX));
}

/* Returns whether the job has room for more. A slow puzzle ends its job. */
static bool add_puzzle(struct solver_run *run, struct job *job, const struct sudoku *puzzle) {
    const bool is_classic = puzzle->side == SUDOKU_CLASSIC_SIDE && !puzzle->has_marks;
    if (run->algorithm == FAST && is_classic && !run->all) {
        const size_t size = is_serial(run) ? 1 : batch_size(run);
        job->classics[job->classic_count++] = sudoku_to_classic(puzzle);
        job->classic_count += sudoku_read_classics(
            &run->files.input, &job->classics[job->classic_count], size - job->classic_count);
        return job->classic_count < size;
    }
    job->classics_before[job->grid_count] = job->classic_count;
    job->grids[job->grid_count++] = *puzzle;
    const bool is_slow =
        puzzle->side > SUDOKU_CLASSIC_SIDE || run->algorithm == SCRIPT || is_serial(run);
    return job->grid_count < GRIDS_MAX && !is_slow;
}

/* Blocks only for the first entry, so that no result is held back while the input stalls. */
static bool read_job(void *context, void *slot) {
    struct solver_run *run = context;
    struct job *job = slot;
    struct sudoku puzzle;
    job->classic_count = job->grid_count = 0;
    enum read_status status = sudoku_files_read(&run->files, &puzzle, &job->error);
    if (status == READ_END)
        return false;
    run->files.input.nonblocking = true;
    while (status == READ_OK && add_puzzle(run, job, &puzzle))
        status = sudoku_read(&run->files.input, &puzzle, &job->error);
    run->files.input.nonblocking = false;
    job->has_bad_entry = status == READ_BAD;
    run->classics_read += job->classic_count;
    return true;
}

static bool write_job(void *context, void *slot) {
    struct solver_run *run = context;
    struct job *job = slot;
    struct text escaped = {0};
    text_add_printable(&escaped, job->log.bytes, job->log.length, "\n\t");
    text_write(&escaped, stderr);
    text_free(&escaped);
    text_write(&job->lines, stdout);
    if (job->has_bad_entry)
        cli_error(&job->error);
    cli_raise_status(job->status);
    run->reached_limit |= job->reached_limit;
    text_truncate(&job->lines, 0);
    text_truncate(&job->log, 0);
    return fflush(stdout) == 0 && !ferror(stdout);
}

static void free_job(void *slot) {
    struct job *job = slot;
    text_free(&job->lines);
    text_free(&job->log);
}

/* Picks the algorithm that the other options imply, and refuses options that conflict. */
static void choose_algorithm(struct solver_run *run, bool has_algorithm) {
    const bool stepwise = shows_steps(run) || run->has_techniques || run->hint;
    if (run->all &&
        (stepwise || run->count || run->unique || run->script.path || run->algorithm != FAST))
        cli_usage_error("--all cannot be used with -c, -u, -p, -a or the step-by-step options");
    if (run->hint && (shows_steps(run) || run->count || run->script.path ||
                      (has_algorithm && run->algorithm != RULES)))
        cli_usage_error("--hint cannot be used with -c, -p, -a, --explain or --animate");
    if (run->script.path && (has_algorithm || stepwise || run->count))
        cli_usage_error("-p cannot be used with -a, -c, --techniques, --explain or --animate");
    if (run->script.path)
        run->algorithm = SCRIPT;
    else if (stepwise && !has_algorithm)
        run->algorithm = RULES;
    if (run->has_techniques && run->algorithm != RULES)
        cli_usage_error("--techniques needs -a rules");
    if (shows_steps(run) && run->algorithm == FAST)
        cli_usage_error("-a fast has no steps to show: choose -a rules or -a recurse");
    if (run->count && run->algorithm == RULES)
        cli_usage_error("-a rules cannot count solutions: choose -a fast or -a recurse");
}

int main(int argc, char **argv) {
    struct solver_run run = {
        .algorithm = FAST, .limit = 100000, .techniques = SUDOKU_ALL_TECHNIQUES, .jobs = 1};
    const char *output = NULL;
    bool has_algorithm = false, has_limit = false, has_seed = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "how to solve",
         cli_given(&has_algorithm, cli_choice(&run.algorithm, algorithms))},
        {'u', "unique", NULL, "fail a puzzle that has several solutions", cli_flag(&run.unique)},
        {'c', "count", NULL, "write the number of solutions", cli_flag(&run.count)},
        {0, "all", NULL, "write every solution, each on a line", cli_flag(&run.all),
         .since = RELEASE_1_1},
        {0, "limit", "N", "with -c or --all, stop at N solutions (default 100000)",
         cli_given(&has_limit, cli_number(&run.limit, 1, INT64_MAX))},
        cli_sudoku_size_option(&run.files.input.side, "read only puzzles of this size"),
        cli_jobs_option(&run.jobs),
        cli_output_option(&output),
        cli_heading("Step-by-step options"),
        {0, "techniques", "LIST", "limit -a rules to these, such as singles,x-wing or no-forcing",
         cli_given(&run.has_techniques, cli_sudoku_techniques(&run.techniques))},
        {0, "hint", NULL, "describe only the next step", cli_flag(&run.hint), .since = RELEASE_1_1},
        {0, "explain", NULL, "describe each step, on # lines", cli_flag(&run.display.explain)},
        animation_options(&run.display.animation),
        cli_heading("Script options"),
        cli_script_options(&run.script, "solve with this script's solve(grid)"),
        cli_seed_option(&run.seed, &has_seed),
        {0},
    };
    run.files.inputs.files = cli_parse(argc, argv, &tool, options);
    choose_algorithm(&run, has_algorithm);
    cli_script_load(&run.script);
    file_name_require_text(output, "sudoku-show");
    if (run.count || run.hint)
        cli_redirect_report(output);
    else
        cli_redirect(output);

    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = &run,
                                      .produce = read_job,
                                      .work = solve_job,
                                      .consume = write_job,
                                      .release = free_job};
    pool_run(&pipeline, is_serial(&run) ? 1 : (int)run.jobs);
    reader_close(run.files.inputs.reader);
    if (run.reached_limit && !has_limit)
        cli_note("%s stopped at %" PRIu64 " solutions: use --limit to raise that",
                 run.all ? "listing" : "counting", run.limit);
    script_free(&run.script.script);
    return cli_finish();
}
