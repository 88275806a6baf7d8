#include "term/stage.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "draw/sketch.h"
#include "game/chronicle.h"
#include "game/puzzle.h"

enum { PANEL_MIN = 20, PANEL_MAX = 36, LOG_BYTES_MAX = 4096, MOVES_RECALLED = 50 };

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
    const struct record shown = sketch_initialled(record, stage->terminal->canvas.ascii);
    telling_draw(&shown,
                 (struct moment){record->state, record->move_count ? stage->before : NULL,
                                 last_move(record), stage->frame, .columns = stage->room.columns,
                                 .rows = stage->room.rows, .hinted = stage->hinted},
                 scene);
    if (scene->focus.x > 0)
        board_look_at(&stage->board, &(struct spot){scene->focus, scene->focus});
    stage->stale = false;
}

/* A game's account says "Player 1" where the screen knows a name. */
static void add_with_names(struct text *out, const struct record *record, const char *text) {
    for (const char *found; (found = strstr(text, "Player ")) && strspn(found + 7, "12");
         text = found + 8)
        text_printf(out, "%.*s%s", (int)(found - text), text, telling_name(record, found[7] - '0'));
    text_add(out, text);
}

static void log_move(struct stage *stage, const struct record_walk *walk) {
    const struct record *record = stage->record;
    const struct chronicle *chronicle = record->game->chronicle;
    struct text *log = &stage->log, account = {0};
    if (log->length > LOG_BYTES_MAX) {
        const char *kept = strchr(log->bytes + log->length / 2, '\n') + 1;
        const size_t length = strlen(kept);
        memmove(log->bytes, kept, length);
        text_cut(log, length);
    }
    if (chronicle && chronicle->narrate) {
        chronicle->narrate(walk->played ? walk->before : NULL, walk->move, walk->state, &account);
        add_with_names(log, record, text_string(&account));
    } else if (walk->played && !record->game->puzzle) {
        text_printf(log, "%zu. ", walk->played);
        telling_add_move(record, walk->before, walk->move, log);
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
    if (!stage->record->game->puzzle)
        board_look_at(&stage->board, board_find(&stage->board, move));
    memcpy(stage->before, stage->record->state, stage->record->game->state_size);
}

void stage_after_move(struct stage *stage) {
    text_cut(&stage->notice, 0);
    stage->hinted = false;
    redraw_scene(stage);
    if (stage->board.scene.frames == 0 || stage->speed > 20) {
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

static void use_rows(struct area *panel, int rows) {
    panel->row += rows;
    panel->rows -= rows;
}

static void add_paragraph(struct stage *stage, struct area *panel, struct pen pen,
                          struct text *text) {
    use_rows(panel, theme_wrap(stage->terminal, *panel, pen, 0, text_string(text)));
    text_free(text);
}

/* Where the two sides' pieces differ in shape, that shape; else NULL. */
static const char *piece_of(const struct stage *stage, int player) {
    const struct scene *scene = &stage->board.scene;
    const char *pieces[2] = {NULL, NULL};
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->glyph && shape->ascii &&
            (shape->fill == ROLE_PLAYER1 || shape->fill == ROLE_PLAYER2))
            pieces[shape->fill - ROLE_PLAYER1] =
                theme_symbol(stage->terminal, shape->glyph, shape->ascii);
    }
    return pieces[0] && pieces[1] && strcmp(pieces[0], pieces[1]) != 0 ? pieces[player - 1] : NULL;
}

static void draw_player(struct stage *stage, struct area line, int player, const void *state) {
    struct terminal *terminal = stage->terminal;
    const struct record *record = stage->record;
    const struct scene *scene = &stage->board.scene;
    const uint32_t colour = palette_colour(&stage->palette, scene, ROLE_PLAYER1 + player - 1, 0);
    const bool is_next = record->ending == END_UNFINISHED && record->game->turn(state) == player;
    const struct record shown = sketch_initialled(record, terminal->canvas.ascii);
    const struct initials initials = telling_initials(&shown);
    const char *piece = piece_of(stage, player);
    const struct pen pen = is_next ? theme.strong : theme.plain;
    const struct pen chip =
        piece ? (struct pen){colour, palette_colour(&stage->palette, scene, ROLE_BOARD, 0)}
              : (struct pen){colour_legible(theme.plain.ground, colour), colour, PEN_BOLD};
    char score[16];
    const int digits = snprintf(score, sizeof score, "%d", record->game->score(state, player));
    theme_print(terminal, line, theme.accent, "%s",
                is_next ? theme_symbol(terminal, "▸", ">") : " ");
    canvas_fill(&terminal->canvas, (struct area){line.column + 1, line.row, 3, 1}, chip);
    theme_centre(terminal, (struct area){line.column + 1, line.row, 3}, chip,
                 piece ? piece : initials.of[player - 1]);
    canvas_put(&terminal->canvas, line.column + 5, line.row, line.columns - 6 - digits, pen,
               telling_name(record, player));
    canvas_put(&terminal->canvas, line.column + line.columns - digits, line.row, digits,
               theme.strong, score);
}

static void draw_standing(struct stage *stage, struct area *panel) {
    const struct record *record = stage->record;
    const struct game *game = record->game;
    const void *state = stage->frame ? stage->before : record->state; /* no spoiling the dice */
    struct text text = {0};
    for (int player = 1; player <= game->seats; player++, use_rows(panel, 1))
        draw_player(stage, *panel, player, state);
    use_rows(panel, 1);
    if (record->ending != END_UNFINISHED && !stage->frame)
        telling_add_outcome(record, &text);
    else if (game->seats == 2)
        text_printf(&text, "Next: %s", telling_name(record, game->turn(state)));
    add_paragraph(stage, panel, theme.accent, &text);
    if (record->move_count && !stage->frame) {
        text_add(&text, "Last move: ");
        game_add_move(game, last_move(record), &text);
        if (game->seats == 2)
            text_printf(&text, " by %s", telling_name(record, game->turn(stage->before)));
    }
    text_add_char(&text, '\n');
    add_paragraph(stage, panel, theme.plain, &text);
}

static void draw_keypad(struct stage *stage, struct area *panel) {
    enum { KEY_COLUMNS = 4, KEYS_A_ROW_MAX = 5 };
    const int keys_a_row = MIN(MAX((panel->columns + 1) / KEY_COLUMNS, 1), KEYS_A_ROW_MAX);
    struct text keys = {0};
    stage->record->game->puzzle->keypad(stage->record->state, &keys);
    for (int i = 0; i < (int)keys.length; i++) {
        const struct area key = {panel->column + i % keys_a_row * KEY_COLUMNS,
                                 panel->row + panel->rows - 1 -
                                     ((int)keys.length - 1) / keys_a_row + i / keys_a_row,
                                 3, 1};
        theme_print(stage->terminal, key, theme.bar, " %c ", keys.bytes[i]);
        terminal_button(stage->terminal, key, keys.bytes[i], -1);
    }
    panel->rows -= ((int)keys.length - 1) / keys_a_row + 2;
    text_free(&keys);
}

static void draw_panel(struct stage *stage, struct area panel, unsigned flags) {
    const struct game *game = stage->record->game;
    const struct spot *spot = flags & BOARD_CURSOR ? board_cursor(&stage->board) : NULL;
    struct text text = {0};
    draw_standing(stage, &panel);
    if (game->puzzle)
        game->puzzle->describe(stage->record->state, spot ? spot->move : NO_MOVE, &text);
    add_paragraph(stage, &panel, theme.plain, &text);
    if (spot && game->puzzle && game->puzzle->keypad)
        draw_keypad(stage, &panel);
    use_rows(&panel, 1);
    const char *words = text_string(stage->notice.length ? &stage->notice : &stage->log);
    const int hidden = theme_wrap(stage->terminal, (struct area){.columns = panel.columns},
                                  theme.plain, 0, words) -
                       panel.rows;
    if (!stage->notice.length) {
        theme_wrap(stage->terminal, panel, theme.faint, MAX(hidden, 0), words);
        return;
    }
    panel.rows -= hidden > 0;
    theme_wrap(stage->terminal, panel, theme.strong, 0, words);
    if (hidden > 0 && stage->hinted && panel.rows >= 0)
        theme_print(stage->terminal, area_row(panel, panel.rows), theme.accent,
                    "(! again for all)");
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
    const int spare = area.columns - sketch_column(scene, scene->width) - 2;
    const int width = MIN(MAX(spare, MIN(PANEL_MIN + 2, area.columns / 2)), PANEL_MAX);
    area.columns -= width;
    board_draw(&stage->board, terminal, area, &stage->palette, stage->frame ? 0 : flags);
    draw_panel(stage, (struct area){area.columns + 1, area.row + 1, width - 2, area.rows - 1},
               flags);
    return prompt;
}
