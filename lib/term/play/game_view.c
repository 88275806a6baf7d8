#include "term/play/game_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "core/trace.h"
#include "draw/render_text.h"
#include "term/play/panel.h"

enum { PANEL_MIN = 20, PANEL_MAX = 36, LOG_BYTES_MAX = 4096, MOVES_RECALLED = 50 };
enum { FRAMED_SPEED_MAX = 20 }; /* faster moves are shown without their frames */

static const double frames_a_move = 3.5; /* how many frames take as long as the pause after one */

void stage_free(struct stage *stage) {
    board_free(&stage->board);
    free(stage->before);
    text_free(&stage->log);
    text_free(&stage->notice);
}

static int last_move(const struct record *record) {
    return record->move_count ? record->moves[record->move_count - 1] : NO_MOVE;
}

static void redraw_scene(struct stage *stage) {
    const struct record *record = stage->record;
    struct scene *scene = &stage->board.scene;
    const struct record shown = render_with_initials(record, stage->terminal->canvas.ascii);
    describe_scene(&shown,
                   (struct draw_request){record->state, record->move_count ? stage->before : NULL,
                                         last_move(record), stage->frame,
                                         .columns = stage->room.columns, .rows = stage->room.rows,
                                         .hinted = stage->hinted},
                   scene);
    if (scene->focus.x > 0)
        board_look_at(&stage->board, &(struct spot){scene->focus, scene->focus});
    stage->stale = false;
}

/* A game's account says "Player 1" where the screen knows a name. */
static void add_with_names(struct text *out, const struct record *record, const char *text) {
    for (const char *found; (found = strstr(text, "Player ")) && strspn(found + 7, "12");
         text = found + 8)
        text_printf(out, "%.*s%s", (int)(found - text), text,
                    describe_player(record, found[7] - '0'));
    text_add(out, text);
}

static void log_move(struct stage *stage, const struct record_walk *walk) {
    const struct record *record = stage->record;
    const struct trace *trace = record->game->trace;
    struct text *log = &stage->log, account = {0};
    if (log->length > LOG_BYTES_MAX) {
        const char *kept = strchr(log->bytes + log->length / 2, '\n') + 1;
        const size_t length = strlen(kept);
        memmove(log->bytes, kept, length);
        text_cut(log, length);
    }
    if (trace && trace->narrate) {
        trace->narrate(walk->played ? walk->before : NULL, walk->move, walk->state, &account);
        add_with_names(log, record, text_string(&account));
    } else if (walk->played && !record->game->is_puzzle) {
        text_printf(log, "%zu. ", walk->played);
        describe_move(record, walk->before, walk->move, log);
        text_add_char(log, '\n');
    }
    text_free(&account);
}

static void come_to_rest(struct stage *stage) {
    const struct record *record = stage->record;
    stage->frame = 0;
    stage->due = machine_seconds() + 1 / stage->speed;
    log_move(stage, &(struct record_walk){record, record->move_count, stage->before, record->state,
                                          last_move(record)});
    redraw_scene(stage);
}

void stage_jump(struct stage *stage) {
    const struct record *record = stage->record;
    free(stage->before);
    text_cut(&stage->log, 0);
    struct record_walk walk = record_walk(record);
    do {
        if (walk.played < record->move_count && walk.played + MOVES_RECALLED > record->move_count)
            log_move(stage, &walk);
    } while (walk.played + 1 < record->move_count && record_step(&walk));
    stage->before = game_copy(record->game, walk.state);
    record_walk_end(&walk);
    text_cut(&stage->notice, 0);
    stage->hinted = false;
    come_to_rest(stage);
}

void stage_before_move(struct stage *stage, int move) {
    stage_skip_frames(stage);
    if (!stage->record->game->is_puzzle)
        board_look_at(&stage->board, board_find(&stage->board, move));
    memcpy(stage->before, stage->record->state, stage->record->game->state_size);
}

void stage_after_move(struct stage *stage) {
    text_cut(&stage->notice, 0);
    stage->hinted = false;
    redraw_scene(stage);
    if (stage->board.scene.frames == 0 || stage->speed > FRAMED_SPEED_MAX) {
        come_to_rest(stage);
        return;
    }
    stage->frame = 1;
    stage->stale = true;
    stage->due = machine_seconds() + 1 / (stage->speed * frames_a_move);
}

bool stage_tick(struct stage *stage) {
    const double now = machine_seconds();
    if (!stage->frame || now < stage->due)
        return now >= stage->due;
    stage->due = now + 1 / (stage->speed * frames_a_move);
    stage->stale = true;
    if (stage->frame++ >= stage->board.scene.frames)
        come_to_rest(stage);
    return false;
}

void stage_skip_frames(struct stage *stage) {
    if (stage->frame)
        come_to_rest(stage);
}

bool stage_change_speed(struct stage *stage, int key) {
    if (key != '+' && key != '-')
        return false;
    stage->speed = key == '+' ? MIN(stage->speed * 2, STAGE_SPEED_MAX)
                              : MAX(stage->speed / 2, STAGE_SPEED_MIN);
    stage->due = MIN(stage->due, machine_seconds() + 1 / stage->speed);
    text_cut(&stage->notice, 0);
    text_printf(&stage->notice, "Speed: %g moves a second", stage->speed);
    return true;
}

struct area stage_draw(struct stage *stage, const char *subject, const struct shortcut *shortcuts,
                       unsigned flags) {
    struct terminal *terminal = stage->terminal;
    const struct scene *scene = &stage->board.scene;
    struct area area = theme_frame(terminal, stage->record->game->title, subject, shortcuts);
    const struct area prompt = area_inset(area_row(area, --area.rows), 1, 0);
    const struct area room = {0, 0, area.columns - PANEL_MIN - 4, area.rows};
    if (stage->stale || room.columns != stage->room.columns || room.rows != stage->room.rows) {
        stage->room = room;
        redraw_scene(stage);
    }
    const int spare = area.columns - render_column(scene, scene->width) - 2;
    const int width = MIN(MAX(spare, MIN(PANEL_MIN + 2, area.columns / 2)), PANEL_MAX);
    area.columns -= width;
    board_draw(&stage->board, terminal, area, &stage->palette, stage->frame ? 0 : flags);
    panel_draw(stage, (struct area){area.columns + 1, area.row + 1, width - 2, area.rows - 1},
               flags);
    return prompt;
}
