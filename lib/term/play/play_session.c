#include "term/play/play_session.h"

#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "core/puzzle_controls.h"

static const double glance = 0.01;  /* seconds between looks at a thinker */
static const double stride = 0.035; /* seconds between the steps of a run */

static int turn_of(const struct sitting *sitting) {
    const struct record *record = sitting->referee->record;
    return record->ending == END_UNFINISHED ? record->game->turn(record->state) : TURN_OVER;
}

static bool is_person(const struct sitting *sitting, int turn) {
    const struct referee *referee = sitting->referee;
    return turn >= 1 && turn <= referee->record->game->seats &&
           referee->match.factories[turn - 1]->is_person;
}

static bool person_chooses(const struct sitting *sitting, const void *state) {
    const struct game *game = sitting->referee->record->game;
    return is_person(sitting, game->turn(state)) && game_forced_pass(game, state) == NO_MOVE;
}

static bool is_played_out(const struct sitting *sitting) {
    const int turn = turn_of(sitting);
    return turn == TURN_OVER || sitting->ending != END_NORMAL ||
           (turn != TURN_CHANCE && sitting->moves_made >= sitting->move_limit);
}

bool sitting_is_over(const struct sitting *sitting) {
    return is_played_out(sitting) && !sitting->stage.frame;
}

bool sitting_has_person(const struct sitting *sitting) {
    return is_person(sitting, 1) || is_person(sitting, 2);
}

bool sitting_awaits_move(const struct sitting *sitting) {
    return !sitting->on_autopilot && !is_played_out(sitting) &&
           person_chooses(sitting, sitting->referee->record->state);
}

bool sitting_awaits_roll(const struct sitting *sitting) {
    return turn_of(sitting) == TURN_CHANCE && sitting_has_person(sitting) &&
           !sitting->on_autopilot && !sitting->rolling;
}

bool sitting_seeks_hint(const struct sitting *sitting) {
    return sitting->thinker.referee == &sitting->adviser;
}

/* Seats the programs afresh, and winds the dice on, so that an undo or resume changes neither. */
static void reseat(struct sitting *sitting) {
    struct referee *referee = sitting->referee;
    struct record *record = referee->record;
    struct match_setup match = referee->match;
    match.stop = &sitting->thinker.stop;
    referee_end(referee);
    referee_begin(referee, record, &match);
    sitting->moves_made = 0;
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        if (record->game->turn(walk.before) == TURN_CHANCE)
            choose_random(record->game, walk.before, &(struct search_context){&referee->dice});
        else
            sitting->moves_made += walk.played > sitting->first_move;
    }
    sitting->run = NO_MOVE;
    sitting->rolling = false;
    stage_jump(&sitting->stage);
}

void sitting_begin(struct sitting *sitting) {
    const struct record *record = sitting->referee->record;
    struct board *board = &sitting->stage.board;
    struct error error;
    sitting->helper = builtin_open(record->game, "advanced", &error);
    if (!sitting->helper)
        sitting->helper = builtin_open(record->game, "beginner", &error);
    sitting->first_move = record->move_count;
    reseat(sitting);
    if (board->scene.spot_count && !record->game->is_puzzle)
        board_point_at(board, &board->scene.spots[0]);
}

static void stop_thinking(struct sitting *sitting) {
    const bool advising = sitting_seeks_hint(sitting);
    thinker_finish(&sitting->thinker);
    if (advising)
        referee_end(&sitting->adviser);
}

void sitting_end(struct sitting *sitting) {
    stop_thinking(sitting);
    player_factory_free(sitting->helper);
    record_free(&sitting->advised);
}

void sitting_play(struct sitting *sitting, int move, bool runs) {
    const struct record *record = sitting->referee->record;
    stop_thinking(sitting);
    sitting->moves_made += turn_of(sitting) != TURN_CHANCE;
    stage_before_move(&sitting->stage, move);
    referee_play(sitting->referee, move);
    stage_after_move(&sitting->stage);
    sitting->run = runs && !is_played_out(sitting)
                       ? record->game->controls->run_on(record->state, move)
                       : NO_MOVE;
    if (runs)
        sitting->stage.due = machine_seconds() + stride;
    sitting->rolling = false;
    sitting->unsaved = true;
}

