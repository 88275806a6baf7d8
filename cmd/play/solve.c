#include "cmd/play/solve.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>

#include "base/machine.h"
#include "base/pool.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/play/position_input.h"
#include "core/analysis.h"

enum { DEPTH_MAX = 1200, PERFT_MAX = 64, TABLE_MEGABYTES_MAX = 1 << 20, PEEK_MILLISECONDS = 20 };
enum { ECHO_MILLISECONDS = 100 };
static const double ANALYSIS_SECONDS = 0.5;

struct run {
    const struct game *game;
    struct position_input starts;
    uint64_t depth, perft, megabytes, jobs;
    double seconds;
    bool all, analyse, counting, quiet;
    bool cut_short;                 /* by Ctrl-C, with input still to read */
    pthread_mutex_t lock;           /* guards the spare tables */
    void *spares[POOL_THREADS_MAX]; /* tables that no search is using */
    int spare_count;
};

struct job {
    struct record record;
    bool is_last; /* so it may as well have every thread */
    struct text output;
};

static atomic_bool interrupted;
static atomic_llong interrupted_at; /* in milliseconds, or 0 */
static atomic_int searches;
static struct sigaction usual_ending; /* which removes the unfinished file of -o */
static pthread_mutex_t terminal = PTHREAD_MUTEX_INITIALIZER;

/* The first Ctrl-C asks the searches for what they have. With none running it ends the tool, as a
 * second one does. But timeout(1) signals both the tool and its process group, so one that comes
 * straight after the first is only its echo. */
static void interrupt(int signal_number) {
    const long long now = (long long)(machine_seconds() * 1000) + 1;
    long long first = 0;
    const bool is_first = atomic_compare_exchange_strong(&interrupted_at, &first, now);
    const bool ends = is_first ? searches == 0 : now - first > ECHO_MILLISECONDS;
    interrupted = true;
    if (ends) {
        sigaction(signal_number, &usual_ending, NULL);
        raise(signal_number);
    }
}

static void show_progress(const struct search_result *so_far, uint64_t nodes) {
    pthread_mutex_lock(&terminal);
    progress_note("%.1f million positions, value about %d; Ctrl-C gives the best so far",
                  (double)nodes / 1e6, so_far->value);
    pthread_mutex_unlock(&terminal);
}

/* Whether no other position is at hand. */
static bool nothing_follows(const struct position_input *starts) {
    struct reader *reader = starts->positions.reader;
    const char *rest = "";
    if (reader && reader_ready(reader, PEEK_MILLISECONDS))
        reader_peek(reader, 1, &rest);
    return !*skip_space(rest) && starts->inputs.opened >= starts->inputs.files.count;
}

/* A transcript is read as the position that it ends in, so its moves are put back. */
static void restore_moves(const struct positions *positions, struct record *record) {
    const struct game *game = positions->game;
    int moves[TRANSCRIPT_MAX];
    const int count = game->solver->transcript(text_string(&positions->lines), moves);
    record_begin(record, game, &positions->rules, NULL, 0);
    for (int i = 0; i < count; i++)
        record_play(record, moves[i]);
}

/* Complains if there are none. */
static bool find_moves_to_analyse(const struct position_input *starts, struct record *record) {
    const struct positions *positions = &starts->positions;
    struct error error;
    if (!positions->from_record && positions->game->solver->transcript)
        restore_moves(positions, record);
    if (record->move_count > 0)
        return true;
    error_set(&error, "--analyse needs a game with moves in it; to value the moves of one "
                      "position, give --all");
    if (!starts->is_opening)
        error_locate(&error, reader_name(positions->reader), positions->line_number);
    cli_error(&error);
    return false;
}

static bool next_position(void *context, void *slot) {
    struct run *run = context;
    struct job *job = slot;
    do {
        run->cut_short = interrupted && !nothing_follows(&run->starts);
        if (interrupted || !position_input_next(&run->starts, &job->record))
            return false;
    } while (run->analyse && !find_moves_to_analyse(&run->starts, &job->record));
    job->is_last = run->jobs > 1 && nothing_follows(&run->starts);
    return true;
}

static void *borrow_tables(struct run *run) {
    pthread_mutex_lock(&run->lock);
    void *tables = run->spare_count ? run->spares[--run->spare_count] : NULL;
    pthread_mutex_unlock(&run->lock);
    if (!tables && !(tables = run->game->solver->open(run->megabytes << 20)))
        cli_usage_error("there is no room for a table of %" PRIu64 " MB: give a smaller --table",
                        run->megabytes);
    return tables;
}

