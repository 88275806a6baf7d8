#include "term/play/playback.h"

#include "base/machine.h"
#include "base/memory.h"
#include "term/play/game_view.h"

struct playback {
    struct stage stage;
    const struct record *whole;
    struct record shown;
    bool playing;
};

static void draw(struct playback *playback) {
    const struct shortcut shortcuts[] = {{' ', "Space", playback->playing ? "pause" : "play "},
                                         {PRESS_LEFT, "Left", "back"},
                                         {PRESS_RIGHT, "Right", "on"},
                                         {PRESS_HOME, "Home", "start"},
                                         {PRESS_END, "End", "end"},
                                         {'+', "+", ""},
                                         {'-', "-", "speed"},
                                         {PRESS_ESCAPE, "Esc", "leave"},
                                         {0}};
    const struct area line = stage_draw(&playback->stage, "Replay", shortcuts, 0);
    theme_print(playback->stage.terminal, line, theme.strong, "Move %zu of %zu   %s",
                playback->shown.move_count, playback->whole->move_count,
                text_string(&playback->shown.detail));
}

/* The last position is the record itself, since a forfeit is in no move. */
static void go_to(struct playback *playback, size_t count) {
    record_copy(&playback->shown, playback->whole);
    if (count < playback->whole->move_count)
        record_rewind(&playback->shown, count);
}

static void step_on(struct playback *playback) {
    const size_t played = playback->shown.move_count;
    if (played == playback->whole->move_count) {
        playback->playing = false;
        return;
    }
    stage_before_move(&playback->stage, playback->whole->moves[played]);
    if (played + 1 < playback->whole->move_count)
        record_play(&playback->shown, playback->whole->moves[played]);
    else
        go_to(playback, played + 1);
    stage_after_move(&playback->stage);
}

static void obey(struct playback *playback, struct event event) {
    const size_t played = playback->shown.move_count, last = playback->whole->move_count;
    const int key = event.key;
    const bool rewinds = key == PRESS_HOME || (key == ' ' && !playback->playing && played == last);
    if (rewinds || key == PRESS_LEFT || key == PRESS_END) {
        go_to(playback, rewinds ? 0 : key == PRESS_END ? last : MAX(played, 1) - 1);
        stage_jump(&playback->stage);
    } else if (key == PRESS_RIGHT) {
        step_on(playback);
    } else if (key != ' ') {
        board_scroll(&playback->stage.board, event);
        stage_change_speed(&playback->stage, key);
        return;
    }
    playback->playing = key == ' ' && !playback->playing;
}

void playback_run(struct terminal *terminal, const struct record *record,
                  const struct palette *palette, double speed) {
    struct playback playback = {
        {terminal, &playback.shown, *palette, speed}, record, .playing = true};
    go_to(&playback, 0);
    stage_jump(&playback.stage);
    for (;;) {
        if (stage_tick(&playback.stage) && playback.playing)
            step_on(&playback);
        draw(&playback);
        const struct event event =
            terminal_wait(terminal, playback.playing || playback.stage.frame
                                        ? playback.stage.due - machine_seconds()
                                        : UNTIL_A_KEY);
        if (event.key == PRESS_ESCAPE || event.key == 'q' || event.key == PRESS_QUIT)
            break;
        obey(&playback, event);
    }
    stage_free(&playback.stage);
    record_free(&playback.shown);
}
