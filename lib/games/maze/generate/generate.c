#include "games/maze/generate/generate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "games/maze/bfs.h"

const char *const maze_algorithm_names[] = {
    "recurse",      "union-find", "prim",       "wilson",      "aldous-broder", "hunt-and-kill",
    "growing-tree", "eller",      "sidewinder", "binary-tree", "division",      NULL};
const char *const maze_ends_names[] = {"corners", "random", "far", NULL};
const char *const maze_texture_names[] = {"even", "straight", "twisty", NULL};

enum { COLUMNS_MAX = 1000000, ROWS_MAX = 1000000000, STORED_CELLS_MAX = 150000000 };
enum { WALKED_SIDE_MAX = 10000, WALKED_CELLS_MAX = 25000000 };
enum { TRIES_MIN = 20, TRIES_MAX = 200000, TRIED_CELLS_MAX = 40000000 };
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

/* If the feature is wanted and the algorithm lacks it, fails and lists those that have it. */
static bool check_feature(const struct maze_recipe *recipe, bool wanted, enum feature feature,
                          const char *action, struct error *error) {
    if (!wanted || has_feature(recipe, feature))
        return true;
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
    if (!check_feature(recipe, recipe->mask, ANY_GRAPH, "fill a mask", error))
        return false;
    if (!check_feature(recipe, built_in && shape == GRID_WEAVE, ANY_GRAPH, "weave", error))
        return false;
    if (!check_feature(recipe, built_in && shape != GRID_SQUARE, ANY_SHAPE,
                       "carve any shape but square", error))
        return false;
    if (!check_feature(recipe, recipe->texture, TAKES_TEXTURE, "take a texture", error))
        return false;
    return check_feature(recipe, recipe->newest > 0, TAKES_NEWEST, "take --newest", error);
}

bool maze_recipe_is_direct(const struct maze_recipe *recipe) {
    return recipe->shape == GRID_SQUARE && recipe->ends != ENDS_FAR && !recipe->longest;
}

static bool streams(const struct maze_recipe *recipe) {
    return has_feature(recipe, STREAMS) && recipe->size.levels == 1 && recipe->braid == 0;
}

static bool check_size(const struct maze_recipe *recipe, bool direct, struct error *error) {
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
    /* A random walk takes about n * n steps to travel n cells. */
    const uint32_t side = MAX(MAX(size.columns, size.rows), size.levels);
    if (has_feature(recipe, RANDOM_WALK) && (cells > WALKED_CELLS_MAX || side > WALKED_SIDE_MAX))
        return fail(error, "that size is over %s's limit of %d cells, and %d along a side",
                    maze_algorithm_names[recipe->algorithm], WALKED_CELLS_MAX, WALKED_SIDE_MAX);
    return true;
}

bool maze_recipe_check(const struct maze_recipe *recipe, bool direct, struct error *error) {
    return check_combination(recipe, error) && check_size(recipe, direct, error);
}

/* One attempt at a maze. It contains pointers to itself, so it must not be copied. */
struct attempt {
    struct grid grid;
    struct carving carving;
    struct carver carver;
};

/* Doors have their own random stream, so that --ends does not change the passages. */
static void attempt_begin(struct attempt *attempt, const struct maze_recipe *recipe, uint64_t seed,
                          uint64_t number, bool streaming) {
    struct rng rng = rng_stream(seed, 2 * number), door_rng = rng_stream(seed, 2 * number + 1);
    struct grid *grid = &attempt->grid;
    *grid = grid_make(recipe->shape, recipe->size);
    if (recipe->mask)
        grid->kinds = duplicate(recipe->mask, grid->cells);
    if (grid->shape == GRID_WEAVE)
        grid_add_bridges(grid, &rng);
    attempt->carving = carving_make(grid, streaming ? grid->size.columns : grid->cells);
    attempt->carver = (struct carver){.carving = &attempt->carving,
                                      .rng = rng,
                                      .texture = recipe->texture,
                                      .newest = recipe->newest};
    if (recipe->ends == ENDS_CORNERS)
        doors_at_corners(grid, attempt->carving.doors);
    if (recipe->ends == ENDS_RANDOM)
        doors_at_random(grid, &door_rng, attempt->carving.doors);
}

