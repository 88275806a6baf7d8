#include "grade/run/grader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/paths.h"
#include "grade/rubric/starter.h"
#include "grade/run/code.h"
#include "grade/run/score.h"
#include "players/lua/sandbox.h"

enum { REPORTED_GAMES = 10, REPORTED_FAULTS = 10, REPORTED_LOSSES = 3 };

/* The state of grading one student. */
struct student_run {
    const struct grader *grader;
    struct student_code code;
    enum grade_status status; /* the first fault */
    struct error cause;
    enum grade_status forfeit; /* unless GRADE_OK, the reason for skipping all remaining trials */
    bool needs_review;         /* the backup clock ended a script */
    int64_t score;             /* in hundredths */
    double squared_margins;    /* the tests are independent, so their variances add */
    json_t *digests;           /* of each match's moves; NULL if they are not wanted */
    bool has_evidence;         /* see digest_is_evidence */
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
    const struct runner_settings *runner = &grader->rubric->runner;
    struct text settings = {0};
    text_printf(&settings, "%d %d %s\n", grader->reveal, grader->all_games,
                path ? path_base(path) : "");
    if (runner->run)
        text_printf(&settings, "%" PRIu64 " %d %s\n%s", runner->cpu_seconds, runner->trust,
                    runner->run, runner->build ? runner->build : "");
    const uint64_t hash = hash_bytes(grader->rubric->hash, settings.bytes, settings.length);
    text_free(&settings);
    return hash;
}

/* A few games of the first match are enough to recognise the starter's moves. */
void grader_sample_starter(struct grader *grader) {
    const struct rubric *rubric = grader->rubric;
    const struct test *match = rubric->tests, *end = match + rubric->test_count;
    while (match < end && !match->is_match)
        match++;
    if (match == end || grader->class->count < 2)
        return;
    struct submission standard = {0};
    if (!rubric->starter.count)
        starter_make_submission(match->subject, &grader->class->uploads, &standard);
    struct loaded_code loaded;
    code_load(&loaded, rubric->starter.count ? &rubric->starter : &standard, &rubric->runner);
    if (loaded.status == GRADE_OK)
        digest_sample(grader->starter_digest, match, &loaded.code);
    code_unload(&loaded);
    submission_free(&standard);
}

json_t *grader_make_header(const struct grader *grader, uint64_t *hash, struct error *error) {
    const struct rubric *rubric = grader->rubric;
    struct text lua = {0};
    if (rubric->runner.run && !runner_check(&rubric->runner, error))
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
    if (rubric->test_count < field_get(&rubric->table, "tests")->count)
        result_set_string(header, "only", rubric->tests[0].name);
    result_set_hash(header, "rubric", hash_settings(grader));
    json_t *tests = json_array();
    for (size_t i = 0; i < rubric->test_count; i++) {
        if (rubric->tests[i].hidden && grader->reveal)
            json_object_set_new(header, "revealed", json_true());
        json_array_append_new(tests, describe_test(&rubric->tests[i]));
        if (rubric->tests[i].budget && !grader->all_games)
            json_object_set_new(header, "sampled", json_true());
    }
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
    run->needs_review |= outcome->hit_clock && run->code.script;
    /* Wait for the clock only once for a student, not in every remaining game. */
    if (outcome->status == GRADE_UNGRADED || outcome->hit_clock)
        run->forfeit = outcome->status;
}

static bool is_repeat(const struct trial_outcome *a, const struct trial_outcome *b) {
    const struct text *question = &a->trial->question, *other = &b->trial->question;
    return b->credit == CREDIT_FULL && a->answer_hash == b->answer_hash &&
           question->length == other->length &&
           memcmp(question->bytes, other->bytes, question->length) == 0;
}

/* Fails a right answer that repeats an earlier answer to the same question. */
static void require_distinct(struct trial_outcome *outcomes, size_t index) {
    struct trial_outcome *outcome = &outcomes[index];
    for (size_t i = 0; i < index && outcome->credit == CREDIT_FULL; i++) {
        if (is_repeat(outcome, &outcomes[i])) {
            outcome->credit = CREDIT_NONE;
            error_set(&outcome->cause, "the answer is the same as in case %zu: it must be random",
                      i + 1);
        }
    }
}

/* The state of running one test. */
struct test_run {
    struct score_sheet sheet;
    enum grade_status status;
    bool conceal;
    size_t faults, losses; /* so far */
    struct error mistake;  /* the cause of the first wrong answer */
    struct text digest;    /* of a match's moves */
    json_t *trials;
};

