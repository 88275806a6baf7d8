#include "cmd/play/play.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "base/machine.h"
#include "base/pool.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/play/losses.h"
#include "cmd/play/position_input.h"

enum { DEPTH_MAX = 1200, PERFT_MAX = 64, TABLE_MEGABYTES_MAX = 1 << 20, PEEK_MILLISECONDS = 20 };
enum { DUPLICATE_MILLISECONDS = 100, WORST_MAX = 10000 };
static const double ANALYSIS_SECONDS = 0.5;

struct run {
    const struct game *game;
    struct position_input input;
    uint64_t depth, perft, megabytes, jobs;
    double seconds;
    bool all, analyse, is_perft, has_megabytes, quiet;
    struct losses losses;
    bool stopped_early;                  /* by Ctrl-C, with input still to read */
    pthread_mutex_t lock;                /* guards free_tables */
    void *free_tables[POOL_THREADS_MAX]; /* tables that no search is using */
    int free_count;
};

struct job {
    struct record record;
    bool is_last; /* so its search may use every thread */
    struct text output;
    struct move_loss *losses; /* under --analyse */
};

static atomic_bool interrupted;
static atomic_llong interrupted_at; /* in milliseconds, or 0 */
static atomic_int active_searches;
static struct sigaction previous_handler; /* it removes an unfinished -o file */
static pthread_mutex_t terminal_lock = PTHREAD_MUTEX_INITIALIZER;

/* The first Ctrl-C stops the searches, which return their best results. A second one, or one when
 * no search is running, ends the tool. But timeout(1) signals both the tool and its process group,
 * so a signal that arrives just after the first is ignored as a duplicate. */
static void handle_interrupt(int signal_number) {
    const long long now = (long long)(machine_seconds() * 1000) + 1;
    long long first = 0;
    const bool is_first = atomic_compare_exchange_strong(&interrupted_at, &first, now);
    const bool ends = is_first ? active_searches == 0 : now - first > DUPLICATE_MILLISECONDS;
    interrupted = true;
    if (ends) {
        sigaction(signal_number, &previous_handler, NULL);
        raise(signal_number);
    }
}

static void show_progress(const struct search_result *so_far, uint64_t nodes) {
    pthread_mutex_lock(&terminal_lock);
    progress_status("%.1f million positions, value about %d; Ctrl-C gives the best so far",
                    (double)nodes / 1e6, so_far->value);
    pthread_mutex_unlock(&terminal_lock);
}

/* Whether no further position is ready to be read. */
static bool at_last_position(const struct position_input *input) {
    struct reader *reader = input->positions.reader;
    const char *rest = "";
    if (reader && reader_ready(reader, PEEK_MILLISECONDS))
        reader_peek(reader, 1, &rest);
    return !*skip_space(rest) && input->inputs.opened >= input->inputs.files.count;
}

/* Reports an error if the record has no moves. */
static bool load_moves_to_analyse(const struct position_input *input, struct record *record) {
    const struct position_reader *positions = &input->positions;
    const struct game *game = positions->game;
    struct error error;
    /* A transcript is read as its final position, so its moves must be replayed into the record. */
    if (!positions->from_record && game->solver->transcript) {
        int moves[TRANSCRIPT_MAX];
        const int count =
            game->solver->transcript(&positions->rules, text_string(&positions->lines), moves);
        record_begin(record, game, &positions->rules, NULL, 0);
        for (int i = 0; i < count; i++)
            record_play(record, moves[i]);
    }
    if (record->move_count > 0)
        return true;
    error_set(&error, "--analyse needs a game with moves in it; to evaluate the moves of one "
                      "position, give --all");
    if (!input->is_opening)
        error_locate(&error, reader_name(positions->reader), positions->line_number);
    cli_error(&error);
    return false;
}

static bool next_position(void *context, void *slot) {
    struct run *run = context;
    struct job *job = slot;
    do {
        run->stopped_early = interrupted && !at_last_position(&run->input);
        if (interrupted || !position_input_next(&run->input, &job->record))
            return false;
    } while (run->analyse && !load_moves_to_analyse(&run->input, &job->record));
    job->is_last = run->jobs > 1 && at_last_position(&run->input);
    return true;
}

/* A size that the user chose is kept to. */
static void *open_tables(const struct run *run) {
    uint64_t megabytes = run->megabytes;
    void *tables = run->has_megabytes ? run->game->solver->open(megabytes << 20)
                                      : analyser_open_tables(run->game, &megabytes);
    if (!tables)
        cli_usage_error("not enough memory for a table of %" PRIu64 " MB%s", megabytes,
                        megabytes > 1 ? ": give a smaller --table" : "");
    if (megabytes < run->megabytes && !run->quiet)
        cli_note("memory is short: searching with a table of %" PRIu64 " MB", megabytes);
    return tables;
}

static void *borrow_tables(struct run *run) {
    pthread_mutex_lock(&run->lock);
    void *tables = run->free_count ? run->free_tables[--run->free_count] : NULL;
    pthread_mutex_unlock(&run->lock);
    return tables ? tables : open_tables(run);
}

