#include "cmd/grade/class_input.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"

struct cli_option class_input_options(struct class_input *input, enum cli_release roster_since) {
    const struct cli_option options[CLASS_OPTIONS_MAX] = {
        {0, "roster", "FILE", "the class list; students with no submission are missing",
         cli_string(&input->roster_path), .since = roster_since},
        {0, "group-column", "HEADING", "the roster's column of groups",
         cli_string(&input->group_column), .since = RELEASE_1_1},
    };
    memcpy(input->options, options, sizeof options);
    return cli_include(input->options);
}

void class_input_open(struct class_input *input) {
    struct error error;
    if (input->group_column && !input->roster_path)
        cli_usage_error("--group-column requires --roster");
    if (input->roster_path &&
        !roster_read(&input->roster, input->roster_path, input->group_column, &error))
        cli_die(&error);
}

static void review_uploads(const struct class_input *input, const struct uploads *uploads) {
    const struct upload *stray = NULL;
    size_t strays = 0;
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = &uploads->items[i];
        if (upload->is_operand && upload->state == UPLOAD_STORED && !input->roster_path &&
            ends_with(upload->source, ".csv"))
            cli_note("%s looks like a roster: give it with --roster", upload->source);
        if (!upload->has_owner && upload->state == UPLOAD_LISTED && !strays++)
            stray = upload;
    }
    if (stray && !input->lists_files)
        cli_note("skipped %s%s: not a submission; see --list", stray->path,
                 strays > 1 ? " and more" : "");
}

void class_input_match(struct class_input *input, const struct claim *claims, size_t count) {
    if (roster_match(&input->roster, claims, count, cli_note) || !input->needs_match)
        return;
    const struct roster *roster = &input->roster;
    struct error error;
    error_set(&error, "%s: no submission matches it, so everyone would get 0; see --list%s",
              input->roster_path,
              strcmp(roster->site, "moodle") == 0 && roster->group_column < 0
                  ? ", and for teams give --group-column"
                  : "");
    cli_die(&error);
}

static struct claim *class_claims(const struct class *class) {
    struct claim *claims = allocate(class->count + 1, sizeof *claims);
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        claims[i] = (struct claim){.name = student->name,
                                   .id = student->id,
                                   .site = student->site,
                                   .is_empty = student->is_empty};
    }
    return claims;
}

/* The second match is of the class as it is graded, and so the same as that of --merge. */
static void match_class(struct class_input *input, struct class *class) {
    struct roster *roster = &input->roster;
    struct claim *claims = class_claims(class);
    roster_match(roster, claims, class->count, NULL);
    free(claims);
    for (size_t i = 0; i < roster->count; i++)
        if (roster->enrolments[i].state == ROW_UNCLAIMED)
            class_add_student(class, roster->enrolments[i].name, roster->enrolments[i].id);
    class_sort(class);
    claims = class_claims(class);
    class_input_match(input, claims, class->count);
    free(claims);
    for (size_t i = roster->count; i-- > 0;) {
        const struct enrolment *row = &roster->enrolments[i];
        if (row->state == ROW_CONTESTED)
            continue;
        struct student *student = &class->students[row->claim];
        student->is_group |= student->enrolment && strcmp(student->enrolment->id, row->id) != 0;
        student->enrolment = row;
    }
}

void class_input_read(struct class_input *input, struct cli_operands submissions,
                      struct class *class) {
    class_exclude(class, input->roster_path);
    class->warn = cli_note;
    /* With a roster, the students in an unreadable file would wrongly be reported as missing. */
    class_read(class, submissions.words, submissions.count,
               input->roster_path ? cli_die : cli_error);
    review_uploads(input, &class->uploads);
    if (input->roster_path)
        match_class(input, class);
}

void class_input_free(struct class_input *input) {
    roster_free(&input->roster);
}
