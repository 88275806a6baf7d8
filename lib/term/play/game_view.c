#include "term/play/game_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "core/puzzle_controls.h"
#include "draw/render_text.h"

enum {
    PANEL_MIN = 20,
    PANEL_MAX = 36,
    LOG_BYTES_MAX = 4096,
    MOVES_RELOGGED = 50,
    REMARKS_LOGGED = 50
};
enum { ANIMATED_SPEED_MAX = 20 }; /* faster moves are not animated */

static const double frames_per_pause = 3.5; /* frames in the time of the pause after a move */

struct game_view game_view_new(struct terminal *terminal, const struct record *record,
                               const struct palette *palette, double speed) {
    return (struct game_view){.terminal = terminal,
                              .record = record,
                              .remarks = &record->remarks,
                              .palette = *palette,
                              .speed = speed};
}

void game_view_free(struct game_view *view) {
    scene_free(&view->board.scene);
    canvas_free(&view->board.canvas);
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
                                         .blocks = view->terminal->blocks,
                                         .played_by = view->played_by,
                                         .movers = view->movers,
                                         .hinted = view->hinted};
    describe_scene(&shown, request, scene);
    if (scene->focus.x > 0)
        board_view_reveal(&view->board, &(struct spot){.a = scene->focus, .b = scene->focus});
    view->stale = false;
}

/* A chore's moves are left out, since they would give away cards that lay face down. */
static void log_caption(struct game_view *view, const struct record_walk *walk) {
    const struct record *record = view->record;
    const char *const names[] = {describe_player(record, 1), describe_player(record, 2)};
    const bool tells_move = walk->played && !record->game->chore;
    const size_t length = view->log.length;
    record->game->trace->caption(tells_move ? walk->before : NULL,
                                 tells_move ? walk->move : NO_MOVE, walk->state, names, &view->log);
    if (view->log.length > length)
        text_add_char(&view->log, '\n');
}

/* Only the last lines can fit on the screen. */
static void log_remarks(struct game_view *view, size_t move) {
    size_t count;
    const struct remark *remarks = remarks_of_move(view->remarks, move, &count);
    for (size_t i = count - MIN(count, REMARKS_LOGGED); i < count; i++)
        text_printf(&view->log, "%s %s\n", remarks[i].kind == REMARK_NOTE ? "*" : ">",
                    remarks[i].line);
}