/* A match with a budget may have thousands of games, so most of them get only a brief report. */
static bool reports_in_full(const struct grader *grader, const struct test_run *test_run,
                            const struct trial_outcome *outcome) {
    if (grader->all_games || !outcome->test->budget || test_run->sheet.done <= REPORTED_GAMES)
        return true;
    if (outcome->status != GRADE_OK)
        return test_run->faults <= REPORTED_FAULTS;
    return outcome->credit == CREDIT_NONE && test_run->losses <= REPORTED_LOSSES;
}

static void add_outcome(struct student_run *run, struct test_run *test_run,
                        struct trial_outcome *outcome) {
    update_status(run, outcome, test_run->conceal);
    if (overrides(outcome->status, test_run->status))
        test_run->status = outcome->status;
    score_add(&test_run->sheet, outcome);
    test_run->faults += outcome->status != GRADE_OK;
    test_run->losses += outcome->status == GRADE_OK && outcome->credit == CREDIT_NONE;
    if (outcome->credit == CREDIT_NONE && !*test_run->mistake.cause)
        test_run->mistake = outcome->cause;
    if (outcome->test->is_match) {
        digest_add_game(&test_run->digest, &outcome->record);
        run->has_evidence = run->has_evidence || digest_is_evidence(outcome);
    }
    if (test_run->conceal)
        return;
    json_t *report = trial_report(outcome);
    if (reports_in_full(run->grader, test_run, outcome))
        trial_report_add_details(report, run->grader->rubric, outcome);
    json_array_append_new(test_run->trials, report);
}

static void run_trials(struct student_run *run, struct test_run *test_run,
                       const struct student_code *code) {
    const struct score_sheet *sheet = &test_run->sheet;
    const struct test *test = sheet->test;
    struct trial_outcome *outcomes = allocate(test->trial_count, sizeof *outcomes);
    for (size_t i = 0; i < test->trial_count; i++)
        outcomes[i] = (struct trial_outcome){.test = test, .trial = &test->trials[i], .code = code};
    if (test->kind->run_all)
        test->kind->run_all(outcomes, test->trial_count);
    for (size_t i = 0; i < test->trial_count; i++) {
        const bool is_over =
            run->forfeit != GRADE_OK || score_is_impatient(sheet) || score_ends_early(sheet);
        if (test->kind->run_all || !is_over) {
            if (!test->kind->run_all)
                test->kind->run(&outcomes[i]);
            if (field_boolean(test->table, "distinct"))
                require_distinct(outcomes, i);
            add_outcome(run, test_run, &outcomes[i]);
        }
        trial_outcome_free(&outcomes[i]);
    }
    free(outcomes);
}

/* The methods are withheld from a copy of the script, since other tests may allow them. */
static void run_trials_withholding(struct student_run *run, struct test_run *test_run) {
    const struct value *methods = test_run->sheet.test->withheld;
    struct text names = {0};
    for (size_t i = 0; i < methods->count; i++)
        text_printf(&names, "%s%s", i ? "," : "", text_string(&methods->fields[i].value.string));
    struct script script = *run->code.script;
    script.withheld = names.bytes;
    const struct student_code code = {
        .factory = player_factory_from_script(run->code.factory->name, &script), .script = &script};
    run_trials(run, test_run, &code);
    player_factory_free(code.factory);
    text_free(&names);
}

/* Without a fault, a student's detail is the first wrong answer that cost points. */
static void note_mistake(struct student_run *run, const struct test_run *test_run) {
    const char *name = test_run->sheet.test->name;
    if (run->status != GRADE_OK || *run->cause.cause || !*test_run->mistake.cause)
        return;
    if (test_run->conceal)
        error_set(&run->cause, "a wrong answer in the hidden test '%s'", name);
    else
        error_set(&run->cause, "in '%s': %s", name, test_run->mistake.cause);
}

