/* Crops what stands beside a grid's rows: labels, or a spreadsheet's empty columns. */
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "games/sudoku/format/row_buffer.h"
#include "games/sudoku/format/symbols.h"

static int written_width(const struct buffered_row *row) {
    return row->count + row->padded;
}

static void keep_columns(struct buffered_row *row, int first, int count) {
    row->symbols[row->count] = SUDOKU_EMPTY_FIELD; /* restores a padded row's last field */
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
static bool crop_labels(struct row_buffer *buffer, int top) {
    const int side = top < buffer->count ? written_width(&buffer->rows[top]) - 1 : 0;
    if (!sudoku_is_side(side) || top + side > buffer->count)
        return false;
    char labels[SUDOKU_SIDE_MAX + 1] = "";
    bool any_unpadded = false;
    for (int i = 0; i < side; i++) {
        const struct buffered_row *row = &buffer->rows[top + i];
        if (written_width(row) != side + 1)
            return false;
        labels[i] = row->symbols[0];
        any_unpadded |= !row->padded;
    }
    if (!any_unpadded || !are_labels(labels, side) ||
        (top && !are_labels(skip_space(buffer->rows[0].symbols), side)))
        return false;
    row_buffer_drop(buffer, 0, top);
    for (int i = 0; i < side; i++)
        keep_columns(&buffer->rows[i], 1, side);
    return true;
}

/* When blanks are empty fields, only the givens show which columns belong to the grid. */
static void crop_empty_columns(struct row_buffer *buffer) {
    const int width = written_width(&buffer->rows[0]);
    int left = width, right = 0, filled_rows = 0;
    for (const struct buffered_row *row = buffer->rows; row < buffer->rows + buffer->count; row++) {
        if (written_width(row) != width)
            return;
        filled_rows += !row->ambiguous;
        for (int column = 0; column < row->count; column++)
            if (row->symbols[column] != SUDOKU_EMPTY_FIELD) {
                left = MIN(left, column);
                right = MAX(right, column + 1);
            }
    }
    const int side = right - left, usual = row_buffer_width(buffer);
    const bool valid_as_is = sudoku_is_side(usual) && usual >= right &&
                             (buffer->count >= usual || usual == SUDOKU_CLASSIC_SIDE);
    if (filled_rows == 0 || !sudoku_is_side(side) || buffer->count < side || valid_as_is)
        return;
    for (int i = 0; i < buffer->count; i++)
        keep_columns(&buffer->rows[i], left, side);
}

void row_buffer_crop_margins(struct row_buffer *buffer) {
    if (!crop_labels(buffer, 0) && !crop_labels(buffer, 1))
        crop_empty_columns(buffer);
}
