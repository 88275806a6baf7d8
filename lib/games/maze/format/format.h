/* Mazes in files. gamebox-maze(5) describes each form. */
#pragma once

#include <stdio.h>

#include "base/reader.h"
#include "games/maze/maze.h"

enum maze_format {
    MAZE_AUTO = -1, /* to read: recognise it. To write: block if it is square, else edges */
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
    MAZE_EDGES,
    MAZE_JSON,
    MAZE_READ_WRITE_FORMATS,
    MAZE_PIXELS =
        MAZE_READ_WRITE_FORMATS,        /* only read: a PBM, a tile for each pixel at any scale */
    MAZE_DOT = MAZE_READ_WRITE_FORMATS, /* only written */
    MAZE_FORMATS,
};

/* For the lists of names that tools offer, which go on with "pixels" or "dot". */
#define MAZE_FORMAT_NAMES                                                                          \
    "block", "lines", "underscore", "matrix", "csv", "cs50", "pacman", "micromouse", "movingai",   \
        "pbm", "edges", "json"

struct maze_dialect {
    int format;               /* enum maze_form */
    const char *wall, *floor; /* in the block form; NULL for the usual ones */
    bool any_mark;            /* to read an answer: with no '*', any spare character is the way */
};

/* Reads the next maze. With a NULL spelling, every form is recognised. */
enum read_status maze_read(struct reader *reader, const struct maze_dialect *dialect,
                           struct maze *maze, struct error *error);

/* Whether a line is blank or a title, which maze_read would pass over. */
bool maze_is_filler(const char *line, const struct maze_dialect *dialect);

/* For a start or an end that is not marked, takes a gap in the outer wall, or says what is amiss.
 */
bool maze_find_ends(struct maze *maze, struct error *error);

/* Fails at the first stairs that have no matching stairs on the next level, and gives the node. */
bool maze_check_stairs(const struct maze *maze, uint32_t *bad_node, struct error *error);

/* Whether the start and the end are just what maze_find_ends would make of the bare walls. */
bool maze_ends_are_gaps(const struct maze *maze);

/* Fails, having written nothing, if the form cannot hold the maze. The spelling may be NULL. */
bool maze_write(const struct maze *maze, const struct maze_dialect *dialect, FILE *out,
                struct error *error);

/* Says whether a form can hold mazes of that shape, and if not which forms can. */
bool maze_format_supports(enum maze_format format, enum grid_shape shape, uint32_t levels,
                          struct error *error);

/* The character for each tile in the block form. */
void maze_block_palette(uint8_t palette[static TILE_KINDS]);
