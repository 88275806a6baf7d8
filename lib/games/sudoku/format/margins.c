#include "games/sudoku/format/margins.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "games/sudoku/format/symbols.h"

static int written_width(const struct sudoku_piled_row *row) {
    return row->count + row->padded;
}

static void keep_columns(struct sudoku_piled_row *row, int first, int count) {
    row->symbols[row->count] = SUDOKU_EMPTY_FIELD; /* the one that a padded row has lost */
    memmove(row->symbols, row->symbols + first, count);
    row->symbols[count] = '\0';
    row->count = count;
    row->padded = false;
}

/* Labels count up from 0, 1 or A. */
static bool are_labels(const char *symbols, int count) {
    if ((int)strlen(symbols) != count || !strchr("01A", *symbols))
        return false;
    for (int i = 1; i < count; i++)
        if (sudoku_symbol_value(symbols[i]) != sudoku_symbol_value(*symbols) + i)
            return false;
    return true;
}

/* Crops a grid that starts at that row, if each of its rows has a label before it. */
static bool crop_labels(struct sudoku_pile *pile, int top) {
    const int side = top < pile->count ? written_width(&pile->rows[top]) - 1 : 0;
    if (!sudoku_is_side(side) || top + side > pile->count)
        return false;
    char labels[SUDOKU_SIDE_MAX + 1] = "";
    bool any_unpadded = false;
    for (int i = 0; i < side; i++) {
        const struct sudoku_piled_row *row = &pile->rows[top + i];
        if (written_width(row) != side + 1)
            return false;
        labels[i] = row->symbols[0];
        any_unpadded |= !row->padded;
    }
    if (!any_unpadded || !are_labels(labels, side) ||
        (top && !are_labels(skip_space(pile->rows[0].symbols), side)))
        return false;
    sudoku_pile_drop(pile, 0, top);
    for (int i = 0; i < side; i++)
        keep_columns(&pile->rows[i], 1, side);
    return true;
}

/* Where blanks are left empty, only the givens show which columns are the grid's. */
static void crop_empty_columns(struct sudoku_pile *pile) {
    const int width = written_width(&pile->rows[0]);
    int left = width, right = 0, filled_rows = 0;
    for (const struct sudoku_piled_row *row = pile->rows; row < pile->rows + pile->count; row++) {
        if (written_width(row) != width)
            return;
        filled_rows += !row->doubtful;
        for (int column = 0; column < row->count; column++)
            if (row->symbols[column] != SUDOKU_EMPTY_FIELD) {
                left = MIN(left, column);
                right = MAX(right, column + 1);
            }
    }
    const int side = right - left, usual = sudoku_pile_width(pile);
    const bool sound_as_it_is = sudoku_is_side(usual) && usual >= right &&
                                (pile->count >= usual || usual == SUDOKU_CLASSIC_SIDE);
    if (filled_rows == 0 || !sudoku_is_side(side) || pile->count < side || sound_as_it_is)
        return;
    for (int i = 0; i < pile->count; i++)
        keep_columns(&pile->rows[i], left, side);
}

void sudoku_crop_margins(struct sudoku_pile *pile) {
    if (!crop_labels(pile, 0) && !crop_labels(pile, 1))
        crop_empty_columns(pile);
}
