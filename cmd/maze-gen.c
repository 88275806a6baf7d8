#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/output.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cli/script.h"
#include "cmd/maze/files.h"
#include "games/maze/check.h"
#include "games/maze/format/scenario.h"
#include "games/maze/generate/mask.h"
#include "games/maze/task.h"
#include "grade/intake/paths.h"

static const struct cli_tool tool = {
    .operands = "[SIZE]",
    .summary = "Generate mazes of COLUMNSxROWS cells, or COLUMNSxROWSxLEVELS.",
    .examples = "maze-gen -a union-find 30x10\n"
                "maze-gen --shape circle 12 | maze-show -o circle.svg\n"
                "maze-gen -n 30 --solution 100-140 -o 'maze-%02d.txt' --seeds seeds.tsv"};

static const char *const formats[] = {MAZE_WRITTEN_NAMES, NULL};
static const char *const shapes[] = {"square", "hex", "circle", "weave", NULL};

static struct maze_recipe recipe;
static struct maze_output output;
static struct animation animation = {.speed = 30};
static struct cli_script script = {.skip_judge = true}; /* see judge_script */
static enum cli_status script_status;                   /* of the script's last run */
static uint64_t count = 1, first_seed, scenario_rows = 1;
static const char *scenario_path;
static bool has_ends;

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

/* --end has always been short for --ends, so this one option takes a placing or a tile. */
static bool parse_ends(const struct cli_value *value, const char *text, struct error *error) {
    struct maze_recipe *target = value->target;
    if (!isdigit((unsigned char)*skip_space(text))) {
        has_ends = true;
        return parse_choice(text, maze_ends_names, &target->ends, error);
    }
    if (target->goal_count == MAZE_GOALS_MAX)
        return fail(error, "the limit is %d ends", MAZE_GOALS_MAX);
    target->goals[target->goal_count++] = text;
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
    if (!maze_format_supports(&output.dialect, recipe.shape, recipe.size.levels, error))
        return false;
    if (recipe.costly > 0 && !maze_format_supports_costs(output.dialect.format, error))
        return false;
    if (script.path && grid_count_cells(recipe.shape, recipe.size) > MAZE_TASK_CELLS_MAX)
        return fail(error, "that size is over a script's limit of %d cells", MAZE_TASK_CELLS_MAX);
    if (animation.wanted && output.path)
        return fail(error, "--animate shows a maze and writes no file: leave out -o");
    const int format = output.dialect.format;
    const bool has_thin_walls = format == MAZE_LINES || format == MAZE_UNDERSCORE ||
                                format == MAZE_MICROMOUSE || format == MAZE_NUM;
    if (recipe.corridor > 1 && (animation.wanted || has_thin_walls))
        return fail(error, "--corridor needs a format of tiles, such as block, movingai or tmx");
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
    const bool has_loops = recipe.braid > 0 || recipe.corridor > 1;
    struct error error;
    if ((has_loops && stats.unreachable == 0) || maze_require_perfect(&stats, &error))
        return;
    cli_note("%s: %s", script.path, error.cause);
    cli_raise_status(STATUS_NO);
}

/* A scenario names its map without a folder, as the two lie side by side. */
static bool write_scenario(const struct maze *maze, uint64_t number, uint64_t seed,
                           struct error *error) {
    struct text path = {0}, map_path = {0};
    struct rng rng = rng_stream(seed, UINT32_MAX);
    struct output file;
    file_name_expand(scenario_path, number, &seed, &path);
    file_name_expand(output.path, number, &seed, &map_path);
    const char *map_name = path_base(map_path.bytes);
    bool ok = output_open(&file, path.bytes, error);
    if (ok && !(ok = scenario_write(maze, map_name, scenario_rows, &rng, file.stream, error)))
        output_discard(&file);
    ok = ok && output_commit(&file, error);
    text_free(&path);
    text_free(&map_path);
    return ok;
}

static void check_scenario(void) {
    struct text name = {0};
    const bool maps_numbered = file_name_expand(output.path, 1, &first_seed, &name);
    const bool numbered = file_name_expand(scenario_path, 1, &first_seed, &name);
    text_free(&name);
    if (output.dialect.format != MAZE_MOVINGAI || !output.path || strcmp(output.path, "-") == 0)
        cli_usage_error("a scenario names its map, so write one, as in -o maze.map");
    if (strpbrk(path_base(output.path), " \t\n,;"))
        cli_usage_error(
            "a scenario cannot name a map that has a space, a comma or a semicolon in its name");
    if (count > 1 && !(maps_numbered && numbered))
        cli_usage_error("each maze needs its own map and scenario: put %%d in both names");
    output.has_warned = true; /* the scenario keeps the start and the end */
}