static bool attempt_carve(struct attempt *attempt, const struct maze_recipe *recipe,
                          struct error *error) {
    if (!recipe->carve)
        algorithms[recipe->algorithm].carve(&attempt->carver);
    else if (!recipe->carve(&attempt->carver, error))
        return false;
    if (recipe->braid > 0)
        carve_braid(&attempt->carver, recipe->braid);
    return true;
}

static void attempt_end(struct attempt *attempt) {
    free(attempt->carving.bits);
    free(attempt->grid.kinds);
}

static bool generate_once(const struct maze_recipe *recipe, uint64_t seed, uint64_t number,
                          struct maze *maze, struct nodes *passages, struct error *error) {
    struct attempt attempt;
    struct nodes edges = {0};
    const struct grid *grid = &attempt.grid;
    attempt_begin(&attempt, recipe, seed, number, false);
    attempt.carving.history = passages ? &edges : NULL;
    const bool made =
        attempt_carve(&attempt, recipe, error) && carving_to_maze(&attempt.carving, maze, error);
    if (made && recipe->ends == ENDS_FAR) {
        struct maze_door doors[2];
        doors_far_apart(grid, maze, recipe->braid > 0, doors);
        doors_mark(grid, doors, maze);
    }
    if (passages) {
        passages->count = 0;
        for (size_t i = 0; i < edges.count; i++) {
            nodes_add(passages, carving_cell_node(grid, edges.items[i] / EDGE_SLOTS));
            nodes_add(passages, carving_cell_node(grid, grid_edge_target(grid, edges.items[i])));
        }
    }
    free(edges.items);
    attempt_end(&attempt);
    return made;
}

/* Rejection sampling: generates mazes until one's solution has a length in the range. */
bool maze_generate(const struct maze_recipe *recipe, uint64_t seed, struct maze *maze,
                   struct nodes *passages, struct error *error) {
    if (!maze_recipe_check(recipe, false, error))
        return false;
    const uint64_t affordable = TRIED_CELLS_MAX / grid_count_cells(recipe->shape, recipe->size);
    const uint32_t tries = recipe->carve ? TRIES_MIN : MIN(MAX(affordable, TRIES_MIN), TRIES_MAX);
    uint32_t min_length = MAZE_NONE, max_length = 0;
    for (uint32_t number = 0; number < tries; number++) {
        if (!generate_once(recipe, seed, number, maze, passages, error))
            return false;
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

struct block_writer {
    const uint8_t *palette;
    uint8_t *line;
    FILE *out;
};

/* Writes a row of cells and the wall above it. After a level's last row, adds the wall below. */
static bool write_cell_row(const struct carving *carving, uint32_t line, void *context) {
    const struct block_writer *writer = context;
    const struct size size = carving->grid->size;
    const uint32_t row = line % size.rows, level = line / size.rows, width = 2 * size.columns + 1;
    if (level > 0 && row == 0)
        fputs("=\n", writer->out);
    for (uint32_t i = 0; i < (row + 1 == size.rows ? 3 : 2); i++) {
        carving_draw_row(carving, 2 * row + i, level, writer->palette, writer->line);
        writer->line[width] = '\n';
        fwrite(writer->line, 1, width + 1, writer->out);
    }
    return !ferror(writer->out);
}

bool maze_generate_block(const struct maze_recipe *recipe, uint64_t seed,
                         const uint8_t palette[static TILE_KINDS], FILE *out, struct error *error) {
    if (!maze_recipe_check(recipe, true, error))
        return false;
    const struct size size = recipe->size;
    struct block_writer writer = {
        .palette = palette, .line = allocate(2 * size.columns + 2, 1), .out = out};
    struct attempt attempt;
    attempt_begin(&attempt, recipe, seed, 0, streams(recipe));
    attempt.carving.emit_row = streams(recipe) ? write_cell_row : NULL;
    attempt.carving.context = &writer;
    const bool made = attempt_carve(&attempt, recipe, error);
    for (uint32_t line = 0; made && !streams(recipe) && line < size.rows * size.levels; line++)
        if (!write_cell_row(&attempt.carving, line, &writer))
            break;
    attempt_end(&attempt);
    free(writer.line);
    return made;
}
