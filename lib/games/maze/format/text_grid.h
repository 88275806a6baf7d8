/* The text of one maze as a grid of characters, and the readers that share it. entry.c cuts a
 * stream into such grids, and read.c decides which reader gets each one. */
#pragma once

#include "games/maze/format/format.h"

enum { TEXT_GRID_GLYPHS_MAX = 128 };

struct glyph {
    char text[5]; /* one character in UTF-8 */
};

struct text_grid {
    struct text bytes; /* each row without its trailing spaces, followed by a NUL */
    struct text_grid_row {
        uint32_t start, length;
    } * rows;
    size_t count, capacity;
    uint64_t dropped_rows, error_row; /* their sum is the row that a message names */
    struct maze_dialect dialect;
    struct reader *source; /* takes back the later mazes of a JSON list; NULL in a copy */
    /* After text_grid_intern_glyphs a byte is a column: byte 128 + i stands for glyphs[i]. */
    struct glyph glyphs[TEXT_GRID_GLYPHS_MAX];
    int glyph_count;
    bool has_box_drawing; /* interning turns it into + - and | */
};

void text_grid_add_row(struct text_grid *grid, const char *text, size_t length);
void text_grid_trim_row(struct text_grid *grid, size_t row, const char *characters); /* its end */
void text_grid_drop_first_row(struct text_grid *grid);
void text_grid_truncate(struct text_grid *grid, size_t count);
/* Copies the rows from `first` up to `end`, with the dialect and the glyphs. */
struct text_grid text_grid_copy(const struct text_grid *grid, size_t first, size_t end);
void text_grid_free(struct text_grid *grid);

static inline char *text_grid_row(const struct text_grid *grid, size_t row) {
    return grid->bytes.bytes + grid->rows[row].start;
}

/* Gives a space beyond the end of the row. */
static inline uint8_t text_grid_at(const struct text_grid *grid, size_t column, size_t row) {
    return column < grid->rows[row].length ? text_grid_row(grid, row)[column] : ' ';
}

static inline struct glyph text_grid_glyph(const struct text_grid *grid, uint8_t byte) {
    return byte < 128 ? (struct glyph){.text = {(char)byte}} : grid->glyphs[byte - 128];
}

bool text_grid_has(const struct text_grid *grid, char character);
uint32_t text_grid_width(const struct text_grid *grid);
uint32_t text_grid_indent(const struct text_grid *grid); /* that all the rows share */
void text_grid_outdent(struct text_grid *grid, uint32_t columns);

/* The byte that stands for the character at *cursor, which it steps past. */
uint8_t text_grid_scan_glyph(struct text_grid *grid, const char **cursor);
void text_grid_intern_glyphs(struct text_grid *grid);

/* Like fail, and records the row for the message. */
#define text_grid_fail(grid, row, error, ...) ((grid)->error_row = (row), fail(error, __VA_ARGS__))

/* If the rows are separated fields, converts them to one character for each tile. */
bool text_grid_join_fields(struct text_grid *grid, struct error *error);
/* Sets the maze's start and first end from its tiles. Fails if two tiles are starts. */
bool maze_locate_ends(struct maze *maze, struct error *error);

typedef bool maze_fit_test(const struct text_grid *grid);
/* A reader may modify the grid. On failure the caller frees the maze. */
typedef bool maze_grid_reader(struct text_grid *grid, struct maze *maze, struct error *error);

maze_fit_test maze_fits_json, maze_fits_edges, maze_fits_num, maze_fits_lines, maze_fits_underscore,
    maze_fits_picture;
maze_grid_reader maze_read_grid; /* in whichever format fits */
maze_grid_reader maze_read_json, maze_read_edges, maze_read_num, maze_read_tiles, maze_read_lines,
    maze_read_underscore, maze_refuse_picture;

bool maze_starts_json(const char *line);
bool maze_starts_num(const char *line);
bool maze_continues_num(const char *line);
bool maze_is_edge(const char *line);
const char *maze_unread_format(const char *line); /* what it starts, if that is not a maze */

/* filler.c */
bool maze_is_given(const struct maze_dialect *dialect, char character); /* as wall or floor */
bool maze_is_blank(const char *line, const struct maze_dialect *dialect);
bool maze_is_header(const char *line); /* the line that names a format, or the step costs */
bool maze_is_title(const char *line, const struct maze_dialect *dialect);
/* A title or a rule below a row. A line with that row's length and first character is neither. */
bool maze_is_caption(const char *line, const char *above, const struct maze_dialect *dialect);

/* entry.c: whether a line is a run of - or = that sets off the outer wall beside it. */
bool maze_is_rule(const char *line, const char *wall, const struct maze_dialect *dialect);

/* costs.c: the layer of step costs. */
bool maze_starts_costs(const char *line);
maze_grid_reader maze_read_costs; /* the rows below the heading, for a maze that has been read */

/* pbm.c: Netpbm's bitmaps, plain (P1) and binary (P4). Black is wall. */
bool pbm_is_next(struct reader *reader); /* a binary one; ask before reading a line */
bool pbm_starts_at(const char *line);    /* a plain one */
/* Reads the plain PBM that starts at `line` or, with NULL, the binary PBM that comes next. If
 * `shrink` is set and the picture consists of equal squares of pixels, each square is one tile. */
bool pbm_read(struct reader *reader, const char *line, bool shrink, struct maze *maze,
              struct error *error);
