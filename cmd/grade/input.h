/* The inputs of game-grade: the class, and its place on the roster. */
#pragma once

#include "cli/options.h"
#include "grade/intake/class.h"
#include "grade/intake/roster.h"
#include "grade/rubric/rubric.h"

struct grade_input {
    struct cli_operands submissions;
    const struct rubric *rubric;
    const char *roster_path; /* may be NULL */
    struct roster *roster;
    bool needs_match; /* it is an error if no submission matches the roster */
    bool lists_files; /* so skipped files need no note */
};

/* Reads the submissions, and adds the roster's absent students. Exits if there is no class. */
void grade_input_read(const struct grade_input *input, struct class *class);

/* Matches a list of merged results with the roster. */
void grade_input_match_results(const struct grade_input *input, const json_t *students);
