#include "cmd/sudoku/stream.h"

#include "base/memory.h"
#include "base/pool.h"
#include "cmd/sudoku/files.h"
#include "cmd/sudoku/steps.h"
#include "games/sudoku/format/bulk.h"
#include "games/sudoku/solve/solve.h"

enum { CLASSICS_MIN = 200, CLASSICS_MAX = 1024, GRIDS_MAX = 16 };

/* Entries that follow each other: puzzles for the lanes, then others, then perhaps a bad one. */
struct job {
    size_t classic_count, grid_count;
    bool bad;
    struct sudoku_classic classics[CLASSICS_MAX];
    struct sudoku grids[GRIDS_MAX];
    struct error error;
    struct sudoku_answers answers;
};

struct stream {
    const struct sudoku_solving *solving;
    struct sudoku_files files;
    uint64_t classics_read;
    bool reached_limit;
};

/* Lanes idle at the end of each job, and threads at the end of the run. So with several threads
 * jobs start small, and grow once each is a small share of the work. */
static size_t classic_room(const struct stream *stream) {
    const uint64_t jobs = stream->solving->jobs, share = stream->classics_read / (8 * jobs);
    return jobs == 1 ? CLASSICS_MAX : MAX(CLASSICS_MIN, MIN(share, CLASSICS_MAX));
}

/* Returns whether the job has room for more. */
static bool add_puzzle(struct stream *stream, struct job *job, const struct sudoku *puzzle) {
    const int method = stream->solving->method;
    if (method == SUDOKU_BY_FAST && puzzle->side == SUDOKU_CLASSIC_SIDE && job->grid_count == 0) {
        job->classics[job->classic_count++] = sudoku_to_classic(puzzle);
        const size_t room = classic_room(stream);
        job->classic_count += sudoku_read_classics(
            &stream->files.input, &job->classics[job->classic_count], room - job->classic_count);
        return job->classic_count < room;
    }
    job->grids[job->grid_count++] = *puzzle;
    const bool is_slow =
        puzzle->side > SUDOKU_CLASSIC_SIDE || method == SUDOKU_BY_SCRIPT || sudoku_steps_shown();
    return job->grid_count < GRIDS_MAX && !is_slow;
}

/* Takes only what has come already, so that no result is held back while the input stalls. */
static bool read_job(void *context, void *slot) {
    struct stream *stream = context;
    struct job *job = slot;
    struct sudoku puzzle;
    job->classic_count = job->grid_count = 0;
    enum read_status status = sudoku_files_read(&stream->files, &puzzle, &job->error);
    if (status == READ_END)
        return false;
    while (status == READ_OK && add_puzzle(stream, job, &puzzle))
        status = sudoku_read_at_once(&stream->files.input, &puzzle, &job->error);
    job->bad = status == READ_BAD;
    stream->classics_read += job->classic_count;
    return true;
}

static void solve_classics(const struct sudoku_solving *solving, struct job *job) {
    struct sudoku_classic solutions[CLASSICS_MAX];
    uint64_t counts[CLASSICS_MAX];
    sudoku_solve_batch(job->classics, job->classic_count, sudoku_solutions_wanted(solving),
                       solutions, counts);
    for (size_t i = 0; i < job->classic_count; i++) {
        if (counts[i] == 1 && !solving->count) {
            sudoku_write_classic(&solutions[i], &job->answers.lines);
            continue;
        }
        const struct sudoku puzzle = sudoku_from_classic(&job->classics[i]);
        const struct sudoku solution = sudoku_from_classic(&solutions[i]);
        sudoku_answer_search(solving, &puzzle, counts[i], &solution, &job->answers);
    }
}

static void solve_job(void *context, void *slot) {
    struct stream *stream = context;
    struct job *job = slot;
    if (job->classic_count)
        solve_classics(stream->solving, job);
    for (size_t i = 0; i < job->grid_count; i++)
        sudoku_answer(stream->solving, &job->grids[i], &job->answers);
    if (job->bad)
        sudoku_answer_failure(NULL, job->error.cause, STATUS_ERROR, &job->answers);
}

static bool write_job(void *context, void *slot) {
    struct stream *stream = context;
    struct job *job = slot;
    struct sudoku_answers *answers = &job->answers;
    struct text log = {0};
    text_add_printable(&log, answers->log.bytes, answers->log.length, "\n\t");
    text_write(&log, stderr);
    text_free(&log);
    text_write(&answers->lines, stdout);
    if (job->bad)
        cli_error(&job->error);
    cli_raise(answers->status);
    stream->reached_limit |= answers->reached_limit;
    text_cut(&answers->lines, 0);
    text_cut(&answers->log, 0);
    return fflush(stdout) == 0 && !ferror(stdout);
}

static void release_job(void *slot) {
    struct job *job = slot;
    text_free(&job->answers.lines);
    text_free(&job->answers.log);
}

bool sudoku_solve_files(const struct sudoku_solving *solving, struct cli_operands files) {
    struct stream stream = {solving, {{files}, {.side = solving->side}}};
    pool_run(&(struct pipeline){sizeof(struct job), &stream, read_job, solve_job, write_job,
                                release_job},
             sudoku_steps_shown() ? 1 : (int)solving->jobs);
    reader_close(stream.files.inputs.reader);
    return stream.reached_limit;
}
