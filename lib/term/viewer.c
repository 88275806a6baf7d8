#include "term/viewer.h"

#include "base/machine.h"
#include "base/memory.h"
#include "term/stage.h"

struct viewer_screen {
    struct stage stage;
    const struct record *whole;
    struct record shown;
    bool playing;
};

static void draw(struct viewer_screen *viewer) {
    const struct shortcut shortcuts[] = {{' ', "Space", viewer->playing ? "pause" : "play "},
                                         {PRESS_LEFT, "Left", "back"},
                                         {PRESS_RIGHT, "Right", "on"},
                                         {PRESS_HOME, "Home", "start"},
                                         {PRESS_END, "End", "end"},
                                         {'+', "+", ""},
                                         {'-', "-", "speed"},
                                         {PRESS_ESCAPE, "Esc", "leave"},
                                         {0}};
    const struct area line = stage_draw(&viewer->stage, "Replay", shortcuts, 0);
    theme_print(viewer->stage.terminal, line, theme.strong, "Move %zu of %zu   %s",
                viewer->shown.move_count, viewer->whole->move_count,
                text_string(&viewer->shown.detail));
}

/* The last position is the record itself, since a forfeit is in no move. */
static void go_to(struct viewer_screen *viewer, size_t count) {
    record_copy(&viewer->shown, viewer->whole);
    if (count < viewer->whole->move_count)
        record_rewind(&viewer->shown, count);
}

static void step_on(struct viewer_screen *viewer) {
    const size_t played = viewer->shown.move_count;
    if (played == viewer->whole->move_count) {
        viewer->playing = false;
        return;
    }
    stage_before_move(&viewer->stage, viewer->whole->moves[played]);
    if (played + 1 < viewer->whole->move_count)
        record_play(&viewer->shown, viewer->whole->moves[played]);
    else
        go_to(viewer, played + 1);
    stage_after_move(&viewer->stage);
}

static void obey(struct viewer_screen *viewer, struct event event) {
    const size_t played = viewer->shown.move_count, last = viewer->whole->move_count;
    const int key = event.key;
    const bool rewinds = key == PRESS_HOME || (key == ' ' && !viewer->playing && played == last);
    if (rewinds || key == PRESS_LEFT || key == PRESS_END) {
        go_to(viewer, rewinds ? 0 : key == PRESS_END ? last : MAX(played, 1) - 1);
        stage_jump(&viewer->stage);
    } else if (key == PRESS_RIGHT) {
        step_on(viewer);
    } else if (key != ' ') {
        board_scroll(&viewer->stage.board, event);
        stage_change_speed(&viewer->stage, key);
        return;
    }
    viewer->playing = key == ' ' && !viewer->playing;
}

void viewer_run(struct terminal *terminal, const struct record *record,
                const struct palette *palette, double speed) {
    struct viewer_screen viewer = {
        {terminal, &viewer.shown, *palette, speed}, record, .playing = true};
    go_to(&viewer, 0);
    stage_jump(&viewer.stage);
    for (;;) {
        if (stage_tick(&viewer.stage) && viewer.playing)
            step_on(&viewer);
        draw(&viewer);
        const struct event event = terminal_wait(
            terminal, viewer.playing || viewer.stage.frame ? viewer.stage.due - machine_seconds()
                                                           : UNTIL_A_KEY);
        if (event.key == PRESS_ESCAPE || event.key == 'q' || event.key == PRESS_QUIT)
            break;
        obey(&viewer, event);
    }
    stage_free(&viewer.stage);
    record_free(&viewer.shown);
}
