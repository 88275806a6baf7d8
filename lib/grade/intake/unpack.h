/* Writes students' files to disk, under their restored names. */
#pragma once

#include "grade/intake/class.h"

bool submission_unpack(const struct submission *submission, const char *folder,
                       struct error *error);

/* Creates the folder, which must not exist, with a subfolder for each student with code. */
void class_unpack(const struct class *class, const char *folder, grade_error_handler *report);
