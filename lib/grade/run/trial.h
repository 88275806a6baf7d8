/* Runs one trial on one student's code, and judges the outcome. */
#pragma once

#include "core/record.h"
#include "grade/rubric/test_cases.h"
#include "grade/status.h"

/* Credit is counted in halves, so that a draw is a whole number. */
enum trial_credit { CREDIT_NONE, CREDIT_HALF, CREDIT_FULL };

struct student_code {
    struct player_factory *factory; /* plays games */
    const struct script *script;    /* NULL for an external program */
};

struct trial_outcome {
    const struct test *test;
    const struct trial *trial;
    const struct student_code *code;
    enum grade_status status;
    enum trial_credit credit;
    struct error cause; /* why credit was lost; "" for a game that was lost without a fault */
    struct text log;
    struct record record;       /* its game is NULL unless moves were played */
    uint64_t steps, most_steps; /* in total, and in the costliest move */
    bool has_calls;
    uint64_t calls;
    bool hit_clock; /* the timeout came from the clock, so it may not be reproducible */
};

struct trial_outcome trial_run(const struct test *test, const struct trial *trial,
                               const struct student_code *code);
void trial_outcome_free(struct trial_outcome *outcome);
