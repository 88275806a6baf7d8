#include "grade/run/grader.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/paths.h"
#include "grade/run/runner.h"
#include "players/lua/sandbox.h"

/* The state of grading one student. */
struct student_run {
    const struct grader *grader;
    struct student_code code;
    enum grade_status status; /* the first fault */
    struct error cause;
    enum grade_status forfeit; /* unless GRADE_OK, the reason for skipping all remaining trials */
    int64_t score;             /* in hundredths */
};

static json_t *describe_test(const struct test *test) {
    json_t *result = json_object();
    result_set_string(result, "name", test->name);
    result_set_points(result, "max", test->points);
    json_object_set_new(result, "hidden", json_boolean(test->hidden));
    return result;
}

/* Hashes the rubric together with the options that change results. */
static uint64_t hash_settings(const struct grader *grader) {
    const char *path = grader->rubric->options.path;
    const struct program *runner = &grader->runner;
    struct text settings = {0};
    text_printf(&settings, "%d %s\n", grader->reveal, path ? path_base(path) : "");
    if (runner->command)
        text_printf(&settings, "%" PRIu64 " %d %s", runner->cpu_seconds, runner->confined,
                    runner->command);
    const uint64_t hash = hash_bytes(grader->rubric->hash, settings.bytes, settings.length);
    text_free(&settings);
    return hash;
}

json_t *grader_make_header(const struct grader *grader, uint64_t *hash, struct error *error) {
    const struct rubric *rubric = grader->rubric;
    struct text lua = {0};
    if (grader->runner.command && !runner_check(&grader->runner, rubric, error))
        return NULL;
    if (!sandbox_fingerprint(&lua, error))
        return NULL;
    json_t *header = json_pack("{s:s, s:i}", "format", RESULTS_FORMAT, "version", RESULTS_VERSION);
    result_set_string(header, "release", GAMEBOX_VERSION);
    result_set_string(header, "lua", lua.bytes);
    text_free(&lua);
    result_set_string(header, "game", rubric->options.subject->name);
    json_object_set_new(header, "seed", json_sprintf("%" PRIu64, rubric->options.seed));
    result_set_string(header, "title", rubric->title);
    result_set_points(header, "max", rubric->points);
    result_set_hash(header, "rubric", hash_settings(grader));
    json_t *tests = json_array();
    for (size_t i = 0; i < rubric->test_count; i++)
        json_array_append_new(tests, describe_test(&rubric->tests[i]));
    json_object_set_new(header, "tests", tests);
    *hash = result_hash(0, header);

    uint64_t students = 0;
    for (size_t i = 0; i < grader->class->count; i++)
        students = mix64(students + class_hash_student(grader->class, &grader->class->students[i]));
    result_set_hash(header, "class", students);
    result_set_integer(header, "size", grader->class->count);
    return header;
}

/* A test or student reports its first fault, but GRADE_UNGRADED overrides every other status. */
static bool overrides(enum grade_status next, enum grade_status current) {
    return next == GRADE_UNGRADED || (next != GRADE_OK && current == GRADE_OK);
}

static void update_status(struct student_run *run, const struct trial_outcome *outcome,
                          bool conceal) {
    if (overrides(outcome->status, run->status)) {
        run->status = outcome->status;
        run->cause = outcome->cause;
        if (conceal) /* the student's error message could contain the hidden position */
            error_set(&run->cause, "in the hidden test '%s'", outcome->test->name);
    }
    /* Wait for the clock only once for a student, not in every remaining game. */
    if (outcome->status == GRADE_UNGRADED || outcome->hit_clock)
        run->forfeit = outcome->status;
}

