#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/script.h"
#include "cmd/maze/files.h"
#include "games/maze/format/answers.h"
#include "games/maze/format/scenario.h"
#include "games/maze/task.h"

static const struct cli_tool tool = {
    .operands = "[FILE...]",
    .summary = "Find a path through each maze, and mark it with *.",
    .examples = "maze-gen | maze-solve\n"
                "maze-gen 8x8x2 | maze-solve -f moves\n"
                "maze-gen --braid 0.5 | maze-solve -a astar -f summary"};

enum { FORMAT_MOVES = MAZE_FORMATS, FORMAT_LENGTH, FORMAT_EXPLORED, FORMAT_SUMMARY, FORMAT_COST };
static const char *const formats[] = {MAZE_WRITTEN_NAMES, "moves", "length", "explored",
                                      "summary",          "cost",  NULL};

static struct maze_input input;
static struct maze_output output;
static struct cli_script script;
static struct animation animation = {.speed = 40};
static int solver; /* enum maze_solver */
static bool has_algorithm;
static uint64_t seed;

static enum cli_status find_path(const struct maze *maze, struct maze_solution *solution,
                                 struct error *error) {
    const enum maze_solver chosen =
        has_algorithm ? (enum maze_solver)solver : maze_best_solver(maze);
    if (!script.path)
        return maze_solve(maze, chosen, solution, error) ? STATUS_DONE : STATUS_NO;
    if (maze->node_count > MAZE_TASK_NODES_MAX) {
        error_set(error, "the maze is over a script's limit of %d tiles", MAZE_TASK_NODES_MAX);
        return STATUS_ERROR;
    }
    struct text question = {0};
    struct answer answer = {0};
    maze_solve_question(maze, &question);
    const enum cli_status status =
        cli_script_answer(&script, &maze_solve_task, &question, seed, NULL, &answer, error);
    if (status == STATUS_DONE)
        maze_answer_to_path(&answer, &solution->path);
    solution->explored = answer.calls;
    free(answer.numbers);
    text_free(&question);
    return status;
}

/* If there is no path, the maze is written unmarked, and its length or moves as "-". */
static bool write_solution(struct maze *maze, const struct maze_solution *solution,
                           struct error *error) {
    const struct nodes *path = &solution->path;
    const int format = output.dialect.format;
    if (format < MAZE_FORMATS) {
        maze_mark_path(maze, path);
        return maze_output_add(&output, maze, error);
    }
    struct text answer = {0};
    if (format == FORMAT_EXPLORED)
        text_printf(&answer, "%u", solution->explored);
    else if (path->count == 0)
        text_add(&answer, "-");
    else if (format == FORMAT_MOVES)
        maze_add_moves(maze, path, &answer);
    else if (format == FORMAT_COST)
        text_printf(&answer, "%" PRIu64, maze_path_cost(maze, path));
    else
        text_printf(&answer, "%zu", path->count - 1);
    if (format == FORMAT_SUMMARY) {
        maze_output_separate();
        printf("length: %s\nexplored: %u\n", answer.bytes, solution->explored);
        if (maze->costs)
            printf(path->count ? "cost: %" PRIu64 "\n" : "cost: -\n", maze_path_cost(maze, path));
    } else {
        cli_begin_item();
        puts(text_string(&answer));
    }
    text_free(&answer);
    return true;
}

static void solve(struct maze *maze) {
    struct nodes order = {0};
    struct maze_solution solution = {.order = animation.wanted ? &order : NULL};
    struct error error, write_error;
    if (!maze_find_ends(maze, &error) ||
        (animation.wanted && !maze_can_animate(maze->shape, maze->size, &error))) {
        maze_input_report(&input, STATUS_ERROR, &error);
        return;
    }
    const enum cli_status status = find_path(maze, &solution, &error);
    if (animation.wanted)
        maze_animate_search(&animation, maze, &solution);
    else if (!write_solution(maze, &solution, &write_error))
        maze_input_report(&input, STATUS_ERROR, &write_error);
    if (status != STATUS_DONE)
        maze_input_report(&input, status, &error);
    free(solution.path.items);
    free(order.items);
}

static void solve_scenario(const char *path, struct maze *maze) {
    struct error error;
    struct line line;
    struct reader *reader = reader_open(path, &error);
    if (!reader)
        cli_die(&error);
    uint64_t rows = 0;
    for (enum read_status status; (status = reader_line(reader, &line, &error)) != READ_END;) {
        const char *row = status == READ_OK ? line.text : "?";
        if (!row[strspn(row, " \t,;")] || scan_phrase(&row, "version"))
            continue;
        rows++;
        if (status == READ_OK && !scenario_apply_row(row, maze, &error))
            status = reader_locate_error(reader, &error);
        if (status == READ_OK)
            solve(maze);
        else
            cli_error(&error);
    }
    if (rows == 0) {
        error_set(&error, "%s: the scenario has no rows", reader_name(reader));
        cli_error(&error);
    }
    reader_close(reader);
}

int main(int argc, char **argv) {
    const char *scenario = NULL;
    bool seeded = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "the search algorithm",
         cli_given(&has_algorithm, cli_choice(&solver, maze_solver_names))},
        {0, "scenario", "FILE", "take starts and ends from a MovingAI .scen file",
         cli_string(&scenario)},
        maze_output_options(&output, formats, true),
        maze_input_options(&input),
        cli_heading("Script options"),
        cli_script_options(&script, "solve with this script's solve(maze)"),
        cli_seed_option(&seed, &seeded),
        cli_heading("Animation options"),
        animation_options(&animation),
        {0},
    };
    input.files.files = cli_parse(argc, argv, &tool, options);
    if (script.path && (has_algorithm || animation.wanted))
        cli_usage_error("a script replaces the algorithm: -p cannot be used with -a or --animate");
    if (animation.wanted && (output.path || output.dialect.format != MAZE_AUTO))
        cli_usage_error("--animate shows the search and writes nothing else: leave out -f and -o");
    maze_output_resolve(&output, formats, scenario ? FORMAT_LENGTH : MAZE_AUTO);
    cli_script_load(&script);
    maze_output_redirect(&output);
    struct maze maze = {0};
    for (enum read_status status; (status = maze_input_next(&input, &maze)) != READ_END;) {
        if (status == READ_OK && scenario)
            solve_scenario(scenario, &maze);
        else if (status == READ_OK)
            solve(&maze);
    }
    script_free(&script.script);
    return cli_finish();
}
