#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/output.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cli/script.h"
#include "cmd/maze/files.h"
#include "games/maze/check.h"
#include "games/maze/generate/mask.h"
#include "games/maze/task.h"

static const struct cli_tool tool = {
    .operands = "[SIZE]",
    .summary = "Generate mazes of COLUMNSxROWS cells, or COLUMNSxROWSxLEVELS.",
    .examples = "maze-gen -a union-find 30x10\n"
                "maze-gen --shape circle 12 | maze-show -o circle.svg\n"
                "maze-gen -n 30 --solution 100-140 -o 'maze-%02d.txt' --seeds seeds.tsv"};

static const char *const formats[] = {MAZE_FORMAT_NAMES, "dot", NULL};
static const char *const shapes[] = {"square", "hex", "circle", "weave", NULL};

static struct maze_recipe recipe;
static struct maze_output output;
static struct animation animation = {.speed = 30};
static struct cli_script script = {.skip_judge = true}; /* see judge_script */
static enum cli_status script_status;                   /* of the script's last run */
static uint64_t count = 1, first_seed;

static bool parse_range(const struct cli_value *value, const char *text, struct error *error) {
    uint64_t min = 0;
    const char *at = text;
    bool ok = scan_number(&at, MAZE_TILES_MAX, &min);
    uint64_t max = min;
    if (ok && scan_phrase(&at, "-"))
        ok = scan_number(&at, MAZE_TILES_MAX, &max);
    if (!ok || *at || max < min || max == 0)
        return fail(error, "'%.40s' is not a range of lengths, such as 80-120", text);
    struct maze_recipe *target = value->target;
    target->shortest = min;
    target->longest = max;
    return true;
}

static bool carve_by_script(struct carver *carver, struct error *error) {
    struct text question = {0};
    struct answer answer = {0};
    maze_gen_question(carver->carving->grid, &question);
    script_status = cli_script_answer(&script, &maze_gen_task, &question, rng_next(&carver->rng),
                                      NULL, &answer, error);
    if (script_status == STATUS_DONE && !maze_answer_to_carving(&answer, carver->carving, error))
        script_status = STATUS_NO;
    free(answer.numbers);
    text_free(&question);
    return script_status == STATUS_DONE;
}

/* Whether the carving can be written as it is, a byte for each tile, without building a maze. */
static bool is_direct(void) {
    const struct maze_dialect *dialect = &output.dialect;
    if (animation.wanted || script.path || dialect->format > MAZE_BLOCK)
        return false;
    if ((dialect->wall && dialect->wall[1]) || (dialect->floor && dialect->floor[1]))
        return false;
    return maze_recipe_is_direct(&recipe);
}

static bool check_options(struct error *error) {
    if (!maze_recipe_check(&recipe, is_direct(), error))
        return false;
    if (!maze_format_supports(output.dialect.format, recipe.shape, recipe.size.levels, error))
        return false;
    if (script.path && grid_count_cells(recipe.shape, recipe.size) > MAZE_TASK_CELLS_MAX)
        return fail(error, "that size is over a script's limit of %d cells", MAZE_TASK_CELLS_MAX);
    if (animation.wanted && output.path)
        return fail(error, "--animate shows a maze and writes no file: leave out -o");
    const bool tiled = recipe.shape == GRID_SQUARE;
    const struct size size = tiled ? maze_size_in_tiles(recipe.size) : recipe.size;
    return !animation.wanted || maze_can_animate(recipe.shape, size, error);
}

/* Ends the tool, before anything is written, if the options cannot work together. */
static void complete_recipe(const char *mask_path, bool inverted) {
    struct maze picture = {.size = {19, 10, 1}};
    struct error error;
    if (recipe.shape == GRID_CIRCLE)
        picture.size = (struct size){8, 8, 1};
    if (mask_path && !mask_read(mask_path, &picture, &error))
        cli_die(&error);
    if (recipe.size.columns == 0)
        recipe.size = picture.size;
    recipe.carve = script.path ? carve_by_script : NULL;
    recipe.mask = picture.tiles; /* a placeholder, until the size is known to be within limits */
    if (!check_options(&error))
        cli_usage_error("%s", error.cause);
    if (mask_path && !mask_fit(&picture, inverted, &recipe, &error)) {
        error_locate(&error, mask_path, 0);
        cli_die(&error);
    }
    maze_free(&picture);
}

/* A script's maze is written even if it is wrong, so that its author can inspect it. */
static void judge_script(const struct maze *maze) {
    const struct maze_stats stats = maze_measure(maze);
    struct error error;
    if ((recipe.braid > 0 && stats.unreachable == 0) || maze_require_perfect(&stats, &error))
        return;
    cli_note("%s: %s", script.path, error.cause);
    cli_raise_status(STATUS_NO);
}

static bool generate(uint64_t seed, FILE *out, struct error *error) {
    if (is_direct()) {
        uint8_t palette[TILE_KINDS];
        maze_block_palette(palette);
        palette[TILE_WALL] = output.dialect.wall ? *output.dialect.wall : '#';
        palette[TILE_FLOOR] = output.dialect.floor ? *output.dialect.floor : ' ';
        if (out == stdout)
            maze_output_separate(&output);
        return maze_generate_block(&recipe, seed, palette, out, error);
    }
    struct maze maze = {0};
    struct nodes passages = {0};
    bool ok = maze_generate(&recipe, seed, &maze, animation.wanted ? &passages : NULL, error);
    if (ok && animation.wanted)
        maze_animate_carving(&animation, &maze, &passages);
    else if (ok && out == stdout)
        ok = maze_output_add(&output, &maze, error);
    else if (ok)
        ok = maze_write(&maze, &output.dialect, out, error);
    if (ok && script.path)
        judge_script(&maze);
    free(passages.items);
    maze_free(&maze);
    return ok;
}

