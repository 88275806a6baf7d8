#include "cmd/maze/solve.h"

#include <stdlib.h>
#include <string.h>

#include "cmd/maze/animate.h"
#include "games/maze/format/moves.h"
#include "games/maze/task.h"

static bool solve_by_script(struct maze_solving *solving, const struct maze *maze,
                            struct maze_solution *solution, struct error *error) {
    struct text question = {0};
    struct answer answer = {0};
    if (maze->node_count > MAZE_TASK_NODES_MAX) {
        solving->script.blame = STATUS_ERROR;
        return fail(error, "the maze is past a script's limit of %d tiles", MAZE_TASK_NODES_MAX);
    }
    maze_solve_question(maze, &question);
    const bool ok = maze_script_ask(&solving->script, &maze_solve_task, &question, solving->seed,
                                    &answer, error) &&
                    (maze_solve_task.judge(question.bytes, &answer, error) ||
                     fail(error, "%s gave a wrong answer: %s", solving->script.path, error->cause));
    if (ok)
        maze_answer_to_path(&answer, &solution->path);
    solution->explored = answer.calls;
    free(answer.numbers);
    text_free(&question);
    return ok;
}

/* With no way, the maze is written unmarked, and a length or moves as "-". */
static bool write_solution(struct maze_solving *solving, struct maze *maze,
                           const struct maze_solution *solution, struct error *error) {
    const struct nodes *path = &solution->path;
    const int format = solving->output.dialect.format;
    if (format < MAZE_FORMATS) {
        maze_mark_path(maze, path);
        return maze_output_add(&solving->output, maze, error);
    }
    struct text answer = {0};
    if (format == MAZE_EXPLORED)
        text_printf(&answer, "%u", solution->explored);
    else if (path->count == 0)
        text_add(&answer, "-");
    else if (format == MAZE_MOVES)
        maze_add_moves(maze, path, &answer);
    else
        text_printf(&answer, "%zu", path->count - 1);
    if (format == MAZE_SUMMARY) {
        maze_output_separate(&solving->output);
        printf("length: %s\nexplored: %u\n", answer.bytes, solution->explored);
    } else {
        puts(text_string(&answer));
    }
    text_free(&answer);
    return true;
}

static void solve_one(struct maze_solving *solving, struct maze *maze) {
    const bool animated = solving->animation.wanted, scripted = solving->script.path;
    struct nodes order = {0};
    struct maze_solution solution = {.order = animated ? &order : NULL};
    struct error error, trouble;
    if (!maze_find_ends(maze, &error) ||
        (animated && !maze_can_animate(maze->shape, maze->node_count, &error))) {
        maze_input_report(&solving->input, STATUS_ERROR, &error);
        return;
    }
    const bool solved = scripted ? solve_by_script(solving, maze, &solution, &error)
                                 : maze_solve(maze, solving->solver, &solution, &error);
    if (animated)
        maze_animate_search(&solving->animation, maze, &solution);
    else if (!write_solution(solving, maze, &solution, &trouble))
        maze_input_report(&solving->input, STATUS_ERROR, &trouble);
    if (!solved)
        maze_input_report(&solving->input, scripted ? solving->script.blame : STATUS_NO, &error);
    free(solution.path.items);
    free(order.items);
}

/* A row is a bucket, a map's name, its width and height, and the start's and goal's x and y. */
static bool take_scenario_row(const char *row, struct maze *maze, struct error *error) {
    char word[256];
    uint64_t numbers[6];
    uint32_t node_count[2];
    bool ok = true;
    for (int i = 0; i < 2; i++)
        ok &= scan_word(&row, ",;", word, sizeof word);
    for (int i = 0; i < 6; i++)
        ok = ok && scan_word(&row, ",;", word, sizeof word) &&
             parse_number(word, 0, MAZE_TILES_MAX, &numbers[i], error);
    if (!ok)
        return fail(error, "a scenario's row is: bucket, map, width, height, x, y, goal x, goal y");
    if (numbers[0] != maze->size.columns || numbers[1] != maze->size.rows || !maze_is_tiled(maze))
        return fail(error, "this row is for a map of another size");
    for (int i = 0; i < 2; i++) {
        snprintf(word, sizeof word, "%u,%u", (unsigned)numbers[2 + 2 * i] + 1,
                 (unsigned)numbers[3 + 2 * i] + 1);
        if (!maze_parse_node(maze, word, &node_count[i], error))
            return false;
    }
    maze_clear(maze, TILE_START | TILE_END);
    maze_set_start(maze, node_count[0]);
    maze_add_end(maze, node_count[1]);
    return true;
}

static void solve_scenario(struct maze_solving *solving, struct maze *maze) {
    struct error error;
    struct line line;
    struct reader *reader = reader_open(solving->scenario, &error);
    if (!reader)
        cli_die(&error);
    uint64_t rows = 0;
    for (enum read_status status; (status = reader_line(reader, &line, &error)) != READ_END;) {
        const char *row = status == READ_OK ? line.text : "?";
        if (!row[strspn(row, " \t,;")] || scan_phrase(&row, "version"))
            continue;
        rows++;
        if (status == READ_OK && !take_scenario_row(row, maze, &error))
            status = reader_locate_error(reader, &error);
        if (status == READ_OK)
            solve_one(solving, maze);
        else
            cli_error(&error);
    }
    if (rows == 0) {
        error_set(&error, "%s: the scenario has no rows", reader_name(reader));
        cli_error(&error);
    }
    reader_close(reader);
}

void maze_solve_all(struct maze_solving *solving) {
    struct maze maze = {0};
    maze_script_load(&solving->script);
    cli_redirect(solving->output.path);
    for (enum read_status status; (status = maze_input_next(&solving->input, &maze)) != READ_END;)
        if (status == READ_OK)
            (solving->scenario ? solve_scenario : solve_one)(solving, &maze);
    script_free(&solving->script.script);
}
