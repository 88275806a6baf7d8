/* Puts one student through one trial, and judges it. */
#pragma once

#include "core/record.h"
#include "grade/rubric/rubric.h"
#include "grade/status.h"
#include "players/lua/run.h"

/* Credit is counted in halves, so that a draw is a whole number too. */
enum credit { CREDIT_NONE, CREDIT_HALF, CREDIT_FULL };

struct entrant {
    const struct player_factory *factory; /* for a game */
    const struct script *script;          /* NULL for an outside program */
};

/* Start one as {0}; it may be used again and again. */
struct trial_outcome {
    enum grade_status status;
    enum credit credit;
    struct error cause; /* why it earned less than it might; "" for a game that was simply lost */
    struct text log;
    bool played;
    struct record record;       /* if it was played */
    uint64_t steps, most_steps; /* in all, and in one move */
    bool counted;
    uint64_t calls; /* if they were counted */
    bool hit_clock; /* it ran out of time by the clock, which may not repeat exactly */
};

void trial_run(const struct subject *subject, const struct test *test, const struct trial *trial,
               const struct entrant *entrant, struct trial_outcome *outcome);
void outcome_free(struct trial_outcome *outcome);

/* Makes the trial's call of run->script. Free the call whatever comes of it. */
enum ending trial_call(const struct subject *subject, const struct test *test,
                       const struct trial *trial, struct run *run, struct call *call,
                       struct error *error);
