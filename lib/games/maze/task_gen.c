#include "games/maze/task.h"

#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "games/maze/check.h"
#include "games/maze/format/format.h"

static bool read_recipe_word(const char *word, struct maze_recipe *recipe, struct error *error) {
    if (*word >= '0' && *word <= '9')
        return parse_size(word, &recipe->size, error);
    if (starts_with(word, "braid="))
        return parse_decimal(word + strlen("braid="), 0, 1, &recipe->braid, error);
    if (starts_with(word, "costs="))
        return parse_decimal(word + strlen("costs="), 0, 1, &recipe->costly, error);
    if (parse_choice(word, grid_shape_names, &recipe->shape, error) && recipe->shape != GRID_GRAPH)
        return true;
    if (parse_choice(word, maze_algorithm_names, &recipe->algorithm, error) ||
        parse_choice(word, maze_ends_names, &recipe->ends, error))
        return true;
    return fail(error,
                "'%s' is not a size, shape, algorithm, choice of ends, braid=SHARE or costs=SHARE",
                word);
}

bool maze_read_recipe(const char *text, struct maze_recipe *recipe, struct error *error) {
    *recipe = (struct maze_recipe){.size = {10, 10, 1}};
    const bool has_braid = strstr(text, "braid=") != NULL;
    for (char word[40]; scan_word(&text, ",", word, sizeof word);)
        if (!read_recipe_word(word, recipe, error))
            return false;
    if (recipe->costly > 0 && !has_braid) /* costs matter only where there is a choice of paths */
        recipe->braid = 1;
    if (grid_count_cells(recipe->shape, recipe->size) > MAZE_TASK_CELLS_MAX)
        return fail(error, "that size is over a task's limit of %d cells", MAZE_TASK_CELLS_MAX);
    return maze_recipe_check(recipe, false, error);
}

/* A question is a struct grid without its pointer, followed by a weave's cell kinds. */
void maze_gen_question(const struct grid *grid, struct text *question) {
    struct grid *header = memset(text_extend(question, sizeof *header), 0, sizeof *header);
    header->shape = grid->shape;
    header->size = grid->size;
    header->cells = grid->cells;
    if (grid->shape == GRID_WEAVE)
        text_add_bytes(question, grid->kinds, grid->cells);
}

/* The grid points into the question, so it is read-only. */
static struct grid unpack_grid(const void *question) {
    struct grid grid = *(const struct grid *)question;
    grid.kinds = grid.shape == GRID_WEAVE ? (uint8_t *)question + sizeof grid : NULL;
    return grid;
}

static bool pose_grid(const char *text, struct rng *rng, struct text *question,
                      struct error *error) {
    struct maze_recipe recipe;
    if (!maze_read_recipe(text, &recipe, error))
        return false;
    struct grid grid = grid_make(recipe.shape, recipe.size);
    if (grid.shape == GRID_WEAVE)
        grid_add_bridges(&grid, rng);
    maze_gen_question(&grid, question);
    free(grid.kinds);
    return true;
}

static bool read_grid(const char *text, struct text *question, struct error *error) {
    return pose_grid(text, &(struct rng){0}, question, error);
}

static void write_grid(const void *question, struct text *out) {
    const struct grid grid = unpack_grid(question);
    if (grid.shape != GRID_SQUARE)
        text_printf(out, "--shape %s ", grid_shape_names[grid.shape]);
    text_printf(out, grid.size.levels > 1 ? "%ux%ux%u\n" : "%ux%u\n", grid.size.columns,
                grid.size.rows, grid.size.levels);
}

static bool check_cell(const struct grid *grid, int32_t cell, struct error *error) {
    if ((uint32_t)cell - 1 >= grid->cells)
        return fail(error, "there is no cell %d: they run from 1 to %u", cell, grid->cells);
    return true;
}

static bool find_edge(const struct grid *grid, const int32_t pair[static 2], uint32_t *edge,
                      struct error *error) {
    if (!check_cell(grid, pair[0], error) || !check_cell(grid, pair[1], error))
        return false;
    *edge = grid_edge_between(grid, pair[0] - 1, pair[1] - 1);
    if (*edge != MAZE_NONE)
        return true;
    return fail(error, "cells %d and %d cannot be linked: they are not neighbours", pair[0],
                pair[1]);
}

static int ask_cells(const void *question, const int32_t *arguments, int32_t *results,
                     struct error *error) {
    (void)arguments, (void)error;
    results[0] = unpack_grid(question).cells;
    return 1;
}

static int ask_neighbours(const void *question, const int32_t *arguments, int32_t *results,
                          struct error *error) {
    const struct grid grid = unpack_grid(question);
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    if (!check_cell(&grid, arguments[0], error))
        return QUERY_REFUSED;
    const int count = grid_neighbours(&grid, arguments[0] - 1, adjacent);
    for (int i = 0; i < count; i++)
        results[i] = adjacent[i].cell + 1;
    return count;
}

