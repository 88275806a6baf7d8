/* What is done to a carved maze: a start and ends that are not the usual doors, wide corridors and
 * step costs. */
#include "games/maze/generate/generate.h"

#include "games/maze/format/format.h"

/* In a square maze, only the cells are floor whatever the seed. A door may open beside one. */
static bool find_endpoint(struct maze *maze, const char *text, uint32_t *node,
                          struct error *error) {
    *node = MAZE_NONE;
    const bool is_floor = maze_parse_node(maze, text, node, error);
    if (!maze_is_tiled(maze) || *node == MAZE_NONE)
        return is_floor;
    const struct maze_coord at = maze_coord_of(maze, *node);
    const struct maze_coord cell = {.column = MIN(at.column | 1, maze->size.columns - 2),
                                    .row = MIN(at.row | 1, maze->size.rows - 2),
                                    .level = at.level};
    const bool is_cell = at.column % 2 && at.row % 2;
    const bool is_door = (at.row % 2 && at.column % (maze->size.columns - 1) == 0) ||
                         (at.column % 2 && at.row % (maze->size.rows - 1) == 0);
    if (!is_cell && !is_door)
        return fail(error,
                    "tile %.40s is neither a cell nor in the outer wall beside one: the cell "
                    "in column C and row R is tile 2C,2R, such as 2,2",
                    text);
    if (maze->tiles[maze_tile_at(maze, cell)] & TILE_WALL)
        return fail(error, "tile %.40s is outside the mask", text);
    return true;
}

static bool mark_contest_ends(const struct maze_recipe *recipe, struct maze *maze,
                              struct error *error) {
    const uint32_t columns = recipe->size.columns, cells = columns * recipe->size.rows;
    const uint32_t top_right = maze_tile_of_cell(recipe->size, columns - 1);
    const uint32_t bottom_left = maze_tile_of_cell(recipe->size, cells - columns);
    if (recipe->ends == ENDS_MICROMOUSE) {
        maze_mark_mouse_ends(maze);
    } else if (cells > 1 && !((maze->tiles[top_right] | maze->tiles[bottom_left]) & TILE_WALL)) {
        maze_set_start(maze, top_right);
        maze_add_end(maze, bottom_left);
    }
    if (maze->start == MAZE_NONE || maze->end == MAZE_NONE)
        return fail(error, "this maze lacks the cells that --ends %s uses",
                    maze_ends_names[recipe->ends]);
    return true;
}

bool maze_place_ends(const struct maze_recipe *recipe, struct maze *maze, struct error *error) {
    uint32_t node;
    if (recipe->ends >= ENDS_PACMAN && !mark_contest_ends(recipe, maze, error))
        return false;
    if (recipe->start && !find_endpoint(maze, recipe->start, &node, error))
        return fail(error, "--start: %s", error->cause);
    if (recipe->start)
        maze_set_start(maze, node);
    if (recipe->goal_count)
        maze_clear(maze, TILE_END);
    for (size_t i = 0; i < recipe->goal_count; i++) {
        if (!find_endpoint(maze, recipe->goals[i], &node, error))
            return fail(error, "--end: %s", error->cause);
        maze_add_end(maze, node);
    }
    if ((recipe->start || recipe->goal_count) && maze->tiles[maze->start] & TILE_END)
        return fail(error, "the start and the end are both at %s",
                    maze_node_name(maze, maze->start).text);
    return true;
}

/* Along one side of a widened maze: the tile of the narrow maze that a tile comes from, and whether
 * it is the one that keeps the marks. That one is nearest the outside, so corners stay corners. */
struct origin {
    uint32_t tile;
    bool keeps_marks;
};

static struct origin origin_of(uint32_t tile, uint32_t narrow_side, uint32_t width) {
    const uint32_t cell = tile / (width + 1), lane = tile % (width + 1);
    const uint32_t marked_lane = 2 * cell + 1 < narrow_side / 2 ? 1 : width;
    return (struct origin){.tile = 2 * cell + (lane > 0),
                           .keeps_marks = lane == 0 || lane == marked_lane};
}

struct size maze_widened_size(struct size cells, uint32_t width) {
    return (struct size){.columns = cells.columns * (width + 1) + 1,
                         .rows = cells.rows * (width + 1) + 1,
                         .levels = cells.levels};
}

bool maze_widen(const struct maze_recipe *recipe, struct maze *maze, struct error *error) {
    struct maze wide;
    if (!maze_create(&wide, GRID_SQUARE, maze_widened_size(recipe->size, recipe->corridor), error))
        return false;
    for (uint32_t node = 0; node < wide.node_count; node++) {
        const struct maze_coord at = maze_coord_of(&wide, node);
        const struct origin y = origin_of(at.row, maze->size.rows, recipe->corridor);
        /* Columns count from the right, so that a lone column keeps its marks on the left. */
        const struct origin x =
            origin_of(wide.size.columns - 1 - at.column, maze->size.columns, recipe->corridor);
        const struct maze_coord from = {
            .column = maze->size.columns - 1 - x.tile, .row = y.tile, .level = at.level};
        const uint8_t tile = maze->tiles[maze_tile_at(maze, from)];
        wide.tiles[node] = x.keeps_marks && y.keeps_marks ? tile : tile & TILE_WALL;
        if (wide.tiles[node] & TILE_START)
            wide.start = node;
        if (wide.tiles[node] & TILE_END)
            wide.end = MIN(wide.end, node);
    }
    maze_free(maze);
    *maze = wide;
    return true;
}

void maze_add_costs(struct maze *maze, double share, struct rng *rng) {
    enum { PRECISION = 1000000 };
    const uint32_t threshold = (uint32_t)(share * PRECISION);
    maze->costs = allocate(maze->node_count, 1);
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const bool is_plain = maze->tiles[node] & (TILE_WALL | TILE_ENDPOINT);
        const bool is_costly = !is_plain && rng_below(rng, PRECISION) < threshold;
        maze->costs[node] = is_costly ? 2 + rng_below(rng, MAZE_COST_MAX - 1) : 1;
    }
}
