#include "term/play/play_session.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/pool.h"
#include "core/puzzle_controls.h"

static const double poll_seconds = 0.01;      /* between checks of the move thread */
static const double run_step_seconds = 0.035; /* between the steps of a run */

static int turn_of(const struct play_session *session) {
    const struct record *record = session->referee->record;
    return record->ending == END_UNFINISHED ? record->game->turn(record->state) : TURN_OVER;
}

static bool is_person(const struct play_session *session, int turn) {
    const struct referee *referee = session->referee;
    return turn >= 1 && turn <= referee->record->game->seats &&
           referee->match.factories[turn - 1]->is_person;
}

static bool person_chooses(const struct play_session *session, const void *state) {
    const struct game *game = session->referee->record->game;
    return is_person(session, game->turn(state)) && game_forced_pass(game, state) == NO_MOVE;
}

bool play_session_skips_chores(const struct play_session *session) {
    return session->referee->record->game->chore && !session->does_chores;
}

/* Whether a person is turning cards. Until they are all turned, nobody knows whose move it is. */
static bool is_turning_cards(const struct play_session *session) {
    const struct game_view *view = &session->view;
    return view->record->game->chore && view->is_attended && view->frame;
}

static bool has_ended(const struct play_session *session) {
    const int turn = turn_of(session);
    return turn == TURN_OVER || session->ending != END_NORMAL ||
           (turn != TURN_CHANCE && session->moves_made >= session->move_limit);
}

bool play_session_is_over(const struct play_session *session) {
    return has_ended(session) && !session->view.frame;
}

bool play_session_has_person(const struct play_session *session) {
    return is_person(session, 1) || is_person(session, 2);
}

bool play_session_awaits_move(const struct play_session *session) {
    return !session->on_autopilot && !has_ended(session) && !play_session_skips_chores(session) &&
           !is_turning_cards(session) && person_chooses(session, session->referee->record->state);
}

bool play_session_awaits_roll(const struct play_session *session) {
    return turn_of(session) == TURN_CHANCE && play_session_has_person(session) &&
           !session->on_autopilot && !session->rolling;
}

bool play_session_seeks_hint(const struct play_session *session) {
    return session->worker.referee == &session->hint_referee;
}

void play_session_set_autopilot(struct play_session *session, bool on) {
    struct game_view *view = &session->view;
    session->on_autopilot = on;
    view->is_attended = play_session_has_person(session) && !on;
    view->stale = true;
    for (int side = 1; side <= 2; side++) {
        enum mover *mover = &view->movers[side - 1];
        if (view->is_attended && is_person(session, side) && !play_session_skips_chores(session))
            *mover = MOVER_PERSON;
        else
            *mover = view->is_attended && view->record->game->chore ? MOVER_UNSEEN : MOVER_SHOWN;
    }
}

/* Recreates the computer players and fast-forwards the dice, so undo and resume repeat both. */
static void restart_referee(struct play_session *session) {
    struct referee *referee = session->referee;
    struct record *record = referee->record;
    struct match_setup match = referee->match;
    match.stop = &session->worker.stop;
    referee_end(referee);
    referee_begin(referee, record, &match);
    session->moves_made = 0;
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        if (record->game->turn(walk.before) == TURN_CHANCE)
            choose_random(record->game, walk.before,
                          &(struct search_context){.rng = &referee->dice});
        else
            session->moves_made += walk.played > session->first_move;
    }
    session->run = NO_MOVE;
    session->rolling = false;
    session->key_pending = false;
    play_session_set_autopilot(session, false);
}

/* Shows a position that has not been played from yet. */
static void show_afresh(struct play_session *session) {
    if (session->view.record->game->chore)
        game_view_reload_hidden(&session->view);
    else
        game_view_reload(&session->view);
}

void play_session_begin(struct play_session *session) {
    const struct record *record = session->referee->record;
    struct board_view *board = &session->view.board;
    struct error error;
    session->hint_player = builtin_open(record->game, "advanced", &error);
    if (!session->hint_player)
        session->hint_player = builtin_open(record->game, "beginner", &error);
    session->first_move = record->move_count;
    session->view.has_clock = record->game->is_puzzle && play_session_has_person(session);
    restart_referee(session);
    show_afresh(session);
    if (board->scene.spot_count && !record->game->is_puzzle)
        board_view_select(board, &board->scene.spots[0]);
}

static void *run_worker(void *context) {
    struct move_thread *worker = context;
    worker->ending = referee_ask(worker->referee, &worker->move);
    worker->answered = true;
    return NULL;
}

static void start_worker(struct move_thread *worker, struct referee *referee) {
    worker->referee = referee;
    worker->threaded = pool_start_thread(&worker->thread, run_worker, worker);
    if (!worker->threaded)
        run_worker(worker);
}

/* Joins the thread, first telling the player to stop if it has not answered. */
static void stop_worker(struct play_session *session) {
    struct move_thread *worker = &session->worker;
    worker->stop = !worker->answered;
    if (worker->threaded)
        pthread_join(worker->thread, NULL);
    if (play_session_seeks_hint(session))
        referee_end(&session->hint_referee);
    *worker = (struct move_thread){0};
}

void play_session_end(struct play_session *session) {
    stop_worker(session);
    player_factory_free(session->hint_player);
    record_free(&session->hint_record);
    record_free(&session->undone);
    game_view_free(&session->view);
}

