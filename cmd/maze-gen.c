#include "cmd/maze/gen.h"

static const struct cli_tool tool = {
    "[SIZE]", "Write mazes of COLUMNSxROWS cells, or COLUMNSxROWSxLEVELS.",
    "maze-gen -a union-find 30x10\n"
    "maze-gen --shape circle 12 | maze-show -o circle.svg\n"
    "maze-gen -n 30 --solution 100-140 -o 'maze-%02d.txt' --seeds seeds.tsv"};

static const char *const formats[] = {MAZE_FORMAT_NAMES, "dot", NULL};
static const char *const shapes[] = {"square", "hex", "circle", "weave", NULL};

int main(int argc, char **argv) {
    struct maze_making making = {.count = 1, .animation.speed = 30};
    struct maze_recipe *recipe = &making.recipe;
    bool seeded = false, named = false, quiet = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "how to carve",
         cli_given(&named, cli_choice(&recipe->algorithm, maze_algorithm_names))},
        {'z', "size", "SIZE", "the size in cells (default 19x10)", cli_size(&recipe->size)},
        {0, "shape", "SHAPE", "the shape of the grid", cli_choice(&recipe->shape, shapes)},
        {0, "mask", "FILE", "put cells only where this text or PBM has ink",
         cli_string(&making.mask)},
        {0, "invert", NULL, "put them where the mask has none", cli_flag(&making.mask_inverted)},
        {0, "braid", "SHARE", "open this share of the dead ends, from 0 to 1",
         cli_decimal(&recipe->braid, 0, 1)},
        {0, "texture", "KIND", "how passages run",
         cli_choice(&recipe->texture, maze_texture_names)},
        {0, "newest", "SHARE", "how often growing-tree goes on from its newest cell",
         cli_decimal(&recipe->newest, 0, 1)},
        {0, "ends", "WHERE", "where the start and end go",
         cli_choice(&recipe->ends, maze_ends_names)},
        {0, "solution", "MIN-MAX", "keep the shortest way this long", cli_solution_range(recipe)},
        {'n', "count", "N", "write N mazes; with %d or %s in -o, a file for each",
         cli_number(&making.count, 1, UINT32_MAX)},
        cli_seed_option(&making.seed, &seeded),
        {0, "seeds", "FILE", "list the seed that repeats each maze alone",
         cli_string(&making.seeds)},
        maze_output_options(&making.output, formats, false),
        maze_script_options(&making.script, "carve with this script's carve(maze)"),
        animation_options(&making.animation),
        {'q', "quiet", NULL, "do not tell the seed", cli_flag(&quiet)},
        {0},
    };
    const struct cli_operands sizes = cli_parse(argc, argv, &tool, options);
    struct error error;
    if (sizes.count > (recipe->size.columns ? 0 : 1))
        cli_usage_error("give one size, in one word, such as 20x10");
    if (sizes.count && !parse_size(sizes.words[0], &recipe->size, &error))
        cli_usage_error("%s", error.cause);
    if (named && making.script.path)
        cli_usage_error("a script carves its own way: -p cannot go with -a");
    if (making.mask_inverted && !making.mask)
        cli_usage_error("--invert needs --mask");
    maze_output_resolve(&making.output, formats, MAZE_AUTO);
    cli_print_seed(making.seed, seeded || quiet);
    maze_make_all(&making);
    return cli_finish();
}
