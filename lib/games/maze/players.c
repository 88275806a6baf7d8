/* The built-in player, which also gives the hints. */
#include <stdlib.h>

#include "games/maze/solve.h"

static int choose_shortest(const struct game *game, const void *state,
                           struct search_context *context) {
    static const char *const phrases[] = {"north", "east",          "south",
                                          "west",  "up the stairs", "down the stairs"};
    const struct maze_walk *walk = state;
    struct maze maze = walk_maze(walk);
    struct maze_solution solution = {0};
    struct error error;
    maze.start = walk->current;
    if (!maze_solve(&maze, MAZE_BFS, &solution, &error))
        return choose_random(game, state, context);
    const int move = maze_direction(&maze, walk->current, solution.path.items[1]);
    if (context->reason)
        text_printf(context->reason, "Go %s. The end is %zu step%s from here.", phrases[move],
                    solution.path.count - 1, solution.path.count == 2 ? "" : "s");
    free(solution.path.items);
    return move;
}

const struct strategy walk_strategies[] = {
    {.name = "beginner", .summary = "follows a shortest path", .choose = choose_shortest}, {0}};

/* The reason names the move, if there is a way to the end. */
void walk_write_hint(const void *state, int move, const char *reason, struct text *out) {
    (void)state, (void)move;
    text_add(out, *reason ? reason : "There is no way to the end from here.");
}
