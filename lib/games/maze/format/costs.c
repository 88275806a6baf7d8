/* The layer of step costs that may follow a square maze: a heading, then a digit for each tile. */
#include <string.h>

#include "games/maze/format/text_grid.h"

bool maze_starts_costs(const char *line) {
    return scan_phrase(&line, MAZE_COSTS_HEADING) && !line[strspn(line, ": \t,;")];
}

/* A row may be a copy of the maze's own, so the other tiles of the block format cost 1. */
static bool read_row(const char *text, uint32_t first, struct maze *maze, struct error *error) {
    for (uint32_t node = first; node < first + maze->size.columns; node++) {
        const char symbol = *text ? *text++ : ' ';
        const bool is_cost = symbol >= '1' && symbol <= '9';
        const bool is_wall = maze->tiles[node] & TILE_WALL;
        if (is_wall && symbol != '#')
            return fail(error, "tile %s is a wall, so its step cost must be written as #",
                        maze_node_name(maze, node).text);
        if (!is_wall && !is_cost && !strchr(" .SE*UDXudx", symbol))
            return fail(error, "the step cost of tile %s must be a digit from 1 to 9",
                        maze_node_name(maze, node).text);
        maze->costs[node] = is_cost ? symbol - '0' : 1;
    }
    if (*skip_space(text))
        return fail(error, "this row of step costs is longer than the maze's %u tiles",
                    maze->size.columns);
    return true;
}

bool maze_read_costs(struct text_grid *layer, struct maze *maze, struct error *error) {
    if (!maze_is_tiled(maze))
        return fail(error, "only a square maze can have step costs");
    const uint32_t rows = (maze->size.rows + 1) * maze->size.levels - 1; /* = between levels */
    if (layer->count != rows)
        return fail(error, "the step costs have %zu rows, but the maze has %u", layer->count, rows);
    maze->costs = allocate(maze->node_count, 1);
    for (uint32_t row = 0, first = 0; row < layer->count; row++) {
        const char *text = text_grid_row(layer, row);
        layer->error_row = row;
        if ((row + 1) % (maze->size.rows + 1) == 0) {
            if (strcmp(text, "=") != 0)
                return fail(error, "a line holding = must separate the levels of step costs");
            continue;
        }
        if (!read_row(text, first, maze, error))
            return false;
        first += maze->size.columns;
    }
    return true;
}

void maze_write_costs(const struct maze *maze, FILE *out) {
    fputs(MAZE_COSTS_HEADING "\n", out);
    for (uint32_t node = 0; node < maze->node_count; node++) {
        if (node > 0 && node % (maze->size.columns * maze->size.rows) == 0)
            fputs("=\n", out);
        putc(maze_cost_symbol(maze, node), out);
        if ((node + 1) % maze->size.columns == 0)
            putc('\n', out);
    }
}
