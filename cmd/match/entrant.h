/* A student's code as a player in a tournament. Code that cannot run forfeits every game, and so
 * does code that keeps waiting for the clock, which would otherwise hold up the whole class. */
#pragma once

#include "grade/intake/class.h"
#include "grade/program/runner.h"

/* Loads or builds the student's submission. NULL if there is nothing to enter: *status then says
 * whether it is missing, or ungraded through no fault of the student's. Thread-safe. */
struct player_factory *entrant_open(const struct class *class, const struct student *student,
                                    const struct runner_settings *runner, enum grade_status *status,
                                    struct error *error);
