#include "games/maze/generate/generate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/solve.h"

const char *const maze_algorithm_names[] = {
    "recurse",      "union-find", "prim",       "wilson",      "aldous-broder", "hunt-and-kill",
    "growing-tree", "eller",      "sidewinder", "binary-tree", "division",      NULL};
const char *const maze_ends_names[] = {"corners", "random", "far", "pacman", "micromouse", NULL};
const char *const maze_texture_names[] = {"even", "straight", "twisty", NULL};

enum { COLUMNS_MAX = 1000000, ROWS_MAX = 1000000000, STORED_CELLS_MAX = 150000000 };
enum { WALKED_SIDE_MAX = 10000, WALKED_CELLS_MAX = 25000000 };
enum { TRIES_MIN = 20, TRIES_MAX = 200000, TRIED_CELLS_MAX = 40000000 };
enum { COST_STREAM = 2 * TRIES_MAX }; /* the first random stream that no attempt uses */
static const uint64_t streamed_cells_max = 4000000000;

enum feature {
    ANY_SHAPE = 1, /* hex and circle too */
    ANY_GRAPH = 2, /* masks and weaves too */
    TAKES_TEXTURE = 4,
    TAKES_NEWEST = 8,
    STREAMS = 16, /* stores only one row */
    RANDOM_WALK = 32,
};

static const struct {
    void (*carve)(struct carver *carver);
    unsigned features;
} algorithms[MAZE_ALGORITHMS] = {
    [MAZE_RECURSE] = {carve_recurse, ANY_SHAPE | ANY_GRAPH | TAKES_TEXTURE},
    [MAZE_UNION_FIND] = {carve_union_find, ANY_SHAPE | ANY_GRAPH},
    [MAZE_PRIM] = {carve_prim, ANY_SHAPE | ANY_GRAPH},
    [MAZE_WILSON] = {carve_wilson, ANY_SHAPE | ANY_GRAPH | RANDOM_WALK},
    [MAZE_ALDOUS_BRODER] = {carve_aldous_broder, ANY_SHAPE | ANY_GRAPH | RANDOM_WALK},
    [MAZE_HUNT_AND_KILL] = {carve_hunt_and_kill, ANY_SHAPE | ANY_GRAPH | TAKES_TEXTURE},
    [MAZE_GROWING_TREE] = {carve_growing_tree,
                           ANY_SHAPE | ANY_GRAPH | TAKES_TEXTURE | TAKES_NEWEST},
    [MAZE_ELLER] = {carve_eller, ANY_SHAPE | STREAMS},
    [MAZE_SIDEWINDER] = {carve_sidewinder, ANY_SHAPE | STREAMS},
    [MAZE_BINARY_TREE] = {carve_binary_tree, ANY_SHAPE | STREAMS},
    [MAZE_DIVISION] = {carve_division, 0},
};

static bool has_feature(const struct maze_recipe *recipe, enum feature feature) {
    return !recipe->carve && algorithms[recipe->algorithm].features & feature;
}

/* Fails, and lists the algorithms that have the feature. */
static bool refuse_feature(const struct maze_recipe *recipe, enum feature feature,
                           const char *action, struct error *error) {
    const char *names[MAZE_ALGORITHMS + 1] = {0};
    for (int i = 0, count = 0; i < MAZE_ALGORITHMS; i++)
        if (algorithms[i].features & feature)
            names[count++] = maze_algorithm_names[i];
    struct text list = {0};
    text_add_choices(&list, names);
    error_set(error, "%s cannot %s: use %s",
              recipe->carve ? "a script" : maze_algorithm_names[recipe->algorithm], action,
              list.bytes);
    text_free(&list);
    return false;
}

