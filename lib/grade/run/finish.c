#include "grade/run/finish.h"

#include <math.h>

#include "base/memory.h"
#include "grade/intake/paths.h"
#include "grade/intake/roster/name_index.h"
#include "grade/intake/timestamp.h"

/* The fields that describe a submission, as opposed to a student: a team shares them. */
static const char *const work_fields[] = {"score", "margin",    "status",     "review",
                                          "file",  "detail",    "tests",      "late",
                                          "time",  "extension", "marked_late"};

/* The fields that finish_score adds. */
static const char *const step_fields[] = {"tests_score", "days_late", "penalty", "adjustment",
                                          "comment"};

json_t *finish_make_absent(const json_t *header, const struct student *student) {
    const char *missing = grade_status_name(GRADE_MISSING);
    json_t *tests = json_array();
    for (size_t i = 0; i < result_count(header, "tests"); i++) {
        json_t *test = json_pack("{s:i, s:i, s:s, s:s, s:[]}", "score", 0, "margin", 0, "status",
                                 missing, "summary", "not run", "trials");
        json_t *whole = json_copy(result_item(header, "tests", i));
        json_object_update(whole, test);
        json_array_append_new(tests, whole);
        json_decref(test);
    }
    return json_pack("{s:s, s:i, s:i, s:O?, s:s, s:s, s:b, s:s, s:o}", "student", student->name,
                     "score", 0, "margin", 0, "max", json_object_get(header, "max"), "status",
                     missing, "id", student->id, "late", false, "detail", SUBMISSION_ABSENT,
                     "tests", tests);
}

static void copy_work(json_t *to, const json_t *from) {
    for (size_t i = 0; i < COUNT_OF(work_fields); i++) {
        json_t *value = json_object_get(from, work_fields[i]);
        if (value)
            json_object_set(to, work_fields[i], value);
        else
            json_object_del(to, work_fields[i]);
    }
}

void finish_undo(json_t *result) {
    json_t *tests_score = json_object_get(result, "tests_score");
    if (tests_score)
        json_object_set(result, "score", tests_score);
    /* Release 1.0.0 recorded only a bare mark. */
    if (result_flag(result, "late") && !json_object_get(result, "days_late") &&
        !json_object_get(result, "marked_late"))
        result_set_integer(result, "marked_late", 1);
    for (size_t i = 0; i < COUNT_OF(step_fields); i++)
        json_object_del(result, step_fields[i]);
    if (json_object_get(result, "own")) {
        copy_work(result, json_object_get(result, "own"));
        json_object_del(result, "own");
        json_object_del(result, "submitted_by");
        json_object_del(result, "submitted_on");
    }
}

/* Results may come from a file, so a number may be anything. */
static int read_days(const json_t *object, const char *key) {
    return (int)fmin(fmax(result_number(object, key), 0), 1e6);
}

static int64_t read_hundredths(const json_t *object, const char *key) {
    return llround(fmin(fmax(result_number(object, key), -1e12), 1e12) * 100);
}

static struct lateness read_lateness(const json_t *result) {
    return (struct lateness){.time = result_string(result, "time"),
                             .days = result_flag(result, "marked_late")
                                         ? LATE_DAYS_UNKNOWN
                                         : read_days(result, "marked_late"),
                             .has_extension = result_flag(result, "extension")};
}

void finish_restore_student(struct class *class, json_t *result) {
    struct student *student =
        class_add_student(class, result_string(result, "student"), result_string(result, "id"));
    student->site = result_string(result, "site");
    student->lateness = read_lateness(result);
    student->is_empty =
        result_is(result, "status", "missing") && result_is(result, "detail", SUBMISSION_ABSENT);
    if (*result_string(result, "team"))
        student->team = printable_copy(result_string(result, "team"));
    student->adjustment = json_copy(json_object_get(result, "adjust"));
    student->result = json_incref(result);
}

void finish_describe(json_t *result, const struct student *student) {
    const struct lateness *lateness = &student->lateness;
    if (student_roster_name(student))
        result_set_string(result, "name", student_roster_name(student));
    if (!json_object_get(result, "time"))
        result_set_string(result, "time", lateness->time);
    if (lateness->days)
        json_object_set_new(result, "marked_late",
                            lateness->days > 0 ? json_integer(lateness->days) : json_true());
    if (lateness->has_extension)
        json_object_set_new(result, "extension", json_true());
    json_object_del(result, "team");
    json_object_del(result, "adjust");
    if (student->team)
        result_set_string(result, "team", student->team);
    if (student->adjustment)
        json_object_set(result, "adjust", student->adjustment);
}

