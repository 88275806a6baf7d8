#include "term/play/game_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "draw/render_text.h"

enum { PANEL_MIN = 20, PANEL_MAX = 36, LOG_BYTES_MAX = 4096, MOVES_RELOGGED = 50 };
enum { ANIMATED_SPEED_MAX = 20 }; /* faster moves are not animated */

static const double frames_per_pause = 3.5; /* frames in the time of the pause after a move */

struct game_view game_view_new(struct terminal *terminal, const struct record *record,
                               const struct palette *palette, double speed) {
    return (struct game_view){
        .terminal = terminal, .record = record, .palette = *palette, .speed = speed};
}

void game_view_free(struct game_view *view) {
    board_view_free(&view->board);
    free(view->before);
    text_free(&view->log);
    text_free(&view->notice);
}

static int last_move(const struct record *record) {
    return record->move_count ? record->moves[record->move_count - 1] : NO_MOVE;
}

static void redraw_scene(struct game_view *view) {
    const struct record *record = view->record;
    struct scene *scene = &view->board.scene;
    const struct record shown = render_with_initials(record, view->terminal->canvas.ascii);
    const struct draw_request request = {.state = record->state,
                                         .before = record->move_count ? view->before : NULL,
                                         .move = last_move(record),
                                         .frame = view->frame,
                                         .columns = view->room.columns,
                                         .rows = view->room.rows,
                                         .hinted = view->hinted};
    describe_scene(&shown, request, scene);
    if (scene->focus.x > 0)
        board_view_reveal(&view->board, &(struct spot){.a = scene->focus, .b = scene->focus});
    view->stale = false;
}

/* Replaces "Player 1" and "Player 2" in a game's narration with the players' names. */
static void add_with_names(struct text *out, const struct record *record, const char *text) {
    for (const char *found; (found = strstr(text, "Player ")) && strspn(found + 7, "12");
         text = found + 8)
        text_printf(out, "%.*s%s", (int)(found - text), text,
                    describe_player(record, found[7] - '0'));
    text_add(out, text);
}

static void log_move(struct game_view *view, const struct record_walk *walk) {
    const struct record *record = view->record;
    const struct trace *trace = record->game->trace;
    struct text *log = &view->log, narration = {0};
    if (log->length > LOG_BYTES_MAX) /* drop the older half, up to the end of a line */
        text_drop(log, strchr(log->bytes + log->length / 2, '\n') + 1 - log->bytes);
    if (trace && trace->narrate) {
        trace->narrate(walk->played ? walk->before : NULL, walk->move, walk->state, &narration);
        add_with_names(log, record, text_string(&narration));
    } else if (walk->played && !record->game->is_puzzle) {
        text_printf(log, "%zu. ", walk->played);
        describe_move(record, walk->before, walk->move, log);
        text_add_char(log, '\n');
    }
    text_free(&narration);
}

static void end_animation(struct game_view *view) {
    const struct record *record = view->record;
    view->frame = 0;
    view->due = machine_seconds() + 1 / view->speed;
    log_move(view, &(struct record_walk){.record = record,
                                         .played = record->move_count,
                                         .before = view->before,
                                         .state = record->state,
                                         .move = last_move(record)});
    redraw_scene(view);
}

void game_view_reload(struct game_view *view) {
    const struct record *record = view->record;
    free(view->before);
    text_truncate(&view->log, 0);
    struct record_walk walk = record_walk(record);
    do {
        if (walk.played < record->move_count && walk.played + MOVES_RELOGGED > record->move_count)
            log_move(view, &walk);
    } while (walk.played + 1 < record->move_count && record_step(&walk));
    view->before = game_copy(record->game, walk.state);
    record_walk_end(&walk);
    text_truncate(&view->notice, 0);
    view->hinted = false;
    end_animation(view);
}

void game_view_before_move(struct game_view *view, int move) {
    game_view_skip_frames(view);
    if (!view->record->game->is_puzzle)
        board_view_reveal(&view->board, board_view_find(&view->board, move));
    memcpy(view->before, view->record->state, view->record->game->state_size);
}

void game_view_after_move(struct game_view *view) {
    text_truncate(&view->notice, 0);
    view->hinted = false;
    redraw_scene(view);
    if (view->board.scene.frames == 0 || view->speed > ANIMATED_SPEED_MAX) {
        end_animation(view);
        return;
    }
    view->frame = 1;
    view->stale = true;
    view->due = machine_seconds() + 1 / (view->speed * frames_per_pause);
}

bool game_view_tick(struct game_view *view) {
    const double now = machine_seconds();
    if (!view->frame || now < view->due)
        return now >= view->due;
    view->due = now + 1 / (view->speed * frames_per_pause);
    view->stale = true;
    if (view->frame++ >= view->board.scene.frames)
        end_animation(view);
    return false;
}

void game_view_skip_frames(struct game_view *view) {
    if (view->frame)
        end_animation(view);
}

bool game_view_change_speed(struct game_view *view, int key) {
    if (key != '+' && key != '-')
        return false;
    view->speed = key == '+' ? MIN(view->speed * 2, GAME_VIEW_SPEED_MAX)
                             : MAX(view->speed / 2, GAME_VIEW_SPEED_MIN);
    view->due = MIN(view->due, machine_seconds() + 1 / view->speed);
    text_truncate(&view->notice, 0);
    text_printf(&view->notice, "Speed: %g moves per second", view->speed);
    return true;
}

struct area game_view_draw(struct game_view *view, const char *subject,
                           const struct shortcut *shortcuts, unsigned flags) {
    struct terminal *terminal = view->terminal;
    const struct scene *scene = &view->board.scene;
    struct area area = theme_frame(terminal, view->record->game->title, subject, shortcuts);
    const struct area prompt = area_inset(area_row(area, --area.rows), 1, 0);
    const struct area room = {0, 0, area.columns - PANEL_MIN - 4, area.rows};
    if (view->stale || room.columns != view->room.columns || room.rows != view->room.rows) {
        view->room = room;
        redraw_scene(view);
    }
    const int spare = area.columns - render_column(scene, scene->width) - 2;
    const int width = MIN(MAX(spare, MIN(PANEL_MIN + 2, area.columns / 2)), PANEL_MAX);
    area.columns -= width;
    board_view_draw(&view->board, terminal, area, &view->palette, view->frame ? 0 : flags);
    game_view_draw_panel(
        view, (struct area){area.columns + 1, area.row + 1, width - 2, area.rows - 1}, flags);
    return prompt;
}