static bool check_combination(const struct maze_recipe *recipe, struct error *error) {
    const int shape = recipe->shape;
    const bool built_in = !recipe->carve;
    if (shape != GRID_SQUARE && recipe->size.levels > 1)
        return fail(error, "a %s maze has one level: only the square shape has several",
                    grid_shape_names[shape]);
    if (shape == GRID_CIRCLE && recipe->mask)
        return fail(error, "a circle takes no mask: use the square, hex or weave shape");
    if (shape == GRID_CIRCLE && recipe->size.columns != recipe->size.rows)
        return fail(error, "the size of a circle is one number: its rings");
    if (recipe->ends >= ENDS_PACMAN && (shape != GRID_SQUARE || recipe->size.levels > 1))
        return fail(error, "--ends %s needs a square maze of one level",
                    maze_ends_names[recipe->ends]);
    if (recipe->ends == ENDS_FAR && (recipe->start || recipe->goal_count))
        return fail(error,
                    "--ends far chooses both the start and the end: leave out --start and --end");
    if (recipe->corridor > 1 && shape != GRID_SQUARE)
        return fail(error, "only a square maze has a corridor width");
    if (recipe->costly > 0 && shape != GRID_SQUARE)
        return fail(error, "only a square maze can have step costs");
    if (recipe->mask && !has_feature(recipe, ANY_GRAPH))
        return refuse_feature(recipe, ANY_GRAPH, "fill a mask", error);
    if (built_in && shape == GRID_WEAVE && !has_feature(recipe, ANY_GRAPH))
        return refuse_feature(recipe, ANY_GRAPH, "weave", error);
    if (built_in && shape != GRID_SQUARE && !has_feature(recipe, ANY_SHAPE))
        return refuse_feature(recipe, ANY_SHAPE, "carve any shape but square", error);
    if (recipe->texture && !has_feature(recipe, TAKES_TEXTURE))
        return refuse_feature(recipe, TAKES_TEXTURE, "take a texture", error);
    if (recipe->newest > 0 && !has_feature(recipe, TAKES_NEWEST))
        return refuse_feature(recipe, TAKES_NEWEST, "take --newest", error);
    return true;
}

bool maze_recipe_is_direct(const struct maze_recipe *recipe) {
    return recipe->shape == GRID_SQUARE && recipe->ends < ENDS_FAR && !recipe->longest &&
           !recipe->start && !recipe->goal_count && recipe->corridor <= 1 && recipe->costly == 0;
}

static bool streams(const struct maze_recipe *recipe) {
    return has_feature(recipe, STREAMS) && recipe->size.levels == 1 && recipe->braid == 0;
}

bool maze_recipe_check(const struct maze_recipe *recipe, bool direct, struct error *error) {
    if (!check_combination(recipe, error))
        return false;
    const struct size size = recipe->size;
    const uint64_t cells = grid_count_cells(recipe->shape, size);
    uint64_t limit = MAZE_LISTED_CELLS_MAX;
    if (recipe->shape == GRID_SQUARE)
        limit = direct && streams(recipe) ? streamed_cells_max : STORED_CELLS_MAX;
    if (cells == 0)
        return fail(error, "a maze needs at least one cell");
    if (cells > limit)
        return fail(error, "that size is over the limit of %" PRIu64 " cells%s", limit,
                    limit == STORED_CELLS_MAX && cells <= streamed_cells_max
                        ? "; eller, sidewinder and binary-tree stream larger plain mazes"
                        : "");
    if (size.columns > COLUMNS_MAX || size.rows > ROWS_MAX)
        return fail(error, "that size is over the limit of %d columns and %d rows", COLUMNS_MAX,
                    ROWS_MAX);
    const uint64_t pitch = recipe->corridor + 1;
    if (recipe->corridor > 1 &&
        (size.columns * pitch + 1) * (size.rows * pitch + 1) * size.levels > MAZE_TILES_MAX)
        return fail(error, "that size and corridor width are over the limit of %d tiles",
                    MAZE_TILES_MAX);
    /* A random walk takes about n * n steps to travel n cells. */
    const uint32_t side = MAX(MAX(size.columns, size.rows), size.levels);
    if (has_feature(recipe, RANDOM_WALK) && (cells > WALKED_CELLS_MAX || side > WALKED_SIDE_MAX))
        return fail(error, "that size is over %s's limit of %d cells, and %d along a side",
                    maze_algorithm_names[recipe->algorithm], WALKED_CELLS_MAX, WALKED_SIDE_MAX);
    return true;
}

