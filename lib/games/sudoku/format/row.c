#include "games/sudoku/format/row.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "games/sudoku/format/row_cells.h"
#include "games/sudoku/format/symbols.h"

enum {
    LINE_KEPT = 1 << 14,     /* bytes; far more than any puzzle and its answer need */
    LETTERED_CELLS_MIN = 11, /* a row of 12 with one cell missing */
};

static const char DRAWING[] = "-_*+=~.";

/* Steps past the character at *cursor, and returns its ASCII equivalent. */
static char next_ascii(const char **cursor) {
    static const struct {
        int32_t code;
        char ascii;
    } lookalikes[] = {{U'│', '|'}, {U'┃', '|'}, {U'║', '|'}, {U'┆', '|'}, {U'┊', '|'}, {U'╎', '|'},
                      {U'·', '.'}, {U'•', '.'}, {U'□', '.'}, {U'–', '-'}, {U'—', '-'}, {U'…', '.'},
                      {U'−', '-'}, {U'×', 'x'}, {U'“', '"'}, {U'”', '"'}};
    if (isascii((uint8_t) * *cursor))
        return *(*cursor)++;
    const int32_t code = unicode_next(cursor);
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (code == lookalikes[i].code)
            return lookalikes[i].ascii;
    if (code >= 0xFF00 && code < 0xFF40) /* full-width forms */
        return code - 0xFF00 + ' ';
    return code >= 0x2500 && code < 0x2580 ? '+' : ROW_UNKNOWN_SYMBOL; /* box drawing */
}

/* How many of the word's characters could be cells of a grid with that side. */
static size_t count_symbols(struct row_word word, int side) {
    size_t count = 0;
    for (size_t i = 0; i < word.length; i++) {
        const int value = sudoku_symbol_value(toupper((uint8_t)word.text[i]));
        count += value >= 0 && value <= side;
    }
    return count;
}

static bool has_blank(struct row_word word) {
    /* A full grid that runs from 0 to F has one 0 to a row. */
    const bool hexadecimal = word.length == SUDOKU_TINY_CELLS * SUDOKU_TINY_CELLS;
    return count_symbols(word, SUDOKU_BLANK) > (hexadecimal ? SUDOKU_TINY_CELLS : 0);
}

/* Whether a column is a puzzle, perhaps a damaged one. */
static bool looks_like_puzzle(struct row_word word) {
    if (strspn(word.text, "-_*+=~") == word.length)
        return false;
    if (word.length <= SUDOKU_ROW_CELLS_MAX)
        return word.length == SUDOKU_TINY_CELLS && count_symbols(word, 4) == word.length;
    return word.length == SUDOKU_CLASSIC_CELLS ||
           count_symbols(word, sudoku_nearest_side(word.length, 2) < 12 ? 9 : SUDOKU_SIDE_MAX) *
                   4 >=
               word.length * 3;
}

/* A longer column wins over a number or a hash, but a solution never wins over a damaged puzzle. */
static bool is_better_column(struct row_word word, struct row_word best, bool answer) {
    if (word.length == best.length)
        return has_blank(best) == answer && has_blank(word) != answer;
    if (word.length < best.length || best.length <= SUDOKU_TINY_CELLS)
        return word.length > best.length;
    return sudoku_side_of(word.length) && (answer || has_blank(word) || !has_blank(best));
}

/* The column that holds a whole puzzle, or else an empty span. */
static struct row_word puzzle_column(const char *line, bool answer) {
    const char *end = line + strlen(line);
    struct row_word best = {line, 0}, word;
    size_t words = 0, tiny_words = 0;
    for (const char *at = line; row_next_word(&at, end, &word); words++) {
        tiny_words += word.length == SUDOKU_TINY_CELLS;
        if (looks_like_puzzle(word) && is_better_column(word, best, answer))
            best = word;
    }
    /* Alone, or among many words of its length, a 4x4 puzzle could be a row of a 16x16 grid. */
    if (best.length == SUDOKU_TINY_CELLS && (words == 1 || tiny_words > 4))
        best.length = 0;
    return best;
}

static bool has_capitalized_word(const char *line) {
    for (; *line; line++)
        if (isupper((uint8_t)*line) && strspn(line + 1, "abcdefghijklmnopqrstuvwyz") >= 2)
            return true;
    return false;
}

/* Whether the letters in a line of `count` cells look like words, not digits or typos. */
static bool has_words(const char *line, size_t count) {
    size_t invalid = 0, letters = 0;
    for (const char *at = line; *at; at++) {
        const int value = sudoku_symbol_value(toupper((uint8_t)*at));
        invalid += value < 0 && !strchr(ROW_WORD_SEPARATORS, *at);
        letters += value > 9;
    }
    if (count < LETTERED_CELLS_MIN)
        return invalid + letters > (count > 3);
    const bool mostly_letters = letters * 10 > count * 7 && !strpbrk(line, "._*-");
    return invalid > 1 + count / SUDOKU_ROW_CELLS_MAX || mostly_letters ||
           has_capitalized_word(line);
}