static int ask_link(const void *question, const int32_t *arguments, int32_t *results,
                    struct error *error) {
    const struct grid grid = unpack_grid(question);
    uint32_t edge;
    (void)results;
    return find_edge(&grid, arguments, &edge, error) ? 0 : QUERY_REFUSED;
}

bool maze_answer_to_carving(const struct answer *answer, struct carving *carving,
                            struct error *error) {
    for (size_t i = 0; i + 1 < answer->count; i += 2) {
        uint32_t edge;
        if (!find_edge(carving->grid, answer->numbers + i, &edge, error))
            return false;
        carving_open(carving, edge);
    }
    return true;
}

static bool judge_carving(const void *question, const struct answer *answer, struct error *error) {
    const struct grid grid = unpack_grid(question);
    struct carving carving = {0};
    struct maze maze;
    carving_begin(&carving, &grid);
    const bool made =
        maze_answer_to_carving(answer, &carving, error) && carving_to_maze(&carving, &maze, error);
    free(carving.bits);
    if (!made)
        return false;
    const struct maze_stats stats = maze_measure(&maze);
    maze_free(&maze);
    return maze_require_perfect(&stats, error);
}

/* The seed has 31 bits, which suit any language's generator. */
static bool write_input(const void *question, uint64_t seed, struct text *out,
                        struct error *error) {
    const struct grid grid = unpack_grid(question);
    if (grid.shape != GRID_SQUARE)
        return fail(error, "a program is given only a size, so its mazes must be square");
    text_printf(out, "%u %u %u", grid.size.columns, grid.size.rows, (unsigned)(mix64(seed) >> 33));
    text_printf(out, grid.size.levels > 1 ? " %u\n" : "\n", grid.size.levels);
    return true;
}

static bool judge_maze(const struct maze *maze, struct size cells, struct error *error) {
    const struct size size = maze->size, wanted = maze_size_in_tiles(cells);
    if (!maze_is_tiled(maze))
        return fail(error, "the maze is not made of square cells");
    if (size.levels != wanted.levels)
        return fail(error, "the maze's number of levels is %u, not %u", size.levels, wanted.levels);
    if (size.columns != wanted.columns || size.rows != wanted.rows)
        return fail(error,
                    "the maze is %u tiles wide and %u high, walls included, but %u by %u "
                    "cells take %u by %u",
                    size.columns, size.rows, cells.columns, cells.rows, wanted.columns,
                    wanted.rows);
    const struct maze_stats stats = maze_measure(maze);
    if (!maze_has_cells(maze) || stats.cells != cells.columns * cells.rows * cells.levels)
        return fail(error, "the tiles do not form cells: counting from 0, a tile is floor if its "
                           "row and column are both odd, and wall if they are both even");
    return maze_require_perfect(&stats, error);
}

static bool judge_output(const void *question, const char *output, bool best, struct error *error) {
    struct reader *reader = reader_from_bytes("the output", output, strlen(output));
    struct maze maze = {0}, extra = {0};
    (void)best;
    const enum read_status status = maze_read(reader, NULL, &maze, error);
    const enum read_status next =
        status == READ_OK ? maze_read(reader, NULL, &extra, error) : READ_BAD;
    if (status == READ_END || next == READ_OK)
        error_set(error, "the output holds %s maze", next == READ_OK ? "more than one" : "no");
    const bool ok = next == READ_END && judge_maze(&maze, unpack_grid(question).size, error);
    maze_free(&maze);
    maze_free(&extra);
    reader_close(reader);
    return ok;
}

EMBED(maze_gen_rubric, "scripts/rubrics/maze-gen.lua");
EMBED(maze_gen_program_rubric, "scripts/rubrics/maze-gen-program.lua");

const struct task maze_gen_task = {
    .name = "maze-gen",
    .function = "carve",
    .subject = "maze",
    .manual =
        "Link cells until exactly one path joins any two. The cells are the integers from 1 to "
        "maze:cells(). maze:neighbours(cell) lists the adjacent cells, and maze:link(a, b) "
        "opens the wall between two neighbours. Return nothing.",
    .read = read_grid,
    .pose = pose_grid,
    .write = write_grid,
    .queries = (const struct query[]){{"cells", 0, ask_cells},
                                      {"neighbours", 1, ask_neighbours, QUERY_LIST | QUERY_COUNTED},
                                      {"link", 2, ask_link, QUERY_ANSWERS},
                                      {0}},
    .judge = judge_carving,
    .program_manual =
        "The input is one line: COLUMNS ROWS SEED. Print a maze of that many cells, in which "
        "exactly one path joins any two. Draw it with '#' for a wall and a space for floor, as "
        "2 * ROWS + 1 lines of 2 * COLUMNS + 1 characters, or in any format that maze-check reads.",
    .write_input = write_input,
    .judge_output = judge_output,
    .program_rubric = maze_gen_program_rubric,
    .default_rubric = maze_gen_rubric,
};
