/* Errors are returned, never printed. A function that can fail returns bool and takes a struct
 * error last. On false the error is filled in and nothing is left to free. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

struct error {
    char cause[1024]; /* in the user's words; the reader that called adds the file and line */
};

/* Formats the cause, cut to fit. The old cause may be among the arguments. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the error and is false, so that failing takes one statement: return fail(error, ...). */
#define fail(error, ...) (error_set(error, __VA_ARGS__), failed())
static inline bool failed(void) {
    return false;
}

/* Puts "file:line: " before the cause, or "file: " when line is 0. */
void error_locate(struct error *error, const char *file, uint64_t line);