static void log_move(struct game_view *view, const struct record_walk *walk) {
    const struct record *record = view->record;
    struct text *log = &view->log;
    if (log->length > LOG_BYTES_MAX) /* drop the older half, up to the end of a line */
        text_drop(log, strchr(log->bytes + log->length / 2, '\n') + 1 - log->bytes);
    if (record->game->trace && record->game->trace->caption) {
        log_caption(view, walk);
    } else if (walk->played && !record->game->is_puzzle) {
        text_printf(log, "%zu. ", walk->played);
        describe_move(record, walk->before, walk->move, log);
        text_add_char(log, '\n');
    }
    log_remarks(view, walk->played);
    if (walk->played == record->move_count && ending_is_fault(record->ending)) {
        text_printf(log, "%zu. %s forfeits\n", walk->played + 1,
                    describe_player(record, opponent_of(record->winner)));
        log_remarks(view, walk->played + 1);
    }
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

void game_view_notify(struct game_view *view, const char *message) {
    view->stale |= view->hinted;
    view->hinted = false;
    text_truncate(&view->notice, 0);
    text_add(&view->notice, message);
}

static void note_mover(struct game_view *view, const void *state, int move) {
    const int turn = view->record->game->turn(state);
    view->played_by[move] = turn == TURN_CHANCE ? 0 : turn;
}

/* Reads the record, and logs all but its last move. */
static void load(struct game_view *view) {
    const struct record *record = view->record;
    free(view->before);
    text_truncate(&view->log, 0);
    memset(view->played_by, 0, sizeof view->played_by);
    struct record_walk walk = record_walk(record);
    do {
        if (walk.played < record->move_count)
            note_mover(view, walk.state, record->moves[walk.played]);
        if (walk.played < record->move_count && walk.played + MOVES_RELOGGED > record->move_count)
            log_move(view, &walk);
    } while (walk.played + 1 < record->move_count && record_step(&walk));
    view->before = game_copy(record->game, walk.state);
    record_walk_end(&walk);
}

void game_view_reload(struct game_view *view) {
    load(view);
    game_view_notify(view, "");
    end_animation(view);
}

void game_view_reload_hidden(struct game_view *view) {
    load(view);
    view->frame = 0;
    game_view_after_move(view);
}

void game_view_before_move(struct game_view *view, int move) {
    game_view_skip_frames(view);
    if (!view->record->game->is_puzzle)
        board_view_reveal(&view->board, board_view_find(&view->board, move));
    note_mover(view, view->record->state, move);
    memcpy(view->before, view->record->state, view->record->game->state_size);
}

static void next_frame(struct game_view *view) {
    if (view->frame++ >= view->board.scene.frames) {
        end_animation(view);
        return;
    }
    view->due = machine_seconds() + 1 / (view->speed * frames_per_pause);
    redraw_scene(view);
}

const char *game_view_key_action(const struct game_view *view) {
    return view->frame && view->is_attended ? view->board.scene.key_action : NULL;
}

void game_view_hurry(struct game_view *view) {
    if (!view->is_attended)
        game_view_skip_frames(view);
    while (view->frame && !game_view_key_action(view))
        next_frame(view);
}

void game_view_proceed(struct game_view *view) {
    next_frame(view);
    if (view->speed > ANIMATED_SPEED_MAX)
        game_view_hurry(view);
}

void game_view_after_move(struct game_view *view) {
    game_view_notify(view, "");
    redraw_scene(view);
    game_view_proceed(view);
}

bool game_view_tick(struct game_view *view) {
    const bool is_due = machine_seconds() >= view->due;
    if (!view->frame)
        return is_due;
    if (is_due && !game_view_key_action(view))
        next_frame(view);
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

void game_view_add_clock(const struct game_view *view, struct text *out) {
    const long seconds = (long)view->clock;
    if (view->has_clock && seconds >= 3600)
        text_printf(out, "Time: %ld:%02ld:%02ld\n", seconds / 3600, seconds / 60 % 60,
                    seconds % 60);
    else if (view->has_clock)
        text_printf(out, "Time: %ld:%02ld\n", seconds / 60, seconds % 60);
}

static void use_rows(struct area *panel, int rows) {
    panel->row += rows;
    panel->rows -= rows;
}

static void add_paragraph(struct game_view *view, struct area *panel, struct pen pen,
                          struct text *text) {
    use_rows(panel, theme_wrap(view->terminal, *panel, pen, 0, text_string(text)));
    text_free(text);
}

/* Returns the player's piece if the two sides' pieces have different glyphs, else NULL. */
static const char *piece_of(const struct game_view *view, int player) {
    const struct scene *scene = &view->board.scene;
    const char *pieces[2] = {NULL, NULL};
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->glyph && shape->ascii &&
            (shape->fill == ROLE_PLAYER1 || shape->fill == ROLE_PLAYER2))
            pieces[shape->fill - ROLE_PLAYER1] =
                theme_symbol(view->terminal, shape->glyph, shape->ascii);
    }
    if (!pieces[0] || !pieces[1] || strcmp(pieces[0], pieces[1]) == 0)
        return NULL;
    return scene_is_zoomed(scene) ? "●" : pieces[player - 1];
}

/* Where the moves are a chore, whose turn it is and which card moved would only give cards away. */
static bool shows_turns(const struct game_view *view) {
    return !view->record->game->chore || !(view->is_attended || view->frame);
}

static void draw_player(struct game_view *view, struct area line, int player, const void *state) {
    struct terminal *terminal = view->terminal;
    const struct record *record = view->record;
    const struct scene *scene = &view->board.scene;
    const struct palette *palette = &view->board.palette;
    const uint32_t colour = palette_colour(palette, scene, ROLE_PLAYER1 + player - 1, 0);
    const bool is_next = shows_turns(view) && record->ending == END_UNFINISHED &&
                         record->game->turn(state) == player;
    const struct record shown = render_with_initials(record, terminal->canvas.ascii);
    const struct initials initials = describe_initials(&shown);
    const char *piece = piece_of(view, player);
    const struct pen pen = is_next ? theme.strong : theme.plain;
    const struct pen badge =
        piece ? (struct pen){colour, palette_colour(palette, scene, ROLE_BOARD, 0)}
              : (struct pen){colour_legible(SCENE_COLOUR(0xFFFFFF), colour), colour, PEN_BOLD};
    char score[16] = "";
    if (record->move_count || !view->frame) /* no earlier score can stand in for the first */
        snprintf(score, sizeof score, "%d", record->game->score(state, player));
    const int digits = (int)strlen(score);
    theme_print(terminal, line, theme.accent, "%s",
                is_next ? theme_symbol(terminal, "▸", ">") : " ");
    canvas_fill(&terminal->canvas, (struct area){line.column + 1, line.row, 3, 1}, badge);
    theme_centre(terminal, (struct area){line.column + 1, line.row, 3}, badge,
                 piece ? piece : initials.of[player - 1]);
    theme_print(terminal, (struct area){line.column + 5, line.row, line.columns - 6 - digits, 1},
                pen, "%s", describe_player(record, player));
    canvas_put(&terminal->canvas, line.column + line.columns - digits, line.row, digits,
               theme.strong, score);
}

