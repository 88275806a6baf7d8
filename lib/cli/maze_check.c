#include "cli/maze_check.h"

#include <string.h>

#include "maze/check.h"
#include "maze/flood.h"

static const char *yes_or_no(bool truth) {
    return truth ? "yes" : "no";
}

static bool is_no_answer(const char *line) {
    return strcmp(skip_space(line), "-") == 0;
}

static bool is_one_line(const char *line) {
    return is_no_answer(line) || maze_is_moves(line);
}

/* Passes over blank lines, and leaves the first other line to be read. */
static enum read_status peek_answer(struct reader *answers, struct line *line,
                                    struct error *error) {
    enum read_status status;
    while ((status = reader_line(answers, line, error)) == READ_OK && !*skip_space(line->text))
        continue;
    if (status == READ_OK)
        reader_unread(answers);
    return status;
}

/* An answer is a line of moves, a marked copy of the maze, or "-" for none. False if it is not. */
static bool judge_next_answer(struct reader *answers, const struct maze_spelling *spelling,
                              const struct maze *maze, struct maze_verdict *verdict,
                              struct error *error) {
    struct line line;
    struct maze copy = {0};
    enum read_status status = peek_answer(answers, &line, error);
    *verdict = (struct maze_verdict){.fault = {"there is no answer to this maze"}};
    if (status != READ_OK)
        return status == READ_END;
    if (is_one_line(line.text)) {
        reader_line(answers, &line, error);
        return is_no_answer(line.text) || maze_judge_moves(maze, line.text, verdict, error) ||
               reader_blame(answers, error) == READ_OK;
    }
    status =
        maze_read(answers, &(struct maze_spelling){MAZE_ANY_FORM, spelling->wall, spelling->floor},
                  &copy, error);
    if (status == READ_OK)
        *verdict = maze_judge_copy(maze, &copy);
    maze_free(&copy);
    return status != READ_BAD;
}

/* The answer to a maze that cannot be judged must not be taken for the next maze's. */
static void skip_answer(struct reader *answers) {
    struct line line;
    struct maze copy = {0};
    struct error ignored;
    if (peek_answer(answers, &line, &ignored) != READ_OK)
        return;
    if (is_one_line(line.text))
        reader_line(answers, &line, &ignored);
    else
        maze_read(answers, NULL, &copy, &ignored);
    maze_free(&copy);
}

static void check_answer(const struct maze_checking *checking, struct reader *answers,
                         const struct maze *maze, struct text *report) {
    struct maze_verdict verdict;
    struct error error;
    if (answers ? !judge_next_answer(answers, &checking->input.spelling, maze, &verdict, &error)
                : checking->moves && !maze_judge_moves(maze, checking->moves, &verdict, &error)) {
        cli_complain(&error);
        return;
    }
    if (!answers && !checking->moves)
        verdict = maze_judge_marks(maze);
    text_printf(report, "answer-length: %u\nlegal: %s\narrives: %s\nshortest: %s\n", verdict.length,
                yes_or_no(verdict.legal), yes_or_no(verdict.arrives), yes_or_no(verdict.shortest));
    if (!verdict.legal || !verdict.arrives || (checking->must_be_shortest && !verdict.shortest))
        maze_input_blame(&checking->input, STATUS_NO, &verdict.fault);
}

static void check_one(const struct maze_checking *checking, struct reader *answers,
                      struct maze *maze, struct text *report) {
    struct error error;
    const bool answered =
        answers || checking->moves || checking->must_be_shortest || maze_is_marked(maze);
    const bool has_ends = maze_find_ends(maze, &error);
    if (!has_ends)
        maze_input_blame(&checking->input, answered ? STATUS_TROUBLE : STATUS_DONE, &error);
    const struct maze_survey survey = maze_survey(maze);
    text_printf(report, "cells: %u\nperfect: %s\nloops: %u\nunreachable: %u\ndead-ends: %u\n",
                survey.cells, yes_or_no(survey.perfect), survey.loops, survey.unreachable,
                survey.dead_ends);
    if (checking->must_be_perfect && !maze_require_perfect(&survey, &error))
        maze_input_blame(&checking->input, STATUS_NO, &error);

    const uint32_t length = has_ends ? maze_shortest_length(maze) : NOWHERE;
    text_printf(report, length == NOWHERE ? "solution-length: none\n" : "solution-length: %u\n",
                length);
    if (has_ends && length == NOWHERE)
        maze_input_blame(&checking->input, STATUS_NO,
                         &(struct error){"there is no way from the start to the end"});
    if (has_ends && answered)
        check_answer(checking, answers, maze, report);
    else if (answers)
        skip_answer(answers);
}

void maze_check_all(struct maze_checking *checking) {
    struct maze maze = {0};
    struct text report = {0};
    struct error error;
    struct line line;
    struct reader *answers = checking->answers ? reader_open(checking->answers, &error) : NULL;
    if (checking->answers && !answers)
        cli_die(&error);
    for (enum read_status status;
         (status = maze_input_next(&checking->input, &maze)) != READ_END;) {
        if (status == READ_BAD) {
            if (answers)
                skip_answer(answers);
            continue;
        }
        const bool first = report.length == 0;
        text_cut(&report, 0);
        text_add(&report, first ? "" : "\n");
        check_one(checking, answers, &maze, &report);
        if (!checking->quiet)
            text_write(&report, stdout);
    }
    if (answers && peek_answer(answers, &line, &error) != READ_END) {
        cli_note("%s: there are more answers than mazes", reader_name(answers));
        cli_raise(STATUS_NO);
    }
    reader_close(answers);
    text_free(&report);
}
