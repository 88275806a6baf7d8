#include "cmd/sudoku/answer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cmd/sudoku/steps.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"
#include "players/lua/run.h"

uint64_t sudoku_solutions_wanted(const struct sudoku_solving *solving) {
    return MAX(solving->count ? solving->limit : 1, solving->unique ? 2U : 1U);
}

void sudoku_answer_failure(const struct sudoku *grid, const char *reason, enum cli_status status,
                           struct sudoku_answers *answers) {
    if (grid)
        sudoku_write_line(grid, &answers->lines);
    text_add(&answers->lines, grid ? "\t" : "?\t");
    text_add_printable(&answers->lines, reason, strcspn(reason, "\n"), "");
    text_add_char(&answers->lines, '\n');
    answers->status = MAX(answers->status, status);
}

static void add_solution(const struct sudoku *solution, struct sudoku_answers *answers) {
    sudoku_write_line(solution, &answers->lines);
    text_add_char(&answers->lines, '\n');
}

void sudoku_answer_search(const struct sudoku_solving *solving, const struct sudoku *puzzle,
                          uint64_t count, const struct sudoku *solution,
                          struct sudoku_answers *answers) {
    const bool good = count == 1 || (count > 1 && !solving->unique);
    struct error error;
    if (solving->count) {
        text_printf(&answers->lines, "%" PRIu64 "\n", MIN(count, solving->limit));
        answers->reached_limit |= count >= solving->limit;
        answers->status = MAX(answers->status, good ? STATUS_DONE : STATUS_NO);
    } else if (good) {
        add_solution(solution, answers);
    } else {
        sudoku_explain_count(puzzle, count, &error);
        sudoku_answer_failure(puzzle, error.cause, STATUS_NO, answers);
    }
}

/* A 9x9 puzzle goes through the lanes even alone, so that one with several solutions gets the same
 * one wherever it stands in the input. */
static uint64_t solve_fast(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution) {
    if (puzzle->side != SUDOKU_CLASSIC_SIDE)
        return sudoku_solve(puzzle, limit, solution);
    const struct sudoku_classic classic = sudoku_to_classic(puzzle);
    struct sudoku_classic first = classic;
    uint64_t count;
    sudoku_solve_batch(&classic, 1, limit, &first, &count);
    *solution = sudoku_from_classic(&first);
    return count;
}

/* A script's fault goes in the puzzle's line, and in full, with its traceback, in the log. */
static void answer_by_script(const struct sudoku_solving *solving, const struct sudoku *puzzle,
                             struct sudoku_answers *answers) {
    struct run run = {&solving->script, solving->limits, solving->seed, &answers->log};
    struct text question = {0};
    struct answer answer = {0};
    struct sudoku solution;
    struct error error;
    text_add_bytes(&question, puzzle, sizeof *puzzle);
    const enum ending ending = run_task(&run, &sudoku_solve_task, &question, &answer, &error);
    if (ending != END_NORMAL) {
        text_printf(&answers->log, "%s: %s\n", cli_name(), error.cause);
        script_add_blamed_line(&solving->script, error.cause, &answers->log);
        sudoku_answer_failure(puzzle, error.cause,
                              ending == END_HOST_FAILURE ? STATUS_ERROR : STATUS_NO, answers);
    } else if (sudoku_judge_answer(puzzle, &answer, &solution, &error)) {
        add_solution(&solution, answers);
    } else {
        error_set(&error, "wrong answer: %s", error.cause);
        sudoku_answer_failure(puzzle, error.cause, STATUS_NO, answers);
    }
    free(answer.numbers);
    text_free(&question);
}

void sudoku_answer(const struct sudoku_solving *solving, const struct sudoku *puzzle,
                   struct sudoku_answers *answers) {
    const uint64_t wanted = sudoku_solutions_wanted(solving);
    struct sudoku reached;
    struct error error;
    if (solving->method == SUDOKU_BY_RULES) {
        /* What is solved without a guess has one solution, so -u needs nothing more. */
        if (sudoku_steps_rules(puzzle, &reached, &error))
            add_solution(&reached, answers);
        else
            sudoku_answer_failure(&reached, error.cause, STATUS_NO, answers);
        return;
    }
    const uint64_t count = solving->method == SUDOKU_BY_RECURSE
                               ? sudoku_steps_recurse(puzzle, wanted, &reached)
                               : solve_fast(puzzle, wanted, &reached);
    /* A script is not troubled with a puzzle to which no answer would be right. */
    if (solving->method == SUDOKU_BY_SCRIPT && count == 1)
        answer_by_script(solving, puzzle, answers);
    else
        sudoku_answer_search(solving, puzzle, count, &reached, answers);
}