void sitting_ask_hint(struct sitting *sitting) {
    if (sitting->thinker.referee)
        return;
    record_copy(&sitting->advised, sitting->referee->record);
    sitting->advised.seed += sitting->advised.move_count;
    referee_begin(&sitting->adviser, &sitting->advised,
                  &(struct match_setup){{sitting->helper, sitting->helper},
                                        .stop = &sitting->thinker.stop,
                                        .explain = true});
    thinker_ask(&sitting->thinker, &sitting->adviser);
}

static void give_hint(struct sitting *sitting, int move) {
    struct stage *stage = &sitting->stage;
    const struct game *game = stage->record->game;
    const struct puzzle_controls *puzzle = game->controls;
    stage_skip_frames(stage);
    text_cut(&stage->notice, 0);
    text_add(&stage->notice, "Hint: ");
    game_add_move(game, move, &stage->notice);
    text_printf(&stage->notice, "\n%s", text_string(&sitting->adviser.reason));
    stage->hinted = stage->stale = true;
    sitting->hint = move;
    board_point_at(&stage->board,
                   board_find(&stage->board, puzzle && puzzle->spot_of
                                                 ? puzzle->spot_of(stage->record->state, move)
                                                 : move));
    stop_thinking(sitting);
}

static void take_answer(struct sitting *sitting) {
    const enum ending ending = sitting->thinker.ending;
    if (ending == END_NORMAL) {
        sitting_play(sitting, sitting->thinker.move, false);
        return;
    }
    stop_thinking(sitting);
    if (ending < END_UNFINISHED)
        record_forfeit(sitting->referee->record, turn_of(sitting), ending,
                       sitting->referee->cause.cause);
    else
        sitting->ending = ending;
}

double sitting_advance(struct sitting *sitting) {
    struct stage *stage = &sitting->stage;
    const struct thinker *thinker = &sitting->thinker;
    const bool is_time = stage_tick(stage) || (sitting->rolling && !stage->frame);
    if (thinker->answered && sitting_seeks_hint(sitting) && !sitting->on_autopilot)
        give_hint(sitting, thinker->move);
    else if (thinker->answered && is_time && !sitting->paused)
        take_answer(sitting);
    else if (sitting->run != NO_MOVE && is_time)
        sitting_play(sitting, sitting->run, true);

    const bool waits = sitting_awaits_move(sitting) || sitting_awaits_roll(sitting);
    if (!waits && !is_played_out(sitting) && !thinker->referee) {
        if (person_chooses(sitting, stage->record->state))
            sitting_ask_hint(sitting);
        else
            thinker_ask(&sitting->thinker, sitting->referee);
    }
    if (waits && sitting->unsaved && sitting->run == NO_MOVE) {
        sitting->unsaved = false;
        sitting->save(sitting->context, stage->record);
    }
    const double left = stage->due - machine_seconds();
    if (thinker->referee)
        return sitting->paused ? 0.1 : MIN(glance, 1 / stage->speed);
    return stage->frame || sitting->run != NO_MOVE ? left
           : is_played_out(sitting)                ? 0
                                                   : UNTIL_A_KEY;
}

bool sitting_undo(struct sitting *sitting) {
    struct record *record = sitting->referee->record;
    size_t kept = SIZE_MAX;
    for (struct record_walk walk = record_walk(record); record_step(&walk);)
        if (walk.played > record->opening && person_chooses(sitting, walk.before))
            kept = walk.played - 1;
    if (kept == SIZE_MAX)
        return false;
    const int undone = record->moves[kept];
    stop_thinking(sitting);
    record_rewind(record, kept);
    sitting->first_move = MIN(sitting->first_move, kept);
    sitting->on_autopilot = false;
    sitting->unsaved = true;
    reseat(sitting);
    if (!record->game->is_puzzle)
        board_point_at(&sitting->stage.board, board_find(&sitting->stage.board, undone));
    return true;
}

void sitting_resign(struct sitting *sitting) {
    const int turn = turn_of(sitting);
    stop_thinking(sitting);
    stage_skip_frames(&sitting->stage);
    record_forfeit(sitting->referee->record,
                   is_person(sitting, turn) ? turn
                   : is_person(sitting, 1)  ? 1
                                            : 2,
                   END_RESIGN, "");
}
