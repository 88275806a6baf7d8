/* What a student is told of a test. */
#pragma once

#include "grade/run/results.h"

enum { FEEDBACK_TRIALS_MAX = 3 };

/* Picks the trials that are most worth showing: faults, each cause once, then losses. Sets their
 * indexes, and returns how many. */
size_t feedback_pick(const json_t *test, size_t picked[static FEEDBACK_TRIALS_MAX]);

/* Adds a heading for a trial, such as "Game 3, as player 1: lost". */
void feedback_add_label(const json_t *test, size_t index, struct text *out);

/* Adds the summary and the trials picked, as lines that are safe on a terminal. */
void feedback_add_test(const json_t *test, struct text *out);
