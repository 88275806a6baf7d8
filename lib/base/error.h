/* Errors are returned, never printed. A function that can fail returns bool and takes a struct
 * error last. On false the error is filled in and there is nothing to free. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/compat.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

struct error {
    char cause[1024]; /* written for the user; the caller adds the file and line */
};

/* Formats the cause, truncating it to fit. The old cause may be among the arguments. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the error and evaluates to false, so that failing takes one statement: return fail(error,
 * ...). */
#define fail(error, ...) (error_set(error, __VA_ARGS__), failed())
static inline bool failed(void) {
    return false;
}

/* Prefixes the cause with "file:line: ", or with "file: " when line is 0. */
void error_locate(struct error *error, const char *file, uint64_t line);
