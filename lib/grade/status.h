/* How a student fared in one game, in one test or in all: well, or the first fault. */
#pragma once

enum grade_status {
    GRADE_OK,
    GRADE_ERROR,
    GRADE_ILLEGAL,
    GRADE_WRONG,
    GRADE_TIMEOUT,
    GRADE_MEMORY,
    GRADE_MISSING,
    GRADE_UNGRADED, /* the fault of the rubric, an opponent or the machine: never a grade */
    GRADE_STATUS_COUNT,
};

static inline const char *grade_status_name(enum grade_status status) {
    return (const char *const[]){"ok",      "error",  "illegal", "wrong",
                                 "timeout", "memory", "missing", "ungraded"}[status];
}
