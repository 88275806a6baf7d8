/* Formats the explanations of steps. */
#include <stdarg.h>
#include <string.h>

#include "games/sudoku/logic/technique.h"

static void explain_separator(struct text *text, int index, int count, const char *conjunction) {
    if (index > 0)
        text_add(text, index == count - 1 ? conjunction : ", ");
}

static void explain_cell(struct step_search *search, int cell) {
    text_add(&search->explanation->text, sudoku_cell_name(search->side, cell).text);
    search->explanation->mentioned[cell] = true;
}

static void explain_cells(struct step_search *search, const struct cell_list *list,
                          const char *conjunction) {
    for (int i = 0; i < list->count; i++) {
        explain_separator(&search->explanation->text, i, list->count, conjunction);
        explain_cell(search, list->cells[i]);
    }
}

static void explain_digits(struct step_search *search, uint32_t digits, const char *conjunction) {
    int index = 0;
    foreach (digit, digits) {
        explain_separator(&search->explanation->text, index++, set_size(digits), conjunction);
        text_add_char(&search->explanation->text, sudoku_symbol(&search->candidates->grid, digit));
    }
}

void explain(struct step_search *search, const char *format, ...) {
    if (!search->explanation)
        return;
    struct text *text = &search->explanation->text;
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            text_add_char(text, *format);
            continue;
        }
        const bool is_or = *++format == '|';
        const char *conjunction = is_or ? " or " : " and ";
        format += is_or;
        if (*format == 'c')
            explain_cell(search, va_arg(values, int));
        else if (*format == 'C')
            explain_cells(search, va_arg(values, const struct cell_list *), conjunction);
        else if (*format == 'd')
            explain_digits(search, set_of(va_arg(values, int)), conjunction);
        else if (*format == 'D')
            explain_digits(search, va_arg(values, uint32_t), conjunction);
        else if (*format == 'u')
            text_add(text, sudoku_unit_name(search->side, va_arg(values, int)).text);
        else if (*format == 'n')
            text_printf(text, "%d", va_arg(values, int));
        else
            text_add(text, va_arg(values, const char *));
    }
    va_end(values);
}

/* Lists the cells that lose this digit, in reading order. */
static void explain_removals(struct step_search *search, const uint32_t *removed, int digit) {
    int count = 0, index = 0;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        count += set_has(removed[cell], digit);
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has(removed[cell], digit))
            continue;
        explain_separator(&search->explanation->text, index++, count, " and ");
        explain(search, "%s", sudoku_cell_name(search->side, cell).text);
    }
}

void explain_conclusion(struct step_search *search) {
    const struct sudoku_step *step = search->best;
    if (step->placed.digit) {
        explain(search, " So %c is %d.", step->placed.cell, step->placed.digit);
        return;
    }
    uint32_t removed[SUDOKU_CELLS_MAX] = {0}, digits = 0;
    for (int i = 0; i < step->removed_count; i++) {
        removed[step->removed[i].cell] |= set_of(step->removed[i].digit);
        digits |= set_of(step->removed[i].digit);
    }
    foreach (digit, digits) {
        explain(search, digit == set_first(digits) ? " So remove %d from " : "; %d from ", digit);
        explain_removals(search, removed, digit);
    }
    explain(search, ".");
}
