#include "games/maze/generate/carving.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void carving_begin(struct carving *carving, const struct grid *grid) {
    carving->grid = grid;
    carving->bits = allocate((carving->streams ? grid->size.columns : grid->cells) / 2 + 1, 1);
    carving->doors[0].cell = carving->doors[1].cell = MAZE_NONE;
}

bool carving_end_layer(struct carving *carving, struct grid_layer layer) {
    if (!carving->streams)
        return true;
    carving_write_rows(carving, layer.index, 1);
    memset(carving->bits, 0, layer.count / 2 + 1);
    carving->first_edge += layer.count * EDGE_SLOTS;
    return !ferror(carving->out);
}

static struct maze_coord door_coord(const struct grid *grid, struct maze_door door) {
    const uint32_t column = door.cell % grid->size.columns, line = door.cell / grid->size.columns;
    const int across = (door.side == EAST) - (door.side == WEST);
    const int down = (door.side == SOUTH) - (door.side == NORTH);
    return (struct maze_coord){2 * column + 1 + across, line % grid->size.rows * 2 + 1 + down,
                               line / grid->size.rows};
}

uint32_t carving_cell_node(const struct grid *grid, uint32_t cell) {
    return grid->shape == GRID_SQUARE ? maze_tile_of_cell(grid->size, cell) : cell;
}

void carving_list_edge(const struct grid *grid, uint32_t edge, struct nodes *pairs) {
    nodes_add(pairs, carving_cell_node(grid, edge / EDGE_SLOTS));
    nodes_add(pairs, carving_cell_node(grid, grid_edge_target(grid, edge)));
}

/* The cell's own tile: floor, stairs, or wall if the cell is outside the mask. */
static enum tile tile_of_cell(const struct carving *carving, uint32_t cell) {
    const struct grid *grid = carving->grid;
    const uint32_t above = cell + grid->size.columns * grid->size.rows;
    if (!grid_has(grid, cell))
        return TILE_WALL;
    const bool up =
        above < grid->cells && carving_is_open(carving, above * EDGE_SLOTS + SLOT_THIRD);
    return up * TILE_UP | carving_is_open(carving, cell * EDGE_SLOTS + SLOT_THIRD) * TILE_DOWN;
}

/* Writes two tiles for each cell: pairs[1] if its edge in that slot is open, else pairs[0]. */
static void draw_pairs(struct carving carving, uint32_t first_cell, int slot,
                       const uint8_t pairs[2][2], uint8_t *out) {
    const uint32_t columns = carving.grid->size.columns;
    for (uint32_t x = 0; x < columns; x++)
        memcpy(out + 2 * x, pairs[carving_is_open(&carving, (first_cell + x) * EDGE_SLOTS + slot)],
               2);
}

/* Fills one row of the block format, using palette[tile] for each tile. */
static void draw_row(const struct carving *carving, uint32_t row, uint32_t level,
                     const uint8_t palette[static TILE_KINDS], uint8_t *out) {
    const struct grid *grid = carving->grid;
    const struct maze_coord doors[] = {door_coord(grid, carving->doors[0]),
                                       door_coord(grid, carving->doors[1])};
    const uint32_t columns = grid->size.columns;
    const uint32_t first = (level * grid->size.rows + row / 2) * columns;
    const uint8_t wall = palette[TILE_WALL], floor = palette[TILE_FLOOR];
    if (row == 2 * grid->size.rows)
        memset(out, wall, 2 * columns);
    else if (row % 2 == 0)
        draw_pairs(*carving, first, SLOT_NORTH, (const uint8_t[2][2]){{wall, wall}, {wall, floor}},
                   out);
    else
        draw_pairs(*carving, first, SLOT_WEST, (const uint8_t[2][2]){{wall, floor}, {floor, floor}},
                   out);
    out[2 * columns] = wall;

    for (uint32_t x = 0; row % 2 && !grid_is_rectangle(grid) && x < columns; x++)
        out[2 * x + 1] = palette[tile_of_cell(carving, first + x)];
    for (int i = 0; i < 2; i++)
        if (carving->doors[i].cell != MAZE_NONE && doors[i].row == row && doors[i].level == level)
            out[doors[i].column] = palette[i ? TILE_END : TILE_START];
}

/* Each row of cells brings the wall above it, and a level's last row also the wall below. */
void carving_write_rows(const struct carving *carving, uint32_t first, uint32_t count) {
    const struct size size = carving->grid->size;
    const uint32_t width = 2 * size.columns + 1;
    uint8_t *text = allocate(width + 1, 1);
    text[width] = '\n';
    for (uint32_t line = first; line < first + count && !ferror(carving->out); line++) {
        const uint32_t row = line % size.rows, level = line / size.rows;
        if (level > 0 && row == 0)
            fputs("=\n", carving->out);
        for (uint32_t i = 0; i < (row + 1 == size.rows ? 3 : 2); i++) {
            draw_row(carving, 2 * row + i, level, carving->palette, text);
            fwrite(text, 1, width + 1, carving->out);
        }
    }
    free(text);
}

static bool draw_tiles(const struct carving *carving, struct maze *maze, struct error *error) {
    const struct size size = maze_size_in_tiles(carving->grid->size);
    uint8_t identity[TILE_KINDS];
    for (int tile = 0; tile < TILE_KINDS; tile++)
        identity[tile] = tile;
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    for (uint32_t line = 0; line < size.rows * size.levels; line++)
        draw_row(carving, line % size.rows, line / size.rows, identity,
                 maze->tiles + line * size.columns);
    return true;
}

static bool list_passages(const struct carving *carving, struct maze *maze, struct error *error) {
    const struct grid *grid = carving->grid;
    struct nodes pairs = {0};
    if (!maze_create(maze, grid->shape, grid->size, error))
        return false;
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        maze->tiles[cell] = grid_has(grid, cell) ? TILE_FLOOR : TILE_WALL;
    for (uint32_t edge = 0; edge < grid->cells * EDGE_SLOTS; edge++)
        if (carving_is_open(carving, edge))
            carving_list_edge(grid, edge, &pairs);
    const bool linked = maze_link(maze, &pairs, error);
    free(pairs.items);
    return linked;
}

void carving_mark_doors(const struct carving *carving, struct maze *maze) {
    for (int i = 0; i < 2; i++) {
        uint32_t node = carving->doors[i].cell;
        if (node == MAZE_NONE)
            continue;
        if (maze_is_tiled(maze))
            node = maze_tile_at(maze, door_coord(carving->grid, carving->doors[i]));
        (i == 0 ? maze_set_start : maze_add_end)(maze, node);
    }
}

bool carving_to_maze(const struct carving *carving, struct maze *maze, struct error *error) {
    const bool tiled = carving->grid->shape == GRID_SQUARE;
    const bool ok = tiled ? draw_tiles(carving, maze, error) : list_passages(carving, maze, error);
    if (ok)
        carving_mark_doors(carving, maze);
    return ok;
}
