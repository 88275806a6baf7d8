/* Splits text into cells, and decodes cells as a puzzle. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "games/sudoku/format/stages.h"

enum { HEX_SIDE = 16, CLASSIC = SUDOKU_CLASSIC_SIDE };

const bool sudoku_separators[256] = {
    [0] = 1,   [' '] = 1, ['\t'] = 1, [','] = 1, [';'] = 1, ['|'] = 1, ['!'] = 1,
    [':'] = 1, ['/'] = 1, ['\''] = 1, ['"'] = 1, ['='] = 1, ['&'] = 1, ['<'] = 1,
    ['>'] = 1, ['('] = 1, [')'] = 1,  ['['] = 1, [']'] = 1, ['{'] = 1, ['}'] = 1};

bool sudoku_next_word(const char **cursor, struct sudoku_word *word) {
    const char *at = *cursor;
    while (*at && sudoku_separators[(uint8_t)*at])
        at++;
    word->text = at;
    while (!sudoku_separators[(uint8_t)*at])
        at++;
    word->length = at - word->text;
    *cursor = at;
    return word->length > 0;
}

/* A symbol, a two-digit number, a list of candidates, or a blank such as ".." or null. */
int32_t sudoku_word_cell(struct sudoku_word word) {
    const char *text = word.text;
    if (word.length > 2 && isdigit((uint8_t)*text) && starts_with(text + word.length - 2, ".0"))
        word.length -= 2; /* a numeric table with missing values has 5.0 for 5 */
    if (word.length == 1 || (word.length == 2 && text[0] == text[1] && strchr("._-", *text)))
        return isascii(*text) ? toupper(*text) : CELL_INVALID;
    if (word.length == 4 && (starts_with(text, "null") || starts_with(text, "None")))
        return '.';
    const bool is_number = word.length == 2 && strspn(text, "0123456789") >= 2;
    return is_number ? CELL_NUMBER + (text[0] - '0') * 10 + text[1] - '0'
                     : sudoku_marks_cell(word, false);
}

int sudoku_cell_value(int32_t cell) {
    if (cell >= '0' && cell <= '9')
        return cell - '0';
    if (cell >= 'A' && cell <= 'P')
        return cell - 'A' + 10;
    if (cell >= CELL_NUMBER)
        return cell - CELL_NUMBER;
    return cell == '.' || cell == CELL_EMPTY || strchr(SUDOKU_BLANKS, cell) ? SUDOKU_BLANK : -1;
}

static void add_cell(struct sudoku_cells *cells, int32_t cell) {
    if (cells->count < COUNT_OF(cells->items))
        cells->items[cells->count] = cell;
    cells->count++;
}

void sudoku_add_characters(struct sudoku_cells *cells, struct sudoku_word word) {
    for (const char *at = word.text; at < word.text + word.length;) {
        const int32_t code = isascii((uint8_t)*at) ? *at++ : unicode_next(&at);
        if (code == '+' && isdigit((uint8_t)*at) && word.length > SUDOKU_CLASSIC_CELLS)
            continue; /* HoDoKu marks a digit that the player has placed */
        add_cell(cells, isascii(code) ? toupper(code) : CELL_INVALID);
    }
}

/* Delimited fields, of which an empty one is a blank. One invalid field among valid ones, such as
 * N/A, is reported later, with its cell. */
static bool split_fields(const char *text, char separator, struct sudoku_cells *cells) {
    if (!strchr(text, separator))
        return false;
    struct csv_row row = {0};
    size_t valid = 0, invalid = 0;
    csv_split(&row, text, separator);
    cells->count = 0;
    for (size_t i = 0; i < row.count; i++) {
        const char *field = csv_field(&row, i);
        struct sudoku_word word, extra;
        int32_t cell = CELL_EMPTY;
        valid += *field == '#' && !starts_comment(field) ? 2 : 0; /* #N/A stands for data */
        if (sudoku_next_word(&field, &word))
            cell = sudoku_next_word(&field, &extra) ? CELL_INVALID : sudoku_word_cell(word);
        invalid += cell == CELL_INVALID;
        valid += cell != CELL_INVALID && cell != CELL_EMPTY;
        add_cell(cells, cell);
    }
    const bool is_whole = sudoku_is_side(row.count) || sudoku_is_cell_count(row.count);
    bool fits = row.count > 3 && (invalid == 0 || (invalid == 1 && valid >= 2 && is_whole));
    if (row.count == 1 && *text == '"' && *csv_field(&row, 0) != '"') /* a row quoted whole */
        fits = split_fields(csv_field(&row, 0), separator, cells);
    csv_row_free(&row);
    return fits;
}