static void solve_position(void *context, void *slot) {
    struct run *run = context;
    const struct game *game = run->game;
    struct job *job = slot;
    const void *state = job->record.state;
    text_truncate(&job->output, 0);
    if (run->is_perft) {
        text_printf(&job->output, "%" PRIu64 "\n",
                    game->solver->perft ? game->solver->perft(state, (int)run->perft)
                                        : search_perft(game, state, (int)run->perft));
        return;
    }
    const struct search_options search = {.deadline.stop = &interrupted,
                                          .depth = (int)run->depth,
                                          .threads = job->is_last ? (int)run->jobs : 1,
                                          .progress = run->quiet ? NULL : show_progress};
    const struct analyser analyser = {
        .game = game, .tables = borrow_tables(run), .search = search, .seconds = run->seconds};
    active_searches++;
    if (run->analyse) {
        text_add(&job->output, "# number\tplayer\tmove\tvalue\tlost\tbetter\n");
        free(job->losses);
        job->losses = analyse_record(&analyser, &job->record, &job->output);
    } else if (run->all) {
        analyse_moves(&analyser, state, &job->output);
    } else {
        analyse_position(&analyser, state, &job->output);
    }
    active_searches--;
    pthread_mutex_lock(&run->lock);
    run->free_tables[run->free_count++] = analyser.tables;
    pthread_mutex_unlock(&run->lock);
}

static bool write_result(void *context, void *slot) {
    struct run *run = context;
    const struct job *job = slot;
    if (run->analyse)
        losses_add(&run->losses, &job->record, job->losses);
    if (run->losses.worst_limit)
        return true;
    pthread_mutex_lock(&terminal_lock);
    progress_clear();
    cli_begin_item();
    text_write(&job->output, stdout);
    fflush(stdout);
    pthread_mutex_unlock(&terminal_lock);
    return !ferror(stdout);
}

static void release_job(void *slot) {
    struct job *job = slot;
    record_free(&job->record);
    text_free(&job->output);
    free(job->losses);
}

/* The totals go to stderr, because scripts take the last line of the table for the last move. */
static void write_losses(const struct losses *losses) {
    struct text worst = {0}, totals = {0};
    losses_write_worst(losses, &worst);
    losses_write_totals(losses, &totals);
    progress_clear();
    if (losses->worst_count)
        cli_begin_item();
    text_write(&worst, stdout);
    fflush(stdout);
    text_write(&totals, stderr);
    text_free(&worst);
    text_free(&totals);
    if (losses->player && losses->total_count == 0) {
        cli_note("--player: no move in these games was made by '%s'", losses->player);
        cli_raise_status(STATUS_ERROR);
    }
}

int solve_main(int argc, char **argv, const struct game *game, const char *examples) {
    struct run run = {.game = game,
                      .megabytes = game->solver->table_megabytes,
                      .jobs = 1,
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    struct rule_options rule_options = {0};
    const char *output = NULL;
    char table_help[80];
    snprintf(table_help, sizeof table_help, "memory for each thread's tables (default %" PRIu64 ")",
             run.megabytes);
    const struct cli_option options[] = {
        rule_options_rows(&rule_options, game),
        {0, "all", NULL, "write a line for every move, best first", cli_flag(&run.all)},
        {0, "analyse", NULL, "mark the moves that lost points, and total each player's",
         cli_flag(&run.analyse)},
        {0, "worst", "N", "analyse, but write only the N positions that cost the most",
         cli_number(&run.losses.worst_limit, 1, WORST_MAX), .since = RELEASE_1_1},
        {0, "player", "NAME", "count only this player, or side 1 or 2, in the totals and --worst",
         cli_string(&run.losses.player), .since = RELEASE_1_1},
        {0, "perft", "N", "count the move sequences of length N",
         cli_given(&run.is_perft, cli_number(&run.perft, 0, PERFT_MAX))},
        {0, "time", "SECONDS", "give an estimate after this many seconds",
         cli_decimal(&run.seconds, 0.001, 1e7)},
        {0, "depth", "N", "look only N moves ahead", cli_number(&run.depth, 1, DEPTH_MAX)},
        {0, "table", "MB", table_help,
         cli_given(&run.has_megabytes, cli_number(&run.megabytes, 1, TABLE_MEGABYTES_MAX))},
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
    run.analyse |= run.losses.worst_limit > 0;
    if (run.losses.player && !run.analyse)
        cli_usage_error("--player needs --analyse or --worst");
    if (run.all + run.analyse + run.is_perft > 1)
        cli_usage_error("give only one of --all, --analyse and --perft");
    if (run.analyse && !run.depth && run.seconds == 0)
        run.seconds = ANALYSIS_SECONDS;

    file_name_require_text(output, "game-show");
    if (run.is_perft || run.analyse)
        cli_redirect_report(output);
    else
        cli_redirect(output);
    const struct sigaction action = {.sa_handler = handle_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, &previous_handler);
    position_input_open(&run.input, game, &rule_options.rules, files,
                        !rule_options_skip_stdin(&rule_options, game, files));
    run.input.needs_input = !run.is_perft; /* a failed pipe must not start an endless search */
    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = &run,
                                      .produce = next_position,
                                      .work = solve_position,
                                      .consume = write_result,
                                      .release = release_job};
    pool_run(&pipeline, (int)run.jobs);
    write_losses(&run.losses);
    losses_free(&run.losses);
    if (run.stopped_early) {
        cli_note("stopped by Ctrl-C before the end of the input");
        cli_raise_status(STATUS_ERROR);
    }
    position_input_close(&run.input);
    while (run.free_count)
        game->solver->close(run.free_tables[--run.free_count]);
    return cli_finish();
}