static json_t *run_test(struct student_run *run, const struct test *test) {
    struct test_run test_run = {.sheet.test = test,
                                .status = run->forfeit,
                                .conceal = test->hidden && !run->grader->reveal,
                                .trials = json_array()};
    struct score_sheet *sheet = &test_run.sheet;
    sheet->credits = allocate(test->trial_count, sizeof *sheet->credits);
    if (run->forfeit == GRADE_OK && !run->code.script && test->kind->needs_lua)
        test_run.status = GRADE_MISSING; /* a built-in player has no functions to call */
    else if (run->forfeit == GRADE_OK && run->code.script && test->withheld)
        run_trials_withholding(run, &test_run);
    else if (run->forfeit == GRADE_OK)
        run_trials(run, &test_run, &run->code);
    const int64_t score = score_points(sheet);
    const double margin = score_margin(sheet);
    run->score += score;
    run->squared_margins += margin * margin;
    if (test->is_match && run->digests)
        json_array_append_new(run->digests, json_string(text_string(&test_run.digest)));
    text_free(&test_run.digest);

    json_t *result = describe_test(test);
    struct text summary = {0};
    if (test_run.status == GRADE_UNGRADED) {
        json_object_set_new(result, "score", json_null());
        text_add(&summary, "not graded, and that is no fault of the student's");
    } else {
        result_set_points(result, "score", score);
        result_set_points(result, "margin", llround(margin));
        score_add_summary(sheet, &summary);
    }
    result_set_string(result, "status", grade_status_name(test_run.status));
    result_set_string(result, "summary", summary.bytes);
    if (sheet->done && score < test->points && test_run.status != GRADE_UNGRADED) {
        result_set_string(result, "hint", field_string(test->table, "hint", ""));
        note_mistake(run, &test_run);
    }
    json_object_set_new(result, "trials", test_run.trials);
    text_free(&summary);
    free(sheet->credits);
    return result;
}

static json_t *run_tests(struct student_run *run) {
    json_t *tests = json_array();
    run->forfeit = run->status;
    for (size_t i = 0; i < run->grader->rubric->test_count; i++)
        json_array_append_new(tests, run_test(run, &run->grader->rubric->tests[i]));
    return tests;
}

static json_t *begin_result(const struct student_run *run, const char *name) {
    json_t *result = json_pack("{s:s, s:n}", "student", name, "score");
    if (run->status != GRADE_UNGRADED) {
        result_set_points(result, "score", run->score);
        result_set_points(result, "margin", llround(sqrt(run->squared_margins)));
    }
    result_set_points(result, "max", run->grader->rubric->points);
    result_set_string(result, "status", grade_status_name(run->status));
    if (run->needs_review)
        json_object_set_new(result, "review", json_true());
    return result;
}

json_t *grader_grade_code(const struct grader *grader, const struct student_code *code) {
    struct student_run run = {.grader = grader, .code = *code};
    json_t *tests = run_tests(&run), *result = begin_result(&run, code->factory->name);
    result_set_text(result, "detail", run.cause.cause, strcspn(run.cause.cause, "\n"));
    json_object_set_new(result, "tests", tests);
    return result;
}

static void report_moves(const struct student_run *run, json_t *result) {
    if (!run->has_evidence)
        return;
    const char *starter = run->grader->starter_digest;
    const char *first = json_string_value(json_array_get(run->digests, 0));
    if (*starter && digests_agree(starter, first))
        json_object_set_new(result, "like_starter", json_true());
    json_object_set(result, "moves", run->digests);
}

/* Records how the site began the name of one of the student's uploads, the player's if possible.
 * Text that was typed into Canvas has a whole name of the site's, and is not an upload. */
static void report_entry(const struct student *student, const struct submission *submission,
                         json_t *result) {
    const struct handin *chosen = submission->has_player ? submission->files[0].handin : NULL;
    for (size_t i = 0; !chosen && i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        if (handin->written && strchr("_/", handin->entry[handin->written - 1]))
            chosen = handin;
    }
    if (chosen)
        result_set_text(result, "entry", chosen->entry, chosen->written);
}

json_t *grader_grade(const struct grader *grader, const struct student *student) {
    struct submission submission;
    class_open_submission(grader->class, student, &submission);
    struct loaded_code loaded;
    code_load(&loaded, &submission, &grader->rubric->runner);
    struct student_run run = {.grader = grader,
                              .code = loaded.code,
                              .status = loaded.status,
                              .cause = loaded.cause,
                              .digests = json_array()};
    json_t *tests = run_tests(&run);
    if (loaded.runner.build_failed)
        trial_report_failed_build(tests, &loaded.runner, &run.cause);
    code_unload(&loaded);

    json_t *result = begin_result(&run, student->name);
    json_object_set_new(result, "id", json_string(student->id));
    json_object_set_new(result, "late", json_boolean(student->lateness.days));
    if (submission.has_player)
        result_set_string(result, "file", submission.files[0].name);
    report_entry(student, &submission, result);
    result_set_text(result, "detail", run.cause.cause, strcspn(run.cause.cause, "\n"));
    report_moves(&run, result);
    json_object_set_new(result, "tests", tests);
    json_decref(run.digests);
    submission_free(&submission);
    return result;
}
