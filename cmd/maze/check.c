#include "cmd/maze/check.h"

#include "games/maze/bfs.h"
#include "games/maze/format/answers.h"

static const char *yes_or_no(bool truth) {
    return truth ? "yes" : "no";
}

static void check_answer(const struct maze_checking *checking, struct reader *answers,
                         const struct maze *maze, struct text *report) {
    struct maze_verdict verdict;
    struct error error;
    bool ok = true;
    if (answers)
        ok = maze_judge_next_answer(answers, &checking->input.dialect, maze, &verdict, &error);
    else if (checking->moves)
        ok = maze_judge_moves(maze, checking->moves, &verdict, &error);
    else
        verdict = maze_judge_marks(maze);
    if (!ok) {
        cli_error(&error);
        return;
    }
    text_printf(report, "answer-length: %u\nlegal: %s\narrives: %s\nshortest: %s\n", verdict.length,
                yes_or_no(verdict.legal), yes_or_no(verdict.arrives), yes_or_no(verdict.shortest));
    if (!verdict.legal || !verdict.arrives || (checking->must_be_shortest && !verdict.shortest))
        maze_input_report(&checking->input, STATUS_NO, &verdict.reason);
}

static void check_one(const struct maze_checking *checking, struct reader *answers,
                      struct maze *maze, struct text *report) {
    struct error error;
    const bool answered =
        answers || checking->moves || checking->must_be_shortest || maze_is_marked(maze);
    const bool has_ends = maze_find_ends(maze, &error);
    if (!has_ends)
        maze_input_report(&checking->input, answered ? STATUS_ERROR : STATUS_DONE, &error);
    const struct maze_stats stats = maze_measure(maze);
    text_printf(report, "cells: %u\nperfect: %s\nloops: %u\nunreachable: %u\ndead-ends: %u\n",
                stats.cells, yes_or_no(stats.perfect), stats.loops, stats.unreachable,
                stats.dead_ends);
    if (checking->must_be_perfect && !maze_require_perfect(&stats, &error))
        maze_input_report(&checking->input, STATUS_NO, &error);

    const uint32_t length = has_ends ? maze_shortest_length(maze) : MAZE_NONE;
    text_printf(report, length == MAZE_NONE ? "solution-length: none\n" : "solution-length: %u\n",
                length);
    if (has_ends && length == MAZE_NONE)
        maze_input_report(&checking->input, STATUS_NO,
                          &(struct error){"there is no path from the start to the end"});
    if (has_ends && answered)
        check_answer(checking, answers, maze, report);
    else if (answers)
        maze_skip_answer(answers, &checking->input.dialect, maze);
}

void maze_check_all(struct maze_checking *checking) {
    struct maze maze = {0};
    struct text report = {0};
    struct error error;
    const struct maze_dialect *dialect = &checking->input.dialect;
    struct reader *answers = checking->answers ? reader_open(checking->answers, &error) : NULL;
    if (checking->answers && !answers)
        cli_die(&error);
    for (enum read_status status;
         (status = maze_input_next(&checking->input, &maze)) != READ_END;) {
        if (status == READ_BAD) {
            if (answers)
                maze_skip_answer(answers, dialect, &maze);
            continue;
        }
        const bool first = report.length == 0;
        text_cut(&report, 0);
        text_add(&report, first ? "" : "\n");
        check_one(checking, answers, &maze, &report);
        if (!checking->quiet)
            text_write(&report, stdout);
    }
    if (answers && maze_skip_answer(answers, dialect, &maze)) {
        cli_note("%s: there are more answers than mazes; an answer is one line of moves, or one "
                 "copy of the maze",
                 reader_name(answers));
        cli_raise(STATUS_NO);
    }
    reader_close(answers);
    text_free(&report);
}
