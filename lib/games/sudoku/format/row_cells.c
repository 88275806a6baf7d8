#include "games/sudoku/format/row_cells.h"

#include <ctype.h>
#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/symbols.h"

static const char SPELLED_BLANKS[] = "0._*-X";

bool row_next_word(const char **cursor, const char *end, struct row_word *word) {
    *cursor += strspn(*cursor, ROW_WORD_SEPARATORS);
    if (*cursor >= end)
        return false;
    *word = (struct row_word){*cursor, strcspn(*cursor, ROW_WORD_SEPARATORS)};
    *cursor += word->length;
    return true;
}

void row_clear(struct sudoku_row *row) {
    row->count = 0;
    row->symbols[0] = '\0';
    row->numbered = row->separated = row->padded = false;
}

static void add_symbol(struct sudoku_row *row, char symbol) {
    if (row->count < SUDOKU_CELLS_MAX) {
        row->symbols[row->count] = toupper((uint8_t)symbol);
        row->symbols[row->count + 1] = '\0';
    }
    row->count++;
}

void row_add_word(struct sudoku_row *row, struct row_word word) {
    for (size_t i = 0; i < word.length; i++)
        add_symbol(row, word.text[i]);
}

/* Adds a word that is one cell: a symbol, a two-digit number, or a blank such as "..". */
static bool add_cell(struct sudoku_row *row, struct row_word word) {
    const char *text = word.text;
    if (word.length == 1 || (word.length == 2 && text[0] == text[1] && strchr("._-", text[0]))) {
        add_symbol(row, text[0]);
        return true;
    }
    if (word.length != 2 || !isdigit((uint8_t)text[0]) || !isdigit((uint8_t)text[1]))
        return false;
    const int number = (text[0] - '0') * 10 + text[1] - '0';
    add_symbol(row, number <= SUDOKU_SIDE_MAX ? "0123456789ABCDEFGHIJKLMNOP"[number]
                                              : ROW_UNKNOWN_SYMBOL);
    row->numbered = true;
    return true;
}

/* A numeric table with missing values is often saved with 5.0 for 5. */
static struct row_word without_fraction(struct row_word word) {
    if (word.length > 2 && isdigit((uint8_t)word.text[0]) &&
        starts_with(word.text + word.length - 2, ".0"))
        word.length -= 2;
    return word;
}

bool row_starts_with_error(const char *text) {
    return *text == '#' && !starts_comment(text);
}

static bool is_valid_count(size_t count) {
    return sudoku_is_side(count) || sudoku_side_of(count);
}

/* Whether the empty fields are a spreadsheet's margins around a whole row, and not blanks. */
static bool has_margins(const struct sudoku_row *row) {
    const char *first = skip_space(row->symbols);
    const size_t inner = strcspn(first, " ");
    if (row->count == inner || row->count == SUDOKU_CLASSIC_SIDE || *skip_space(first + inner))
        return false;
    return strpbrk(first, SPELLED_BLANKS)
               ? is_valid_count(inner)
               : !is_valid_count(row->count) && inner == SUDOKU_CLASSIC_SIDE;
}

/* Reads delimited fields. An empty field is a blank. */
static bool scan_fields(const char *line, char separator, struct sudoku_row *row) {
    size_t valid = 0, invalid = 0;
    bool has_error = false;
    row_clear(row);
    for (const char *at = line, *end = line; *end; at = end + 1) {
        struct row_word word, extra;
        end = strchrnul(at, separator);
        has_error |= row_starts_with_error(at);
        if (!row_next_word(&at, end, &word)) {
            add_symbol(row, SUDOKU_EMPTY_FIELD);
        } else if (!row_next_word(&at, end, &extra) && add_cell(row, without_fraction(word))) {
            valid++;
        } else {
            add_symbol(row, ROW_UNKNOWN_SYMBOL);
            invalid++;
        }
    }
    /* One invalid field among valid ones, such as N/A, is reported later, with its cell. */
    if (invalid && (invalid > 1 || (valid < 2 && !has_error) || !is_valid_count(row->count)))
        return false;
    /* The last field may be followed by a separator too. */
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

/* Reads each word as one cell, as in a large grid of numbers; failing that, each character. */
static void scan_words(const char *line, struct sudoku_row *row) {
    const char *end = line + strlen(line);
    struct row_word word;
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
