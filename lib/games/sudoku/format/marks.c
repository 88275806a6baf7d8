/* Pencil marks, for 9x9 puzzles: a list of candidates in each cell, as forums post them; 729
 * characters, one for each candidate; and HoDoKu's list of deleted candidates. */
#include <ctype.h>
#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/stages.h"
#include "games/sudoku/set.h"

enum { SIDE = SUDOKU_CLASSIC_SIDE, CELLS = SUDOKU_CLASSIC_CELLS, ALL_DIGITS = 0777 << 1 };

int32_t sudoku_marks_cell(struct sudoku_word word, bool is_decorated) {
    int32_t number = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char symbol = word.text[i];
        if (is_decorated && symbol != '.' && !isdigit((uint8_t)symbol))
            continue;
        if (symbol <= '0' + number % 10 || symbol > '9')
            return CELL_INVALID;
        number = number * 10 + symbol - '0';
    }
    return number == 0 ? CELL_INVALID : number <= SIDE ? '0' + number : CELL_NUMBER + number;
}

uint32_t sudoku_marks_of(int32_t cell) {
    uint32_t digits = 0;
    for (int number = sudoku_cell_value(cell); number > 0; number /= 10) {
        const uint32_t digit = set_of(number % 10);
        if (digit == set_of(0) || (digits & (2 * digit - 1)))
            return 0;
        digits |= digit;
    }
    return isalpha(cell < CELL_NUMBER ? cell : 0) ? 0 : digits;
}

/* Keeps only the marks that say more than the givens do, so that equal puzzles are equal bytes. */
static void simplify_marks(struct sudoku *puzzle) {
    const struct sudoku_geometry *geometry = sudoku_geometry(SIDE);
    puzzle->has_marks = false;
    for (int cell = 0; cell < CELLS; cell++) {
        uint32_t open = puzzle->cells[cell] ? 0 : ALL_DIGITS;
        for (int i = 0; open && i < geometry->peer_count; i++)
            open &= ~set_of(puzzle->cells[geometry->peers[cell][i]]);
        puzzle->ruled_out[cell] &= open;
        puzzle->has_marks |= puzzle->ruled_out[cell] != 0;
    }
}

/* A cell with one candidate is filled. */
static void set_candidates(struct sudoku *puzzle, int cell, uint32_t digits) {
    puzzle->cells[cell] = set_has_one(digits) ? set_first(digits) : SUDOKU_BLANK;
    puzzle->ruled_out[cell] = ALL_DIGITS & ~digits;
}

bool sudoku_decode_lists(const int32_t *cells, struct sudoku *puzzle) {
    *puzzle = (struct sudoku){.side = SIDE};
    for (int cell = 0; cell < CELLS; cell++) {
        const uint32_t digits = sudoku_marks_of(cells[cell]);
        if (!digits)
            return false;
        set_candidates(puzzle, cell, digits);
    }
    simplify_marks(puzzle);
    return true;
}

bool sudoku_decode_candidates(const int32_t *cells, struct sudoku *puzzle, struct error *error) {
    *puzzle = (struct sudoku){.side = SIDE};
    for (int cell = 0; cell < CELLS; cell++) {
        uint32_t digits = 0;
        for (int digit = 1; digit <= SIDE; digit++) {
            const int value = sudoku_cell_value(*cells++);
            if (value != digit && value != SUDOKU_BLANK)
                return fail(error,
                            "in a line of %d pencil marks, mark %d of %s must be %d or blank",
                            MARK_CELLS, digit, sudoku_cell_name(SIDE, cell).text, digit);
            digits |= value ? set_of(digit) : 0;
        }
        set_candidates(puzzle, cell, digits);
    }
    simplify_marks(puzzle);
    return true;
}

bool sudoku_delete_candidates(const char *list, struct sudoku *puzzle, struct error *error) {
    while (*(list = skip_space(list)) && !strchr(":\"", *list)) {
        const int length = strcspn(list, " :\"");
        if (length != 3 || strspn(list, "123456789") != 3)
            return fail(error, "'%.*s' is not a deleted candidate: write its digit, row and column",
                        length < 20 ? length : 20, list);
        puzzle->ruled_out[(list[1] - '1') * SIDE + list[2] - '1'] |= set_of(list[0] - '0');
        list += length;
    }
    simplify_marks(puzzle);
    return true;
}
