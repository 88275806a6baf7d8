/* The formats that give the walls of a square maze's cells: line drawings, and .num files. */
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

void maze_write_lines(const struct maze *maze, bool for_mouse, FILE *out) {
    const enum tile drawn = marks_to_draw(maze) | TILE_WALL;
    uint32_t node = 0;
    for (struct maze_coord at = {0}; at.row < maze->size.rows; at.row++, putc('\n', out)) {
        for (at.column = 0; at.column < maze->size.columns; at.column++, node++) {
            const uint8_t tile =
                for_mouse ? micromouse_tile(maze, node, at) : maze->tiles[node] & drawn;
            const char letter = letter_for(tile, for_mouse ? 'G' : 'E');
            if (at.column % 2)
                fputs(tile & TILE_WALL ? "---" : (char[]){' ', letter, ' ', '\0'}, out);
            else if (at.row % 2)
                putc(tile & TILE_WALL ? '|' : letter, out);
            else
                putc(for_mouse ? 'o' : '+', out);
        }
    }
}

/* A line for each cell, a column at a time, from the bottom left. mms first tries a file as a
 * drawing, and can take an odd number of lines for one that is all walls. An indent prevents that.
 */
void maze_write_num(const struct maze *maze, FILE *out) {
    const struct size cells = {
        .columns = maze->size.columns / 2, .rows = maze->size.rows / 2, .levels = 1};
    const char *indent = cells.columns * cells.rows % 2 ? " " : "";
    for (uint32_t x = 0; x < cells.columns; x++) {
        for (uint32_t y = 0; y < cells.rows; y++) {
            const uint32_t node =
                maze_tile_of_cell(cells, (cells.rows - 1 - y) * cells.columns + x);
            fprintf(out, "%s%u %u", indent, x, y);
            for (int side = NORTH; side <= WEST; side++) {
                const uint32_t wall = maze_tile_beside(maze->size.columns, node, side);
                fputs(micromouse_tile(maze, wall, maze_coord_of(maze, wall)) & TILE_WALL ? " 1"
                                                                                         : " 0",
                      out);
            }
            putc('\n', out);
        }
    }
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
