/* A Sudoku grid of any size: its geometry, its symbols and its clashes. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum {
    SUDOKU_SIDE_MAX = 25,
    SUDOKU_CELLS_MAX = SUDOKU_SIDE_MAX * SUDOKU_SIDE_MAX,
    SUDOKU_UNITS_MAX = 3 * SUDOKU_SIDE_MAX,
    SUDOKU_PEERS_MAX = 64,
    SUDOKU_NO_UNIT = -1,
    SUDOKU_BLANK = 0,
    SUDOKU_CLASSIC_SIDE = 9,
    SUDOKU_CLASSIC_CELLS = 81,
};

/* Plain bytes, so assignment copies it. An empty grid is (struct sudoku){.side = 9}. */
struct sudoku {
    uint8_t side;
    bool from_zero;                  /* a 16x16 grid that is written 0 to F, not 1 to G */
    uint8_t cells[SUDOKU_CELLS_MAX]; /* row by row: SUDOKU_BLANK, or a digit from 1 to side */

    /* Pencil marks, which only a 9x9 grid can have. Every solver obeys them. */
    bool has_marks;
    uint16_t ruled_out[SUDOKU_CLASSIC_CELLS]; /* by cell: bit d if the marks lack digit d */
};

/* The cells of a 9x9 grid alone, for processing in bulk. */
struct sudoku_classic {
    uint8_t cells[SUDOKU_CLASSIC_CELLS];
};

struct sudoku_candidate {
    uint16_t cell;
    uint8_t digit;
};

/* A unit (also called a house) holds each digit once. Its index is kind * side + i, where i counts
 * the units of that kind from 0. */
enum sudoku_unit_kind { SUDOKU_ROW, SUDOKU_COLUMN, SUDOKU_BOX, SUDOKU_UNIT_KINDS };

/* Lookup tables for one size of grid. A cell's peers are the other cells of its three units. */
struct sudoku_geometry {
    int side, box_width, box_height, cell_count, unit_count, peer_count;
    uint16_t units[SUDOKU_UNITS_MAX][SUDOKU_SIDE_MAX]; /* cells, ascending */
    uint8_t units_of[SUDOKU_CELLS_MAX][SUDOKU_UNIT_KINDS];
    uint8_t position_of[SUDOKU_CELLS_MAX][SUDOKU_UNIT_KINDS]; /* its index in that unit */
    uint16_t peers[SUDOKU_CELLS_MAX][SUDOKU_PEERS_MAX];       /* ascending */
};

/* The sides are 4, 6, 9, 12, 16 and 25. */
bool sudoku_is_side(uint64_t side);

/* Parses the argument of -z: "9" or "9x9". */
bool sudoku_parse_side(const char *text, int *side, struct error *error);

/* The tables are built on first use and never freed. Thread-safe. */
const struct sudoku_geometry *sudoku_geometry(int side);

static inline int sudoku_cell_count(const struct sudoku *grid) {
    return grid->side * grid->side;
}

static inline uint32_t sudoku_ruled_out(const struct sudoku *grid, int cell) {
    return grid->has_marks ? grid->ruled_out[cell] : 0;
}

int sudoku_blank_count(const struct sudoku *grid);

struct sudoku sudoku_from_classic(const struct sudoku_classic *classic);
struct sudoku_classic sudoku_to_classic(const struct sudoku *grid);

/* A unit that contains both cells, or SUDOKU_NO_UNIT. */
static inline int sudoku_shared_unit(const struct sudoku_geometry *geometry, int a, int b) {
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        if (geometry->units_of[a][kind] == geometry->units_of[b][kind])
            return geometry->units_of[a][kind];
    return SUDOKU_NO_UNIT;
}

/* A cell "sees" its peers. */
static inline bool sudoku_sees(const struct sudoku_geometry *geometry, int a, int b) {
    return a != b && sudoku_shared_unit(geometry, a, b) != SUDOKU_NO_UNIT;
}

/* The character for a digit: '.' for a blank, then 1 to 9, then letters. */
char sudoku_symbol(const struct sudoku *grid, int digit);

/* Names for messages, returned by value: printf("%s", sudoku_cell_name(9, 0).text) is r1c1. */
struct sudoku_name {
    char text[24];
};
struct sudoku_name sudoku_cell_name(int side, int cell);
struct sudoku_name sudoku_unit_name(int side, int unit); /* "row 1", "column 2", "box 3" */

/* Appends the one-line format, without a newline. */
void sudoku_write_line(const struct sudoku *grid, struct text *out);

/* Whether one of the cell's peers holds the same digit. */
bool sudoku_cell_clashes(const struct sudoku *grid, int cell);

/* Fails on the first clash, with a cause such as "r9c1 and r9c9 both hold 7". */
bool sudoku_check_clashes(const struct sudoku *grid, struct error *error);
