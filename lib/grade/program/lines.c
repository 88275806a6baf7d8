/* Puts many lines to one process, and works out which line a fault belongs to. */
#include "grade/program/runner.h"

#include <string.h>

#include "base/parse.h"

enum { CRASHES_MAX = 3 /* in one call */ };

struct batch {
    struct runner *runner;
    const char *const *lines;
    struct line_reply *replies;
    struct text *log;

    /* Of the last run. */
    enum ending ending;
    struct error cause;
    bool flooded;
};

/* Stores up to `count` lines that are not blank as answers, and returns how many there are in all.
 * An answer that a fault cut short does not count, but a last prompt does. */
static size_t split_output(const struct text *output, bool is_complete, struct line_reply *replies,
                           size_t count) {
    struct text printable = {0};
    size_t found = 0;
    text_add_printable(&printable, text_string(output), output->length, "\n\r\t");
    for (char *rest = printable.bytes; rest;) {
        const char *line = trim(strsep(&rest, "\n"));
        if (!*line || (!rest && !is_complete && found < count))
            continue;
        if (found < count) {
            text_truncate(&replies[found].answer, 0);
            text_add(&replies[found].answer, line);
        }
        found++;
    }
    text_free(&printable);
    return found;
}

/* Runs the program on `count` lines from `first`, and returns how many it answered. How it ends
 * does not matter if it answered all: a beginner's loop often ends in an error at end of file. */
static size_t ask(struct batch *batch, size_t first, size_t count) {
    struct text input = {0};
    struct command_run run;
    for (size_t i = first; i < first + count; i++)
        text_printf(&input, "%s\n", batch->lines[i]);
    batch->ending = runner_run(batch->runner, input.bytes, &run, NULL, &batch->cause);
    size_t found =
        split_output(&run.output, batch->ending == END_NORMAL, batch->replies + first, count);
    batch->flooded = batch->ending == END_ERROR && run.status < 0;
    if (batch->flooded || batch->ending == END_HOST_FAILURE) {
        found = 0;
    } else if (found > count) {
        error_set(&batch->cause,
                  "the program printed %zu lines for %zu question%s, starting with '%.80s': print "
                  "only the answers, and send prompts and debugging to stderr",
                  found, count, count == 1 ? "" : "s", batch->replies[first].answer.bytes);
        batch->ending = END_ILLEGAL;
        found = 0;
    } else if (found < count && batch->ending == END_NORMAL) {
        error_set(&batch->cause,
                  "the program ended after answering %zu of %zu line%s: print one line for each, "
                  "up to the end of the input",
                  found, count, count == 1 ? "" : "s");
        batch->ending = END_ILLEGAL;
    }
    if (batch->ending == END_ILLEGAL && count == 1)
        text_add_bytes(batch->log, text_string(&run.output), run.output.length);
    text_add_bytes(batch->log, text_string(&run.errors), run.errors.length);
    batch->runner->has_answered |= found > 0;
    command_free(&run);
    text_free(&input);
    return found;
}

/* The fault need not be on the first line that has no answer: a program that is killed loses its
 * buffered output, and a missing or extra line shifts the answers. So this looks for a line that
 * fails alone: by bisection or, since each hang costs a timeout, line by line. If there is none,
 * the fault is charged to `unanswered`. */
static size_t locate_fault(struct batch *batch, size_t first, size_t unanswered, size_t end) {
    struct batch probe = *batch;
    bool hangs = batch->ending == END_TIMEOUT;
    for (size_t next = batch->ending == END_ILLEGAL ? first : unanswered; next < end;) {
        const size_t count = hangs ? 1 : (end - next + 1) / 2;
        if (ask(&probe, next, count) == count) {
            next += count;
        } else if (count > 1) {
            end = next + count;
            hangs = probe.ending == END_TIMEOUT;
        } else {
            *batch = probe;
            return next;
        }
    }
    error_set(&batch->cause, "given several lines at once, %s", batch->cause.cause);
    return unanswered;
}

void runner_ask_lines(struct runner *runner, const char *const *lines, size_t count,
                      struct line_reply *replies, struct text *log) {
    struct batch batch = {.runner = runner, .lines = lines, .replies = replies, .log = log};
    memset(replies, 0, count * sizeof *replies);
    size_t next = 0;
    for (int crashes = 0; next < count && crashes < CRASHES_MAX; crashes++) {
        const size_t first = next;
        next += ask(&batch, first, count - first);
        if (next == count)
            return;
        /* A program that has only ever hung is not waited for twice in each test. */
        const bool always_hangs =
            batch.ending == END_TIMEOUT && runner->has_hung && !runner->has_answered;
        if (ending_is_fault(batch.ending) && !always_hangs && count - first > 1)
            next = locate_fault(&batch, first, next, count);
        runner->has_hung |= batch.ending == END_TIMEOUT;
        replies[next].ending = batch.ending;
        replies[next].cause = batch.cause;
        next++;
        if (batch.ending != END_ERROR || batch.flooded)
            break;
    }
    for (; next < count; next++) {
        replies[next].ending = batch.ending;
        replies[next].cause = batch.cause;
        replies[next].skipped = true;
    }
}
