/* The file of --teams: a CSV with the columns `team` and `id`. */
#pragma once

#include "grade/intake/roster/directory.h"

/* Sets the team of each student that the file lists. Without a roster, an unknown id is a member
 * who handed in nothing, and is added to the class with a warning. */
bool teams_read(struct directory *directory, const char *path, grade_warning_handler *warn,
                struct error *error);

/* Makes each submission that is on no row of the roster, but has a team's name, that team's work.
 * GitHub Classroom names a group's repository so. */
void teams_adopt_submissions(struct class *class);

/* An object that maps each team's name to the list of its members' indexes. */
json_t *teams_list(const struct class *class);
