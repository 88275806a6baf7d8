/* The formats that list passages: edge lists, JSON for mazes that are not square, and Graphviz. */
#include "games/maze/format/format.h"

#include <string.h>

#include "games/maze/draw/draw.h"

/* A maze as numbered cells. In the block format there is a tile between adjacent cells. */
struct graph {
    const struct maze *maze;
    bool between_walls;
    struct size size;
    uint32_t cells, first_number;
};

/* Whether a list of cells loses nothing: each open tile between cells is a passage or a door. */
static bool fits_cell_list(const struct maze *maze) {
    if (!maze_has_cells(maze))
        return false;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        if (maze->tiles[node] & TILE_WALL)
            continue;
        const struct maze_coord at = maze_coord_of(maze, node);
        if ((at.column + at.row) % 2 &&
            maze_neighbours(maze, node, adjacent) != (maze->tiles[node] & TILE_ENDPOINT ? 1 : 2))
            return false;
    }
    return true;
}

static struct graph graph_of(const struct maze *maze) {
    const struct size size = maze->size;
    struct graph graph = {.maze = maze, .between_walls = fits_cell_list(maze), .size = size};
    if (graph.between_walls)
        graph.size = (struct size){size.columns / 2, size.rows / 2, size.levels};
    graph.cells = grid_count_cells(maze->shape, graph.size);
    graph.first_number = maze->shape != GRID_GRAPH;
    return graph;
}

static uint32_t node_of(const struct graph *graph, uint32_t cell) {
    return graph->between_walls ? maze_tile_of_cell(graph->size, cell) : cell;
}

/* Lists the higher-numbered cells that this cell has passages to. */
static int later_neighbours(const struct graph *graph, uint32_t cell, uint32_t *out) {
    const struct maze *maze = graph->maze;
    const uint32_t node = node_of(graph, cell);
    const int all = maze->tiles[node] & TILE_WALL ? 0 : maze_neighbours(maze, node, out);
    int count = 0;
    for (int i = 0; i < all; i++) {
        const uint32_t gap = out[i] - node;
        if (out[i] < node)
            continue;
        if (!graph->between_walls)
            out[count++] = out[i];
        else if (gap > maze->size.columns)
            out[count++] = cell + graph->size.columns * graph->size.rows;
        else if (!(maze->tiles[out[i]] & TILE_ENDPOINT))
            out[count++] = cell + (gap == 1 ? 1 : graph->size.columns);
    }
    return count;
}

/* "" if the cell has the mark, the letter of a side if the door there has it, or else NULL. */
static const char *side_marked(const struct graph *graph, uint32_t cell, enum tile mark) {
    static const char *const letters[] = {"n", "e", "s", "w"};
    const uint32_t node = node_of(graph, cell), columns = graph->maze->size.columns;
    const uint8_t *tiles = graph->maze->tiles;
    if (tiles[node] & mark)
        return "";
    if (graph->between_walls && mark & TILE_ENDPOINT && !(tiles[node] & TILE_WALL))
        for (int side = NORTH; side <= WEST; side++)
            if (tiles[maze_tile_beside(columns, node, side)] & mark)
                return letters[side];
    return NULL;
}

/* How a list is printed. `open` and `wrap`, which breaks a long list, may contain %s for the
 * key. */
struct list_style {
    const char *open, *between, *wrap, *close;
};

static void write_lists(const struct graph *graph, struct list_style style, FILE *out) {
    static const char *const keys[] = {"start", "end", "outside", "way"};
    static const enum tile marks[] = {TILE_START, TILE_END, TILE_WALL, TILE_PATH};
    for (int key = 0; key < 4; key++) {
        uint32_t count = 0;
        if (marks[key] == TILE_WALL && graph->maze->shape == GRID_GRAPH)
            continue;
        for (uint32_t cell = 0; cell < graph->cells; cell++) {
            const char *side = side_marked(graph, cell, marks[key]);
            if (!side)
                continue;
            const char *separator = count % 12 ? style.between : style.wrap;
            fprintf(out, count == 0 ? style.open : separator, keys[key]);
            fprintf(out, "%u%s", cell + graph->first_number, side);
            count++;
        }
        fputs(count ? style.close : "", out);
    }
}

static void write_pairs(const struct graph *graph, const char *first, const char *later,
                        FILE *out) {
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        uint32_t others[MAZE_NEIGHBOURS_MAX];
        const int count = later_neighbours(graph, cell, others);
        for (int i = 0; i < count; i++, first = later)
            fprintf(out, first, cell + graph->first_number, others[i] + graph->first_number);
    }
}

/* `format` has a %s for the size. */
static void write_size(const struct graph *graph, const char *format, FILE *out) {
    const struct size size = graph->size;
    char text[36];
    snprintf(text, sizeof text, size.levels > 1 ? "%ux%ux%u" : "%ux%u", size.columns, size.rows,
             size.levels);
    if (graph->maze->shape != GRID_GRAPH)
        fprintf(out, format, graph->maze->shape == GRID_CIRCLE ? strchr(text, 'x') + 1 : text);
}

void maze_write_edges(const struct maze *maze, FILE *out) {
    const struct graph graph = graph_of(maze);
    fprintf(out, "# shape: %s\n",
            maze_is_tiled(maze) && !graph.between_walls ? "tiles" : grid_shape_names[maze->shape]);
    write_size(&graph, "# size: %s\n", out);
    write_lists(&graph, (struct list_style){"# %s: ", " ", "\n# %s: ", "\n"}, out);
    write_pairs(&graph, "%u %u\n", "%u %u\n", out);
}

void maze_write_edges_json(const struct maze *maze, FILE *out) {
    const struct graph graph = graph_of(maze);
    fprintf(out, "{\"shape\": \"%s\",\n", grid_shape_names[maze->shape]);
    write_size(&graph, " \"size\": \"%s\",\n", out);
    write_lists(&graph, (struct list_style){" \"%s\": [", ", ", ",\n  ", "],\n"}, out);
    fputs(" \"edges\": [", out);
    write_pairs(&graph, "\n  [%u, %u]", ",\n  [%u, %u]", out);
    fputs("]}\n", out);
}

static void write_node(const struct graph *graph, uint32_t cell, FILE *out) {
    const struct maze outline = {.shape = graph->maze->shape, .size = graph->size};
    const char *colour = side_marked(graph, cell, TILE_PATH) ? "gold" : "white";
    if (side_marked(graph, cell, TILE_START))
        colour = "palegreen";
    else if (side_marked(graph, cell, TILE_END))
        colour = "salmon";
    fprintf(out, "  %u [fillcolor=%s", cell + graph->first_number, colour);
    if (outline.shape != GRID_GRAPH) {
        const struct point centre = layout_centre(&outline, cell);
        fprintf(out, ", pos=\"%.2f,%.2f!\"", centre.x, -centre.y);
    }
    fputs("]\n", out);
}

void maze_write_dot(const struct maze *maze, FILE *out) {
    const struct graph graph = graph_of(maze);
    fputs("graph maze {\n  layout=neato\n  node [shape=circle, style=filled, fixedsize=true]\n",
          out);
    for (uint32_t cell = 0; cell < graph.cells; cell++)
        if (!side_marked(&graph, cell, TILE_WALL))
            write_node(&graph, cell, out);
    write_pairs(&graph, "  %u -- %u\n", "  %u -- %u\n", out);
    fputs("}\n", out);
}
