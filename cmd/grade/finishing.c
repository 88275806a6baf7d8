#include "cmd/grade/finishing.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "grade/intake/roster/teams.h"
#include "grade/run/finish.h"

static bool parse_percent(const struct cli_value *value, const char *text, struct error *error) {
    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)(strlen(text) - ends_with(text, "%")), text);
    return parse_decimal(number, 0, 100, value->target, error);
}

static bool parse_due(const struct cli_value *value, const char *text, struct error *error) {
    return timestamp_parse_deadline(text, value->target, error);
}

static bool parse_repeated(const struct cli_value *value, const char *text, struct error *error) {
    struct word_list *list = value->target;
    (void)error;
    list->words = reserve(list->words, &list->capacity, list->count + 1, sizeof *list->words);
    list->words[list->count++] = text;
    return true;
}

struct cli_option finishing_options(struct finishing *finishing) {
    const struct cli_value percent = {.parse = parse_percent, .target = &finishing->late_penalty};
    const struct cli_value due = {.parse = parse_due, .target = &finishing->due};
    const struct cli_value adjust = {.parse = parse_repeated,
                                     .target = &finishing->input->adjust_paths};
    const struct cli_value student = {.parse = parse_repeated,
                                      .target = &finishing->input->selected};
    const struct cli_option options[FINISHING_OPTIONS_MAX] = {
        {0, "late-penalty", "PERCENT", "take this share of the maximum off for each day begun",
         cli_given(&finishing->has_late_penalty, percent), .since = RELEASE_1_1},
        {0, "due", "TIME", "the deadline, such as '2026-03-01 23:59 -05:00'",
         cli_given(&finishing->has_due, due), .since = RELEASE_1_1},
        {0, "adjust", "FILE", "a CSV of id and any of points, score, late and comment", adjust,
         .since = RELEASE_1_1},
        {0, "student", "WHO", "grade only this student, and change no other cell", student,
         .since = RELEASE_1_1},
    };
    memcpy(finishing->options, options, sizeof options);
    return cli_include(finishing->options);
}

bool finishing_changes_scores(const struct finishing *finishing) {
    return finishing->has_late_penalty || finishing->input->adjust_paths.count;
}

/* A deadline needs a zone only if the submissions' times have one. */
static void record_due(struct finishing *finishing) {
    bool needs_zone = false;
    for (size_t i = 0; i < finishing->class->count && !finishing->due.has_zone; i++) {
        struct timestamp time;
        struct error ignored;
        if (timestamp_parse(finishing->class->students[i].lateness.time, &time, &ignored))
            needs_zone |= time.has_zone;
    }
    if (needs_zone)
        timestamp_assume_local(&finishing->due);
    struct text due = {0};
    timestamp_write(finishing->due, &due);
    if (needs_zone)
        cli_note("--due has no time zone, so it is read in this machine's: %s", due.bytes);
    result_set_string(finishing->header, "due", due.bytes);
    text_free(&due);
}

/* An option that is not given keeps what a merged header holds. */
static void record_options(struct finishing *finishing) {
    json_t *header = finishing->header;
    if (finishing->input->teams_path)
        json_object_set_new(header, "teams", json_true());
    if (finishing->has_late_penalty)
        json_object_set_new(header, "late_penalty", json_real(finishing->late_penalty));
    if (finishing->has_due)
        record_due(finishing);
    if (finishing->input->adjust_paths.count)
        json_object_set_new(header, "adjusted", json_true());
    if (finishing->input->has_selection)
        json_object_set_new(header, "selected", json_true());
    if (finishing->class->has_unplaced)
        json_object_set_new(header, "unplaced", json_true());
}

static bool is_output(const struct finishing *finishing, const struct student *student) {
    return !finishing->input->has_selection || student->is_selected;
}

