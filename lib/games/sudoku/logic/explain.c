/* Puts the techniques' arguments into words. */
#include <stdarg.h>
#include <string.h>

#include "games/sudoku/logic/technique.h"

static void say_separator(struct text *words, int index, int count, const char *last) {
    if (index > 0)
        text_add(words, index == count - 1 ? last : ", ");
}

static void say_cell(struct step_search *search, int cell) {
    text_add(&search->explanation->text, sudoku_cell_name(search->side, cell).text);
    search->explanation->mentioned[cell] = true;
}

static void say_cells(struct step_search *search, const struct cell_list *list, const char *last) {
    for (int i = 0; i < list->count; i++) {
        say_separator(&search->explanation->text, i, list->count, last);
        say_cell(search, list->cells[i]);
    }
}

static void say_digits(struct step_search *search, uint32_t digits, const char *last) {
    int index = 0;
    foreach (digit, digits) {
        say_separator(&search->explanation->text, index++, set_size(digits), last);
        text_add_char(&search->explanation->text, sudoku_symbol(&search->marks->grid, digit));
    }
}

void say(struct step_search *search, const char *format, ...) {
    if (!search->explanation)
        return;
    struct text *words = &search->explanation->text;
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            text_add_char(words, *format);
            continue;
        }
        const bool either = *++format == '|';
        const char *last = either ? " or " : " and ";
        format += either;
        if (*format == 'c')
            say_cell(search, va_arg(values, int));
        else if (*format == 'C')
            say_cells(search, va_arg(values, const struct cell_list *), last);
        else if (*format == 'd')
            say_digits(search, set_of(va_arg(values, int)), last);
        else if (*format == 'D')
            say_digits(search, va_arg(values, uint32_t), last);
        else if (*format == 'u')
            text_add(words, sudoku_unit_name(search->side, va_arg(values, int)).text);
        else if (*format == 'n')
            text_printf(words, "%d", va_arg(values, int));
        else
            text_add(words, va_arg(values, const char *));
    }
    va_end(values);
}

/* The cells that lose this digit, in reading order. */
static void say_removals(struct step_search *search, const uint32_t *removed, int digit) {
    int count = 0, index = 0;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        count += set_has(removed[cell], digit);
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has(removed[cell], digit))
            continue;
        say_separator(&search->explanation->text, index++, count, " and ");
        say(search, "%s", sudoku_cell_name(search->side, cell).text);
    }
}

void say_conclusion(struct step_search *search) {
    const struct sudoku_step *step = search->step;
    if (step->placed.digit) {
        say(search, " So %c is %d.", step->placed.cell, step->placed.digit);
        return;
    }
    uint32_t removed[SUDOKU_CELLS_MAX] = {0}, digits = 0;
    for (int i = 0; i < step->removed_count; i++) {
        removed[step->removed[i].cell] |= set_of(step->removed[i].digit);
        digits |= set_of(step->removed[i].digit);
    }
    foreach (digit, digits) {
        say(search, digit == set_first(digits) ? " So remove %d from " : "; %d from ", digit);
        say_removals(search, removed, digit);
    }
    say(search, ".");
}
