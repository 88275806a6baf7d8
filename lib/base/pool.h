/* A thread pool that works on a stream of jobs in parallel and delivers the results in order. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { POOL_THREADS_MAX = 256 };

/* Jobs live in a ring buffer of slots, which are zeroed once and then reused. So memory does not
 * grow with the stream, and a job may leave its buffers for the next job in its slot. */
struct pipeline {
    size_t job_size;
    void *context;
    bool (*produce)(void *context, void *job); /* one at a time; false when there are no more */
    void (*work)(void *context, void *job);    /* many at once */
    bool (*consume)(void *context, void *job); /* one at a time, in order; false ends the run */
    void (*release)(void *job);                /* optional: frees a slot's buffers at the end */
};

/* Finished jobs are consumed even while `produce` waits for input, so those two may run at once.
 * On return, errno is as the last `consume` left it, whichever thread ran it. */
void pool_run(const struct pipeline *pipeline, int threads);

/* Threads that help the one that started them. */
struct pool_helpers {
    pthread_t threads[POOL_THREADS_MAX];
    int count;
};

/* Makes `threads` in all, counting this one, or as many as the system allows. */
void pool_start_helpers(struct pool_helpers *helpers, int threads, void *(*run)(void *context),
                        void *context);
void pool_join_helpers(struct pool_helpers *helpers);

/* As pthread_create, with a stack for deep searches: macOS's default is only 512 KB. */
bool pool_start_thread(pthread_t *thread, void *(*run)(void *context), void *context);