/* `counts` is the number of trials with each credit. */
static void set_summary(json_t *result, const struct test *test, const size_t *counts,
                        size_t skipped) {
    struct text summary = {0};
    if (skipped == test->trial_count)
        text_add(&summary, "not run");
    else if (!test->is_match)
        text_printf(&summary, "passed %zu of %zu", counts[CREDIT_FULL], test->trial_count);
    else if (!test->plays_to_win)
        text_printf(&summary, "finished %zu of %zu games", counts[CREDIT_FULL], test->trial_count);
    else
        text_printf(&summary, "won %zu, drew %zu and lost %zu against %s", counts[CREDIT_FULL],
                    counts[CREDIT_HALF], counts[CREDIT_NONE],
                    test->opponent ? test->opponent->name : "the house");
    if (skipped && skipped < test->trial_count)
        text_printf(&summary, ", and forfeited %zu more", skipped);
    else if (!skipped && test->full < 1)
        text_printf(&summary, "; %.4g%% earns full points", 100 * test->full);
    result_set_string(result, "summary", summary.bytes);
    text_free(&summary);
}

static json_t *run_test(struct student_run *run, const struct test *test) {
    const bool conceal = test->hidden && !run->grader->reveal;
    const uint64_t patience = test->patience ? test->patience : UINT64_MAX;
    enum grade_status status = run->forfeit;
    size_t counts[CREDIT_FULL + 1] = {0}, done = 0, overruns = 0;
    json_t *trials = json_array();
    while (done < test->trial_count && run->forfeit == GRADE_OK && overruns < patience) {
        struct trial_outcome outcome = {
            .test = test, .trial = &test->trials[done++], .code = &run->code};
        test->kind->run(&outcome);
        update_status(run, &outcome, conceal);
        if (overrides(outcome.status, status))
            status = outcome.status;
        counts[outcome.credit]++;
        const bool overran = outcome.status == GRADE_TIMEOUT || outcome.status == GRADE_MEMORY;
        overruns = overran ? overruns + 1 : 0;
        if (!conceal)
            json_array_append_new(trials, trial_report(run->grader->rubric, &outcome));
        text_free(&outcome.given);
        text_free(&outcome.replay);
        text_free(&outcome.log);
        record_free(&outcome.record);
    }
    const double fraction =
        (double)(2 * counts[CREDIT_FULL] + counts[CREDIT_HALF]) / (2.0 * (double)test->trial_count);
    const int64_t score = (int64_t)((double)test->points * MIN(fraction / test->full, 1) + 0.5);
    run->score += score;

    json_t *result = describe_test(test);
    result_set_points(result, "score", score);
    result_set_string(result, "status", grade_status_name(status));
    set_summary(result, test, counts, test->trial_count - done);
    if (status == GRADE_UNGRADED) {
        json_object_set_new(result, "score", json_null());
        result_set_string(result, "summary", "not graded, and that is no fault of the student's");
    }
    json_object_set_new(result, "trials", trials);
    return result;
}

json_t *grader_grade(const struct grader *grader, const struct student *student) {
    struct submission submission;
    class_open_submission(grader->class, student, &submission);
    struct student_run run = {.grader = grader, .status = submission.status};
    struct script script = {0};
    struct text folder = {0};
    if (submission.status != GRADE_OK) {
        run.cause = submission.cause;
    } else if (grader->runner.command) {
        run.status =
            runner_open(&grader->runner, &submission, &folder, &run.code.factory, &run.cause);
    } else {
        submission_make_script(&submission, &script);
        run.code.factory = player_factory_from_script(script.files[0].name, &script);
        run.code.script = &script;
    }
    run.forfeit = run.status;
    json_t *tests = json_array();
    for (size_t i = 0; i < grader->rubric->test_count; i++)
        json_array_append_new(tests, run_test(&run, &grader->rubric->tests[i]));
    player_factory_free(run.code.factory);
    script_free(&script);
    runner_remove_folder(&folder);

    json_t *result = json_pack("{s:s, s:n}", "student", student->name, "score");
    if (run.status != GRADE_UNGRADED)
        result_set_points(result, "score", run.score);
    result_set_points(result, "max", grader->rubric->points);
    result_set_string(result, "status", grade_status_name(run.status));
    json_object_set_new(result, "id", json_string(student->id));
    json_object_set_new(result, "late", json_boolean(student->late));
    if (submission.has_player)
        result_set_string(result, "file", submission.files[0].name);
    result_set_text(result, "detail", run.cause.cause, strcspn(run.cause.cause, "\n"));
    json_object_set_new(result, "tests", tests);
    submission_free(&submission);
    return result;
}
