/* Turns a submission into code that can run: a Lua script, or a program that has been built. */
#pragma once

#include "grade/rubric/test.h"

/* `code` points to the other members, so this must not move after code_load. */
struct loaded_code {
    struct student_code code;
    struct script script;
    struct runner runner;
    enum grade_status status; /* anything but GRADE_OK means that there is nothing to run */
    struct error cause;
};

/* Call code_unload afterwards, whatever the status. The submission may be freed at once. */
void code_load(struct loaded_code *loaded, const struct submission *submission,
               const struct runner_settings *settings);
void code_unload(struct loaded_code *loaded);