void play_session_play(struct play_session *session, int move, bool runs) {
    const struct record *record = session->referee->record;
    stop_worker(session);
    record_free(&session->undone);
    session->moves_made += turn_of(session) != TURN_CHANCE;
    game_view_before_move(&session->view, move);
    referee_play(session->referee, move);
    game_view_after_move(&session->view);
    session->run =
        runs && !has_ended(session) ? record->game->controls->run_on(record->state, move) : NO_MOVE;
    if (runs)
        session->view.due = machine_seconds() + run_step_seconds;
    session->rolling = false;
    session->unsaved = true;
}

void play_session_ask_hint(struct play_session *session) {
    if (session->worker.referee)
        return;
    record_copy(&session->hint_record, session->referee->record);
    session->hint_record.seed += session->hint_record.move_count;
    referee_begin(&session->hint_referee, &session->hint_record,
                  &(struct match_setup){.factories = {session->hint_player, session->hint_player},
                                        .stop = &session->worker.stop,
                                        .explain = true});
    start_worker(&session->worker, &session->hint_referee);
}

static void give_hint(struct play_session *session, int move) {
    struct game_view *view = &session->view;
    const struct game *game = view->record->game;
    const struct puzzle_controls *puzzle = game->controls;
    const char *reason = text_string(&session->hint_referee.reason);
    game_view_skip_frames(view);
    game_view_notify(view, "Hint: ");
    if (game->write_hint) {
        game->write_hint(view->record->state, move, reason, &view->notice);
    } else {
        text_add(&view->notice, "Play ");
        game_add_move(game, move, &view->notice);
        text_printf(&view->notice, ". %s", reason);
    }
    view->hinted = true;
    view->stale = true;
    session->hint = move;
    const int spot = puzzle && puzzle->spot_of ? puzzle->spot_of(view->record->state, move) : move;
    board_view_select(&view->board, board_view_find(&view->board, spot));
    stop_worker(session);
}

static void apply_answer(struct play_session *session) {
    const enum ending ending = session->worker.ending;
    if (ending == END_NORMAL) {
        play_session_play(session, session->worker.move, false);
        return;
    }
    stop_worker(session);
    if (ending < END_UNFINISHED)
        referee_forfeit(session->referee, ending);
    else
        session->ending = ending;
}

double play_session_advance(struct play_session *session) {
    struct game_view *view = &session->view;
    const struct move_thread *worker = &session->worker;
    const bool is_immediate = session->rolling || (view->is_attended && view->record->game->chore);
    const bool is_time = game_view_tick(view) || (is_immediate && !view->frame);
    if (worker->answered && play_session_seeks_hint(session) && play_session_awaits_move(session))
        give_hint(session, worker->move);
    else if (worker->answered && is_time && !session->paused)
        apply_answer(session);
    else if (session->run != NO_MOVE && is_time)
        play_session_play(session, session->run, true);

    if (session->key_pending && game_view_key_action(view)) {
        session->key_pending = false;
        game_view_proceed(view);
    }

    const bool waits = play_session_awaits_move(session) || play_session_awaits_roll(session) ||
                       is_turning_cards(session);
    if (!waits && !has_ended(session) && !worker->referee) {
        if (person_chooses(session, view->record->state))
            play_session_ask_hint(session);
        else
            start_worker(&session->worker, session->referee);
    }
    if (waits && session->unsaved && session->run == NO_MOVE && !has_ended(session)) {
        session->unsaved = false;
        session->save(session->context, view->record, view->clock);
    }
    if (game_view_key_action(view))
        return WAIT_FOR_KEY;
    if (worker->referee)
        return session->paused ? 0.1 : MIN(poll_seconds, 1 / view->speed);
    if (view->frame || session->run != NO_MOVE)
        return view->due - machine_seconds();
    return has_ended(session) ? 0 : WAIT_FOR_KEY;
}

bool play_session_undo(struct play_session *session) {
    struct record *record = session->referee->record;
    size_t kept = SIZE_MAX;
    for (struct record_walk walk = record_walk(record); record_step(&walk);)
        if (walk.played > record->opening && person_chooses(session, walk.before))
            kept = walk.played - 1;
    if (kept == SIZE_MAX || play_session_skips_chores(session))
        return false;
    const int undone = record->moves[kept];
    stop_worker(session);
    if (!session->undone.game)
        record_copy(&session->undone, record);
    record_rewind(record, kept);
    session->first_move = MIN(session->first_move, kept);
    session->unsaved = true;
    restart_referee(session);
    game_view_reload(&session->view);
    if (!record->game->is_puzzle)
        board_view_select(&session->view.board, board_view_find(&session->view.board, undone));
    return true;
}

bool play_session_redo(struct play_session *session) {
    struct record *record = session->referee->record;
    const struct record *undone = &session->undone;
    if (record->move_count >= undone->move_count)
        return false;
    stop_worker(session);
    do {
        record_play(record, undone->moves[record->move_count]);
    } while (record->move_count < undone->move_count && !person_chooses(session, record->state));
    remarks_free(&record->remarks);
    record->remarks = remarks_copy(&undone->remarks);
    remarks_truncate(&record->remarks, record->move_count);
    session->unsaved = true;
    restart_referee(session);
    show_afresh(session);
    return true;
}

void play_session_resign(struct play_session *session) {
    int loser = turn_of(session);
    if (!is_person(session, loser))
        loser = is_person(session, 1) ? 1 : 2;
    stop_worker(session);
    game_view_skip_frames(&session->view);
    record_forfeit(session->referee->record, loser, END_RESIGN, "");
}
