#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct error *error, const char *format, ...) {
    struct error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.cause, sizeof formatted.cause, format, arguments);
    va_end(arguments);
    memcpy(error->cause, formatted.cause, strlen(formatted.cause) + 1);
}

void error_locate(struct error *error, const char *file, uint64_t line) {
    if (line)
        error_set(error, "%s:%" PRIu64 ": %s", file, line, error->cause);
    else
        error_set(error, "%s: %s", file, error->cause);
}
