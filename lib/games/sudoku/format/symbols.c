#include "games/sudoku/format/symbols.h"

#include <string.h>

#include "base/memory.h"

enum { HEX_SIDE = 16 };

int sudoku_symbol_value(char symbol) {
    if (symbol >= '0' && symbol <= '9')
        return symbol - '0';
    if (symbol >= 'A' && symbol <= 'P')
        return symbol - 'A' + 10;
    return symbol && strchr(SUDOKU_BLANK_SYMBOLS, symbol) ? SUDOKU_BLANK : -1;
}

int sudoku_side_of(size_t cell_count) {
    for (size_t side = 1; side <= SUDOKU_SIDE_MAX; side++)
        if (side * side == cell_count && sudoku_is_side(side))
            return side;
    return 0;
}

int sudoku_nearest_side(size_t cell_count, int power) {
    int nearest = 0;
    size_t least = SIZE_MAX;
    for (size_t side = 1; side <= SUDOKU_SIDE_MAX; side++) {
        const size_t cells = power == 1 ? side : side * side;
        const size_t distance = MAX(cells, cell_count) - MIN(cells, cell_count);
        if (sudoku_is_side(side) && distance < least) {
            least = distance;
            nearest = side;
        }
    }
    return nearest;
}

/* The C library clears these bytes several times faster than the compiler's inline memset. */
void sudoku_clear(struct sudoku *grid, int side) {
    explicit_bzero(grid, sizeof *grid);
    grid->side = side;
}

/* In a 16x16 grid, 0 is a digit if blanks have another symbol, or if it is rare and G is absent. */
static bool runs_from_zero(const char *symbols) {
    int zeros = 0;
    for (const char *at = symbols; *at; at++)
        zeros += *at == '0';
    const bool other_blanks = strpbrk(symbols, SUDOKU_BLANK_SYMBOLS);
    return zeros && (other_blanks || (zeros <= HEX_SIDE && !strchr(symbols, 'G')));
}

bool sudoku_decode(const char *symbols, int side, bool numbered, struct sudoku *grid, int *bad_cell,
                   struct error *error) {
    sudoku_clear(grid, side);
    grid->from_zero = side == HEX_SIDE && !numbered && runs_from_zero(symbols);
    for (int cell = 0; cell < side * side; cell++) {
        const char symbol = symbols[cell];
        int value = sudoku_symbol_value(symbol);
        value += grid->from_zero && (value > 0 || symbol == '0');
        grid->cells[cell] = value;
        if (value >= 0 && value <= side)
            continue;
        *bad_cell = cell;
        const struct sudoku_name name = sudoku_cell_name(side, cell);
        if (numbered && value > 0)
            return fail(error, "%s holds %d, but this grid runs from 1 to %d", name.text, value,
                        side);
        if (symbol <= ' ' || symbol > '~' || symbol == '?')
            return fail(error, "%s holds something that is neither a digit nor a blank", name.text);
        return fail(error, "%s holds '%c', but this grid runs from %c to %c", name.text, symbol,
                    sudoku_symbol(grid, 1), sudoku_symbol(grid, side));
    }
    return true;
}