/* Says where an option about lateness has nothing to work on, which would otherwise go unseen. */
static void review_lateness(const struct finishing *finishing) {
    const json_t *header = finishing->header;
    const struct student *untimed = NULL;
    size_t untimed_count = 0;
    bool is_known = strcmp(finishing->input->roster.site, "moodle") == 0, has_days = false;
    for (size_t i = 0; i < finishing->class->count; i++) {
        const struct student *student = &finishing->class->students[i];
        const struct lateness *lateness = &student->lateness;
        const bool uses_due = finish_uses_due(header, lateness);
        has_days |= json_number_value(json_object_get(student->adjustment, "late")) > 0;
        is_known |= uses_due || lateness->days || strcmp(student->site, "canvas") == 0;
        if (!uses_due && !student->is_empty && !lateness->has_extension && !untimed_count++)
            untimed = student;
    }
    if (finishing->has_due && untimed)
        cli_note("--due does not apply to %s%s: no time of submission can be read, so the site's "
                 "late mark counts",
                 untimed->name, untimed_count > 1 ? " and others" : "");
    if (finishing->has_late_penalty && !is_known && !has_days)
        cli_note("nothing says who was late: give --due, Moodle's worksheet as --roster, or a "
                 "column 'late' in --adjust");
    if (has_days && !json_object_get(header, "late_penalty"))
        cli_note("days late cost nothing without --late-penalty");
}

/* The student's team, or NULL. */
static const json_t *teammates(const struct finishing *finishing, const struct student *student) {
    return student->team ? json_object_get(finishing->teams, student->team) : NULL;
}

/* A penalty cannot be guessed: whoever gets this student's work needs a number of days. */
static void require_days(const struct finishing *finishing, const struct student *author,
                         const struct student *student) {
    const struct roster *roster = &finishing->input->roster;
    if (!is_output(finishing, student) || json_object_get(student->adjustment, "late"))
        return;
    struct error error;
    error_set(&error,
              "cannot read how late %s was: give the days in a column 'late' of --adjust, or "
              "download the worksheet in English",
              student->name);
    if (author->enrolment)
        error_locate(&error, finishing->input->roster_path,
                     roster->sheet.rows[author->enrolment->row].line);
    cli_die(&error);
}

/* Says where an adjustment does less than its author may expect. */
static void review_adjustment(const struct finishing *finishing, const struct student *student) {
    const json_t *adjustment = student->adjustment, *team = teammates(finishing, student);
    if (json_object_get(adjustment, "score") && json_object_get(adjustment, "points"))
        cli_note("%s has both a score and points: the score replaces the total, points included",
                 student->name);
    if (!json_object_get(adjustment, "late") || student->is_empty)
        return;
    for (size_t i = 0; i < json_array_size(team); i++) {
        const struct student *member = &finishing->class->students[row_at(team, i)];
        if (!json_object_get(member->adjustment, "late"))
            cli_note("the days late that --adjust gives %s do not apply to the teammate %s",
                     student->name, member->name);
    }
}

static bool are_adjusted_alike(const struct student *a, const struct student *b) {
    static const char *const keys[] = {"points", "score", "late"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *first = json_object_get(a->adjustment, keys[i]);
        const json_t *second = json_object_get(b->adjustment, keys[i]);
        if (first != second && !json_equal(first, second))
            return false;
    }
    return true;
}

/* Canvas files a group's work under the group's name, and by default keeps one grade for it. */
static void review_canvas_group(const struct finishing *finishing, const struct student *author) {
    if (strcmp(author->site, "canvas") != 0 || !author->enrolment)
        return;
    const json_t *team = teammates(finishing, author);
    bool differs = false;
    for (size_t i = 0; i < json_array_size(team); i++) {
        const struct student *member = &finishing->class->students[row_at(team, i)];
        differs |= is_output(finishing, member) != is_output(finishing, author);
        differs |= is_output(finishing, member) && !are_adjusted_alike(member, author);
    }
    if (differs && !name_is_of(author->name, author->enrolment->name))
        cli_note("the members of %s may get different grades: set the assignment to grade each "
                 "student individually, or Canvas gives one of the grades to all",
                 author->team);
}

/* A slip in a team's name leaves a member on a team of one, with 0. */
static void review_lone_member(const struct finishing *finishing, const struct student *student) {
    if (student->is_empty && json_array_size(teammates(finishing, student)) == 1)
        cli_note("%s handed in nothing, and is the only member of team '%s': check its spelling",
                 student->name, student->team);
}

static void check_days(const struct finishing *finishing, const struct student *student) {
    if (!json_object_get(finishing->header, "late_penalty") ||
        finish_days_late(finishing->header, &student->lateness) != LATE_DAYS_UNKNOWN)
        return;
    const json_t *team = teammates(finishing, student);
    require_days(finishing, student, student);
    for (size_t i = 0; i < json_array_size(team); i++)
        require_days(finishing, student, &finishing->class->students[row_at(team, i)]);
}

