/* A task's question, whose answer the task judges. */
#include <stdlib.h>
#include <string.h>

#include "core/scene.h"
#include "draw/render_text.h"
#include "grade/rubric/test.h"

enum { PICTURE_BYTES_MAX = 15000 }; /* a report would cut a larger one short */

static const char *const goals[] = {"right", "best", NULL};

static bool is_question(const struct test *test) {
    return test->subject->task != NULL;
}

static bool read_question(const struct test *test, struct trial *trial, struct error *error) {
    if (field_is(test->table, "goal", "best") && !test->subject->task->is_best)
        return fail(error, "%s has no best answer, only correct answers", test->subject->name);
    if (!trial->question.length)
        return fail(error, "a 'question' or 'pose' is required");
    const char *function = field_string(test->table, "call", NULL);
    if (function && (!*function || strpbrk(function, "() ")))
        return fail(error, "'call' takes only the function's name");
    if (!test->runner->run)
        return true;
    if (function)
        return fail(error, "it calls a Lua function, so --run cannot grade it");
    if (trial_field(test, trial, "calls"))
        return fail(error, "only a Lua script's 'calls' can be counted, so --run cannot grade it");
    struct text input = {0};
    const bool ok =
        test->subject->task->write_input(trial->question.bytes, trial->seed, &input, error);
    text_free(&input);
    return ok;
}

static bool ask_reference(struct test *test, const struct trial *trial, struct script_run *run,
                          uint64_t *calls, struct error *error) {
    struct answer answer = {0};
    run->function = field_string(test->table, "call", NULL);
    const enum ending ending =
        run_and_judge(run, test->subject->task, &trial->question, &answer, error);
    *calls = answer.calls;
    free(answer.numbers);
    return ending == END_NORMAL;
}

static bool read_reference(struct test *test, struct error *error) {
    if (test->runner->run) /* waiting for the clock is slow */
        test->patience = 1;
    return test_run_reference(test, ask_reference, error);
}

/* A right answer counts even if the program then exits with an error, as a loop that reads past the
 * end of its input does. */
static void ask_program(struct trial_outcome *outcome) {
    const struct task *task = outcome->test->subject->task;
    const void *question = outcome->trial->question.bytes;
    const bool needs_best = field_is(outcome->test->table, "goal", "best");
    struct text input = {0};
    struct command_run run;
    struct error mistake;
    task->write_input(question, outcome->trial->seed, &input, &mistake);
    const enum ending ending = trial_run_program(outcome, input.bytes, &run);
    const bool exited = ending == END_NORMAL || (ending == END_ERROR && run.status >= 0);
    if (exited && task->judge_output(question, text_string(&run.output), needs_best, &mistake)) {
        outcome->status = GRADE_OK;
        outcome->cause.cause[0] = '\0';
        outcome->credit = CREDIT_FULL;
    } else if (ending == END_NORMAL) {
        outcome->status = GRADE_WRONG;
        outcome->cause = mistake;
    }
    command_free(&run);
    text_free(&input);
}

/* Explains a failure with the task's picture of the answer, and of what the script examined. */
static void draw_failure(struct trial_outcome *outcome, const struct answer *answer,
                         const struct text *calls) {
    const struct task *task = outcome->test->subject->task;
    const void *question = outcome->trial->question.bytes;
    const struct answer trail = {.numbers = (int32_t *)calls->bytes,
                                 .count = calls->length / sizeof(int32_t)};
    struct scene scene = {0};
    struct text picture = {0};
    if (task->draw_answer && task->draw_answer(question, answer, &trail, &scene, &picture))
        render_text(&scene, &(struct render_style){.ascii = true}, &picture);
    if (picture.length && picture.length <= PICTURE_BYTES_MAX) {
        text_add(&outcome->explanation, picture.bytes);
        task->write(question, &outcome->given);
    }
    text_free(&picture);
    scene_free(&scene);
}

static void ask_script(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    const struct task *task = test->subject->task;
    const struct text *question = &outcome->trial->question;
    struct script_run run = trial_begin_run(outcome);
    const bool needs_best = field_is(test->table, "goal", "best");
    struct answer answer = {0};
    struct text trail = {0};
    run.function = field_string(test->table, "call", NULL);
    run.trail = &trail;
    trial_record_run(outcome, &run, run_and_judge(&run, task, question, &answer, &outcome->cause));
    if (outcome->status == GRADE_OK &&
        (!needs_best || task->is_best(question->bytes, &answer, &outcome->cause)))
        trial_credit_answer(outcome, answer.calls);
    for (size_t i = 0; i < answer.count; i++) /* a sum, since the order may not matter */
        outcome->answer_hash += mix64((uint32_t)answer.numbers[i]);
    if (outcome->credit != CREDIT_FULL)
        draw_failure(outcome, &answer, &trail);
    text_free(&trail);
    free(answer.numbers);
}

/* Fails a right answer that a second run does not repeat. */
static void require_repeatable(struct trial_outcome *outcome) {
    const struct runner *runner = outcome->code->runner;
    struct command_run run;
    struct error ignored;
    runner_run(runner, text_string(&outcome->given), &run, &outcome->log, &ignored);
    if (hash_bytes(0, text_string(&run.output), run.output.length) != outcome->answer_hash) {
        outcome->credit = CREDIT_NONE;
        error_set(&outcome->cause, "a second run on the same input printed something else");
    }
    command_free(&run);
}

static void run_question(struct trial_outcome *outcome) {
    if (!outcome->code->runner) {
        ask_script(outcome); /* the sandbox makes every script repeatable */
        return;
    }
    ask_program(outcome);
    if (outcome->credit == CREDIT_FULL && field_boolean(outcome->test->table, "repeatable"))
        require_repeatable(outcome);
}

const struct test_kind question_test = {
    .claims = is_question,
    .keys = (const struct field[]){{"goal", FIELD_STRING, .choices = goals},
                                   {"call", FIELD_STRING},
                                   {"distinct", FIELD_BOOLEAN},
                                   {"repeatable", FIELD_BOOLEAN},
                                   {"reference", FIELD_STRING},
                                   {"reference_calls", FIELD_LIST},
                                   {0}},
    .case_keys = (const struct field[]){{CALLS_KEY}, {0}},
    .has_start = true,
    .read_case = read_question,
    .read = read_reference,
    .run = run_question,
};
