/* Line drawings of a square maze's cells. */
#include "games/maze/format/format.h"

/* If the start and the end are the only gaps in the outer wall, they are left as plain gaps. The
 * exception is two in one row, which could leave a blank line and so end the maze early. */
static enum tile marks_to_draw(const struct maze *maze) {
    const bool one_row = maze->start / maze->size.columns == maze->end / maze->size.columns;
    return maze_ends_are_gaps(maze) && !one_row ? TILE_PATH : TILE_PATH | TILE_ENDPOINT;
}

static char letter_for(uint8_t tile, char end) {
    if (tile & TILE_ENDPOINT)
        return tile & TILE_START ? 'S' : end;
    return tile & TILE_PATH ? '*' : ' ';
}

static void draw_tile(uint8_t tile, struct maze_coord at, char post, char end, FILE *out) {
    const bool wall = tile & TILE_WALL;
    if (at.column % 2 == 0 && at.row % 2 == 0)
        putc(post, out);
    else if (at.column % 2 == 0)
        putc(wall ? '|' : letter_for(tile, end), out);
    else if (wall)
        fputs("---", out);
    else
        fputs((char[]){' ', letter_for(tile, end), ' ', '\0'}, out);
}

void maze_write_lines(const struct maze *maze, FILE *out) {
    const enum tile drawn = marks_to_draw(maze) | TILE_WALL;
    const uint8_t *tile = maze->tiles;
    for (struct maze_coord at = {0}; at.row < maze->size.rows; at.row++, putc('\n', out))
        for (at.column = 0; at.column < maze->size.columns; at.column++)
            draw_tile(*tile++ & drawn, at, '+', 'E', out);
}

/* A mouse starts and ends in a cell, so a door is closed, and its mark moves to the cell inside. */
static uint8_t micromouse_tile(const struct maze *maze, uint32_t node, struct maze_coord at) {
    const uint32_t columns = maze->size.columns;
    uint8_t tile = maze->tiles[node];
    if (at.column % 2 && at.row % 2) {
        for (int side = NORTH; side <= WEST && !(tile & TILE_WALL); side++)
            tile |= maze->tiles[maze_tile_beside(columns, node, side)] & TILE_ENDPOINT;
        return tile;
    }
    const bool outer = at.column % (columns - 1) == 0 || at.row % (maze->size.rows - 1) == 0;
    const uint32_t across = at.row % 2 ? 1 : columns;
    const bool closed =
        outer || (maze->tiles[node - across] | maze->tiles[node + across]) & TILE_WALL;
    return closed ? TILE_WALL : tile & (TILE_WALL | TILE_PATH);
}

void maze_write_micromouse(const struct maze *maze, FILE *out) {
    uint32_t node = 0;
    for (struct maze_coord at = {0}; at.row < maze->size.rows; at.row++, putc('\n', out))
        for (at.column = 0; at.column < maze->size.columns; at.column++)
            draw_tile(micromouse_tile(maze, node++, at), at, 'o', 'G', out);
}

void maze_write_underscore(const struct maze *maze, FILE *out) {
    const enum tile drawn = marks_to_draw(maze) & ~TILE_PATH;
    const uint32_t columns = maze->size.columns;
    for (uint32_t row = 0; row < maze->size.rows; row += 2, putc('\n', out)) {
        const uint8_t *under = maze->tiles + row * columns;
        for (uint32_t x = 0; x < columns - (row == 0); x++) {
            const uint8_t beside = row > 0 ? (under - columns)[x] : TILE_FLOOR;
            const uint8_t tile = x % 2 ? under[x] : beside;
            const bool in_a_wall =
                x > 0 && x + 1 < columns && under[x - 1] & under[x + 1] & TILE_WALL;
            if (tile & TILE_WALL)
                putc(x % 2 ? '_' : '|', out);
            else if (tile & drawn || (row == 0 && columns == 3 && x == 1))
                putc(letter_for(tile & ~TILE_PATH, 'E'), out);
            else
                putc(x % 2 == 0 && in_a_wall ? '_' : ' ', out);
        }
    }
}