void finishing_begin(struct finishing *finishing, json_t *header, const struct shard *shard) {
    const struct class *class = finishing->class;
    finishing->header = header;
    /* Results of --student lack the other members, and are already their teams'. */
    const bool has_whole_teams = shard->count == 1 && !result_flag(header, "selected");
    finishing->teams = has_whole_teams ? teams_list(class) : NULL;
    record_options(finishing);
    if (*result_string(header, "only") && finishing_changes_scores(finishing))
        cli_usage_error("--late-penalty and --adjust are for the whole grade, not --only one test");
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        if (student->team && shard->count > 1 && finishing->output->format != GRADES_JSON)
            cli_usage_error("a shard lacks part of each team: write -f json, then use --merge");
        check_days(finishing, student);
        if (is_output(finishing, student)) {
            review_adjustment(finishing, student);
            review_lone_member(finishing, student);
        }
        if (finishing->output->format == GRADES_CANVAS)
            review_canvas_group(finishing, student);
        count += is_output(finishing, student);
    }
    review_lateness(finishing);
    result_set_integer(header, "size", count);
    if (shard->count > 1)
        json_object_set_new(header, "shard",
                            json_sprintf("%" PRIu64 "/%" PRIu64, shard->index, shard->count));
    grade_output_begin(finishing->output, header, shard_size(shard, count));
}

void finishing_list(struct finishing *finishing) {
    finishing->header = json_object();
    record_options(finishing);
    grade_output_list(finishing->output, finishing->header, finishing->class);
    json_decref(finishing->header);
}

bool finishing_wants(const struct finishing *finishing, size_t index) {
    const struct student *students = finishing->class->students;
    const json_t *team = teammates(finishing, &students[index]);
    bool is_wanted = is_output(finishing, &students[index]);
    for (size_t i = 0; !is_wanted && i < json_array_size(team); i++)
        is_wanted = students[row_at(team, i)].is_selected;
    return is_wanted;
}

static void write_result(const struct finishing *finishing, size_t index, json_t *result) {
    if (result_flag(finishing->header, "selected"))
        json_object_del(result, "own"); /* so that --merge keeps the team's work */
    finish_score(finishing->header, result);
    grade_output_add(finishing->output, index, result);
}

/* Without teams, results are written as they come, and so need no memory. */
void finishing_add(struct finishing *finishing, size_t index, json_t *result) {
    struct student *student = &finishing->class->students[index];
    finish_describe(result, student);
    if (json_object_size(finishing->teams)) {
        json_decref(student->result);
        student->result = result;
    } else {
        write_result(finishing, index, result);
        json_decref(result);
    }
}

/* Moodle takes feedback for any participant's number, so a member who uploaded nothing is given the
 * folder that an upload would have had. But a download of groups is numbered by group. */
static void add_moodle_folders(const struct finishing *finishing, const json_t *members) {
    const struct roster *roster = &finishing->input->roster;
    const struct student *students = finishing->class->students;
    if (strcmp(roster->site, "moodle") != 0 || roster->id_column >= 0)
        return;
    for (size_t i = 0; i < json_array_size(members); i++) {
        const struct student *member = &students[row_at(members, i)];
        if (!member->enrolment || member->is_group ||
            strcmp(member->id, member->enrolment->id) != 0)
            return;
    }
    for (size_t i = 0; i < json_array_size(members); i++) {
        const struct student *member = &students[row_at(members, i)];
        if (*member->site || !result_is(member->result, "submitted_on", "moodle"))
            continue;
        struct text folder = {0};
        for (const char *at = member->name; *at; at++)
            text_add_char(&folder, strchr("_/\\.", *at) ? ' ' : *at);
        text_printf(&folder, "_%s_assignsubmission_file/", member->id);
        result_set_string(member->result, "entry", folder.bytes);
        text_free(&folder);
    }
}

void finishing_end(struct finishing *finishing) {
    const struct class *class = finishing->class;
    const char *name;
    const json_t *members;
    json_object_foreach(finishing->teams, name, members) {
        if (!finishing_wants(finishing, row_at(members, 0)))
            continue;
        finish_team(finishing->header, class, members, cli_note);
        add_moodle_folders(finishing, members);
    }
    for (size_t i = 0; json_object_size(finishing->teams) && i < class->count; i++)
        if (class->students[i].result && is_output(finishing, &class->students[i]))
            write_result(finishing, i, class->students[i].result);
    grade_output_end(finishing->output);
    json_decref(finishing->teams);
}
