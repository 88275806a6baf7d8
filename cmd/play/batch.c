#include "cmd/play/batch.h"

#include "base/pool.h"
#include "cmd/play/position_input.h"
#include "core/describe.h"
#include "core/tally.h"
#include "report/history/history.h"
#include <inttypes.h>
#include <string.h>

struct run {
    const struct play_batch *batch;
    bool has_person;
    bool is_line_mode; /* people are prompted line by line */
    struct position_input input;
    struct record start;
    uint64_t games_left;    /* from this start position */
    uint64_t games_started; /* from all start positions */
    struct tally tally;     /* of finished games, for player 1 */
    uint64_t games_written;
    int64_t sums[STATS_SUMS_MAX]; /* the game's own statistics */
};

struct job {
    const struct run *run;
    struct record record;
    bool swapped, passes_through, on_screen;
    enum ending ending;
    struct error cause;
    struct text log, trace, search, output;
    int64_t sums[STATS_SUMS_MAX];
};

static bool next_game(void *context, void *slot) {
    struct run *run = context;
    const struct play_batch *batch = run->batch;
    struct job *job = slot;
    struct record *record = &job->record;
    if (run->games_left == 0) {
        if (!position_input_next(&run->input, &run->start))
            return false;
        run->games_left = batch->games << batch->swap;
    }
    const uint64_t seed = rng_item_seed(batch->seed, run->games_started >> batch->swap);
    job->run = run;
    job->swapped = batch->swap && run->games_started % 2;
    run->games_left--;
    run->games_started++;
    job->passes_through = false;
    if (batch->resumed && run->games_started == 1) {
        record_copy(record, batch->resumed);
        return true;
    }
    if (run->input.is_opening)
        record_begin(record, batch->game, &batch->rules, batch->dealt, seed);
    else
        record_copy(record, &run->start);

    /* A record in which nothing more is played passes through with its players and its seed. */
    job->passes_through = run->input.positions.from_record && !batch->moves &&
                          (record->ending == END_NORMAL || batch->move_limit + batch->opening == 0);
    if (job->passes_through)
        return true;
    if (record->ending != END_UNFINISHED)
        record_rewind(record, record->move_count); /* continue a forfeited game */
    record->has_seed = true;
    record->seed = seed;
    record->limits = batch->limits;
    return true;
}

static void on_move(void *context, const struct record *record, const void *before,
                    const char *reason) {
    struct job *job = context;
    const size_t old_length = job->trace.length;
    record_format_trace(record, before, reason, &job->trace);
    if (job->run->is_line_mode) {
        text_add(&job->log, text_string(&job->trace) + old_length);
        line_player_print(&job->log);
    }
}

/* Plays on from the moves that --moves gave. */
static enum ending play_rest(struct job *job, const struct play_batch *batch,
                             struct referee *referee) {
    struct record *record = &job->record;
    const size_t given = record->move_count;
    referee_play_opening(referee, batch->opening);
    job->on_screen = batch->screen && batch->move_limit > 0 &&
                     (record->ending == END_UNFINISHED || batch->resumed);
    const enum ending ending = job->on_screen
                                   ? screen_play(batch->screen, referee, batch->move_limit)
                                   : referee_run(referee, batch->move_limit);
    job->cause = referee->cause;
    const bool dice_ran_out = batch->dice && ending == END_UNFINISHED && *job->cause.cause;
    if (dice_ran_out && record->move_count > given) {
        const struct fixed_chance *chance = batch->game->fixed_chance;
        if (chance->retracts_move && chance->retracts_move(record->state))
            record_rewind(record, record->move_count - 1);
    }
    return ending;
}

static enum ending run_referee(struct job *job, const struct play_batch *batch) {
    const bool watched = batch->trace || job->run->is_line_mode;
    const struct match_setup match = {
        .factories = {batch->factories[job->swapped], batch->factories[!job->swapped]},
        .seconds = batch->seconds,
        .logs = {&job->log, &job->log},
        .explain = batch->explain,
        .keeps_prints = batch->trace || (batch->screen && !job->run->has_person),
        .dice = batch->dice,
        .watch = watched ? on_move : NULL,
        .context = job};
    struct referee referee;
    enum ending ending = END_HOST_FAILURE;
    referee_begin(&referee, &job->record, &match);
    if (watched)
        on_move(job, &job->record, NULL, "");
    if (!batch->moves || referee_play_names(&referee, batch->moves, &job->cause))
        ending = play_rest(job, batch, &referee);
    else
        error_set(&job->cause, "--moves: %s", job->cause.cause);
    if (watched)
        record_format_last_words(&job->record, &job->trace);
    text_add(&job->search, text_string(&referee.search));
    referee_end(&referee);
    return ending;
}

static void play_game(void *context, void *slot) {
    const struct play_batch *batch = ((const struct run *)context)->batch;
    struct job *job = slot;
    text_truncate(&job->trace, 0);
    text_truncate(&job->search, 0);
    text_truncate(&job->output, 0);
    job->cause.cause[0] = '\0';
    job->on_screen = false;
    job->ending = job->passes_through ? END_NORMAL : run_referee(job, batch);
    if (batch->trace && batch->format != RECORD_FORMAT_JSON && batch->format != RECORD_FORMAT_TSV)
        text_add_indented(&job->output, "# ", text_string(&job->trace));
    record_format_write(&job->record, batch->format, &job->output);
    const struct stats *stats = batch->game->stats;
    memset(job->sums, 0, sizeof job->sums);
    if (stats && stats->accumulate)
        stats->accumulate(job->record.start, job->record.moves, job->record.move_count, job->sums);
}