/* A table with a bar on both sides of every cell, and perhaps a label before them. */
static bool split_table(const char *text, struct sudoku_cells *cells) {
    const char *last = strrchr(text, '|');
    text = skip_space(text);
    if (!last || *skip_space(last + 1) || strstr(text, "||"))
        return false;
    if (!split_fields(text + (*text == '|'), '|', cells))
        return false;
    cells->count--;
    return sudoku_is_side(cells->count - 1) || (*text == '|' && sudoku_is_side(cells->count));
}

/* A word for each cell, as in a large grid of numbers. Forums decorate pencil marks, as in *12. */
static bool split_words(const char *text, bool are_decorated, struct sudoku_cells *cells) {
    cells->count = 0;
    for (struct sudoku_word word; sudoku_next_word(&text, &word);) {
        const int32_t cell = are_decorated ? sudoku_marks_cell(word, true) : sudoku_word_cell(word);
        if (cell == CELL_INVALID)
            return false;
        add_cell(cells, cell);
    }
    return are_decorated ? cells->count == CLASSIC : cells->count >= CLASSIC;
}

/* The first syntax that fits is used. The last is a character for each cell. */
void sudoku_split_cells(const char *text, struct sudoku_cells *cells) {
    cells->separated = cells->one_by_one = true;
    for (const char *separator = ",;\t"; *separator; separator++)
        if (split_fields(text, *separator, cells))
            return;
    if (split_table(text, cells) || split_words(text, false, cells))
        return;
    if (strchr(text, '|') && split_words(text, true, cells))
        return;
    cells->count = 0;
    cells->one_by_one = false;
    const char *cursor = text;
    for (struct sudoku_word word; sudoku_next_word(&cursor, &word);)
        sudoku_add_characters(cells, word);
    cells->separated = strpbrk(skip_space(text), " |");
}

int sudoku_nearest_side(size_t count, int power) {
    static const size_t sizes[2][6] = {{4, 6, 9, 12, 16, 25}, {16, 36, 81, 144, 256, 625}};
    size_t i = 0;
    while (i < 5 && 2 * count > sizes[power - 1][i] + sizes[power - 1][i + 1])
        i++;
    return sizes[0][i];
}

bool sudoku_is_cell_count(size_t count) {
    const size_t side = sudoku_nearest_side(count, 2);
    return count == side * side;
}

/* In a 16x16 grid, 0 is a digit if blanks have another symbol, or if it is rare and G is absent. */
static bool runs_from_zero(const int32_t *cells) {
    int zeros = 0;
    bool other_blanks = false, has_g = false;
    for (int i = 0; i < HEX_SIDE * HEX_SIDE; i++) {
        if (cells[i] >= CELL_NUMBER)
            return false;
        zeros += cells[i] == '0';
        has_g |= cells[i] == 'G';
        other_blanks |= cells[i] != '0' && sudoku_cell_value(cells[i]) == SUDOKU_BLANK;
    }
    return zeros && (other_blanks || (zeros <= HEX_SIDE && !has_g));
}

bool sudoku_decode(const int32_t *cells, size_t count, int asked_side, struct sudoku *grid,
                   int *bad_cell, struct error *error) {
    int side = sudoku_nearest_side(count, 2);
    const int excess = (int)count - side * side;
    *bad_cell = 0;
    if (count == MARK_CELLS)
        return sudoku_decode_candidates(cells, grid, error);
    if (excess != 0 && (excess != 1 || cells[count - 1] != CELL_EMPTY)) {
        if (count > (SUDOKU_CELLS_MAX + MARK_CELLS) / 2 && count < MARK_CELLS + CLASSIC * CLASSIC)
            return fail(error, "the line has %zu characters, but pencil marks take %d", count,
                        MARK_CELLS);
        side = asked_side ? asked_side : abs(excess) <= 2 ? side : MAX(side, CLASSIC);
        return fail(error, "the line has %zu cells, but a %dx%d puzzle has %d", count, side, side,
                    side * side);
    }
    *grid = (struct sudoku){.side = side, .from_zero = side == HEX_SIDE && runs_from_zero(cells)};
    for (int i = 0; i < side * side; i++) {
        int value = sudoku_cell_value(cells[i]);
        value += grid->from_zero && (value > 0 || cells[i] == '0');
        grid->cells[i] = value;
        if (value >= 0 && value <= side)
            continue;
        if (side == CLASSIC && sudoku_decode_lists(cells, grid))
            return true;
        *bad_cell = i;
        const struct sudoku_name name = sudoku_cell_name(side, i);
        if (cells[i] >= CELL_NUMBER)
            return fail(error, "%s holds %d, but this grid runs from 1 to %d", name.text, value,
                        side);
        if (!isgraph(cells[i]))
            return fail(error, "%s holds something that is neither a digit nor a blank", name.text);
        return fail(error, "%s holds '%c', but this grid runs from %c to %c", name.text, cells[i],
                    sudoku_symbol(grid, 1), sudoku_symbol(grid, side));
    }
    return true;
}
