/* A progress line on stderr, shown only on a terminal and only once the work has taken a while. */
#pragma once

#include "base/error.h"

/* A bar with an estimate of the time left. */
void progress_bar(uint64_t done, uint64_t total, const char *unit);

/* A status line, for work of unknown size. */
void progress_status(const char *format, ...) PRINTF_LIKE(1);

/* Erases the line. Call this before writing anything else to the terminal. */
void progress_clear(void);
