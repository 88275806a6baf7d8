#include "cli/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/machine.h"

enum { BAR_WIDTH = 24 };

static double started, next_due;
static bool shown;

static bool is_due(void) {
    const double now = machine_seconds();
    if (started == 0) {
        started = now;
        next_due = now + 0.5;
    }
    if (now < next_due)
        return false;
    next_due = now + 0.1;
    return isatty(STDERR_FILENO);
}

void progress_status(const char *format, ...) {
    if (!is_due())
        return;
    char line[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\033[K", line);
    shown = true;
}

void progress_bar(uint64_t done, uint64_t total, const char *unit) {
    const double fraction = total ? (double)done / (double)total : 1;
    const int filled = (int)(fraction * BAR_WIDTH);
    char estimate[40] = "";
    if (done && started > 0) {
        const uint64_t left =
            (uint64_t)((machine_seconds() - started) * (1 - fraction) / fraction + 0.5);
        snprintf(estimate, sizeof estimate, ", about %" PRIu64 ":%02d left", left / 60,
                 (int)(left % 60));
    }
    progress_status("[%.*s%*s] %" PRIu64 " of %" PRIu64 " %s%s", filled, "########################",
                    BAR_WIDTH - filled, "", done, total, unit, estimate);
}

void progress_clear(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
