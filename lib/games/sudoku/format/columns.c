/* Finds the words of a line that are whole puzzles, and cuts a line that holds several entries. */
#include <ctype.h>
#include <string.h>

#include "games/sudoku/format/read.h"

enum { STRING_MIN = 4, GIVENS_MIN = 12 };

struct column {
    struct sudoku_word word;
    bool is_puzzle; /* perhaps a damaged one */
    bool has_blank, has_dot;
};

static int value_of(char symbol) {
    return isascii(symbol) ? sudoku_cell_value(symbol - (symbol >= 'a' ? 'a' - 'A' : 0)) : -1;
}

static struct column examine(struct sudoku_word word) {
    const size_t length = word.length;
    if (length != TINY_CELLS && length <= ROW_CELLS_MAX)
        return (struct column){.word = word};
    const int largest = length == TINY_CELLS ? 4 : sudoku_nearest_side(length, 2) < 12 ? 9 : 25;
    size_t blanks = 0, givens = 0, pluses = 0; /* HoDoKu writes +5 for a placed digit */
    for (size_t i = 0; i < length; i++) {
        const int value = value_of(word.text[i]);
        blanks += value == SUDOKU_BLANK;
        pluses += word.text[i] == '+' && length != TINY_CELLS;
        givens += value > 0 && value <= largest;
    }
    const bool is_border = givens == 0 && strspn(word.text, ".0?xX") < length;
    const bool is_valid = (blanks + givens + pluses) * 4 >= length * (length == TINY_CELLS ? 4 : 3);
    const bool is_long = length + 2 >= SUDOKU_CLASSIC_CELLS && givens >= GIVENS_MIN;
    return (struct column){.word = word,
                           .is_puzzle = !is_border && (is_valid || (is_long && largest == 9)),
                           .has_blank = blanks > (length == 256 ? 16 : 0), /* 0 may be a digit */
                           .has_dot = memchr(word.text, '.', length)};
}

/* Whether a second grid is another puzzle, and not the first one's solution or a player's progress.
 * In a list, only a true solution is not. */
static bool is_another(struct column first, struct column second, bool in_list) {
    if (first.word.length != second.word.length)
        return in_list || (first.has_dot && second.has_dot);
    if (!first.has_blank || second.has_blank == in_list)
        return in_list;
    for (size_t i = 0; i < first.word.length; i++) {
        const int a = value_of(first.word.text[i]), b = value_of(second.word.text[i]);
        if (a > 0 && b > 0 && a != b)
            return true;
    }
    return false;
}

/* A longer column wins over a number or a hash, but a solution never wins over a damaged puzzle. */
static bool is_better(struct column column, struct column best, bool answer) {
    const size_t length = column.word.length;
    if (length == best.word.length)
        return best.has_blank == answer && column.has_blank != answer;
    if (length < best.word.length || best.word.length <= TINY_CELLS)
        return length > best.word.length;
    return sudoku_is_cell_count(length) && (answer || column.has_blank || !best.has_blank);
}

/* Whether a separator ends an entry. With a puzzle in a word, that is the end of its object in a
 * list; otherwise the end of a name such as "board =", or of a list that holds a whole grid. */
static bool ends_entry(const char *at, bool has_puzzle, size_t commas) {
    if (*at != ']' && *at != '}' && *at != '=' && *at != ':' && *at != '(')
        return false;
    const char next = at[1 + strspn(at + 1, ", \t")];
    if (has_puzzle)
        return *at == '}' && next == '{';
    if (*at == ']' || *at == '}')
        return commas > ROW_CELLS_MAX || next == ']' || next == '}';
    return next == '[' || next == '{';
}

char *sudoku_cut_entry(struct sudoku_input *input, struct sudoku_word *column) {
    char *text = input->rest, *at = text;
    struct column best = {0};
    size_t words = 0, tiny_words = 0, commas = 0; /* the commas since the last bracket */
    bool has_string = false;                      /* a string in a list is an entry, or a row */
    for (; *at; at++) {
        struct sudoku_word word;
        if (sudoku_separators[(uint8_t)*at]) {
            const bool is_bracket = *at == '[' || *at == ']' || *at == '{' || *at == '}';
            input->in_list = is_bracket ? *at == '[' : input->in_list;
            if ((is_bracket && has_string) || ends_entry(at, best.is_puzzle, commas))
                break;
            commas = is_bracket ? 0 : commas + (*at == ',');
            *at = is_bracket ? ' ' : *at;
            continue;
        }
        sudoku_next_word(&(const char *){at}, &word);
        const struct column next = examine(word);
        const bool is_quoted = at == text || at[-1] == '"' || at[-1] == '\'';
        const bool is_string = input->in_list && is_quoted && word.length >= STRING_MIN;
        const bool is_new = best.is_puzzle && next.is_puzzle ? is_another(best, next, is_string)
                                                             : is_string && words > 0;
        if (is_new && (is_string || word.length != TINY_CELLS)) {
            at--;
            break;
        }
        tiny_words += is_new ? TINY_CELLS : word.length == TINY_CELLS;
        best = next.is_puzzle && is_better(next, best, input->answers) ? next : best;
        has_string |= is_string;
        words++;
        at += word.length - 1;
    }
    input->rest = *at ? at + 1 + strspn(at + 1, ",]} ") : NULL;
    *at = '\0';
    /* Alone, or among several like it, a 4x4 puzzle could be a row of a 16x16 grid. */
    *column = best.word;
    if (column->length == TINY_CELLS && (words == 1 || tiny_words > 4))
        column->length = 0;
    return text;
}
