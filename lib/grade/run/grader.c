#include "grade/run/grader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/run/runner.h"
#include "grade/run/trial_report.h"
#include "players/lua/sandbox.h"

/* One student's way through the rubric. */
struct sitting {
    const struct grader *grader;
    struct entrant entrant;
    struct trial_outcome outcome;
    enum grade_status status; /* the first fault */
    struct error cause;
    enum grade_status forfeit; /* unless GRADE_OK, nothing more is run, and this is why */
    int64_t score;
};

static json_t *describe_test(const struct test *test) {
    json_t *result = json_object();
    result_set_string(result, "name", test->name);
    result_set_points(result, "max", test->points);
    json_object_set_new(result, "hidden", json_boolean(test->hidden));
    return result;
}

static int64_t most_points(const struct rubric *rubric) {
    int64_t sum = 0;
    for (size_t i = 0; i < rubric->test_count; i++)
        sum += rubric->tests[i].points;
    return sum;
}

static uint64_t hash_settings(const struct grader *grader) {
    struct text settings = {0};
    text_printf(&settings, "%d %s\n", grader->reveal, evidence_rubric_name(grader->rubric));
    const struct program *runner = &grader->runner;
    if (runner->command)
        text_printf(&settings, "%" PRIu64 " %d %s", runner->cpu_seconds, runner->confined,
                    runner->command);
    const uint64_t hash = hash_bytes(grader->rubric->hash, settings.bytes, settings.length);
    text_free(&settings);
    return hash;
}

bool grader_begin(struct grader *grader, struct error *error) {
    const struct rubric *rubric = grader->rubric;
    struct text text = {0};
    if ((grader->runner.command && !runner_check(&grader->runner, rubric, error)) ||
        !sandbox_fingerprint(&text, error))
        return false;
    json_t *heading = json_pack("{sssisssssoso}", "format", "gamebox-grades", "version",
                                RESULTS_VERSION, "release", GAMEBOX_VERSION, "lua",
                                text_string(&text), "game", json_string(rubric->subject.name),
                                "seed", json_sprintf("%" PRIu64, rubric->seed));
    result_set_string(heading, "title", rubric->title);
    result_set_points(heading, "max", most_points(rubric));
    result_set_hash(heading, "rubric", hash_settings(grader));
    json_object_set_new(heading, "tests", json_array());
    for (size_t i = 0; i < rubric->test_count; i++)
        json_array_append_new(json_object_get(heading, "tests"), describe_test(&rubric->tests[i]));
    result_add_json(heading, &text);
    grader->hash = hash_bytes(0, text.bytes, text.length);
    text_free(&text);

    uint64_t students = 0;
    for (size_t i = 0; i < grader->class->count; i++)
        students = mix64(students + class_hash_student(grader->class, &grader->class->students[i]));
    result_set_hash(heading, "class", students);
    json_object_set_new(heading, "size", json_integer((json_int_t)grader->class->count));
    grader->heading = heading;
    return true;
}

/* What a student's code says in a hidden test could be the hidden position itself. */
static void note_fault(struct sitting *sitting, const struct test *test, bool secret) {
    const struct trial_outcome *outcome = &sitting->outcome;
    if (outcome->status == GRADE_UNGRADED ||
        (outcome->status != GRADE_OK && sitting->status == GRADE_OK)) {
        sitting->status = outcome->status;
        if (secret)
            error_set(&sitting->cause, "in the hidden test '%s'", test->name);
        else
            sitting->cause = outcome->cause;
    }
    /* A wait on the clock is paid for once, not in every game that is left. */
    if (outcome->status == GRADE_UNGRADED || outcome->hit_clock)
        sitting->forfeit = outcome->status;
}

static void summarise(json_t *result, const struct test *test, const size_t counts[static 3],
                      size_t skipped) {
    struct text summary = {0};
    if (skipped == test->trial_count)
        text_add(&summary, "not run");
    else if (test->kind != TEST_MATCH)
        text_printf(&summary, "passed %zu of %zu", counts[CREDIT_FULL], test->trial_count);
    else if (test->goal == GOAL_FINISH)
        text_printf(&summary, "finished %zu of %zu games", counts[CREDIT_FULL], test->trial_count);
    else
        text_printf(&summary, "won %zu, drew %zu and lost %zu against %s", counts[CREDIT_FULL],
                    counts[CREDIT_HALF], counts[CREDIT_NONE],
                    test->opponent ? test->opponent->name : "the house");
    if (skipped && skipped < test->trial_count)
        text_printf(&summary, ", and forfeited %zu more", skipped);
    else if (!skipped && test->full < 1)
        text_printf(&summary, "; %.4g%% earns full points", 100 * test->full);
    result_set_text(result, "summary", summary.bytes, summary.length);
    text_free(&summary);
}

