/* Declarations that every stage of grading shares. */
#pragma once

#include "base/error.h"

/* The status of one trial, one test or one student: GRADE_OK, or the first fault. */
enum grade_status {
    GRADE_OK,
    GRADE_ERROR,
    GRADE_ILLEGAL,
    GRADE_WRONG,
    GRADE_TIMEOUT,
    GRADE_MEMORY,
    GRADE_MISSING,
    GRADE_UNGRADED, /* the rubric, an opponent or the machine failed, so there is no score */
    GRADE_STATUS_COUNT,
};

static inline const char *grade_status_name(enum grade_status status) {
    return (const char *const[]){"ok",      "error",  "illegal", "wrong",
                                 "timeout", "memory", "missing", "ungraded"}[status];
}

/* Callbacks that report a problem after which grading continues. */
typedef void grade_warning_handler(const char *format, ...) PRINTF_LIKE(1);
typedef void grade_error_handler(const struct error *error);
