#include "term/play/setup_form.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { LABEL_COLUMNS = 23, VALUE_COLUMNS = 22, FORM_COLUMNS = LABEL_COLUMNS + VALUE_COLUMNS + 8 };

struct filling {
    struct terminal *terminal;
    struct setup *setup;
    int keys[SETUP_CHOICES_MAX], count; /* of the choices that apply, as they are listed */
    int line;                           /* that is chosen; the one after the last is Start */
    bool editing;                       /* else the next letter typed replaces the value */
};

/* The board comes first, then the people. */
static void list_lines(struct filling *form) {
    const int count = form->setup->count;
    form->count = 0;
    for (int i = 0; i < count; i++)
        if (setup_applies(form->setup, (SETUP_SETTINGS + i) % count))
            form->keys[form->count++] = (SETUP_SETTINGS + i) % count;
}

static void draw_line(struct filling *form, struct area area, int line) {
    struct terminal *terminal = form->terminal;
    const struct choice *choice = &form->setup->choices[form->keys[line]];
    const bool chosen = line == form->line;
    const struct area value = {area.column + LABEL_COLUMNS + 2, area.row, VALUE_COLUMNS, 1};
    const struct area less = {value.column - 2, area.row, 2, 1},
                      more = {value.column + VALUE_COLUMNS, area.row, 2, 1};
    const struct pen pen = chosen ? theme.chosen : theme.plain;
    struct error error;
    theme_print(terminal, area, chosen ? theme.accent : theme.strong, "%c%s",
                toupper((unsigned char)choice->label[0]), choice->label + 1);
    canvas_fill(&terminal->canvas, value, pen);
    if (chosen && !choice->offers[0])
        entry_draw(terminal, area_inset(value, 1, 0), pen, choice->value);
    else
        theme_print(terminal, area_inset(value, 1, 0), pen, "%s", choice->value);
    terminal_button(terminal, area, PRESS_PICK, line);
    if (choice_colour(choice) && terminal->colour)
        canvas_fill(&terminal->canvas, (struct area){more.column - 5, area.row, 4, 1},
                    (struct pen){theme.plain.ink, choice_colour(choice)});
    if (!setup_check(form->setup, form->keys[line], &error))
        theme_print(terminal, (struct area){more.column + 3, area.row, 1}, theme.alert, "!");
    if (choice->kind == CHOICE_NAME)
        return;
    theme_print(terminal, less, theme.faint, "%s", theme_symbol(terminal, "◂", "<"));
    theme_print(terminal, more, theme.faint, " %s", theme_symbol(terminal, "▸", ">"));
    terminal_button(terminal, less, PRESS_LEFT, line);
    terminal_button(terminal, more, PRESS_RIGHT, line);
}

static void draw_advice(struct filling *form, struct area area) {
    struct error error;
    if (form->line == form->count)
        return;
    const int key = form->keys[form->line];
    const bool sound = setup_check(form->setup, key, &error);
    if (sound)
        error_set(&error, "%s", form->setup->choices[key].help);
    error.cause[0] = (char)toupper((unsigned char)error.cause[0]);
    theme_centre(form->terminal, area, sound ? theme.faint : theme.alert, error.cause);
}

static void draw(struct filling *form) {
    static const struct shortcut shortcuts[] = {{PRESS_DOWN, "Up Down", "choose"},
                                                {PRESS_RIGHT, "Left Right", "change"},
                                                {PRESS_ENTER, "Enter", "start"},
                                                {PRESS_ESCAPE, "Esc", "back"},
                                                {0}};
    struct terminal *terminal = form->terminal;
    const struct area room = theme_frame(terminal, form->setup->game->title, "New game", shortcuts);
    const bool has_logo = room.rows >= form->count + LOGO_ROWS + 6;
    const int shown = MAX(MIN(form->count, room.rows - 4), 1),
              first = MAX(MIN(form->line, form->count - 1) - shown + 1, 0);
    const int head = has_logo ? LOGO_ROWS + 1 : 0,
              top = room.row + (room.rows - head - shown - 3) / 2;
    const struct area lines = {MAX((room.columns - FORM_COLUMNS) / 2 + 2, 0), top + head,
                               FORM_COLUMNS, shown};
    if (has_logo)
        theme_logo(terminal, top, form->setup->game->title);
    for (int i = 0; i < shown; i++)
        draw_line(form, area_row(lines, i), first + i);
    const struct area start = {(room.columns - 16) / 2, lines.row + shown + 1, 16, 1};
    const bool on_start = form->line == form->count;
    canvas_fill(&terminal->canvas, start, on_start ? theme.chosen : theme.bar);
    theme_centre(terminal, start, on_start ? theme.chosen : theme.bar,
                 on_start ? "> Start <" : "Start");
    terminal_button(terminal, start, PRESS_ENTER, -1);
    draw_advice(form, area_row(room, room.rows - 1));
}

/* Goes to the first choice that is not sound, if there is one. */
static bool is_sound(struct filling *form) {
    struct error error;
    for (form->line = 0; form->line < form->count; form->line++)
        if (!setup_check(form->setup, form->keys[form->line], &error))
            return false;
    return true;
}

/* Where there is a list to choose from, a letter goes to the next value that starts with it. */
static void type(struct filling *form, struct choice *choice, int key) {
    for (int tries = 0; key > ' ' && choice->offers[tries]; tries++) {
        choice_step(choice, 1);
        if (choice->value[0] == key)
            return;
    }
    if (choice->offers[0])
        return;
    if (!form->editing && key >= ' ')
        choice->value[0] = '\0';
    form->editing |= entry_edit(choice->value, key);
}

static void obey(struct filling *form, struct event event) {
    const int key = event.key, lines = form->count + 1, was = form->line;
    if (event.item >= 0)
        form->line = event.item;
    if (key == PRESS_DOWN || key == PRESS_TAB || key == PRESS_WHEEL_DOWN)
        form->line = (form->line + 1) % lines;
    if (key == PRESS_UP || key == PRESS_BACK_TAB || key == PRESS_WHEEL_UP)
        form->line = (form->line + lines - 1) % lines;
    form->editing &= form->line == was;
    if (form->line == form->count)
        return;
    struct choice *choice = &form->setup->choices[form->keys[form->line]];
    if (key == PRESS_LEFT || key == PRESS_RIGHT || (key == ' ' && choice->offers[0]))
        choice_step(choice, key == PRESS_LEFT ? -1 : 1);
    else
        type(form, choice, key);
}

bool form_run(struct terminal *terminal, struct setup *setup) {
    struct filling form = {terminal, setup};
    for (;;) {
        list_lines(&form);
        draw(&form);
        const struct event event = terminal_wait(terminal, UNTIL_A_KEY);
        if (event.key == PRESS_ESCAPE || event.key == PRESS_QUIT)
            return false;
        if (event.key == PRESS_ENTER && is_sound(&form))
            return true;
        form.editing &= event.key != PRESS_ENTER;
        obey(&form, event);
    }
}
