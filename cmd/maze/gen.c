#include "cmd/maze/gen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/output.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/maze/animate.h"
#include "games/maze/check.h"
#include "games/maze/generate/mask.h"
#include "games/maze/task.h"

static bool read_range(const struct cli_value *value, const char *text, struct error *error) {
    struct maze_recipe *recipe = value->target;
    uint64_t least, most;
    const char *at = text;
    const bool ok = scan_number(&at, MAZE_TILES_MAX, &least);
    most = ok ? least : 0;
    if (!ok || (scan_phrase(&at, "-") && !scan_number(&at, MAZE_TILES_MAX, &most)) || *at ||
        most < least || most == 0)
        return fail(error, "'%.40s' is not a range of lengths, such as 80-120", text);
    recipe->shortest = least;
    recipe->longest = most;
    return true;
}

struct cli_value cli_solution_range(struct maze_recipe *recipe) {
    return (struct cli_value){read_range, recipe};
}

static bool carve_by_script(void *context, struct carver *carver, struct error *error) {
    struct maze_script *script = context;
    struct text question = {0};
    struct answer answer = {0};
    maze_gen_question(carver->carving->grid, &question);
    const bool ok = maze_script_ask(script, &maze_gen_task, &question, rng_next(&carver->rng),
                                    &answer, error) &&
                    maze_answer_to_carving(&answer, carver->carving, error);
    free(answer.numbers);
    text_free(&question);
    return ok;
}

/* Whether the maze can go straight from its carving to the file. */
static bool is_direct(const struct maze_making *making) {
    const struct maze_dialect *dialect = &making->output.dialect;
    return maze_recipe_is_direct(&making->recipe) && dialect->format <= MAZE_BLOCK &&
           !(dialect->wall && dialect->wall[1]) && !(dialect->floor && dialect->floor[1]) &&
           !making->animation.wanted && !making->script.path;
}

static bool check_options(const struct maze_making *making, struct error *error) {
    const struct maze_recipe *recipe = &making->recipe;
    const struct size size = recipe->size;
    if (!maze_recipe_check(recipe, is_direct(making), error) ||
        !maze_format_supports(making->output.dialect.format, recipe->shape, size.levels, error))
        return false;
    const uint64_t cells = grid_count_cells(recipe->shape, size);
    const uint64_t tiles = (2 * size.columns + 1) * (2 * (uint64_t)size.rows + 1) * size.levels;
    if (making->script.path && cells > MAZE_TASK_CELLS_MAX)
        return fail(error, "that size is past a script's limit of %d cells", MAZE_TASK_CELLS_MAX);
    if (making->animation.wanted && making->output.path)
        return fail(error, "--animate shows a maze and writes no file: leave out -o");
    return !making->animation.wanted ||
           maze_can_animate(recipe->shape, recipe->shape == GRID_SQUARE ? tiles : cells, error);
}

static void settle_recipe(struct maze_making *making) {
    struct maze_recipe *recipe = &making->recipe;
    struct maze picture = {0};
    struct error error;
    if (making->mask && !mask_read(making->mask, &picture, &error))
        cli_die(&error);
    if (recipe->size.columns == 0)
        recipe->size = making->mask                   ? picture.size
                       : recipe->shape == GRID_CIRCLE ? (struct size){8, 8, 1}
                                                      : (struct size){19, 10, 1};
    recipe->carve = making->script.path ? carve_by_script : NULL;
    recipe->context = &making->script;
    recipe->mask = picture.tiles; /* stands in for the mask, until the size is known to be sane */
    if (!check_options(making, &error))
        cli_usage_error("%s", error.cause);
    if (making->mask && !mask_fit(&picture, making->mask_inverted, recipe, &error)) {
        error_locate(&error, making->mask, 0);
        cli_die(&error);
    }
    maze_free(&picture);
    maze_script_load(&making->script);
}

/* A script's maze is written even if it is wrong, so that its author can look at it. */
static void judge_script(const struct maze_making *making, const struct maze *maze) {
    struct maze_stats stats = maze_measure(maze);
    struct error error;
    if (making->recipe.braid > 0 ? stats.unreachable == 0 : stats.perfect)
        return;
    maze_require_perfect(&stats, &error);
    cli_note("%s: %s", making->script.path, error.cause);
    cli_raise(STATUS_NO);
}

static bool make_one(struct maze_making *making, uint64_t seed, FILE *out, struct error *error) {
    const struct maze_dialect *dialect = &making->output.dialect;
    if (is_direct(making)) {
        uint8_t palette[TILE_KINDS];
        maze_block_palette(palette);
        palette[TILE_WALL] = dialect->wall ? *dialect->wall : '#';
        palette[TILE_FLOOR] = dialect->floor ? *dialect->floor : ' ';
        if (out == stdout)
            maze_output_separate(&making->output);
        return maze_generate_block(&making->recipe, seed, palette, out, error);
    }
    struct maze maze = {0};
    struct nodes passages = {0};
    const bool animated = making->animation.wanted;
    bool ok = maze_generate_steps(&making->recipe, seed, &maze, animated ? &passages : NULL, error);
    if (ok && animated)
        maze_animate_carving(&making->animation, &maze, &passages);
    else if (ok)
        ok = out == stdout ? maze_output_add(&making->output, &maze, error)
                           : maze_write(&maze, dialect, out, error);
    if (ok && making->script.path)
        judge_script(making, &maze);
    free(passages.items);
    maze_free(&maze);
    return ok;
}

static bool make_file(struct maze_making *making, uint64_t seed, const char *path,
                      struct error *error) {
    struct output file;
    if (!output_open(&file, path, error))
        return false;
    if (make_one(making, seed, file.stream, error))
        return output_commit(&file, error);
    output_discard(&file);
    return false;
}

/* The seeds are known before the mazes are made, so the list is whole even if a run is cut short.
 */
static void write_seeds(const struct maze_making *making, bool many_files) {
    struct output file = {stdout};
    struct text name = {0};
    struct error error;
    if (strcmp(making->seeds, "-") != 0 && !output_open(&file, making->seeds, &error))
        cli_die(&error);
    for (uint64_t i = 0; i < making->count && !ferror(file.stream); i++) {
        const uint64_t seed = rng_item_seed(making->seed, i);
        file_name_fill(many_files ? making->output.path : "%d", i + 1, &seed, &name);
        fprintf(file.stream, "%s\t%" PRIu64 "\n", name.bytes, seed);
    }
    text_free(&name);
    if (file.path && !output_commit(&file, &error))
        cli_die(&error);
}

void maze_make_all(struct maze_making *making) {
    struct text name = {0};
    struct error error;
    settle_recipe(making);
    const bool many_files = file_name_fill(making->output.path, 1, &(uint64_t){0}, &name);
    if (making->seeds)
        write_seeds(making, many_files);
    if (!many_files)
        cli_redirect(making->output.path);
    bool ok = true;
    for (uint64_t i = 0; ok && i < making->count && !ferror(stdout); i++) {
        const uint64_t seed = rng_item_seed(making->seed, i);
        file_name_fill(making->output.path, i + 1, &seed, &name);
        ok = many_files ? make_file(making, seed, name.bytes, &error)
                        : make_one(making, seed, stdout, &error);
        if (making->output.path)
            progress_bar(i + 1, making->count, "mazes");
    }
    progress_clear();
    text_free(&name);
    free((void *)making->recipe.mask);
    script_free(&making->script.script);
    if (!ok && making->script.blame != STATUS_NO)
        cli_die(&error);
    if (!ok) {
        cli_note("%s", error.cause);
        exit(STATUS_NO); /* and an -o file stays as it was */
    }
}