static void solve_position(void *context, void *slot) {
    struct run *run = context;
    const struct game *game = run->game;
    struct job *job = slot;
    const void *state = job->record.state;
    text_cut(&job->output, 0);
    if (run->counting) {
        text_printf(&job->output, "%" PRIu64 "\n",
                    game->solver->perft ? game->solver->perft(state, (int)run->perft)
                                        : search_perft(game, state, (int)run->perft));
        return;
    }
    const struct search_options search = {.deadline.stop = &interrupted,
                                          .depth = (int)run->depth,
                                          .threads = job->is_last ? (int)run->jobs : 1,
                                          .progress = run->quiet ? NULL : show_progress};
    const struct analyst analyst = {game, borrow_tables(run), search, run->seconds};
    searches++;
    if (run->analyse) {
        text_add(&job->output, "# number\tplayer\tmove\tvalue\tlost\tbetter\n");
        analyse_record(&analyst, &job->record, &job->output);
    } else {
        (run->all ? analyse_moves : analyse_position)(&analyst, state, &job->output);
    }
    searches--;
    pthread_mutex_lock(&run->lock);
    run->spares[run->spare_count++] = analyst.tables;
    pthread_mutex_unlock(&run->lock);
}

static bool write_result(void *context, void *slot) {
    (void)context;
    pthread_mutex_lock(&terminal);
    progress_clear();
    text_write(&((struct job *)slot)->output, stdout);
    fflush(stdout);
    pthread_mutex_unlock(&terminal);
    return !ferror(stdout);
}

static void release_job(void *slot) {
    record_free(&((struct job *)slot)->record);
    text_free(&((struct job *)slot)->output);
}

int solve_main(int argc, char **argv, const struct game *game, const char *examples) {
    struct run run = {game, .megabytes = game->solver->table_megabytes, .jobs = 1,
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    struct rule_options start = {0};
    const char *output = NULL;
    char table_help[80];
    snprintf(table_help, sizeof table_help, "memory for each thread's tables (default %" PRIu64 ")",
             run.megabytes);
    const struct cli_option options[] = {
        rule_options_rows(&start, game),
        {0, "all", NULL, "write a line for every move, best first", cli_flag(&run.all)},
        {0, "analyse", NULL, "mark the moves of each game that lost points",
         cli_flag(&run.analyse)},
        {0, "perft", "N", "count the move sequences of length N",
         cli_given(&run.counting, cli_number(&run.perft, 0, PERFT_MAX))},
        {0, "time", "SECONDS", "settle for an estimate after this long",
         cli_decimal(&run.seconds, 0.001, 1e7)},
        {0, "depth", "N", "look only N moves ahead", cli_number(&run.depth, 1, DEPTH_MAX)},
        {0, "table", "MB", table_help, cli_number(&run.megabytes, 1, TABLE_MEGABYTES_MAX)},
        cli_jobs_option(&run.jobs),
        cli_output_option(&output),
        {'q', "quiet", NULL, "show no progress", cli_flag(&run.quiet)},
        {0},
    };
    const struct cli_tool tool = {"[FILE...]",
                                  "Write each position with its value, which is the final lead of "
                                  "the side to move under perfect play, and a best move.",
                                  examples};
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    if (run.all + run.analyse + run.counting > 1)
        cli_usage_error("give only one of --all, --analyse and --perft");
    if (run.analyse && !run.depth && run.seconds == 0)
        run.seconds = ANALYSIS_SECONDS;

    file_name_need_text(output, "game-show");
    cli_redirect(output);
    const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, &usual_ending);
    position_input_open(&run.starts, game, &start.rules, files, !start.fresh);
    run.starts.needs_input = !run.counting; /* a failed pipe must not start a search without end */
    pool_run(&(struct pipeline){sizeof(struct job), &run, next_position, solve_position,
                                write_result, release_job},
             (int)run.jobs);
    if (run.cut_short) {
        cli_note("stopped by Ctrl-C before the end of the input");
        cli_raise(STATUS_ERROR);
    }
    position_input_close(&run.starts);
    while (run.spare_count)
        game->solver->close(run.spares[--run.spare_count]);
    return cli_finish();
}
