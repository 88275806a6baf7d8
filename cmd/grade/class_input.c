#include "cmd/grade/class_input.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "grade/intake/download/name_pattern.h"
#include "grade/intake/roster/adjustments.h"
#include "grade/intake/roster/matching.h"
#include "grade/intake/roster/teams.h"

struct cli_option class_input_options(struct class_input *input, enum cli_release roster_since) {
    const struct cli_option options[CLASS_OPTIONS_MAX] = {
        {0, "roster", "FILE", "the class list; students with no submission are missing",
         cli_string(&input->roster_path), .since = roster_since},
        {0, "pattern", "PATTERN", "how names hold a student's id, such as 'hw1-{id}'",
         cli_string(&input->pattern), .since = RELEASE_1_1},
        {0, "id-column", "HEADING", "the roster's column that holds that id",
         cli_string(&input->id_column), .since = RELEASE_1_1},
        {0, "teams", "FILE", "a CSV of team and id; members share one submission",
         cli_string(&input->teams_path), .since = RELEASE_1_1},
        {0, "group-column", "HEADING", "the roster's column of groups",
         cli_string(&input->group_column), .since = RELEASE_1_1},
    };
    memcpy(input->options, options, sizeof options);
    return cli_include(input->options);
}

void class_input_open(struct class_input *input) {
    struct error error;
    if ((input->group_column || input->id_column) && !input->roster_path)
        cli_usage_error("--%s-column requires --roster", input->id_column ? "id" : "group");
    if (input->pattern && !name_pattern_check(input->pattern, &error))
        cli_usage_error("--pattern: %s", error.cause);
    const struct roster_options options = {.path = input->roster_path,
                                           .id_column = input->id_column,
                                           .group_column = input->group_column};
    input->roster.site = "";
    if (input->roster_path && !roster_read(&input->roster, &options, &error))
        cli_die(&error);
}

static void warn_of_strays(const struct uploads *uploads) {
    const struct upload *stray = NULL;
    size_t strays = 0;
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = &uploads->items[i];
        if (!upload->has_owner && upload->state == UPLOAD_LISTED && !strays++)
            stray = upload;
    }
    if (stray)
        cli_note("skipped %s%s: not a submission; see game-grade --list", stray->path,
                 strays > 1 ? " and more" : "");
}

/* Gives each student the first of their rows. */
static void link_rows(const struct roster *roster, struct class *class) {
    for (size_t i = 0; i < class->count; i++)
        class->students[i].enrolment = NULL;
    for (size_t i = roster->count; i-- > 0;) {
        const struct enrolment *row = &roster->enrolments[i];
        if (!enrolment_has_student(row))
            continue;
        struct student *student = &class->students[row->claim];
        const struct enrolment *other = student->enrolment;
        student->is_group |= other && (!*row->id || strcmp(other->id, row->id) != 0);
        student->enrolment = row;
        const char *group = roster_cell(roster, i, roster->group_column);
        student->group = student->is_group && *group ? group : NULL;
    }
}

/* Returns how many submissions match a row. */
static size_t match_roster(struct roster *roster, struct class *class,
                           grade_warning_handler *warn) {
    struct claim *claims = allocate(class->count + 1, sizeof *claims);
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        claims[i] = (struct claim){.name = student->name,
                                   .id = student->id,
                                   .site = student->site,
                                   .is_empty = student->is_empty,
                                   .has_team = student->team != NULL,
                                   .is_team = student->is_team};
    }
    const size_t matched = roster_match(roster, claims, class->count, class->has_unplaced, warn);
    link_rows(roster, class);
    free(claims);
    return matched;
}

static _Noreturn void refuse_roster(const struct class_input *input) {
    const struct roster *roster = &input->roster;
    const char *advice = "";
    if (input->pattern && !input->id_column)
        advice = ", and name the column of ids with --id-column";
    else if (strcmp(roster->site, "moodle") == 0 && roster->group_column < 0)
        advice = ", and for teams give --group-column";
    struct error error;
    error_set(&error,
              "%s: no submission matches it, so everyone would get 0; see game-grade --list%s",
              input->roster_path, advice);
    cli_die(&error);
}

static void add_absent(struct roster *roster, struct class *class) {
    for (size_t i = 0; i < roster->count; i++) {
        struct enrolment *row = &roster->enrolments[i];
        if (row->state == ROW_UNCLAIMED) {
            class_add_student(class, row->name, row->id);
            row->state = ROW_ABSENT;
            row->claim = class->count - 1;
        }
    }
}

static void select_student(struct directory *directory, const char *who) {
    struct person person;
    struct error error;
    enum lookup lookup = directory_find(directory, who, "", &person, &error);
    if (lookup == LOOKUP_NOBODY)
        lookup = directory_find(directory, "", who, &person, &error);
    if (lookup != LOOKUP_FOUND)
        cli_usage_error("--student: %s", error.cause);
    directory_single_out(directory, person)->is_selected = true;
}