static void draw_status(struct game_view *view, struct area *panel) {
    const struct record *record = view->record;
    const struct game *game = record->game;
    const void *state =
        view->frame ? view->before : record->state; /* hide the result until the animation ends */
    struct text text = {0};
    for (int player = 1; player <= game->seats; player++, use_rows(panel, 1))
        draw_player(view, *panel, player, state);
    use_rows(panel, 1);
    if (record->ending != END_UNFINISHED && !view->frame)
        describe_outcome(record, &text);
    else if (game->seats == 2 && shows_turns(view))
        text_printf(&text, "Next: %s", describe_player(record, game->turn(state)));
    add_paragraph(view, panel, theme.accent, &text);
    game_view_add_clock(view, &text);
    add_paragraph(view, panel, theme.plain, &text);
    if (view->hinted) /* the hint needs the room */
        return;
    if (record->move_count && !view->frame && shows_turns(view)) {
        text_add(&text, "Last move: ");
        game_add_move(game, record->moves[record->move_count - 1], &text);
        if (game->seats == 2)
            text_printf(&text, " by %s", describe_player(record, game->turn(view->before)));
    }
    text_add_char(&text, '\n');
    add_paragraph(view, panel, theme.plain, &text);
}

static void draw_keypad(struct game_view *view, struct area *panel) {
    enum { KEY_COLUMNS = 4, KEYS_PER_ROW_MAX = 5 };
    const int keys_per_row = MIN(MAX((panel->columns + 1) / KEY_COLUMNS, 1), KEYS_PER_ROW_MAX);
    struct text keys = {0};
    view->record->game->controls->keypad(view->record->state, &keys);
    const int rows = ((int)keys.length - 1) / keys_per_row + 1,
              top = panel->row + panel->rows - rows;
    for (int i = 0; i < (int)keys.length; i++) {
        const struct area key = {panel->column + i % keys_per_row * KEY_COLUMNS,
                                 top + i / keys_per_row, 3, 1};
        theme_print(view->terminal, key, theme.bar, " %c ", keys.bytes[i]);
        terminal_add_button(view->terminal, key, keys.bytes[i], -1);
    }
    panel->rows -= rows + 1;
    text_free(&keys);
}

/* The side panel: players, scores, the keypad of a puzzle, and the log. */
static void draw_panel(struct game_view *view, struct area panel, unsigned flags) {
    const struct game *game = view->record->game;
    const struct spot *spot = flags & BOARD_VIEW_CURSOR ? board_view_cursor(&view->board) : NULL;
    struct text text = {0};
    draw_status(view, &panel);
    if (game->is_puzzle && !view->hinted)
        game->controls->describe(view->record->state, spot ? spot->move : NO_MOVE, &text);
    add_paragraph(view, &panel, theme.plain, &text);
    if (spot && game->is_puzzle && game->controls->keypad)
        draw_keypad(view, &panel);
    use_rows(&panel, 1);
    const char *message = text_string(view->notice.length ? &view->notice : &view->log);
    const int hidden = theme_count_lines(view->terminal, panel.columns, message) - panel.rows;
    if (!view->notice.length) {
        theme_wrap(view->terminal, panel, theme.faint, MAX(hidden, 0), message);
        return;
    }
    panel.rows -= hidden > 0;
    theme_wrap(view->terminal, panel, theme.strong, 0, message);
    if (hidden > 0 && view->hinted && panel.rows >= 0)
        theme_print(view->terminal, area_row(panel, panel.rows), theme.accent, "(! again for all)");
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
    const int board_columns =
        scene_is_zoomed(scene) ? render_extent(scene).columns : render_column(scene, scene->width);
    const int spare = area.columns - board_columns - 2;
    const int width = MIN(MAX(spare, MIN(PANEL_MIN + 2, area.columns / 2)), PANEL_MAX);
    area.columns -= width;
    view->panel = (struct area){area.columns, area.row + 1, width, area.rows};
    use_rows(&view->panel, view->record->game->seats);
    board_view_draw(&view->board, terminal, area, &view->palette, view->frame ? 0 : flags);
    draw_panel(view, (struct area){area.columns + 1, area.row + 1, width - 2, area.rows - 1},
               flags);
    return prompt;
}
