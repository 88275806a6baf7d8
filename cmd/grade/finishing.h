/* game-grade's options for finishing a grade, and the way of each result from the tests to the
 * output. Newly graded, cached and merged results all take it. */
#pragma once

#include "cmd/grade/output.h"
#include "grade/intake/timestamp.h"

enum { FINISHING_OPTIONS_MAX = 5 };

struct finishing {
    /* The tool sets these. */
    struct class_input *input;
    struct class *class;
    struct grade_output *output;

    /* From the options. */
    double late_penalty;
    struct timestamp due;
    bool has_late_penalty, has_due;
    struct cli_option options[FINISHING_OPTIONS_MAX];

    /* Set by finishing_begin. */
    json_t *header;
    json_t *teams; /* see teams_list; NULL in a shard, which cannot see whole teams */
};

struct cli_option finishing_options(struct finishing *finishing);

/* Whether any option changes a grade after the tests, --teams aside. */
bool finishing_changes_scores(const struct finishing *finishing);

/* Records the options in the header, and opens the output. Exits, before anything is written, if
 * the grades could not be finished. */
void finishing_begin(struct finishing *finishing, json_t *header, const struct shard *shard);

/* Writes the table of --list, in place of grading. */
void finishing_list(struct finishing *finishing);

/* Whether the student's result is needed: with --student, only theirs and their team's are. */
bool finishing_wants(const struct finishing *finishing, size_t index);

/* Takes over the result of the student at that index. Call it in the order of the class. */
void finishing_add(struct finishing *finishing, size_t index, json_t *result);
void finishing_end(struct finishing *finishing);