static json_t *run_test(struct sitting *sitting, const struct test *test) {
    const struct rubric *rubric = sitting->grader->rubric;
    const bool secret = test->hidden && !sitting->grader->reveal;
    enum grade_status status = sitting->forfeit;
    size_t counts[CREDIT_FULL + 1] = {0}, done = 0;
    json_t *trials = json_array();
    for (uint64_t overruns = 0; done < test->trial_count && sitting->forfeit == GRADE_OK &&
                                (!test->patience || overruns < test->patience);
         done++) {
        const struct trial *trial = &test->trials[done];
        trial_run(&rubric->subject, test, trial, &sitting->entrant, &sitting->outcome);
        note_fault(sitting, test, secret);
        counts[sitting->outcome.credit]++;
        const bool overran =
            sitting->outcome.status == GRADE_TIMEOUT || sitting->outcome.status == GRADE_MEMORY;
        overruns = overran ? overruns + 1 : 0;
        if (status == GRADE_OK || sitting->outcome.status == GRADE_UNGRADED)
            status = sitting->outcome.status;
        if (!secret)
            json_array_append_new(
                trials, evidence_of(rubric, test, trial, &sitting->entrant, &sitting->outcome));
    }
    const double share =
        (double)(2 * counts[CREDIT_FULL] + counts[CREDIT_HALF]) / (2.0 * (double)test->trial_count);
    const int64_t score = (int64_t)((double)test->points * MIN(share / test->full, 1) + 0.5);
    sitting->score += score;

    json_t *result = describe_test(test);
    result_set_points(result, "score", score);
    result_set_string(result, "status", grade_status_name(status));
    summarise(result, test, counts, test->trial_count - done);
    if (status == GRADE_UNGRADED) {
        json_object_set_new(result, "score", json_null());
        result_set_string(result, "summary", "not graded, and that is no fault of the student's");
    }
    json_object_set_new(result, "trials", trials);
    return result;
}

static json_t *run_tests(struct sitting *sitting, const struct submission *submission) {
    const struct rubric *rubric = sitting->grader->rubric;
    struct script script = {0};
    struct text folder = {0};
    struct player_factory *factory = NULL;
    if (submission->status != GRADE_OK) {
        sitting->forfeit = submission->status;
        sitting->cause = submission->cause;
    } else if (sitting->grader->runner.command) {
        sitting->forfeit =
            runner_open(&sitting->grader->runner, submission, &folder, &factory, &sitting->cause);
    } else {
        submission_make_script(submission, &script);
        factory = player_factory_from_script(script.files[0].name, &script);
    }
    sitting->status = sitting->forfeit;
    sitting->entrant = (struct entrant){factory, script.count ? &script : NULL};
    json_t *tests = json_array();
    for (size_t i = 0; i < rubric->test_count; i++)
        json_array_append_new(tests, run_test(sitting, &rubric->tests[i]));
    sitting->entrant = (struct entrant){0};
    player_factory_free(factory);
    script_free(&script);
    runner_clear(&folder);
    return tests;
}

json_t *grader_grade(const struct grader *grader, const struct student *student) {
    struct submission submission;
    struct sitting sitting = {grader};
    class_open_submission(grader->class, student, &submission);
    json_t *tests = run_tests(&sitting, &submission);

    json_t *result = json_pack("{sssn}", "student", student->name, "score");
    if (sitting.status != GRADE_UNGRADED)
        result_set_points(result, "score", sitting.score);
    result_set_points(result, "max", most_points(grader->rubric));
    result_set_string(result, "status", grade_status_name(sitting.status));
    json_object_set_new(result, "id", json_string(student->id));
    json_object_set_new(result, "late", json_boolean(student->late));
    if (submission.has_player)
        result_set_string(result, "file", submission.files[0].name);
    result_set_text(result, "detail", sitting.cause.cause, strcspn(sitting.cause.cause, "\n"));
    json_object_set_new(result, "tests", tests);
    outcome_free(&sitting.outcome);
    submission_free(&submission);
    return result;
}
