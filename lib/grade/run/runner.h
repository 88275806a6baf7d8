/* Students' programs in any language, run by the teacher's command, in which {} stands for the
 * player's file. */
#pragma once

#include "grade/intake/submission.h"
#include "grade/rubric/rubric.h"
#include "players/factory.h"

/* Fails if the rubric or the machine would make every student fail. */
bool runner_check(const struct program *runner, const struct rubric *rubric, struct error *error);

/* Writes the files into a new temporary folder, and on GRADE_OK sets the contestant. Whatever comes
 * of it, runner_clear removes the folder. */
enum grade_status runner_open(const struct program *runner, const struct submission *submission,
                              struct text *folder, struct player_factory **factory,
                              struct error *error);
void runner_clear(struct text *folder);