static bool generate_file(uint64_t seed, const char *path, struct error *error) {
    struct output file;
    if (!output_open(&file, path, error))
        return false;
    if (generate(seed, file.stream, error))
        return output_commit(&file, error);
    output_discard(&file);
    return false;
}

/* The seeds are written before the mazes, so the list is complete even if a run is interrupted. */
static void write_seeds(const char *path, const char *name_pattern) {
    struct output file = {.stream = stdout};
    struct text name = {0};
    struct error error;
    if (strcmp(path, "-") != 0 && !output_open(&file, path, &error))
        cli_die(&error);
    for (uint64_t i = 0; i < count && !ferror(file.stream); i++) {
        const uint64_t seed = rng_item_seed(first_seed, i);
        file_name_expand(name_pattern, i + 1, &seed, &name);
        fprintf(file.stream, "%s\t%" PRIu64 "\n", name.bytes, seed);
    }
    text_free(&name);
    if (file.path && !output_commit(&file, &error))
        cli_die(&error);
}

static bool generate_all(const char *seeds_path, struct error *error) {
    struct text name = {0};
    const bool file_each = file_name_expand(output.path, 1, &first_seed, &name);
    if (seeds_path)
        write_seeds(seeds_path, file_each ? output.path : "%d");
    if (!file_each)
        cli_redirect(output.path);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count && !ferror(stdout); i++) {
        const uint64_t seed = rng_item_seed(first_seed, i);
        file_name_expand(output.path, i + 1, &seed, &name);
        ok = file_each ? generate_file(seed, name.bytes, error) : generate(seed, stdout, error);
        if (output.path)
            progress_bar(i + 1, count, "mazes");
    }
    progress_clear();
    text_free(&name);
    return ok;
}

int main(int argc, char **argv) {
    const char *mask_path = NULL, *seeds_path = NULL;
    bool seeded = false, has_algorithm = false, inverted = false, quiet = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "the carving algorithm",
         cli_given(&has_algorithm, cli_choice(&recipe.algorithm, maze_algorithm_names))},
        {'z', "size", "SIZE", "the size in cells (default 19x10)", cli_size(&recipe.size)},
        {'n', "count", "N", "write N mazes; with %d or %s in -o, a file for each",
         cli_number(&count, 1, UINT32_MAX)},
        cli_seed_option(&first_seed, &seeded),
        {0, "seeds", "FILE", "list each maze's own seed in FILE", cli_string(&seeds_path)},
        {'q', "quiet", NULL, "do not print the seed", cli_flag(&quiet)},
        cli_heading("Layout options"),
        {0, "shape", "SHAPE", "the shape of the grid", cli_choice(&recipe.shape, shapes)},
        {0, "mask", "FILE", "put cells only where this text or PBM has ink",
         cli_string(&mask_path)},
        {0, "invert", NULL, "put cells where the mask has no ink", cli_flag(&inverted)},
        {0, "braid", "SHARE", "open this fraction of the dead ends, from 0 to 1",
         cli_decimal(&recipe.braid, 0, 1)},
        {0, "texture", "KIND", "favour straight or twisty passages",
         cli_choice(&recipe.texture, maze_texture_names)},
        {0, "newest", "SHARE", "how often growing-tree continues from its newest cell",
         cli_decimal(&recipe.newest, 0, 1)},
        {0, "ends", "WHERE", "where to put the start and the end",
         cli_choice(&recipe.ends, maze_ends_names)},
        {0, "solution", "MIN-MAX", "keep only mazes whose shortest path has this length",
         (struct cli_value){.parse = parse_range, .target = &recipe}},
        maze_output_options(&output, formats, false),
        cli_heading("Script options"),
        cli_script_options(&script, "carve with this script's carve(maze)"),
        cli_heading("Animation options"),
        animation_options(&animation),
        {0},
    };
    const struct cli_operands sizes = cli_parse(argc, argv, &tool, options);
    struct error error;
    if (sizes.count > (recipe.size.columns ? 0 : 1))
        cli_usage_error("give one size, in one word, such as 20x10");
    if (sizes.count && !parse_size(sizes.words[0], &recipe.size, &error))
        cli_usage_error("%s", error.cause);
    if (has_algorithm && script.path)
        cli_usage_error("a script replaces the algorithm: -p cannot be used with -a");
    if (inverted && !mask_path)
        cli_usage_error("--invert needs --mask");
    maze_output_resolve(&output, formats, MAZE_AUTO);
    cli_print_seed(first_seed, seeded || quiet);
    complete_recipe(mask_path, inverted);
    cli_script_load(&script);
    if (generate_all(seeds_path, &error))
        return cli_finish();
    cli_note("%s", error.cause);
    return script_status == STATUS_NO ? STATUS_NO : STATUS_ERROR; /* an -o file is left unchanged */
}
