#include "games/maze/task.h"

#include <string.h>

static bool read_recipe_word(const char *word, struct maze_recipe *recipe, struct error *error) {
    if (*word >= '0' && *word <= '9')
        return parse_size(word, &recipe->size, error);
    if (starts_with(word, "braid="))
        return parse_decimal(word + strlen("braid="), 0, 1, &recipe->braid, error);
    if (parse_choice(word, grid_shape_names, &recipe->shape, error) && recipe->shape != GRID_GRAPH)
        return true;
    if (parse_choice(word, maze_algorithm_names, &recipe->algorithm, error) ||
        parse_choice(word, maze_ends_names, &recipe->ends, error))
        return true;
    return fail(error, "'%s' is not a size, shape, algorithm, choice of ends or braid=SHARE", word);
}

bool maze_read_recipe(const char *text, struct maze_recipe *recipe, struct error *error) {
    *recipe = (struct maze_recipe){.size = {10, 10, 1}};
    for (char word[40]; scan_word(&text, ",", word, sizeof word);)
        if (!read_recipe_word(word, recipe, error))
            return false;
    if (grid_count_cells(recipe->shape, recipe->size) > MAZE_TASK_CELLS_MAX)
        return fail(error, "that size is over a task's limit of %d cells", MAZE_TASK_CELLS_MAX);
    return maze_recipe_check(recipe, false, error);
}
