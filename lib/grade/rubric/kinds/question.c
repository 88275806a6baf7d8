/* A task's question, whose answer the task judges. */
#include <stdlib.h>

#include "grade/rubric/test.h"

static const char *const goals[] = {"right", "best", NULL};

static bool is_question(const struct test *test) {
    return test->subject->task != NULL;
}

static bool read_question(const struct test *test, struct trial *trial, struct error *error) {
    if (field_is(test->table, "goal", "best") && !test->subject->task->is_best)
        return fail(error, "%s has no best answer, only correct answers", test->subject->name);
    return trial->question.length || fail(error, "a 'question' or 'pose' is required");
}

static bool ask_reference(struct test *test, const struct trial *trial, struct script_run *run,
                          uint64_t *calls, struct error *error) {
    struct answer answer = {0};
    const enum ending ending =
        run_and_judge(run, test->subject->task, &trial->question, &answer, error);
    *calls = answer.calls;
    free(answer.numbers);
    return ending == END_NORMAL;
}

static bool read_reference(struct test *test, struct error *error) {
    return test_run_reference(test, ask_reference, error);
}

static void run_question(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    const struct task *task = test->subject->task;
    const struct text *question = &outcome->trial->question;
    struct script_run run = trial_begin_run(outcome);
    const bool needs_best = field_is(test->table, "goal", "best");
    struct answer answer = {0};
    trial_record_run(outcome, &run, run_and_judge(&run, task, question, &answer, &outcome->cause));
    if (outcome->status == GRADE_OK &&
        (!needs_best || task->is_best(question->bytes, &answer, &outcome->cause)))
        trial_credit_answer(outcome, answer.calls);
    for (size_t i = 0; i < answer.count; i++) /* a sum, since the order may not matter */
        outcome->answer_hash += mix64((uint32_t)answer.numbers[i]);
    free(answer.numbers);
}

const struct test_kind question_test = {
    .claims = is_question,
    .keys = (const struct field[]){{"goal", FIELD_STRING, .choices = goals},
                                   {"distinct", FIELD_BOOLEAN},
                                   {"reference", FIELD_STRING},
                                   {"reference_calls", FIELD_LIST},
                                   {0}},
    .case_keys = (const struct field[]){{CALLS_KEY}, {0}},
    .has_start = true,
    .needs_lua = true,
    .read_case = read_question,
    .read = read_reference,
    .run = run_question,
};
