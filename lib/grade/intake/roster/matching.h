/* Decides, once for the whole class, which submission each row of the roster gets. */
#pragma once

#include "grade/intake/roster/roster.h"
#include "grade/status.h"

/* Who a submission or a result says that it is from. */
struct claim {
    const char *name, *id, *site; /* the last two may be "" */
    bool is_empty;                /* nothing was handed in */
    bool has_team;                /* so the members are known, even if it has a group's name */
    bool is_team;                 /* so it reaches its members' rows, and needs none of its own */
};

/* Sets each enrolment's state and claim, and returns how many submissions match a row. A claim that
 * is empty, and has a row's own name and id, stands for that row's absent student. Whatever cannot
 * be placed is reported to `warn`, unless that is NULL. `has_unplaced` says that some work is in no
 * claim, and so could be any absent student's. */
size_t roster_match(struct roster *roster, const struct claim *claims, size_t count,
                    bool has_unplaced, grade_warning_handler *warn);
