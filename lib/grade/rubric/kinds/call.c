/* A call of one of the student's Lua functions, whose result is compared with the expected one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/rubric/test.h"

enum { ARGUMENTS_MAX = 8, VALUE_SHOWN_MAX = 300 };
#define TOLERANCE 1e-9 /* floating-point sums depend on the order of addition */

static bool is_call(const struct test *test) {
    return field_get(test->table, "call") != NULL;
}

/* Calls the test's function in run->script. The caller frees `call`, even after a fault. */
static enum ending call_function(const struct test *test, const struct trial *trial,
                                 struct script_run *run, struct script_call *call,
                                 struct error *error) {
    const struct value *list = trial_field(test, trial, "arguments");
    struct value arguments[ARGUMENTS_MAX];
    *call = (struct script_call){.function = field_string(test->table, "call", ""),
                                 .game = test->subject->game,
                                 .state = trial->start,
                                 .task = trial->question.length ? test->subject->task : NULL,
                                 .question = &trial->question,
                                 .arguments = arguments,
                                 .argument_count = list ? list->count : 0};
    for (size_t i = 0; list && i < list->count; i++)
        arguments[i] = list->fields[i].value;
    run->limits = test->limits;
    run->seed = trial->seed;
    const enum ending ending = run_call(run, call, error);
    call->arguments = NULL;
    return ending;
}

static bool read_call(const struct test *test, struct trial *trial, struct error *error) {
    const struct value *arguments = trial_field(test, trial, "arguments");
    const char *function = field_string(test->table, "call", "");
    if (!*function || strpbrk(function, "() "))
        return fail(error, "'call' takes only the function's name: list the rest in 'arguments'");
    if (arguments && arguments->count > ARGUMENTS_MAX)
        return fail(error, "a call takes at most %d 'arguments'", ARGUMENTS_MAX);
    if (!trial_field(test, trial, "expect") && !field_get(test->table, "reference") &&
        !field_get(test->table, "answers"))
        return fail(error, "give a value to 'expect', or a 'reference' that computes it");
    return true;
}

/* Runs every trial on the teacher's solution, and stores the return values in test->answers. */
static bool run_reference(struct test *test, const char *name, struct error *error) {
    struct script script = {0};
    bool ok = test_read_script(test, name, &script, error);
    struct value_field *answers = allocate(test->trial_count, sizeof *answers);
    test->answers = (struct value){.kind = VALUE_TABLE, .fields = answers};
    for (size_t i = 0; ok && i < test->trial_count; i++) {
        struct script_run run = {.script = &script};
        struct script_call call;
        ok = call_function(test, &test->trials[i], &run, &call, error) == END_NORMAL;
        if (ok && call.values[0].kind == VALUE_NIL)
            ok = fail(error, "%s returned nil", call.function);
        answers[i].key = (struct value){.kind = VALUE_NUMBER, .number = (double)i + 1};
        answers[i].value = call.values[0];
        test->answers.count++;
        call.values[0] = (struct value){.kind = VALUE_NIL}; /* moved, so not freed below */
        call_free(&call);
    }
    script_free(&script);
    return ok || fail(error, "the reference: %s", error->cause);
}

static bool read_answers(struct test *test, struct error *error) {
    const char *reference = field_string(test->table, "reference", NULL);
    const struct value *answers = field_get(test->table, "answers");
    if (reference && answers)
        return fail(error, "give a 'reference' or 'answers', not both");
    if (answers && answers->count != test->trial_count)
        return fail(error, "there are %zu 'answers' for %zu calls", answers->count,
                    test->trial_count);
    return !reference || run_reference(test, reference, error);
}

static bool values_match(const struct value *a, const struct value *b) {
    if (a->kind == VALUE_NUMBER && b->kind == VALUE_NUMBER)
        return a->number == b->number || fabs(a->number - b->number) <= TOLERANCE;
    if (a->kind != VALUE_TABLE || b->kind != VALUE_TABLE)
        return value_compare(a, b) == 0;
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = value_compare(&a->fields[i].key, &b->fields[i].key) == 0 &&
               values_match(&a->fields[i].value, &b->fields[i].value);
    return same;
}

static bool values_match_in_any_order(const struct value *a, const struct value *b) {
    if (!field_is_list(a) || !field_is_list(b) || a->count != b->count)
        return values_match(a, b);
    bool *used = allocate(b->count + 1, sizeof *used), same = true;
    for (size_t i = 0; same && i < a->count; i++) {
        size_t j = 0;
        while (j < b->count && (used[j] || !values_match(&a->fields[i].value, &b->fields[j].value)))
            j++;
        same = j < b->count;
        used[j] = true;
    }
    free(used);
    return same;
}

static void add_value(struct text *out, const char *prefix, const struct value *value) {
    text_add(out, prefix);
    const size_t end = out->length + VALUE_SHOWN_MAX;
    value_write(value, out);
    if (out->length > end) {
        text_truncate(out, end);
        text_add(out, "...");
    }
}

static bool check_return_value(const struct test *test, const struct trial *trial,
                               const struct value *value, struct error *error) {
    const struct value *expected = trial_field(test, trial, "expect");
    const struct value *answers = field_get(test->table, "answers");
    if (!expected)
        expected = &(answers ? answers : &test->answers)->fields[trial - test->trials].value;
    const struct value *arguments = trial_field(test, trial, "arguments");
    if (field_boolean(test->table, "any_order") ? values_match_in_any_order(value, expected)
                                                : values_match(value, expected))
        return true;
    struct text message = {0};
    text_add(&message, field_string(test->table, "call", ""));
    for (size_t i = 0; arguments && i < arguments->count; i++)
        add_value(&message, i ? ", " : ", given ", &arguments->fields[i].value);
    add_value(&message, arguments ? ", returned " : " returned ", value);
    add_value(&message, ", not ", expected);
    error_set(error, "%s", message.bytes);
    text_free(&message);
    return false;
}

static void run_function(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    struct script_run run = {.script = outcome->code->script, .log = &outcome->log};
    struct script_call call;
    trial_record_run(outcome, &run,
                     call_function(test, outcome->trial, &run, &call, &outcome->cause));
    if (outcome->status == GRADE_OK &&
        check_return_value(test, outcome->trial, &call.values[0], &outcome->cause))
        trial_credit_answer(outcome, call.calls);
    call_free(&call);
}

const struct test_kind call_test = {
    .claims = is_call,
    .keys = (const struct field[]){{"call", FIELD_STRING},
                                   {"reference", FIELD_STRING},
                                   {"answers", FIELD_LIST},
                                   {"any_order", FIELD_BOOLEAN},
                                   {0}},
    .case_keys = (const struct field[]){{"arguments", FIELD_LIST}, {"expect"}, {CALLS_KEY}, {0}},
    .has_start = true,
    .needs_lua = true,
    .read_case = read_call,
    .read = read_answers,
    .run = run_function,
};
