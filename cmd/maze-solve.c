#include "cmd/maze/solve.h"
#include "games/maze/solve.h"

static const struct cli_tool tool = {"[FILE...]", "Find the way through mazes, and mark it with *.",
                                     "maze-gen | maze-solve\n"
                                     "maze-gen 8x8x2 | maze-solve -f moves\n"
                                     "maze-gen --braid 0.5 | maze-solve -a astar -f summary"};

static const char *const formats[] = {MAZE_FORMAT_NAMES, "dot", MAZE_ANSWER_NAMES, NULL};

int main(int argc, char **argv) {
    struct maze_solving solving = {.animation.speed = 40};
    bool named = false, seeded = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "how to search",
         cli_given(&named, cli_choice(&solving.solver, maze_solver_names))},
        maze_output_options(&solving.output, formats, true),
        maze_input_options(&solving.input),
        {0, "scenario", "FILE", "take starts and ends from a MovingAI .scen file",
         cli_string(&solving.scenario)},
        maze_script_options(&solving.script, "solve with this script's solve(maze)"),
        cli_seed_option(&solving.seed, &seeded),
        animation_options(&solving.animation),
        {0},
    };
    solving.input.files.files = cli_parse(argc, argv, &tool, options);
    if (solving.script.path && (named || solving.animation.wanted))
        cli_usage_error("a script solves its own way: -p cannot go with -a or --animate");
    if (solving.animation.wanted &&
        (solving.output.path || solving.output.dialect.format != MAZE_AUTO))
        cli_usage_error("--animate shows the search and writes nothing else: leave out -f and -o");
    maze_output_resolve(&solving.output, formats, solving.scenario ? MAZE_LENGTH : MAZE_AUTO);
    maze_solve_all(&solving);
    return cli_finish();
}
