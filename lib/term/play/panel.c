/* The side panel of a game view: players, scores, the keypad of a puzzle, and the log. */
#include "term/play/game_view.h"

#include <string.h>

#include "base/memory.h"
#include "core/puzzle_controls.h"
#include "draw/render_text.h"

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
    return pieces[0] && pieces[1] && strcmp(pieces[0], pieces[1]) != 0 ? pieces[player - 1] : NULL;
}

static void draw_player(struct game_view *view, struct area line, int player, const void *state) {
    struct terminal *terminal = view->terminal;
    const struct record *record = view->record;
    const struct scene *scene = &view->board.scene;
    const uint32_t colour = palette_colour(&view->palette, scene, ROLE_PLAYER1 + player - 1, 0);
    const bool is_next = record->ending == END_UNFINISHED && record->game->turn(state) == player;
    const struct record shown = render_with_initials(record, terminal->canvas.ascii);
    const struct initials initials = describe_initials(&shown);
    const char *piece = piece_of(view, player);
    const struct pen pen = is_next ? theme.strong : theme.plain;
    const struct pen badge =
        piece ? (struct pen){colour, palette_colour(&view->palette, scene, ROLE_BOARD, 0)}
              : (struct pen){colour_legible(theme.plain.background, colour), colour, PEN_BOLD};
    char score[16];
    const int digits = snprintf(score, sizeof score, "%d", record->game->score(state, player));
    theme_print(terminal, line, theme.accent, "%s",
                is_next ? theme_symbol(terminal, "▸", ">") : " ");
    canvas_fill(&terminal->canvas, (struct area){line.column + 1, line.row, 3, 1}, badge);
    theme_centre(terminal, (struct area){line.column + 1, line.row, 3}, badge,
                 piece ? piece : initials.of[player - 1]);
    canvas_put(&terminal->canvas, line.column + 5, line.row, line.columns - 6 - digits, pen,
               describe_player(record, player));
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
    else if (game->seats == 2)
        text_printf(&text, "Next: %s", describe_player(record, game->turn(state)));
    add_paragraph(view, panel, theme.accent, &text);
    if (record->move_count && !view->frame) {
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

void game_view_draw_panel(struct game_view *view, struct area panel, unsigned flags) {
    const struct game *game = view->record->game;
    const struct spot *spot = flags & BOARD_VIEW_CURSOR ? board_view_cursor(&view->board) : NULL;
    struct text text = {0};
    draw_status(view, &panel);
    if (game->is_puzzle)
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
