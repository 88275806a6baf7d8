/* A call of one of the student's Lua functions. Its result is compared with the expected value, or
 * judged by the teacher's check. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "grade/rubric/test.h"

EMBED(check_driver, "lib/grade/rubric/kinds/check.lua");

enum { ARGUMENTS_MAX = 8, VALUE_SHOWN_MAX = 300 };
#define TOLERANCE 1e-9 /* floating-point sums depend on the order of addition */

/* With a `goal`, the function answers a task's question, and the task judges the answer. */
static bool is_call(const struct test *test) {
    return field_get(test->table, "call") &&
           !(test->subject->task && field_get(test->table, "goal"));
}

static const char *function_name(const struct test *test) {
    return field_string(test->table, "call", "");
}

/* A call whose first argument is the trial's game or question. */
static struct script_call begin_call(const struct test *test, const struct trial *trial,
                                     const char *function) {
    return (struct script_call){.function = function,
                                .game = test->subject->game,
                                .state = trial->start,
                                .task = trial->question.length ? test->subject->task : NULL,
                                .question = &trial->question};
}

/* Calls the test's function in run->script. The caller frees `call`, even after a fault. */
static enum ending call_function(const struct test *test, const struct trial *trial,
                                 struct script_run *run, struct script_call *call,
                                 struct error *error) {
    const struct value *list = trial_field(test, trial, "arguments");
    struct value arguments[ARGUMENTS_MAX];
    *call = begin_call(test, trial, function_name(test));
    call->arguments = arguments;
    for (size_t i = 0; list && i < list->count; i++)
        arguments[call->argument_count++] = list->fields[i].value;
    const enum ending ending = run_call(run, call, error);
    call->arguments = NULL;
    return ending;
}

/* NULL if there is only a check. */
static const struct value *expected_value(const struct test *test, const struct trial *trial) {
    const struct value *expected = trial_field(test, trial, "expect");
    const struct value *answers =
        test->answers.count ? &test->answers : field_get(test->table, "answers");
    return expected || !answers ? expected : &answers->fields[trial - test->trials].value;
}

/* Returns END_NORMAL if the check accepts the results, and END_ILLEGAL if it rejects them. */
static enum ending run_check(const struct test *test, const struct trial *trial,
                             const struct script_call *student, struct error *error) {
    const struct value *arguments = trial_field(test, trial, "arguments");
    const struct value *expected = expected_value(test, trial);
    struct value_field results[VALUE_RESULTS_MAX];
    struct value given[3] = {{.kind = VALUE_TABLE, .fields = results}, {.kind = VALUE_TABLE}};
    for (size_t i = 0; i < VALUE_RESULTS_MAX; i++)
        if (student->values[i].kind != VALUE_NIL)
            results[given[0].count++] = (struct value_field){
                .key = field_make_number((double)i + 1), .value = student->values[i]};
    if (arguments)
        given[1] = *arguments;
    if (expected)
        given[2] = *expected;

    struct script_run run = {.script = &test->check, .limits = DEFAULT_LIMITS, .seed = trial->seed};
    struct script_call call = begin_call(test, trial, "judge");
    call.arguments = given;
    call.argument_count = COUNT_OF(given);
    enum ending ending = run_call(&run, &call, error);
    if (ending == END_NORMAL && !call.values[0].boolean) {
        error_set(error, "%s", text_string(&call.values[1].string));
        ending = END_ILLEGAL;
    } else if (ending != END_NORMAL) {
        error_set(error, "the check failed: %s", error->cause);
        ending = END_HOST_FAILURE;
    }
    call_free(&call);
    return ending;
}

/* The check gets no folder to require from, because a handout holds only its source. */
static bool read_check(struct test *test, struct error *error) {
    const char *name = field_string(test->table, "check", NULL);
    if (name) {
        struct value *source = field_set(&test->computed, "check_source", field_make_string(""));
        if (!test_read_file(test, name, &source->string, error))
            return false;
    }
    const struct value *source = test_field(test, "check_source");
    if (!source)
        return true;
    script_add_file(&test->check, "driver", check_driver, check_driver_end - check_driver);
    script_add_file(&test->check, "check.lua", text_string(&source->string), source->string.length);
    struct script_run run = {.script = &test->check, .limits = DEFAULT_LIMITS};
    struct script_call call = {.function = "verify"};
    const bool loads = run_call(&run, &call, error) == END_NORMAL;
    call_free(&call);
    return loads || fail(error, "the check: %.*s", (int)strcspn(error->cause, "\n"), error->cause);
}

