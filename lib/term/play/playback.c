#include "term/play/game_view.h"

#include "base/machine.h"
#include "base/memory.h"

struct playback {
    struct game_view view;
    const struct record *record;
    struct record shown;
    bool playing;
};

static void draw(struct playback *playback) {
    const struct shortcut shortcuts[] = {{' ', "Space", playback->playing ? "pause" : "play "},
                                         {PRESS_LEFT, "Left", "back"},
                                         {PRESS_RIGHT, "Right", "next"},
                                         {PRESS_HOME, "Home", "start"},
                                         {PRESS_END, "End", "end"},
                                         {'+', "+", ""},
                                         {'-', "-", "speed"},
                                         {PRESS_ESCAPE, "Esc", "exit"},
                                         {0}};
    const struct area line = game_view_draw(&playback->view, "Replay", shortcuts, 0);
    theme_print(playback->view.terminal, line, theme.strong, "Move %zu of %zu   %s",
                playback->shown.move_count, playback->record->move_count,
                text_string(&playback->shown.detail));
}

/* The last position is copied and not replayed, because a forfeit is not a move. */
static void seek(struct playback *playback, size_t count) {
    record_copy(&playback->shown, playback->record);
    if (count < playback->record->move_count)
        record_rewind(&playback->shown, count);
}

static void jump(struct playback *playback, size_t count) {
    seek(playback, count);
    game_view_reload(&playback->view);
}

static void step_forward(struct playback *playback) {
    const size_t played = playback->shown.move_count;
    if (played == playback->record->move_count) {
        playback->playing = false;
        return;
    }
    game_view_before_move(&playback->view, playback->record->moves[played]);
    if (played + 1 < playback->record->move_count)
        record_play(&playback->shown, playback->record->moves[played]);
    else
        seek(playback, played + 1);
    game_view_after_move(&playback->view);
}

static void handle_event(struct playback *playback, struct terminal_event event) {
    const size_t played = playback->shown.move_count, last = playback->record->move_count;
    const int key = event.key;
    if (key == PRESS_HOME || (key == ' ' && !playback->playing && played == last)) {
        jump(playback, 0);
    } else if (key == PRESS_LEFT || key == PRESS_END) {
        jump(playback, key == PRESS_END ? last : MAX(played, 1) - 1);
    } else if (key == PRESS_RIGHT) {
        step_forward(playback);
    } else if (key != ' ') {
        board_view_scroll(&playback->view.board, event);
        game_view_change_speed(&playback->view, key);
        return;
    }
    playback->playing = key == ' ' && !playback->playing;
}

void playback_run(struct terminal *terminal, const struct record *record,
                  const struct palette *palette, double speed) {
    struct playback playback = {.record = record, .playing = true};
    playback.view = game_view_new(terminal, &playback.shown, palette, speed);
    playback.view.remarks = &record->remarks;
    jump(&playback, 0);
    for (;;) {
        if (game_view_tick(&playback.view) && playback.playing)
            step_forward(&playback);
        draw(&playback);
        const bool is_moving = playback.playing || playback.view.frame;
        const double timeout = is_moving ? playback.view.due - machine_seconds() : WAIT_FOR_KEY;
        const struct terminal_event event = terminal_wait(terminal, timeout);
        if (event.key == PRESS_ESCAPE || event.key == 'q' || event.key == PRESS_QUIT)
            break;
        handle_event(&playback, event);
    }
    game_view_free(&playback.view);
    record_free(&playback.shown);
}
