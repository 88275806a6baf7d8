/* The feedback that a student gets on one test. */
#pragma once

#include "grade/run/results.h"

enum { FEEDBACK_TRIALS_MAX = 3 };

/* False for a game that is reported only briefly, without its record. */
bool feedback_is_full(const json_t *trial);

/* Selects the most useful trials to show: one for each distinct fault, and then losses. Stores
 * their indexes, and returns how many there are. */
size_t feedback_select(const json_t *test, size_t selected[static FEEDBACK_TRIALS_MAX]);

/* Adds a heading for a trial, such as "Game 3, as player 1: lost". */
void feedback_add_label(const json_t *test, size_t index, struct text *out);

/* Adds the summary and the selected trials, as indented lines that are safe on a terminal. */
void feedback_add_test(const json_t *test, const char *indent, struct text *out);