static bool generate(uint64_t number, uint64_t seed, FILE *out, struct error *error) {
    if (is_direct()) {
        uint8_t palette[TILE_KINDS];
        maze_block_palette(palette);
        palette[TILE_WALL] = output.dialect.wall ? *output.dialect.wall : '#';
        palette[TILE_FLOOR] = output.dialect.floor ? *output.dialect.floor : ' ';
        if (out == stdout)
            maze_output_separate();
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
        ok = maze_output_write(&output, &maze, out, error);
    if (ok && scenario_path)
        ok = write_scenario(&maze, number, seed, error);
    if (ok && script.path)
        judge_script(&maze);
    free(passages.items);
    maze_free(&maze);
    return ok;
}

static bool generate_file(uint64_t number, uint64_t seed, const char *path, struct error *error) {
    struct output file;
    if (!output_open(&file, path, error))
        return false;
    if (generate(number, seed, file.stream, error))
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
        ok = file_each ? generate_file(i + 1, seed, name.bytes, error)
                       : generate(i + 1, seed, stdout, error);
        if (output.path)
            progress_bar(i + 1, count, "mazes");
    }
    progress_clear();
    text_free(&name);
    return ok;
}

int main(int argc, char **argv) {
    const char *mask_path = NULL, *seeds_path = NULL;
    bool seeded = false, has_algorithm = false, has_braid = false, inverted = false, quiet = false;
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
         cli_given(&has_braid, cli_decimal(&recipe.braid, 0, 1))},
        {0, "costs", "SHARE", "give this fraction of the tiles a step cost of 2 to 9",
         cli_decimal(&recipe.costly, 0, 1), .since = RELEASE_1_1},
        {0, "texture", "KIND", "favour straight or twisty passages",
         cli_choice(&recipe.texture, maze_texture_names)},
        {0, "newest", "SHARE", "how often growing-tree continues from its newest cell",
         cli_decimal(&recipe.newest, 0, 1)},
        {0, "ends", "WHERE", "an end's tile (--end COLUMN,ROW), or where to put both ends",
         (struct cli_value){.parse = parse_ends, .target = &recipe, .choices = maze_ends_names}},
        {0, "start", "COLUMN,ROW", "start at this tile; the first cell is 2,2",
         cli_string(&recipe.start), .since = RELEASE_1_1},
        {0, "corridor", "N", "make the passages N tiles wide",
         cli_number(&recipe.corridor, 1, MAZE_CORRIDOR_MAX), .since = RELEASE_1_1},
        {0, "solution", "MIN-MAX", "keep only mazes whose shortest path has this length",
         (struct cli_value){.parse = parse_range, .target = &recipe}},
        maze_output_options(&output, formats, false),
        cli_heading("Output options"),
        {0, "scenario", "FILE", "write a MovingAI .scen file for the map",
         cli_string(&scenario_path), .since = RELEASE_1_1},
        {0, "pairs", "N", "the rows of the scenario: the maze's own ends, then random tiles",
         cli_number(&scenario_rows, 1, 100000), .since = RELEASE_1_1},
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
    if (recipe.costly > 0 && !has_braid) /* costs matter only where there is a choice of paths */
        recipe.braid = 1;
    maze_output_resolve(&output, formats, MAZE_AUTO);
    if (output.dialect.format == MAZE_NUM && !has_ends && recipe.shape == GRID_SQUARE &&
        recipe.size.levels <= 1 && !mask_path)
        recipe.ends = ENDS_MICROMOUSE;
    if (scenario_path)
        check_scenario();
    else if (scenario_rows > 1)
        cli_usage_error("--pairs needs --scenario");
    cli_print_seed(first_seed, seeded || quiet);
    complete_recipe(mask_path, inverted);
    cli_script_load(&script);
    if (generate_all(seeds_path, &error))
        return cli_finish();
    cli_note("%s", error.cause);
    return script_status == STATUS_NO ? STATUS_NO : STATUS_ERROR; /* an -o file is left unchanged */
}
