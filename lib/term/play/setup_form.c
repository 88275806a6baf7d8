/* The new-game form. Each field is validated as it is typed. */
#include "term/play/setup.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "term/widgets/logo.h"

enum { LABEL_COLUMNS = 23, VALUE_COLUMNS = 22, FORM_COLUMNS = LABEL_COLUMNS + VALUE_COLUMNS + 8 };
enum { SIDE_COLUMNS = 24 }; /* for the logo, beside a form too tall to have it above */

struct form {
    struct terminal *terminal;
    struct game_setup *setup;
    int keys[SETUP_FIELDS_MAX], count; /* the fields that apply, in display order */
    int line;                          /* the selected line; `count` is the Start button */
    bool editing;                      /* if false, the next character replaces the value */
};

/* Lists the game's settings first, then the players' fields. */
static void list_lines(struct form *form) {
    const int count = form->setup->count;
    form->count = 0;
    for (int i = 0; i < count; i++)
        if (setup_applies(form->setup, (SETUP_SETTINGS + i) % count))
            form->keys[form->count++] = (SETUP_SETTINGS + i) % count;
}

/* A field's value as the form shows it: who starts is a player's name, not "me" or "them". */
static void show_value(const struct game_setup *setup, int key, char shown[static ENTRY_MAX]) {
    const char *value = setup->fields[key].value, *side = "";
    if (key == SETUP_STARTS) {
        const bool is_yours = strcmp(value, "me") == 0;
        value = skip_space(setup->fields[setup_player_key(setup, is_yours)].value);
        if (strcmp(value, setup->fields[setup_player_key(setup, !is_yours)].value) == 0)
            side = is_yours ? " (yours)" : " (other)";
    }
    snprintf(shown, ENTRY_MAX, "%.200s%s", value, side);
}

static void draw_line(struct form *form, struct area area, int line) {
    struct terminal *terminal = form->terminal;
    const struct setup_field *field = &form->setup->fields[form->keys[line]];
    const bool selected = line == form->line;
    const struct area value = {area.column + LABEL_COLUMNS + 2, area.row, VALUE_COLUMNS, 1};
    const struct area less = {value.column - 2, area.row, 2, 1},
                      more = {value.column + VALUE_COLUMNS, area.row, 2, 1};
    const struct pen pen = selected ? theme.selected : theme.plain;
    struct error error;
    char shown[ENTRY_MAX];
    show_value(form->setup, form->keys[line], shown);
    theme_print(terminal, area, selected ? theme.accent : theme.strong, "%c%s",
                toupper((unsigned char)field->label[0]), field->label + 1);
    canvas_fill(&terminal->canvas, value, pen);
    if (selected && !field->choices[0])
        entry_draw(terminal, area_inset(value, 1, 0), pen, field->value);
    else
        theme_print(terminal, area_inset(value, 1, 0), pen, "%s", shown);
    terminal_add_button(terminal, area, PRESS_SELECT, line);
    if (setup_field_colour(field) && terminal->colour)
        canvas_fill(&terminal->canvas, (struct area){more.column - 5, area.row, 4, 1},
                    (struct pen){theme.plain.foreground, setup_field_colour(field)});
    if (!setup_check(form->setup, form->keys[line], &error))
        theme_print(terminal, (struct area){more.column + 3, area.row, 1}, theme.alert, "!");
    if (field->kind == FIELD_NAME)
        return;
    theme_print(terminal, less, theme.faint, "%s", theme_symbol(terminal, "◂", "<"));
    theme_print(terminal, more, theme.faint, " %s", theme_symbol(terminal, "▸", ">"));
    terminal_add_button(terminal, less, PRESS_LEFT, line);
    terminal_add_button(terminal, more, PRESS_RIGHT, line);
}

static void draw_help_line(struct form *form, struct area area) {
    struct error error;
    if (form->line == form->count)
        return;
    const int key = form->keys[form->line];
    const bool valid = setup_check(form->setup, key, &error);
    if (valid)
        error_set(&error, "%s", form->setup->fields[key].help);
    error.cause[0] = (char)toupper((unsigned char)error.cause[0]);
    theme_centre(form->terminal, area, valid ? theme.faint : theme.alert, error.cause);
}

