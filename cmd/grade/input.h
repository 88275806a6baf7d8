/* The class that game-grade grades: read from submissions, or from the results of an earlier run.
 */
#pragma once

#include "cmd/grade/class_input.h"
#include "grade/rubric/rubric.h"

/* Exits on an error. */
void grade_input_load_rubric(struct rubric *rubric, const struct rubric_options *options);

/* Keeps the rubric's own files from the students. Exits if there is no class. */
void grade_input_read(struct class_input *input, struct cli_operands submissions,
                      const struct rubric *rubric, struct class *class);

/* Matches a list of merged results with the roster. */
void grade_input_match_results(struct class_input *input, const json_t *students);
