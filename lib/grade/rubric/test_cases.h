/* Turns a test, as a rubric writes it, into the trials that every student meets. */
#pragma once

#include "grade/rubric/rubric.h"

/* Refuses keys that mean nothing in a test of its kind. */
bool plan_check_keys(const struct subject *subject, const struct test *test, struct error *error);

bool plan_trials(struct rubric *rubric, struct test *test, struct error *error);
void plan_free(struct test *test);
