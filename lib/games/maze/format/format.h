/* Reading and writing mazes. gamebox-maze(5) describes each format. */
#pragma once

#include <stdio.h>

#include "base/reader.h"
#include "games/maze/maze.h"

enum maze_format {
    MAZE_AUTO = -1, /* reading: detect the format. Writing: block if square, else edges */
    MAZE_BLOCK,
    MAZE_LINES,
    MAZE_UNDERSCORE,
    MAZE_MATRIX,
    MAZE_CSV,
    MAZE_CS50,
    MAZE_PACMAN,
    MAZE_MICROMOUSE,
    MAZE_MOVINGAI,
    MAZE_PBM,
    MAZE_NUM,
    MAZE_EDGES,
    MAZE_JSON,
    MAZE_READ_WRITE_FORMATS,
    MAZE_PIXELS = MAZE_READ_WRITE_FORMATS, /* read only: a PBM with one tile for each pixel */
    MAZE_DOT = MAZE_READ_WRITE_FORMATS,    /* write only */
    MAZE_TMX,
    MAZE_FORMATS,
};

/* The names, in that order, with which each tool's list of formats starts. */
#define MAZE_FORMAT_NAMES                                                                          \
    "block", "lines", "underscore", "matrix", "csv", "cs50", "pacman", "micromouse", "movingai",   \
        "pbm", "num", "edges", "json"
#define MAZE_WRITTEN_NAMES MAZE_FORMAT_NAMES, "dot", "tmx"

struct maze_dialect {
    int format;               /* enum maze_format */
    const char *wall, *floor; /* for the block format; NULL for the defaults */
    bool any_mark;   /* for answers: if there is no '*', any spare character marks the path */
    bool has_player; /* for the game: an @ that is not the start is read as TILE_EXPLORED */
};

/* Reads the next maze. With a NULL dialect, the format is detected. */
enum read_status maze_read(struct reader *reader, const struct maze_dialect *dialect,
                           struct maze *maze, struct error *error);

/* Reads the first maze of a string. If the string is one line, '/' separates the rows. */
bool maze_read_string(const char *text, const struct maze_dialect *dialect, struct maze *maze,
                      struct error *error);

/* Whether a line is blank or a title, which maze_read would skip. */
bool maze_is_filler(const char *line, const struct maze_dialect *dialect);

/* If the start or the end is not marked, uses a gap in the outer wall, or says what is missing. */
bool maze_find_ends(struct maze *maze, struct error *error);

/* Marks micromouse's start, the bottom left cell, and its goal, the one to four cells in the
 * centre. The maze is flat and has cells. A cell outside the mask is left unmarked. */
void maze_mark_mouse_ends(struct maze *maze);

uint32_t maze_count_gaps(const struct maze *maze); /* marked or not */

/* Whether maze_find_ends would choose the same start and end if neither were marked. */
bool maze_ends_are_gaps(const struct maze *maze);

/* Fails, writing nothing, if the format cannot represent the maze. The dialect may be NULL. */
bool maze_write(const struct maze *maze, const struct maze_dialect *dialect, FILE *out,
                struct error *error);

/* Whether the dialect supports that shape and number of levels. The error says what does. */
bool maze_format_supports(const struct maze_dialect *dialect, enum grid_shape shape,
                          uint32_t levels, struct error *error);

bool maze_format_supports_costs(int format, struct error *error);

#define MAZE_COSTS_HEADING "# step costs"

/* A tile's character in the layer of step costs. */
static inline char maze_cost_symbol(const struct maze *maze, uint32_t node) {
    return maze->tiles[node] & TILE_WALL ? '#' : (char)('0' + maze_cost(maze, node));
}

/* Whether the format cannot mark this start and these ends, so that a reader would take others. */
bool maze_format_moves_ends(int format, const struct maze *maze);

/* The character for each combination of tile flags in the block format. */
void maze_block_palette(uint8_t palette[static TILE_KINDS]);

/* The writers in the other write_*.c files, which maze_write dispatches to. */
void maze_write_lines(const struct maze *maze, bool for_mouse, FILE *out);
void maze_write_underscore(const struct maze *maze, FILE *out);
void maze_write_costs(const struct maze *maze, FILE *out); /* in costs.c */
void maze_write_num(const struct maze *maze, FILE *out);
void maze_write_tmx(const struct maze *maze, FILE *out);
void maze_write_edges(const struct maze *maze, FILE *out);
void maze_write_edges_json(const struct maze *maze, FILE *out);
void maze_write_dot(const struct maze *maze, FILE *out);