static bool call_reference(struct test *test, const struct trial *trial, struct script_run *run,
                           uint64_t *calls, struct error *error) {
    struct script_call call;
    bool ok = call_function(test, trial, run, &call, error) == END_NORMAL;
    if (ok && call.values[0].kind == VALUE_NIL)
        ok = fail(error, "%s returned nil", call.function);
    field_append(&test->answers, call.values[0]);
    if (ok && test->check.count && run_check(test, trial, &call, error) != END_NORMAL)
        ok = fail(error, "it does not pass the check: %s", error->cause);
    call.values[0] = (struct value){.kind = VALUE_NIL}; /* moved, so not freed below */
    *calls = call.calls;
    call_free(&call);
    return ok;
}

static bool read_call(const struct test *test, struct trial *trial, struct error *error) {
    static const char *const judges[] = {"expect", "reference", "answers", "check", "check_source"};
    const struct value *arguments = trial_field(test, trial, "arguments");
    if (!*function_name(test) || strpbrk(function_name(test), "() "))
        return fail(error, "'call' takes only the function's name: list the rest in 'arguments'");
    if (arguments && arguments->count > ARGUMENTS_MAX)
        return fail(error, "a call takes at most %d 'arguments'", ARGUMENTS_MAX);
    for (size_t i = 0; i < COUNT_OF(judges); i++)
        if (trial_field(test, trial, judges[i]))
            return true;
    return fail(error, "give a value to 'expect', a 'reference' that computes it, or a 'check'");
}

static bool read_answers(struct test *test, struct error *error) {
    const struct value *answers = field_get(test->table, "answers");
    if (field_get(test->table, "reference") && answers)
        return fail(error, "give a 'reference' or 'answers', not both");
    if (answers && answers->count != test->trial_count)
        return fail(error, "there are %zu 'answers' for %zu calls", answers->count,
                    test->trial_count);
    return read_check(test, error) && test_run_reference(test, call_reference, error);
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

/* The check, if there is one, replaces the comparison with the expected value. */
static bool judge_results(struct trial_outcome *outcome, const struct script_call *call) {
    const struct test *test = outcome->test;
    const struct value *expected = expected_value(test, outcome->trial);
    struct error objection;
    if (test->check.count) {
        const enum ending ending = run_check(test, outcome->trial, call, &objection);
        if (ending == END_HOST_FAILURE) {
            outcome->status = GRADE_UNGRADED;
            outcome->cause = objection;
        }
        if (ending != END_ILLEGAL)
            return ending == END_NORMAL;
    } else if (field_boolean(test->table, "any_order")
                   ? values_match_in_any_order(&call->values[0], expected)
                   : values_match(&call->values[0], expected)) {
        return true;
    }

    const struct value *arguments = trial_field(test, outcome->trial, "arguments");
    struct text message = {0};
    text_add(&message, function_name(test));
    for (size_t i = 0; arguments && i < arguments->count; i++)
        add_value(&message, i ? ", " : ", given ", &arguments->fields[i].value);
    add_value(&message, arguments ? ", returned " : " returned ", &call->values[0]);
    if (test->check.count) {
        for (size_t i = 1; i < VALUE_RESULTS_MAX && call->values[i].kind != VALUE_NIL; i++)
            add_value(&message, ", ", &call->values[i]);
        text_printf(&message, ": %s", objection.cause);
    } else {
        add_value(&message, ", not ", expected);
    }
    error_set(&outcome->cause, "%s", message.bytes);
    text_free(&message);
    return false;
}

static void run_function(struct trial_outcome *outcome) {
    struct script_run run = trial_begin_run(outcome);
    struct script_call call;
    const enum ending ending =
        call_function(outcome->test, outcome->trial, &run, &call, &outcome->cause);
    trial_record_run(outcome, &run, ending);
    if (outcome->status == GRADE_OK && judge_results(outcome, &call))
        trial_credit_answer(outcome, call.calls);
    call_free(&call);
}

const struct test_kind call_test = {
    .claims = is_call,
    .keys = (const struct field[]){{"call", FIELD_STRING},
                                   {"reference", FIELD_STRING},
                                   {"answers", FIELD_LIST},
                                   {"reference_calls", FIELD_LIST},
                                   {"any_order", FIELD_BOOLEAN},
                                   {"check", FIELD_STRING},
                                   {"check_source", FIELD_STRING},
                                   {0}},
    .case_keys = (const struct field[]){{"arguments", FIELD_LIST}, {"expect"}, {CALLS_KEY}, {0}},
    .has_start = true,
    .needs_lua = true,
    .read_case = read_call,
    .read = read_answers,
    .run = run_function,
};
