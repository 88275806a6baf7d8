/* The fast path for long files of one-line 9x9 puzzles. */
#include <string.h>

#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"

typedef int8_t chunk __attribute__((vector_size(16)));

/* Six chunks cover 81 cells; the last overlaps the one before. */
static const int chunk_starts[] = {0, 16, 32, 48, 64, SUDOKU_CLASSIC_CELLS - sizeof(chunk)};

static bool any_set(chunk bits) {
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return halves[0] | halves[1];
}

/* Fails on anything but digits and dots. */
static bool decode_classic(const char *text, struct sudoku_classic *puzzle, bool *full) {
    chunk invalid = {0}, blanks = {0};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        chunk symbols;
        memcpy(&symbols, text + chunk_starts[i], sizeof symbols);
        const chunk is_digit = (symbols >= '0') & (symbols <= '9');
        const chunk digits = symbols & is_digit & 15;
        invalid |= ~is_digit & (symbols != '.');
        blanks |= digits == SUDOKU_BLANK;
        memcpy(puzzle->cells + chunk_starts[i], &digits, sizeof digits);
    }
    *full = !any_set(blanks);
    return !any_set(invalid);
}

/* Steps to the end of the line, but stops at a word that is long enough to be another puzzle. */
static const char *skip_columns(const char *at, const char *end) {
    struct sudoku_classic solution;
    bool full;
    if (end - at > SUDOKU_CLASSIC_CELLS + 1 && decode_classic(at + 1, &solution, &full) && full)
        at += SUDOKU_CLASSIC_CELLS + 1;
    for (int length = 0; *at && *at != '\r' && *at != '\n' && length < TINY_CELLS; at++)
        length = sudoku_separators[(uint8_t)*at] ? 0 : length + 1;
    return at;
}

/* If a complete line starts with a puzzle, returns its length with the newline; otherwise 0. */
static size_t read_classic(const char *text, const char *end, bool answer,
                           struct sudoku_classic *puzzle) {
    bool full;
    if (end - text <= SUDOKU_CLASSIC_CELLS || !decode_classic(text, puzzle, &full))
        return 0;
    const char *rest = text + SUDOKU_CLASSIC_CELLS;
    if (*rest == '\t' || *rest == ',' || *rest == ' ') {
        if (full != answer)
            return 0; /* a later column may be the one wanted */
        rest = skip_columns(rest, end);
    }
    rest += *rest == '\r';
    return rest < end && *rest == '\n' ? rest + 1 - text : 0;
}

size_t sudoku_read_classics(struct sudoku_input *input, struct sudoku_classic *puzzles,
                            size_t capacity) {
    if (input->window.count || input->holds_item || input->rest ||
        (input->side && input->side != SUDOKU_CLASSIC_SIDE))
        return 0;
    const char *bytes;
    const size_t available = reader_peek(input->reader, 0, &bytes);
    size_t count = 0, used = 0, length;
    for (; count < capacity; count++, used += length) {
        length = read_classic(bytes + used, bytes + available, input->answers, &puzzles[count]);
        if (length == 0)
            break;
    }
    if (count) {
        reader_skip(input->reader, used, count);
        input->line_number = reader_line_number(input->reader);
        input->any_entry = true;
    }
    return count;
}

void sudoku_write_classic(const struct sudoku_classic *solution, struct text *out) {
    char *line = text_extend(out, SUDOKU_CLASSIC_CELLS + 1);
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        chunk symbols;
        memcpy(&symbols, solution->cells + chunk_starts[i], sizeof symbols);
        symbols += '0';
        memcpy(line + chunk_starts[i], &symbols, sizeof symbols);
    }
    line[SUDOKU_CLASSIC_CELLS] = '\n';
}
