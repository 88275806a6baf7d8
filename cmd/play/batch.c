#include "cmd/play/batch.h"

#include <string.h>

#include "base/pool.h"
#include "cmd/play/line_player.h"
#include "cmd/play/position_input.h"
#include "report/history/history.h"
#include "report/summary.h"

struct run {
    const struct batch *batch;
    bool has_person;
    bool prompts; /* people are spoken to line by line */
    struct position_input starts;
    struct record start;
    uint64_t left;  /* games still to play from this start */
    uint64_t begun; /* in all */
    struct summary summary;
};

struct job {
    const struct run *run;
    struct record record;
    bool swapped, untouched, on_screen;
    enum ending ending;
    struct error cause;
    struct text log, trace, output;
    struct summary summary;
};

static bool next_game(void *context, void *slot) {
    struct run *run = context;
    const struct batch *batch = run->batch;
    struct job *job = slot;
    struct record *record = &job->record;
    if (run->left == 0) {
        if (!position_input_next(&run->starts, &run->start))
            return false;
        run->left = batch->games << batch->swap;
    }
    const uint64_t seed = rng_item_seed(batch->seed, run->begun >> batch->swap);
    job->run = run;
    job->swapped = batch->swap && run->begun % 2;
    run->left--;
    run->begun++;
    job->untouched = false;
    if (batch->resumed && run->begun == 1) {
        record_copy(record, batch->resumed);
        return true;
    }
    if (run->starts.is_opening)
        record_begin(record, batch->game, &batch->rules, batch->dealt, seed);
    else
        record_copy(record, &run->start);

    /* A record in which nothing more is played passes through with its players and its seed. */
    job->untouched = run->starts.positions.from_record && !batch->moves &&
                     (record->ending == END_NORMAL || batch->move_limit + batch->opening == 0);
    if (job->untouched)
        return true;
    if (record->ending != END_UNFINISHED)
        record_rewind(record, record->move_count); /* a forfeited game is taken up again */
    record->has_seed = true;
    record->seed = seed;
    record->limits = batch->limits;
    return true;
}

static void flush_log(struct job *job) {
    struct text printable = {0};
    text_add_printable(&printable, job->log.bytes, job->log.length, "\n\t");
    text_write(&printable, stderr);
    text_free(&printable);
    text_cut(&job->log, 0);
}

static void watch(void *context, const struct record *record, const void *before,
                  const char *reason) {
    struct job *job = context;
    const size_t told = job->trace.length;
    record_format_trace(record, before, reason, &job->trace);
    if (job->run->prompts) {
        flush_log(job);
        plain_tell(text_string(&job->trace) + told);
    }
}

/* A bet that the dice file has no roll for was never made. */
static void withdraw_last_bet(struct record *record, size_t kept) {
    if (record->move_count > kept && record->game->turn(record->state) == TURN_CHANCE) {
        const int last = record->moves[record->move_count - 1];
        if (!game_is_legal(record->game, record->state, last))
            record_rewind(record, record->move_count - 1);
    }
}

static enum ending play_out(struct job *job, const struct batch *batch) {
    const bool watched = batch->trace || job->run->prompts;
    const struct match_setup match = {
        .factories = {batch->factories[job->swapped], batch->factories[!job->swapped]},
        .seconds = batch->seconds,
        .logs = {&job->log, &job->log},
        .explain = batch->explain,
        .dice = batch->dice,
        .watch = watched ? watch : NULL,
        .context = job};
    struct referee referee;
    enum ending ending = END_HOST_FAILURE;
    referee_begin(&referee, &job->record, &match);
    if (watched)
        watch(job, &job->record, NULL, "");
    if (!batch->moves || referee_play_names(&referee, batch->moves, &job->cause)) {
        const size_t given = job->record.move_count;
        referee_open(&referee, batch->opening);
        job->on_screen = batch->screen && batch->move_limit > 0 &&
                         (job->record.ending == END_UNFINISHED || batch->resumed);
        ending = job->on_screen ? screen_play(batch->screen, &referee, batch->move_limit)
                                : referee_run(&referee, batch->move_limit);
        job->cause = referee.cause;
        if (batch->dice && ending == END_UNFINISHED && *job->cause.cause)
            withdraw_last_bet(&job->record, given);
    } else {
        error_set(&job->cause, "--moves: %s", job->cause.cause);
    }
    referee_end(&referee);
    return ending;
}

