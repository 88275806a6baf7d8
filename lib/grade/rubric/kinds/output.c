/* Any program's output for a given input, compared with the teacher's. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/paths.h"
#include "grade/rubric/test.h"

/* In the order of enum comparison. */
static const char *const comparisons[] = {"lines", "words", "exact", NULL};

static const struct field reference_keys[] = {
    {"file", FIELD_STRING}, {"build", FIELD_STRING}, {"run", FIELD_STRING}, {0}};
static const struct field output_keys[] = {{"compare", FIELD_STRING, .choices = comparisons},
                                           {"reference", FIELD_STRING, .inner = reference_keys},
                                           {"answers", FIELD_LIST},
                                           {"files", FIELD_STRING},
                                           {0}};
static const struct field case_keys[] = {{"input", FIELD_STRING}, {"output", FIELD_STRING}, {0}};

static bool is_output(const struct test *test) {
    const struct value *cases = field_get(test->table, "cases");
    const struct value *first = cases && cases->count ? &cases->fields[0].value : NULL;
    for (const struct field *key = case_keys; key->name; key++)
        if (field_get(test->table, key->name) || field_get(first, key->name))
            return true;
    if (field_get(test->table, "files"))
        return true;
    if (test->subject->game)
        return field_get(test->table, "reference") || field_get(test->table, "answers");
    return !test->subject->task;
}

/* Replaces the trial's question with the whole input: any position or question, then `input`. */
static bool read_input(const struct test *test, struct trial *trial, struct error *error) {
    const struct value *given = trial_field(test, trial, "input");
    struct text input = {0};
    if (trial->start &&
        (trial_field(test, trial, "position") || trial_field(test, trial, "opening"))) {
        test->subject->game->write(trial->start, POSITION_LINE, &input);
        text_add_char(&input, '\n');
    }
    if (trial->question.length &&
        !test->subject->task->write_input(trial->question.bytes, trial->seed, &input, error))
        return false;
    text_add(&input, given ? text_string(&given->string) : "");
    text_free(&trial->question);
    trial->question = input;
    return true;
}

static bool run_trials(struct test *test, const struct runner *reference, struct error *error) {
    struct value_field *answers = allocate(test->trial_count, sizeof *answers);
    test->answers = (struct value){.kind = VALUE_TABLE, .fields = answers};
    for (size_t i = 0; i < test->trial_count; i++) {
        struct command_run run;
        const char *input = text_string(&test->trials[i].question);
        const enum ending ending = runner_run(reference, input, &run, NULL, error);
        answers[i] = (struct value_field){.key = {.kind = VALUE_NUMBER, .number = (double)i + 1},
                                          .value = {.kind = VALUE_STRING, .string = run.output}};
        test->answers.count++;
        text_free(&run.errors);
        if (ending != END_NORMAL)
            return fail(error, "case %zu: %s", i + 1, error->cause);
    }
    return true;
}

/* The reference is built and run as a student's program is, unless it has commands of its own. */
static bool run_reference(struct test *test, const struct value *reference, struct error *error) {
    struct runner_settings settings = *test->runner;
    const bool is_table = reference->kind == VALUE_TABLE;
    const char *name =
        is_table ? field_string(reference, "file", NULL) : text_string(&reference->string);
    if (!name)
        return fail(error, "give its 'file'");
    settings.build =
        field_string(reference, "build", field_get(reference, "run") ? NULL : settings.build);
    settings.run = field_string(reference, "run", settings.run);

    struct text path = {0};
    struct submission files;
    struct runner runner = {0};
    path_add_sibling(&path, test->rubric_path, name);
    bool ok = runner_read_files(path.bytes, test->player_pattern, &files, &test->hash, error);
    ok = ok && runner_check(&settings, error);
    ok = ok && runner_open(&runner, &settings, &files, error) == GRADE_OK;
    ok = ok && run_trials(test, &runner, error);
    runner_close(&runner);
    submission_free(&files);
    text_free(&path);
    return ok;
}

/* NULL if the trial has none. */
static const struct value *expected_output(const struct test *test, const struct trial *trial) {
    const struct value *own = trial_field(test, trial, "output");
    const struct value *answers =
        test->answers.count ? &test->answers : field_get(test->table, "answers");
    return own || !answers ? own : &answers->fields[trial - test->trials].value;
}

static bool read_outputs(struct test *test, struct error *error) {
    const struct value *reference = field_get(test->table, "reference");
    const struct value *answers = field_get(test->table, "answers");
    test->patience = 1; /* waiting for the clock is slow */
    if (!test->runner->run)
        return fail(error, "it checks a program's output, so give --run, or 'run' in the rubric");
    if (reference && answers)
        return fail(error, "give a 'reference' or 'answers', not both");
    if (answers && answers->count != test->trial_count)
        return fail(error, "there are %zu 'answers' for %zu cases", answers->count,
                    test->trial_count);
    if (reference && !run_reference(test, reference, error))
        return fail(error, "the reference: %s", error->cause);
    for (size_t i = 0; i < test->trial_count; i++) {
        const struct value *expected = expected_output(test, &test->trials[i]);
        if (!expected || expected->kind != VALUE_STRING)
            return fail(error,
                        "case %zu: give the 'output' as a string, or a 'reference' that prints it",
                        i + 1);
    }
    return true;
}

static void run_program(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    const char *input = text_string(&outcome->trial->question);
    const struct text *expected = &expected_output(test, outcome->trial)->string;
    int how;
    parse_choice(field_string(test->table, "compare", "lines"), comparisons, &how, &outcome->cause);
    struct command_run run;
    const enum ending ending = trial_run_program(outcome, input, &run);
    if (ending == END_NORMAL && compare_output(how, &run.output, expected, &outcome->cause))
        outcome->credit = CREDIT_FULL;
    else if (ending == END_NORMAL)
        outcome->status = GRADE_WRONG;
    command_free(&run);
}

const struct test_kind output_test = {
    .claims = is_output,
    .keys = output_keys,
    .case_keys = case_keys,
    .has_start = true,
    .read_case = read_input,
    .read = read_outputs,
    .run = run_program,
};