static void report_fault(const struct job *job) {
    const struct record *record = &job->record;
    const int loser = opponent_of(record->winner);
    struct text position = {0};
    if (job->search.length)
        text_printf(&position, "%s\nthe game itself stood at:\n", job->search.bytes);
    record->game->write(record->state, POSITION_DIAGRAM, &position);
    text_add(&position, "position: ");
    record->game->write(record->state, POSITION_LINE, &position);
    cli_note("player %d (%s) loses by '%s': %s\n%s", loser,
             text_string(&record->players[loser - 1]), ending_names[record->ending],
             job->cause.cause, text_string(&position));
    text_free(&position);
}

static void write_summary(const struct run *run, FILE *out) {
    const struct stats *stats = run->batch->game->stats;
    struct text text = {0};
    text_printf(&text,
                "games: %" PRIu64 "\nwins1: %" PRIu64 "\nwins2: %" PRIu64 "\ndraws: %" PRIu64 "\n",
                run->games_written, run->tally.wins, run->tally.losses, run->tally.draws);
    if (stats && stats->summarise)
        stats->summarise(run->sums, &text);
    text_write(&text, out);
    text_free(&text);
}

static bool write_game(void *context, void *slot) {
    struct run *run = context;
    const struct play_batch *batch = run->batch;
    struct job *job = slot;
    struct error error;
    if (batch->quiet)
        text_truncate(&job->log, 0);
    line_player_print(&job->log);
    if (job->ending == END_HOST_FAILURE) {
        cli_error(&job->cause);
        return !run->input.is_opening; /* continue with the next position, if any */
    }
    if (batch->trace && (batch->format == RECORD_FORMAT_JSON || batch->format == RECORD_FORMAT_TSV))
        text_write(&job->trace, stderr);
    if (run->is_line_mode && job->record.ending != END_UNFINISHED) {
        batch->game->write(job->record.state, POSITION_VISIBLE, &job->log);
        describe_outcome(&job->record, &job->log);
        text_add(&job->log, ".\n");
        line_player_print(&job->log);
    }
    if (batch->format != RECORD_FORMAT_SUMMARY && cli_begin_item() && run->games_written)
        fputs(record_format_heading(batch->format), stdout);
    if (!batch->screen || !batch->screen->has_lobby)
        text_write(&job->output, stdout);
    if (!run->input.is_opening || run->has_person)
        fflush(stdout);
    run->games_written++;
    if (job->record.ending != END_UNFINISHED)
        tally_count(&run->tally, 1, job->record.winner);
    for (int i = 0; i < STATS_SUMS_MAX; i++)
        run->sums[i] += job->sums[i];

    if (ending_is_fault(job->ending)) {
        cli_raise_status(STATUS_NO);
        if (!batch->quiet)
            report_fault(job);
    }
    /* The screen adds its own games to the history. */
    const bool was_played = !job->passes_through && job->ending != END_UNFINISHED;
    if (run->has_person && was_played && !job->on_screen && !history_add(&job->record, &error))
        cli_error(&error);
    const bool cut_off = job->ending == END_UNFINISHED && *job->cause.cause;
    if (cut_off && !batch->quiet)
        cli_note("%s", job->cause.cause);
    if (!job->on_screen || cut_off)
        return !cut_off && !ferror(stdout);
    const bool has_next = run->games_left > 0 || !run->input.is_opening;
    const enum next_action action = screen_end_game(batch->screen, &job->record, has_next);
    run->games_left += action == ACTION_PLAY_AGAIN;
    return action == ACTION_PLAY_AGAIN || action == ACTION_NEXT_GAME;
}

static void release_job(void *slot) {
    struct job *job = slot;
    record_free(&job->record);
    text_free(&job->log);
    text_free(&job->trace);
    text_free(&job->search);
    text_free(&job->output);
}

void batch_run(const struct play_batch *batch) {
    struct run run = {.batch = batch};
    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = &run,
                                      .produce = next_game,
                                      .work = play_game,
                                      .consume = write_game,
                                      .release = release_job};
    run.has_person = batch->factories[0]->is_person || batch->factories[1]->is_person;
    run.is_line_mode = run.has_person && !batch->screen;
    position_input_open(&run.input, batch->game, &batch->rules, batch->files, batch->reads_stdin);
    fputs(record_format_heading(batch->format), stdout);
    pool_run(&pipeline, run.has_person || batch->screen || batch->dice ? 1 : (int)batch->jobs);

    if (run.games_written == 0)
        cli_read_nothing();
    if (batch->format == RECORD_FORMAT_SUMMARY) {
        write_summary(&run, stdout);
    } else if (batch->game->stats && batch->games > 1 && !batch->quiet) {
        fflush(stdout);
        write_summary(&run, stderr);
    }
    record_free(&run.start);
    position_input_close(&run.input);
}
