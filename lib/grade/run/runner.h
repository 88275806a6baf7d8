/* Runs students' programs in any language with the teacher's command, in which {} stands for the
 * player's file. */
#pragma once

#include "grade/intake/submission.h"
#include "grade/rubric/rubric.h"
#include "players/factory.h"

/* Fails if the rubric or the machine would make every student fail. */
bool runner_check(const struct program *runner, const struct rubric *rubric, struct error *error);

/* Unpacks the submission into a new temporary folder, and on GRADE_OK sets *factory. Call
 * runner_remove_folder afterwards, whatever the status. */
enum grade_status runner_open(const struct program *runner, const struct submission *submission,
                              struct text *folder, struct player_factory **factory,
                              struct error *error);
void runner_remove_folder(struct text *folder);