static void draw(struct form *form) {
    static const struct shortcut shortcuts[] = {{PRESS_DOWN, "Up Down", "choose"},
                                                {PRESS_RIGHT, "Left Right", "change"},
                                                {PRESS_ENTER, "Enter", "start"},
                                                {PRESS_ESCAPE, "Esc", "back"},
                                                {0}};
    struct terminal *terminal = form->terminal;
    const struct area room = theme_frame(terminal, form->setup->game->title, "New game", shortcuts);
    const int shown = MAX(MIN(form->count, room.rows - 4), 1),
              first = MAX(MIN(form->line, form->count - 1) - shown + 1, 0);
    const int head =
        room.rows >= form->count + logo_rows(terminal) + 4 ? logo_rows(terminal) + 1 : 0;
    const int top = room.row + (room.rows - head - shown - 3) / 2;
    const int side = !head && room.columns >= FORM_COLUMNS + SIDE_COLUMNS ? SIDE_COLUMNS : 0;
    const struct area lines = {MAX((room.columns + side - FORM_COLUMNS) / 2 + 2, 0), top + head,
                               FORM_COLUMNS, shown};
    if (head)
        logo_draw(terminal, (struct area){0, top, room.columns, head - 1}, form->setup->game);
    else if (side)
        logo_draw(terminal, (struct area){lines.column - side - 1, top, side, LOGO_ROWS},
                  form->setup->game);
    for (int i = 0; i < shown; i++)
        draw_line(form, area_row(lines, i), first + i);
    const struct area start = {(room.columns - 16) / 2, lines.row + shown + 1, 16, 1};
    const bool on_start = form->line == form->count;
    canvas_fill(&terminal->canvas, start, on_start ? theme.selected : theme.bar);
    theme_centre(terminal, start, on_start ? theme.selected : theme.bar,
                 on_start ? "> Start <" : "Start");
    terminal_add_button(terminal, start, PRESS_ENTER, -1);
    draw_help_line(form, area_row(room, room.rows - 1));
}

/* Selects the first invalid field and returns false, if there is one. */
static bool validate(struct form *form) {
    struct error error;
    for (form->line = 0; form->line < form->count; form->line++)
        if (!setup_check(form->setup, form->keys[form->line], &error))
            return false;
    return true;
}

/* In a field with choices, a letter selects the next choice that starts with that letter. */
static void type_key(struct form *form, struct setup_field *field, int key) {
    for (int tries = 0; key > ' ' && field->choices[tries]; tries++) {
        char shown[ENTRY_MAX];
        setup_field_step(field, 1);
        show_value(form->setup, form->keys[form->line], shown);
        if (tolower((unsigned char)*shown) == key || *shown == key)
            return;
    }
    if (field->choices[0])
        return;
    if (!form->editing && key >= ' ')
        field->value[0] = '\0';
    form->editing |= entry_edit(field->value, key);
}

static void handle_event(struct form *form, struct terminal_event event) {
    const int key = event.key, lines = form->count + 1, previous_line = form->line;
    if (event.item >= 0)
        form->line = event.item;
    if (key != PRESS_LEFT && key != PRESS_RIGHT)
        form->line = (form->line + lines + key_direction(key)) % lines;
    form->editing &= form->line == previous_line;
    if (form->line == form->count)
        return;
    struct setup_field *field = &form->setup->fields[form->keys[form->line]];
    if (key == PRESS_LEFT || key == PRESS_RIGHT || (key == ' ' && field->choices[0]))
        setup_field_step(field, key == PRESS_LEFT ? -1 : 1);
    else
        type_key(form, field, key);
}

bool setup_run_form(struct terminal *terminal, struct game_setup *setup) {
    struct form form = {.terminal = terminal, .setup = setup};
    for (;;) {
        list_lines(&form);
        draw(&form);
        const struct terminal_event event = terminal_wait(terminal, WAIT_FOR_KEY);
        if (event.key == PRESS_ESCAPE || event.key == PRESS_QUIT)
            return false;
        if (event.key == PRESS_ENTER && validate(&form))
            return true;
        form.editing &= event.key != PRESS_ENTER;
        handle_event(&form, event);
    }
}
