/* The teacher's reference solution, and the limits on a student's number of calls. */
#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "grade/rubric/test.h"

#define ROUNDING 1e-6 /* so that 1.15 times 100 calls is 115, and not just under */

static bool is_relative(const struct value *calls) {
    return field_get(calls, "min_ratio") || field_get(calls, "max_ratio");
}

static bool check_relative_limits(const struct test *test, struct error *error) {
    const struct value *counts = test_field(test, "reference_calls");
    if (counts && counts->count != test->trial_count)
        return fail(error, "there are %zu 'reference_calls' for %zu trials", counts->count,
                    test->trial_count);
    for (size_t i = 0; i < test->trial_count; i++) {
        const struct value *calls = trial_field(test, &test->trials[i], "calls");
        if (is_relative(calls) && !counts)
            return fail(error, "a ratio in 'calls' needs a 'reference' to compare with");
        if (counts && counts->fields[i].value.kind != VALUE_NUMBER)
            return fail(error, "'reference_calls' must be numbers");
        if (field_number(calls, "min_ratio", 0) > field_number(calls, "max_ratio", INFINITY))
            return fail(error, "in 'calls', 'max_ratio' must be at least 'min_ratio'");
    }
    return true;
}

bool test_run_reference(struct test *test, reference_runner *run_trial, struct error *error) {
    const char *name = field_string(test->table, "reference", NULL);
    if (!name)
        return check_relative_limits(test, error);
    struct script script = {0};
    struct value counts = {0};
    bool ok = test_read_script(test, name, &script, error), needs_counts = false;
    for (size_t i = 0; ok && i < test->trial_count; i++) {
        const struct trial *trial = &test->trials[i];
        struct script_run run = {.script = &script, .limits = test->limits, .seed = trial->seed};
        uint64_t calls = 0;
        ok = run_trial(test, trial, &run, &calls, error);
        field_append(&counts, field_make_number((double)calls));
        needs_counts |= is_relative(trial_field(test, trial, "calls"));
    }
    script_free(&script);
    if (needs_counts)
        field_set(&test->computed, "reference_calls", counts);
    else
        value_free(&counts);
    return ok ? check_relative_limits(test, error) : fail(error, "the reference: %s", error->cause);
}

static struct range allowed_calls(const struct test *test, const struct trial *trial) {
    const struct value *calls = trial_field(test, trial, "calls");
    struct range range = field_range(calls);
    if (!is_relative(calls))
        return range;
    const struct value *counts = test_field(test, "reference_calls");
    const double count = MAX(0, MIN(counts->fields[trial - test->trials].value.number, 1e12));
    const double least = count * field_number(calls, "min_ratio", 0);
    range.min = MAX(range.min, (uint64_t)(least + 1 - ROUNDING));
    if (field_get(calls, "max_ratio"))
        range.max =
            MIN(range.max, (uint64_t)(count * field_number(calls, "max_ratio", 0) + ROUNDING));
    return range;
}

static const char *counted_method(const struct task *task) {
    for (const struct query *query = task ? task->queries : NULL; query && query->name; query++)
        if (query->flags & QUERY_COUNTED)
            return query->name;
    return "game:play";
}

void trial_credit_answer(struct trial_outcome *outcome, uint64_t calls) {
    const struct range range = allowed_calls(outcome->test, outcome->trial);
    const bool too_few = calls < range.min;
    outcome->has_calls = true;
    outcome->calls = calls;
    if (!too_few && calls <= range.max)
        outcome->credit = CREDIT_FULL;
    else
        error_set(&outcome->cause,
                  "the answer is right, but took %" PRIu64 " calls of %s, where %s %" PRIu64 " %s",
                  calls, counted_method(outcome->test->subject->task),
                  too_few ? "at least" : "at most", too_few ? range.min : range.max,
                  too_few ? "are needed" : "are allowed");
}
