#include <inttypes.h>
#include <string.h>

#include "cli/file_names.h"
#include "cmd/maze/files.h"
#include "games/maze/format/answers.h"

static const struct cli_tool tool = {.operands = "[FILE...]",
                                     .summary = "Describe mazes, and judge answers to them.",
                                     .examples =
                                         "maze-gen | maze-check\n"
                                         "maze-gen --braid 1 | maze-solve -a dfs | maze-check\n"
                                         "maze-gen 3x1 | maze-check --moves eeeeee"};

static struct maze_input input;
static const char *moves;      /* one answer for every maze */
static struct reader *answers; /* one answer for each maze; NULL without --answer */
static bool must_be_perfect, must_be_shortest, quiet;

static const char *yes_or_no(bool value) {
    return value ? "yes" : "no";
}

/* Whether there was an answer to skip. */
static bool skip_answer(const struct maze *maze) {
    return answers && maze_next_answer(answers, &input.dialect, maze, &(struct maze_verdict){0},
                                       &(struct error){0}) != READ_END;
}

static void check_answer(const struct maze *maze, struct text *report) {
    struct maze_verdict verdict;
    struct error error;
    bool parsed = true;
    if (answers)
        parsed = maze_next_answer(answers, &input.dialect, maze, &verdict, &error) != READ_BAD;
    else if (moves)
        parsed = maze_judge_moves(maze, moves, &verdict, &error);
    else
        verdict = maze_judge_marks(maze);
    if (!parsed) {
        cli_error(&error);
        return;
    }
    text_printf(report, "answer-length: %u\nlegal: %s\narrives: %s\nshortest: %s\n", verdict.length,
                yes_or_no(verdict.legal), yes_or_no(verdict.arrives), yes_or_no(verdict.shortest));
    if (maze->costs)
        text_printf(report, verdict.legal ? "answer-cost: %" PRIu64 "\n" : "answer-cost: none\n",
                    verdict.cost);
    if (!verdict.legal || !verdict.arrives || (must_be_shortest && !verdict.shortest))
        maze_input_report(&input, STATUS_NO, &verdict.reason);
}

static void check_maze(struct maze *maze, struct text *report) {
    struct error error;
    const bool answered = answers || moves || must_be_shortest || maze_is_marked(maze);
    const bool has_ends = maze_find_ends(maze, &error);
    if (!has_ends)
        maze_input_report(&input, answered ? STATUS_ERROR : STATUS_DONE, &error);
    const struct maze_stats stats = maze_measure(maze);
    text_printf(report, "cells: %u\nperfect: %s\nloops: %u\nunreachable: %u\ndead-ends: %u\n",
                stats.cells, yes_or_no(stats.perfect), stats.loops, stats.unreachable,
                stats.dead_ends);
    if (must_be_perfect && !maze_require_perfect(&stats, &error))
        maze_input_report(&input, STATUS_NO, &error);

    const uint32_t length = has_ends ? maze_shortest_length(maze) : MAZE_NONE;
    text_printf(report, length == MAZE_NONE ? "solution-length: none\n" : "solution-length: %u\n",
                length);
    if (maze->costs && length == MAZE_NONE)
        text_add(report, "solution-cost: none\n");
    else if (maze->costs)
        text_printf(report, "solution-cost: %" PRIu64 "\n", maze_cheapest_cost(maze));
    if (has_ends && length == MAZE_NONE)
        maze_input_report(&input, STATUS_NO, &(struct error){MAZE_NO_PATH});
    if (has_ends && answered)
        check_answer(maze, report);
    else
        skip_answer(maze);
}

static void check_all(void) {
    struct maze maze = {0};
    struct text report = {0};
    for (enum read_status status; (status = maze_input_next(&input, &maze)) != READ_END;) {
        if (status == READ_OK) {
            text_truncate(&report, 0);
            check_maze(&maze, &report);
            if (!quiet) {
                maze_output_separate();
                text_write(&report, stdout);
            }
        } else {
            skip_answer(&(struct maze){0});
        }
    }
    if (skip_answer(&maze)) {
        cli_note("%s: there are more answers than mazes; an answer is one line of moves, or one "
                 "copy of the maze",
                 reader_name(answers));
        cli_raise_status(STATUS_NO);
    }
    text_free(&report);
}

static bool reads_stdin(struct cli_operands files) {
    for (int i = 0; i < files.count; i++)
        if (strcmp(files.words[i], "-") == 0)
            return true;
    return files.count == 0;
}

int main(int argc, char **argv) {
    const char *output_path = NULL, *answer_path = NULL;
    const struct cli_option options[] = {
        {0, "moves", "MOVES", "judge these moves: n, s, e, w, u and d", cli_string(&moves)},
        {0, "answer", "FILE", "judge FILE's moves or marked copies, one for each maze",
         cli_string(&answer_path)},
        {0, "shortest", NULL, "require a shortest path: with step costs, a cheapest",
         cli_flag(&must_be_shortest)},
        {0, "perfect", NULL, "require a perfect maze", cli_flag(&must_be_perfect)},
        {'q', "quiet", NULL, "print only what is wrong", cli_flag(&quiet)},
        cli_output_option(&output_path),
        maze_input_options(&input),
        {0},
    };
    input.files.files = cli_parse(argc, argv, &tool, options);
    if (moves && answer_path)
        cli_usage_error("give the answer with --moves or with --answer, not both");
    if (answer_path && strcmp(answer_path, "-") == 0 && reads_stdin(input.files.files))
        cli_usage_error("the answers come from stdin, so name the file of mazes");
    file_name_require_text(output_path, "maze-show");
    cli_redirect_report(output_path);
    struct error error;
    answers = answer_path ? reader_open(answer_path, &error) : NULL;
    if (answer_path && !answers)
        cli_die(&error);
    check_all();
    reader_close(answers);
    return cli_finish();
}
