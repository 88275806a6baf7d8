#include "games/sudoku/grid.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

/* Indexed by side; 0 for a side that no Sudoku has. */
static const uint8_t box_widths[SUDOKU_SIDE_MAX + 1] = {
    [4] = 2, [6] = 3, [9] = 3, [12] = 4, [16] = 4, [25] = 5};

bool sudoku_is_side(uint64_t side) {
    return side <= SUDOKU_SIDE_MAX && box_widths[side];
}

bool sudoku_parse_side(const char *text, int *side, struct error *error) {
    struct size size;
    if (!parse_size(text, &size, error) || size.columns != size.rows || size.levels != 1)
        return fail(error, "'%s' is not a Sudoku size: choose 4, 6, 9, 12, 16 or 25", text);
    if (!sudoku_is_side(size.columns))
        return fail(error, "no Sudoku has a side of %u: choose 4, 6, 9, 12, 16 or 25",
                    size.columns);
    *side = size.columns;
    return true;
}

static const struct sudoku_geometry *make_geometry(int side) {
    struct sudoku_geometry *geometry = allocate(1, sizeof *geometry);
    const int width = box_widths[side], height = side / width;
    geometry->side = side;
    geometry->box_width = width;
    geometry->box_height = height;
    geometry->cell_count = side * side;
    geometry->unit_count = SUDOKU_UNIT_KINDS * side;

    int filled[SUDOKU_UNITS_MAX] = {0};
    for (int cell = 0; cell < side * side; cell++) {
        const int row = cell / side, column = cell % side;
        const int indexes[] = {row, column, row / height * height + column / width};
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
            const int unit = kind * side + indexes[kind];
            geometry->units_of[cell][kind] = unit;
            geometry->position_of[cell][kind] = filled[unit];
            geometry->units[unit][filled[unit]++] = cell;
        }
    }
    for (int cell = 0; cell < side * side; cell++) {
        geometry->peer_count = 0;
        for (int other = 0; other < side * side; other++)
            if (sudoku_sees(geometry, cell, other))
                geometry->peers[cell][geometry->peer_count++] = other;
    }
    return geometry;
}

const struct sudoku_geometry *sudoku_geometry(int side) {
    static const struct sudoku_geometry *_Atomic cache[SUDOKU_SIDE_MAX + 1];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!cache[side]) {
        pthread_mutex_lock(&lock);
        if (!cache[side])
            cache[side] = make_geometry(side);
        pthread_mutex_unlock(&lock);
    }
    return cache[side];
}

int sudoku_blank_count(const struct sudoku *grid) {
    int count = 0;
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++)
        count += grid->cells[cell] == SUDOKU_BLANK;
    return count;
}

struct sudoku sudoku_from_classic(const struct sudoku_classic *classic) {
    struct sudoku grid = {.side = SUDOKU_CLASSIC_SIDE};
    memcpy(grid.cells, classic->cells, sizeof classic->cells);
    return grid;
}

struct sudoku_classic sudoku_to_classic(const struct sudoku *grid) {
    struct sudoku_classic classic;
    memcpy(classic.cells, grid->cells, sizeof classic.cells);
    return classic;
}

char sudoku_symbol(const struct sudoku *grid, int digit) {
    return (grid->from_zero ? ".0123456789ABCDEF" : ".123456789ABCDEFGHIJKLMNOP")[digit];
}

struct sudoku_name sudoku_cell_name(int side, int cell) {
    struct sudoku_name name;
    snprintf(name.text, sizeof name.text, "r%uc%u", (uint8_t)(cell / side + 1),
             (uint8_t)(cell % side + 1));
    return name;
}

struct sudoku_name sudoku_unit_name(int side, int unit) {
    static const char *const kinds[] = {"row", "column", "box"};
    struct sudoku_name name;
    snprintf(name.text, sizeof name.text, "%s %d", kinds[unit / side], unit % side + 1);
    return name;
}

void sudoku_write_line(const struct sudoku *grid, struct text *out) {
    char line[SUDOKU_CELLS_MAX];
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++)
        line[cell] = sudoku_symbol(grid, grid->cells[cell]);
    text_add_bytes(out, line, sudoku_cell_count(grid));
}

/* The first peer that holds the cell's digit, or -1. */
static int clashing_peer(const struct sudoku *grid, int cell) {
    if (grid->cells[cell] == SUDOKU_BLANK)
        return -1;
    const struct sudoku_geometry *geometry = sudoku_geometry(grid->side);
    for (int i = 0; i < geometry->peer_count; i++)
        if (grid->cells[geometry->peers[cell][i]] == grid->cells[cell])
            return geometry->peers[cell][i];
    return -1;
}

bool sudoku_cell_clashes(const struct sudoku *grid, int cell) {
    return clashing_peer(grid, cell) >= 0;
}

bool sudoku_check_clashes(const struct sudoku *grid, struct error *error) {
    const int side = grid->side;
    for (int cell = 0; cell < side * side; cell++) {
        const int peer = clashing_peer(grid, cell);
        if (peer >= 0)
            return fail(error, "%s and %s both hold %c", sudoku_cell_name(side, cell).text,
                        sudoku_cell_name(side, peer).text, sudoku_symbol(grid, grid->cells[cell]));
    }
    return true;
}
