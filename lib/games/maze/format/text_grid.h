/* The text of one maze as a grid of characters, shared by the readers of all formats. */
#pragma once

#include "games/maze/format/format.h"

enum { TEXT_GRID_GLYPHS_MAX = 128 };

struct text_grid {
    struct text bytes; /* each row without its trailing spaces, followed by a NUL */
    struct text_grid_row {
        uint32_t start, length;
    } * rows;
    size_t count, capacity;
    uint64_t first_line, error_line;
    /* After text_grid_intern_glyphs a byte is a column: byte 128 + i stands for glyphs[i]. */
    char glyphs[TEXT_GRID_GLYPHS_MAX][5];
    int glyph_count;
    bool has_box_drawing; /* interning turns it into + - and | */
};

void text_grid_add_row(struct text_grid *grid, const char *text, size_t length);
void text_grid_drop_first_row(struct text_grid *grid);
void text_grid_free(struct text_grid *grid);

static inline char *text_grid_row(const struct text_grid *grid, size_t row) {
    return grid->bytes.bytes + grid->rows[row].start;
}

/* Gives a space beyond the end of the row. */
static inline uint8_t text_grid_at(const struct text_grid *grid, size_t column, size_t row) {
    return column < grid->rows[row].length ? text_grid_row(grid, row)[column] : ' ';
}

uint32_t text_grid_width(const struct text_grid *grid);
uint32_t
text_grid_indent(const struct text_grid *grid); /* the spaces that all the rows begin with */
void text_grid_outdent(struct text_grid *grid, uint32_t columns);

/* The byte that stands for the character at *cursor, which it steps past. */
uint8_t text_grid_scan_glyph(struct text_grid *grid, const char **cursor);
void text_grid_intern_glyphs(struct text_grid *grid);

/* Like fail, and records that row's line number for the message. */
#define text_grid_fail(grid, row, error, ...)                                                      \
    ((grid)->error_line = (grid)->first_line + (row), fail(error, __VA_ARGS__))

/* Each reader may modify the grid. On failure the caller frees the maze. */
bool maze_read_tiles(struct text_grid *grid, struct maze_dialect dialect, struct maze *maze,
                     struct error *error);
bool maze_is_lines(const struct text_grid *grid);
bool maze_read_lines(struct text_grid *grid, bool any_mark, struct maze *maze, struct error *error);
bool maze_is_underscore(const struct text_grid *grid);
bool maze_read_underscore(struct text_grid *grid, struct maze *maze, struct error *error);
bool maze_is_edges(const struct text_grid *grid);
bool maze_read_edges(struct text_grid *grid, struct maze *maze, struct error *error);
bool maze_read_json(struct text_grid *grid, struct maze_dialect dialect, struct maze *maze,
                    struct error *error);

/* If the rows are separated fields, converts them to one character for each tile. */
bool text_grid_join_fields(struct text_grid *grid, struct error *error);

/* Sets the maze's start and first end from its tiles. Fails if two tiles are starts. */
bool text_grid_locate_ends(struct text_grid *grid, struct maze *maze, struct error *error);
