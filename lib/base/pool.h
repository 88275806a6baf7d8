/* Spreads a stream of jobs over threads, and hands back the results in the order they came. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { POOL_THREADS_MAX = 256 };

/* A few job slots for each thread are zeroed once and then used again and again, so memory does
 * not grow with the stream, and a job may keep its buffers for the next. */
struct pipeline {
    size_t job_size;
    void *context;
    bool (*produce)(void *context, void *job); /* one at a time; false when there are no more */
    void (*work)(void *context, void *job);    /* many at once */
    bool (*consume)(void *context, void *job); /* one at a time, in order; false ends the run */
    void (*release)(void *job);                /* optional: frees a slot's buffers at the end */
};

/* While produce waits for input, finished jobs are still consumed: so those two may run at once.
 * Afterwards errno is as the last consume left it, whichever thread that ran on. */
void pool_run(const struct pipeline *pipeline, int threads);
