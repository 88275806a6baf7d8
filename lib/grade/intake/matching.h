/* Decides, once for the whole class, which submission each row of the roster gets. */
#pragma once

#include "grade/intake/roster.h"
#include "grade/status.h"

/* Who a submission or a result says that it is from. */
struct claim {
    const char *name, *id, *site; /* the last two may be "" */
    bool is_empty;                /* nothing was handed in */
    bool has_team;                /* so the members are known, even if it has a group's name */
};

/* Sets each enrolment's state and claim, and returns how many submissions match a row. A claim that
 * is empty, and has a row's own name and id, stands for that row's absent student. Whatever cannot
 * be placed is reported to `warn`, unless that is NULL. */
size_t roster_match(struct roster *roster, const struct claim *claims, size_t count,
                    grade_warning_handler *warn);