/* Carves the numbered attempt at a maze. The carving comes with only its outputs set, and the
 * result goes to `maze` or, if that is NULL, to carving.out. Doors have their own random stream, so
 * that --ends does not change the passages. */
static bool attempt(const struct maze_recipe *recipe, uint64_t seed, uint64_t number,
                    struct carving carving, struct maze *maze, struct error *error) {
    struct grid grid = grid_make(recipe->shape, recipe->size);
    struct rng door_rng = rng_stream(seed, 2 * number + 1);
    struct carver carver = {.carving = &carving,
                            .rng = rng_stream(seed, 2 * number),
                            .texture = recipe->texture,
                            .newest = recipe->newest};
    if (recipe->mask)
        grid.kinds = duplicate(recipe->mask, grid.cells);
    if (grid.shape == GRID_WEAVE)
        grid_add_bridges(&grid, &carver.rng);
    carving_begin(&carving, &grid);
    if (recipe->ends == ENDS_CORNERS)
        doors_at_corners(&grid, carving.doors);
    if (recipe->ends == ENDS_RANDOM)
        doors_at_random(&grid, &door_rng, carving.doors);
    if (recipe->start)
        carving.doors[0].cell = MAZE_NONE;
    if (recipe->goal_count)
        carving.doors[1].cell = MAZE_NONE;

    bool made = true;
    if (recipe->carve)
        made = recipe->carve(&carver, error);
    else
        algorithms[recipe->algorithm].carve(&carver);
    if (made && recipe->braid > 0)
        carve_braid(&carver, recipe->braid);

    if (made && maze)
        made = carving_to_maze(&carving, maze, error);
    else if (made && !carving.streams)
        carving_write_rows(&carving, 0, grid.size.rows * grid.size.levels);
    if (made && recipe->ends == ENDS_FAR) {
        doors_far_apart(&grid, maze, recipe->braid > 0, carving.doors);
        carving_mark_doors(&carving, maze);
    }
    free(carving.bits);
    free(grid.kinds);
    return made;
}

/* Rejection sampling: generates mazes until one's solution has a length in the range. */
bool maze_generate(const struct maze_recipe *recipe, uint64_t seed, struct maze *maze,
                   struct nodes *passages, struct error *error) {
    if (!maze_recipe_check(recipe, false, error))
        return false;
    const uint64_t affordable = TRIED_CELLS_MAX / grid_count_cells(recipe->shape, recipe->size) /
                                MAX(recipe->corridor * recipe->corridor, 1);
    const uint32_t tries = recipe->carve ? TRIES_MIN : MIN(MAX(affordable, TRIES_MIN), TRIES_MAX);
    uint32_t min_length = MAZE_NONE, max_length = 0;
    for (uint32_t number = 0; number < tries; number++) {
        if (passages)
            passages->count = 0;
        if (!attempt(recipe, seed, number, (struct carving){.passages = passages}, maze, error))
            return false;
        if (!maze_place_ends(recipe, maze, error) ||
            (recipe->corridor > 1 && !maze_widen(recipe, maze, error))) {
            maze_free(maze);
            return false;
        }
        struct rng cost_rng = rng_stream(seed, COST_STREAM);
        if (recipe->costly > 0)
            maze_add_costs(maze, recipe->costly, &cost_rng);
        if (!recipe->longest)
            return true;
        const uint32_t length = maze_shortest_length(maze);
        if (length >= recipe->shortest && length <= recipe->longest)
            return true;
        min_length = MIN(min_length, length);
        max_length = MAX(max_length, length);
        maze_free(maze);
    }
    return fail(
        error,
        "none of %u mazes had a solution of %u to %u steps: their lengths ran from %u to %u, so "
        "change the range, the size or the algorithm",
        tries, recipe->shortest, recipe->longest, min_length, max_length);
}

bool maze_generate_block(const struct maze_recipe *recipe, uint64_t seed,
                         const uint8_t palette[static TILE_KINDS], FILE *out, struct error *error) {
    const struct carving carving = {.out = out, .palette = palette, .streams = streams(recipe)};
    return maze_recipe_check(recipe, true, error) && attempt(recipe, seed, 0, carving, NULL, error);
}
