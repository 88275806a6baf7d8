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

/* Makes a class of merged results, each student holding theirs. Exits on an error. */
void grade_input_restore(struct class_input *input, const json_t *header, const json_t *results,
                         struct class *class);
