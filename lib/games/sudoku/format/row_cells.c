#include "games/sudoku/format/row_cells.h"

#include <ctype.h>
#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/symbols.h"

static const char SPELLED_BLANKS[] = "0._*-X";

bool row_next_word(const char **cursor, const char *end, struct span *word) {
    *cursor += strspn(*cursor, WORD_SEPARATORS);
    if (*cursor >= end)
        return false;
    *word = (struct span){*cursor, strcspn(*cursor, WORD_SEPARATORS)};
    *cursor += word->length;
    return true;
}

void row_clear(struct sudoku_row *row) {
    row->count = 0;
    row->symbols[0] = '\0';
    row->numbered = row->parted = row->padded = false;
}

static void add_symbol(struct sudoku_row *row, char symbol) {
    if (row->count < SUDOKU_CELLS_MAX) {
        row->symbols[row->count] = toupper((uint8_t)symbol);
        row->symbols[row->count + 1] = '\0';
    }
    row->count++;
}

void row_add_word(struct sudoku_row *row, struct span word) {
    for (size_t i = 0; i < word.length; i++)
        add_symbol(row, word.text[i]);
}

/* Adds a word that is one cell: a symbol, a number of two figures, or a blank such as "..". */
static bool add_cell(struct sudoku_row *row, struct span word) {
    const char *text = word.text;
    if (word.length == 1 || (word.length == 2 && text[0] == text[1] && strchr("._-", text[0]))) {
        add_symbol(row, text[0]);
        return true;
    }
    if (word.length != 2 || !isdigit((uint8_t)text[0]) || !isdigit((uint8_t)text[1]))
        return false;
    const int number = (text[0] - '0') * 10 + text[1] - '0';
    add_symbol(row,
               number <= SUDOKU_SIDE_MAX ? "0123456789ABCDEFGHIJKLMNOP"[number] : UNKNOWN_SYMBOL);
    row->numbered = true;
    return true;
}

/* A table of numbers with gaps in it is often saved with 5.0 for 5. */
static struct span without_fraction(struct span word) {
    if (word.length > 2 && isdigit((uint8_t)word.text[0]) &&
        starts_with(word.text + word.length - 2, ".0"))
        word.length -= 2;
    return word;
}

bool row_starts_with_error(const char *text) {
    return *text == '#' && !starts_comment(text);
}

static bool is_sound_count(size_t count) {
    return sudoku_is_side(count) || sudoku_side_of(count);
}

/* Whether the empty fields are no blanks, but only a spreadsheet's margins around a whole row. */
static bool has_margins(const struct sudoku_row *row) {
    const char *first = skip_space(row->symbols);
    const size_t inner = strcspn(first, " ");
    if (row->count == inner || row->count == SUDOKU_CLASSIC_SIDE || *skip_space(first + inner))
        return false;
    return strpbrk(first, SPELLED_BLANKS)
               ? is_sound_count(inner)
               : !is_sound_count(row->count) && inner == SUDOKU_CLASSIC_SIDE;
}

/* Reads cells that a separator parts, where an empty field is a blank. */
static bool scan_fields(const char *line, char separator, struct sudoku_row *row) {
    size_t sound = 0, odd = 0;
    bool has_error = false;
    row_clear(row);
    for (const char *at = line, *end = line; *end; at = end + 1) {
        struct span word, extra;
        end = strchrnul(at, separator);
        has_error |= row_starts_with_error(at);
        if (!row_next_word(&at, end, &word)) {
            add_symbol(row, SUDOKU_EMPTY_FIELD);
        } else if (!row_next_word(&at, end, &extra) && add_cell(row, without_fraction(word))) {
            sound++;
        } else {
            add_symbol(row, UNKNOWN_SYMBOL);
            odd++;
        }
    }
    /* One odd field among sound ones, such as N/A, is a slip that the grid will name. */
    if (odd && (odd > 1 || (sound < 2 && !has_error) || !is_sound_count(row->count)))
        return false;
    /* A separator may end the last field as it does the others. */
    row->padded = row->count <= SUDOKU_CELLS_MAX && sudoku_is_side(row->count - 1) &&
                  row->symbols[row->count - 1] == SUDOKU_EMPTY_FIELD;
    if (row->padded)
        row->symbols[--row->count] = '\0';
    return row->count > 3 && !has_margins(row);
}

/* Reads a table that has a bar on both sides of every cell, and perhaps a label before them. */
static bool scan_barred(char *line, struct sudoku_row *row) {
    char *first = strchr(line, '|'), *last = strrchr(line, '|');
    if (first == last || *skip_space(last + 1))
        return false;
    const bool has_label = first != skip_space(line);
    *last = '\0';
    const bool good = scan_fields(has_label ? line : first + 1, '|', row) && !strstr(first, "||");
    *last = '|';
    if (has_label && row->padded) { /* the closing bar is cut off, so that field was a cell */
        add_symbol(row, SUDOKU_EMPTY_FIELD);
        row->padded = false;
    }
    return good && (sudoku_is_side(row->count - 1) || (!has_label && sudoku_is_side(row->count)));
}

/* Reads each word as one cell, as the numbers of a big grid must be; or else each character. */
static void scan_words(const char *line, struct sudoku_row *row) {
    const char *end = line + strlen(line);
    struct span word;
    bool good = true;
    row_clear(row);
    for (const char *at = line; good && row_next_word(&at, end, &word);)
        good = add_cell(row, word);
    if (good && row->count >= SUDOKU_CLASSIC_SIDE)
        return;
    row_clear(row);
    for (const char *at = line; row_next_word(&at, end, &word);)
        row_add_word(row, word);
}

bool row_scan_cells(char *line, struct sudoku_row *row) {
    for (const char *separator = ",;\t"; *separator; separator++)
        if (strchr(line, *separator) && scan_fields(line, *separator, row))
            return true;
    if (scan_barred(line, row))
        return true;
    scan_words(line, row);
    return false;
}