/* Simple Sudoku saves the player's moves under the grid, as I001 or E450023. */
static bool is_saved_move(const char *line) {
    const size_t digits = *line == 'I' || *line == 'E' ? strspn(line + 1, "0123456789") : 0;
    return digits >= 3 && digits <= 7 && !*skip_space(line + 1 + digits);
}

static bool is_date(const char *line) {
    return fnmatch("20[0-9][0-9]-[01][0-9]-[0-3][0-9]", line, 0) == 0 ||
           fnmatch("[0-3][0-9][./][0-3][0-9][./]20[0-9][0-9]", line, 0) == 0;
}

/* Cuts off a comment, and the code around a list of lists, as in `board = [[5, 3, 0,`. */
static char *without_surroundings(char *line) {
    char *comment = strstr(line, " #");
    if (comment)
        *comment = '\0';
    char *list = strstr(line, "[["), *list_end = list ? strstr(list, "]]") : NULL;
    if (list_end && !strstr(list_end, "[["))
        *list_end = '\0';
    return list ? list : line;
}

/* A spreadsheet reads 81 digits as a number, and saves it as 4.30021E+78. */
static bool is_rounded_puzzle(const char *line) {
    const char *exponent = strcasestr(line, "E+");
    uint64_t power;
    if (!exponent || exponent == line || !isdigit((uint8_t)exponent[-1]))
        return false;
    exponent += 2;
    return scan_number(&exponent, SUDOKU_CLASSIC_CELLS, &power) && power > SUDOKU_ROW_CELLS_MAX;
}

/* Words written in place of an answer. Skipping them as a title would misalign later answers. */
static bool gives_up(const char *line) {
    static const char *const phrases[] = {"no solution", "unsolvable", "impossible", "not possible",
                                          "no answer",   "skipped",    "gave up"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strcasestr(line, phrases[i]))
            return true;
    return false;
}

/* A line of dashes as wide as a row may be a row of blanks, so the row buffer decides. */
static bool is_border(const struct sudoku_row *row) {
    const char first[] = {row->symbols[0], '\0'};
    if (row->symbols[strspn(row->symbols, DRAWING)] || !row->symbols[strspn(row->symbols, ".")])
        return row->count == 0;
    return row->symbols[strspn(row->symbols, first)] || !sudoku_is_side(row->count) ||
           sudoku_symbol_value(*first) < 0;
}

static enum sudoku_row_kind classify(char *line, bool answer, struct sudoku_row *row) {
    const char *start = skip_space(line);
    if (*start == '?' && (!start[1] || start[1] == '\t')) {
        row->cause = "an earlier tool could not read this entry";
        return SUDOKU_ROW_LOST;
    }
    const struct row_word column = puzzle_column(line, answer);
    if (column.length) {
        row_add_word(row, column);
        return SUDOKU_ROW_WHOLE;
    }
    if (answer && gives_up(line)) {
        row->cause = "these words stand in place of an answer";
        return SUDOKU_ROW_LOST;
    }
    if (is_rounded_puzzle(line)) {
        row->cause = "a spreadsheet has rounded this puzzle as a number: format the column as text";
        return SUDOKU_ROW_LOST;
    }
    line = without_surroundings(line);
    const bool in_fields = row_scan_cells(line, row);
    if (!in_fields && row_starts_with_error(line)) {
        row->cause = "a spreadsheet's error stands in place of this entry";
        return SUDOKU_ROW_LOST;
    }
    row->separated = in_fields || strlen(trim(line)) > row->count;
    if (row->count == 0 && !*start)
        return SUDOKU_ROW_GAP;
    if (is_border(row) || is_saved_move(start))
        return SUDOKU_ROW_BORDER;
    const bool is_label =
        row->count < 3 || (row->count == 3 && strspn(row->symbols, "0123456789") < 3);
    if (is_label || is_date(start) || has_words(in_fields ? row->symbols : line, row->count))
        return SUDOKU_ROW_TITLE;
    return row->count > SUDOKU_ROW_CELLS_MAX ? SUDOKU_ROW_WHOLE : SUDOKU_ROW_CELLS;
}

/* Copies a line as ASCII. Returns whether it all fits. */
static bool to_ascii(const char *line, char ascii[static LINE_KEPT]) {
    static const char ELLIPSIS[] = "…"; /* what a word processor makes of three blanks */
    const bool is_address = strstr(line, "://");
    size_t length = 0;
    while (*line && length < LINE_KEPT - sizeof "...") {
        const int copies = *line == *ELLIPSIS && starts_with(line, ELLIPSIS) ? 3 : 1;
        const char character = next_ascii(&line);
        memset(ascii + length, is_address && strchr("?=&#", character) ? '/' : character, copies);
        length += copies;
    }
    ascii[length] = '\0';
    return !*line;
}

void sudoku_scan_row(const char *line, bool answer, struct sudoku_row *row) {
    row_clear(row);
    if (starts_comment(skip_space(line))) {
        row->kind = SUDOKU_ROW_BORDER;
        return;
    }
    char ascii[LINE_KEPT];
    const bool cut = !to_ascii(line, ascii);
    row->kind = classify(ascii, answer, row);
    if (cut && !sudoku_side_of(row->count)) {
        row->kind = SUDOKU_ROW_LOST;
        row->cause = "the line is far longer than any puzzle";
    }
}
