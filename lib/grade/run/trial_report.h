/* What is kept of a trial, so that a student can learn from it and a teacher can defend it. */
#pragma once

#include "grade/run/results.h"
#include "grade/run/trial.h"

json_t *evidence_of(const struct rubric *rubric, const struct test *test, const struct trial *trial,
                    const struct entrant *entrant, const struct trial_outcome *outcome);

/* What commands call the rubric: its name without its folder, or "" for the default one. */
const char *evidence_rubric_name(const struct rubric *rubric);