static bool measure_from_due(const json_t *header, const struct lateness *lateness,
                             int64_t *seconds) {
    struct timestamp due, time;
    struct error ignored;
    if (lateness->has_extension || !timestamp_parse(result_string(header, "due"), &due, &ignored))
        return false;
    if (!timestamp_parse(lateness->time, &time, &ignored))
        return false;
    *seconds = timestamp_difference(due, time);
    return true;
}

bool finish_uses_due(const json_t *header, const struct lateness *lateness) {
    return measure_from_due(header, lateness, &(int64_t){0});
}

int finish_days_late(const json_t *header, const struct lateness *lateness) {
    int64_t seconds;
    return measure_from_due(header, lateness, &seconds) ? days_begun(seconds) : lateness->days;
}

/* Positive if the team should get the work of `a` rather than that of `b`. Ungraded work might have
 * been the best, so it leaves the whole team ungraded. */
static int compare_work(const json_t *header, const struct student *a, const struct student *b) {
    const struct student *students[] = {a, b};
    double merits[2][4];
    for (int i = 0; i < 2; i++) {
        const json_t *result = students[i]->result;
        const int days = finish_days_late(header, &students[i]->lateness);
        merits[i][0] = result_is(result, "status", "ungraded");
        merits[i][1] = result_number(result, "score");
        merits[i][2] = !result_is(result, "status", "missing");
        merits[i][3] = days == LATE_DAYS_UNKNOWN ? -INFINITY : -(double)days;
    }
    for (size_t i = 0; i < COUNT_OF(merits[0]); i++)
        if (merits[0][i] != merits[1][i])
            return merits[0][i] > merits[1][i] ? 1 : -1;
    return 0;
}

static void share_work(json_t *member, const json_t *source) {
    json_t *own = json_object();
    copy_work(own, member);
    copy_work(member, source);
    json_object_set_new(member, "own", own);
    result_set_string(member, "submitted_by", result_name(source));
    result_set_string(member, "submitted_on", result_string(source, "site"));
}

void finish_team(const json_t *header, const struct class *class, const json_t *members,
                 grade_warning_handler *warn) {
    const struct student *best = NULL;
    bool was_choice = false;
    for (size_t i = 0; i < json_array_size(members); i++) {
        const struct student *member = &class->students[row_at(members, i)];
        if (member->is_empty || !member->result)
            continue;
        const int order = best ? compare_work(header, member, best) : 1;
        was_choice |= best && order != 0;
        best = order > 0 ? member : best;
    }
    if (was_choice)
        warn("several members of team %s handed in: all get the grade of %s, whose tests scored "
             "best",
             best->team, result_name(best->result));
    for (size_t i = 0; best && i < json_array_size(members); i++) {
        const struct student *member = &class->students[row_at(members, i)];
        if (member->result && (member->is_empty || compare_work(header, member, best) != 0))
            share_work(member->result, best->result);
    }
}

/* Returns the days late that count. */
static int settle_lateness(const json_t *header, json_t *result) {
    const json_t *adjust = json_object_get(result, "adjust");
    const struct lateness lateness = read_lateness(result);
    const int days = json_object_get(adjust, "late") ? read_days(adjust, "late")
                                                     : finish_days_late(header, &lateness);
    json_object_set_new(result, "late", json_boolean(days != 0));
    if (days > 0)
        result_set_integer(result, "days_late", days);
    return days;
}

/* All sums are in hundredths of a point, so only the penalty is rounded. */
void finish_score(const json_t *header, json_t *result) {
    const json_t *adjust = json_object_get(result, "adjust");
    const int days = settle_lateness(header, result);
    const bool is_late = days > 0 && json_object_get(header, "late_penalty");
    const bool is_set = json_object_get(adjust, "score");
    const bool is_adjusted = is_set || json_object_get(adjust, "points");
    const bool has_score = json_is_number(json_object_get(result, "score"));
    result_set_string(result, "comment", result_string(adjust, "comment"));
    if (!is_set && (!has_score || (!is_late && !is_adjusted)))
        return;

    json_object_set(result, "tests_score", json_object_get(result, "score"));
    int64_t score = read_hundredths(result, "score");
    if (is_late) {
        const double percent = result_number(header, "late_penalty") * days;
        const double due = (double)read_hundredths(result, "max") * percent / 100;
        const int64_t penalty = llround(fmax(0, fmin(due, (double)score)));
        result_set_points(result, "penalty", penalty);
        score -= penalty;
    }
    if (is_adjusted) {
        const int64_t total = is_set ? read_hundredths(adjust, "score")
                                     : MAX(0, score + read_hundredths(adjust, "points"));
        result_set_points(result, "adjustment", total - score);
        score = total;
    }
    result_set_points(result, "score", score);
}
