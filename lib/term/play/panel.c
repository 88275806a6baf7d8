#include "term/play/panel.h"

#include <string.h>

#include "base/memory.h"
#include "core/puzzle_controls.h"
#include "draw/render_text.h"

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
    const struct record shown = render_with_initials(record, terminal->canvas.ascii);
    const struct initials initials = describe_initials(&shown);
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
               describe_player(record, player));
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
        describe_outcome(record, &text);
    else if (game->seats == 2)
        text_printf(&text, "Next: %s", describe_player(record, game->turn(state)));
    add_paragraph(stage, panel, theme.accent, &text);
    if (record->move_count && !stage->frame) {
        text_add(&text, "Last move: ");
        game_add_move(game, record->moves[record->move_count - 1], &text);
        if (game->seats == 2)
            text_printf(&text, " by %s", describe_player(record, game->turn(stage->before)));
    }
    text_add_char(&text, '\n');
    add_paragraph(stage, panel, theme.plain, &text);
}

static void draw_keypad(struct stage *stage, struct area *panel) {
    enum { KEY_COLUMNS = 4, KEYS_A_ROW_MAX = 5 };
    const int keys_a_row = MIN(MAX((panel->columns + 1) / KEY_COLUMNS, 1), KEYS_A_ROW_MAX);
    struct text keys = {0};
    stage->record->game->controls->keypad(stage->record->state, &keys);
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

void panel_draw(struct stage *stage, struct area panel, unsigned flags) {
    const struct game *game = stage->record->game;
    const struct spot *spot = flags & BOARD_CURSOR ? board_cursor(&stage->board) : NULL;
    struct text text = {0};
    draw_standing(stage, &panel);
    if (game->is_puzzle)
        game->controls->describe(stage->record->state, spot ? spot->move : NO_MOVE, &text);
    add_paragraph(stage, &panel, theme.plain, &text);
    if (spot && game->is_puzzle && game->controls->keypad)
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