static void play_game(void *context, void *slot) {
    const struct batch *batch = ((const struct run *)context)->batch;
    struct job *job = slot;
    text_cut(&job->trace, 0);
    text_cut(&job->output, 0);
    job->cause.cause[0] = '\0';
    job->on_screen = false;
    job->ending = job->untouched ? END_NORMAL : play_out(job, batch);
    if (batch->trace && batch->form != RECORD_FORMAT_JSON && batch->form != RECORD_FORMAT_TSV)
        text_add_indented(&job->output, "# ", text_string(&job->trace));
    record_format_write(&job->record, batch->form, &job->output);
    job->summary = summary_of(&job->record);
}

static void report_fault(const struct job *job) {
    const struct record *record = &job->record;
    const int loser = opponent_of(record->winner);
    struct text position = {0};
    record->game->write(record->state, POSITION_DIAGRAM, &position);
    text_add(&position, "position: ");
    record->game->write(record->state, POSITION_LINE, &position);
    cli_note("player %d (%s) loses by '%s': %s\n%s", loser,
             text_string(&record->players[loser - 1]), ending_names[record->ending],
             job->cause.cause, text_string(&position));
    text_free(&position);
}

/* At the screen, the user says what comes next. */
static bool goes_on(struct run *run, const struct record *record) {
    const enum wish wish =
        screen_conclude(run->batch->screen, record, run->left > 0 || !run->starts.is_opening);
    if (wish == WISH_AGAIN)
        run->left++;
    return wish == WISH_AGAIN || wish == WISH_NEXT;
}

static bool write_game(void *context, void *slot) {
    struct run *run = context;
    const struct batch *batch = run->batch;
    struct job *job = slot;
    struct error error;
    if (batch->quiet)
        text_cut(&job->log, 0);
    flush_log(job);
    if (job->ending == END_HOST_FAILURE) {
        cli_error(&job->cause);
        return !run->starts.is_opening; /* other positions may fare better */
    }
    if (batch->trace && (batch->form == RECORD_FORMAT_JSON || batch->form == RECORD_FORMAT_TSV))
        text_write(&job->trace, stderr);
    if (run->prompts)
        plain_conclude(&job->record);
    if (!batch->screen || !batch->screen->has_lobby)
        text_write(&job->output, stdout);
    if (!run->starts.is_opening || run->has_person)
        fflush(stdout);
    summary_add(&run->summary, &job->summary);

    if (ending_is_fault(job->ending)) {
        cli_raise(STATUS_NO);
        if (!batch->quiet)
            report_fault(job);
    }
    if (run->has_person && !job->untouched && !job->on_screen && job->ending != END_UNFINISHED &&
        !history_add(&job->record, &error))
        cli_error(&error);
    const bool cut_off = job->ending == END_UNFINISHED && *job->cause.cause;
    if (cut_off && !batch->quiet)
        cli_note("%s", job->cause.cause);
    if (job->on_screen && !cut_off)
        return goes_on(run, &job->record);
    return !cut_off && !ferror(stdout);
}

static void release_job(void *slot) {
    struct job *job = slot;
    record_free(&job->record);
    text_free(&job->log);
    text_free(&job->trace);
    text_free(&job->output);
}

void batch_run(const struct batch *batch) {
    struct run run = {batch, batch->factories[0]->is_person || batch->factories[1]->is_person};
    const struct pipeline pipeline = {sizeof(struct job), &run,       next_game,
                                      play_game,          write_game, release_job};
    struct text text = {0};
    run.prompts = run.has_person && !batch->screen;
    position_input_open(&run.starts, batch->game, &batch->rules, batch->files, batch->reads_stdin);
    fputs(record_format_heading(batch->form), stdout);
    pool_run(&pipeline, run.has_person || batch->screen || batch->dice ? 1 : (int)batch->jobs);

    summary_write(batch->game, &run.summary, &text);
    if (batch->form == RECORD_FORMAT_SUMMARY) {
        text_write(&text, stdout);
    } else if (batch->game->stats && batch->games > 1 && !batch->quiet) {
        fflush(stdout);
        text_write(&text, stderr);
    }
    text_free(&text);
    record_free(&run.start);
    position_input_close(&run.starts);
}