/* Applies the options that name students. */
static void read_lists(struct class_input *input, struct class *class) {
    if (!input->teams_path && !input->adjust_paths.count && !input->selected.count)
        return;
    struct directory directory;
    struct error error;
    directory_open(&directory, class, &input->roster);
    if (input->teams_path && !teams_read(&directory, input->teams_path, cli_note, &error))
        cli_die(&error);
    for (size_t i = 0; i < input->adjust_paths.count; i++)
        if (!adjustments_read(&directory, input->adjust_paths.words[i], cli_note, &error))
            cli_die(&error);
    for (size_t i = 0; i < input->selected.count; i++)
        select_student(&directory, input->selected.words[i]);
    input->has_selection |= input->selected.count > 0;
    directory_close(&directory);
}

/* A group's member who has a result of their own forms a team with the group, and gets the row. */
static void separate_members(struct class_input *input, struct class *class) {
    for (size_t i = 0; i < input->roster.count; i++) {
        struct enrolment *row = &input->roster.enrolments[i];
        if (row->state != ROW_MATCHED || !row->has_stand_in)
            continue;
        struct student *group = &class->students[row->claim];
        struct student *member = &class->students[row->stand_in];
        if (!group->is_group)
            continue;
        if (!group->team)
            group->team = student_display_name(group);
        free(member->team);
        member->team = duplicate_string(group->team);
        member->enrolment = row;
        member->is_selected |= group->is_selected;
        if (input->adjust_paths.count) /* a merged adjustment includes the group's already */
            adjustment_inherit(member, group);
        row->claim = row->stand_in;
    }
}

/* What the teacher's lists say of a team's own submission, they say of each member. */
static void pass_to_members(const struct class_input *input, struct class *class,
                            const struct student *team) {
    for (size_t i = 0; i < class->count; i++) {
        struct student *member = &class->students[i];
        if (member->is_team || !member->team || strcmp(member->team, team->team) != 0)
            continue;
        member->is_selected |= team->is_selected;
        if (input->adjust_paths.count) /* a merged adjustment includes the team's already */
            adjustment_inherit(member, team);
    }
}

/* An absent student with a row in each of two sections is in the class twice. */
static void unite_duplicates(struct class *class) {
    for (size_t i = 1; i < class->count; i++) {
        struct student *a = &class->students[i - 1], *b = &class->students[i];
        if (!a->is_empty || !b->is_empty || !*a->id || strcmp(a->id, b->id) != 0)
            continue;
        if (a->team && !b->team)
            b->team = duplicate_string(a->team);
        if (!b->adjustment)
            b->adjustment = json_copy(a->adjustment);
        b->is_selected |= a->is_selected;
    }
}

/* The first match finds who is absent, and whom the teacher's lists mean. The second is of the
 * whole class in its final order, and so the same as that of --merge. */
void class_input_settle(struct class_input *input, struct class *class, bool adds_absent) {
    struct roster *roster = &input->roster;
    if (input->roster_path)
        match_roster(roster, class, NULL);
    if (adds_absent)
        add_absent(roster, class);
    read_lists(input, class);
    class_sort(class);
    if (!input->roster_path)
        return;
    teams_adopt_submissions(class);
    if (!match_roster(roster, class, cli_note) && input->fills_roster)
        refuse_roster(input);
    unite_duplicates(class);
    for (size_t i = 0; i < class->count; i++) {
        struct student *student = &class->students[i];
        if (student->enrolment && !student->is_empty)
            lateness_read_worksheet(&student->lateness, roster, student->enrolment);
        if (student->is_team)
            pass_to_members(input, class, student);
    }
    separate_members(input, class);
}

/* One student's files, as opposed to a download, say nothing of whether others handed in. */
static void select_lone_submission(struct class_input *input, struct class *class) {
    const struct student *author = class->students;
    while (!author->handins)
        author++;
    for (size_t i = 0; i < class->count; i++) {
        struct student *student = &class->students[i];
        student->is_selected = student == author || (student->team && author->team &&
                                                     strcmp(student->team, author->team) == 0);
    }
    input->has_selection = true;
    cli_note("only the submission of %s was given, so the other cells stay as they are",
             author->name);
}

void class_input_read(struct class_input *input, struct cli_operands submissions,
                      struct class *class) {
    class_exclude(class, input->roster_path);
    class_exclude(class, input->teams_path);
    for (size_t i = 0; i < input->adjust_paths.count; i++)
        class_exclude(class, input->adjust_paths.words[i]);
    class->name_pattern = input->pattern;
    class->warn = cli_note;
    /* The students in an unreadable file would wrongly be reported as missing. */
    const bool lists_students = input->roster_path || input->teams_path;
    class_read(class, submissions.words, submissions.count, lists_students ? cli_die : cli_error);
    if (input->pattern && !class->count && !input->lists_files)
        cli_usage_error("no name fits --pattern '%s'", input->pattern);
    if (!input->pattern && !input->lists_files) /* which report each entry themselves */
        warn_of_strays(&class->uploads);
    const bool is_lone = class->count == 1 && !class->has_download;
    class_input_settle(input, class, true);
    if (is_lone && input->fills_roster && !input->has_selection)
        select_lone_submission(input, class);
}

void class_input_free(struct class_input *input) {
    roster_free(&input->roster);
    free(input->adjust_paths.words);
    free(input->selected.words);
}
