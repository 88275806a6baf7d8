/* Turns the credit of a test's trials into points, and estimates how much of them is luck. */
#pragma once

#include "grade/rubric/test.h"

/* One student's progress through one test. */
struct score_sheet {
    const struct test *test;
    enum trial_credit *credits;           /* of each trial so far */
    size_t done, counts[CREDIT_FULL + 1]; /* trials: in all, and with each credit */
    uint64_t steps;                       /* charged to the test's budget */
    bool is_slow;                         /* as in struct student_code */
    size_t overruns;                      /* consecutive trials that ran out of time or memory */
};

void score_add(struct score_sheet *sheet, const struct trial_outcome *outcome);
bool score_is_impatient(const struct score_sheet *sheet);

/* Whether a match with a budget is over. Its remaining trials then count neither way. */
bool score_ends_early(const struct score_sheet *sheet);

/* Both are in hundredths of a point. The margin is half the width of a 95% confidence interval for
 * the points that other seeds would give on average. */
int64_t score_points(const struct score_sheet *sheet);
double score_margin(const struct score_sheet *sheet);

void score_add_summary(const struct score_sheet *sheet, struct text *out);
