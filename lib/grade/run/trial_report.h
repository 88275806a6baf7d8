/* A trial's entry in the results: enough for a student to debug it, and a teacher to replay it. */
#pragma once

#include "grade/rubric/rubric.h"
#include "grade/run/results.h"
#include "grade/run/trial.h"

json_t *trial_report(const struct rubric *rubric, const struct trial_outcome *outcome);
