#include "base/pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SLOTS_PER_THREAD = 8, STACK_BYTES = 16 << 20, CACHE_LINE = 64 };

struct pool {
    const struct pipeline *pipeline;
    pthread_mutex_t input; /* held while producing */
    pthread_mutex_t lock;  /* guards the fields below */
    pthread_cond_t slot_freed;
    char *jobs;
    bool *done;
    size_t slots, stride;
    uint64_t produced, consumed;
    bool exhausted, stopped, consuming;
    int consumer_errno;
};

static void *job_at(const struct pool *pool, uint64_t sequence) {
    return pool->jobs + sequence % pool->slots * pool->stride;
}

static bool take_job(struct pool *pool, uint64_t *sequence) {
    pthread_mutex_lock(&pool->input);
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopped && pool->produced - pool->consumed == pool->slots)
        pthread_cond_wait(&pool->slot_freed, &pool->lock);
    const bool wanted = !pool->stopped && !pool->exhausted;
    *sequence = pool->produced;
    pthread_mutex_unlock(&pool->lock);

    const bool has_job =
        wanted && pool->pipeline->produce(pool->pipeline->context, job_at(pool, *sequence));

    pthread_mutex_lock(&pool->lock);
    pool->produced += has_job;
    pool->exhausted = !has_job;
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->input);
    return has_job;
}

/* The thread that finishes the oldest job consumes it, and then any finished jobs that follow. */
static void finish_job(struct pool *pool, uint64_t sequence) {
    pthread_mutex_lock(&pool->lock);
    pool->done[sequence % pool->slots] = true;
    while (!pool->consuming && !pool->stopped && pool->done[pool->consumed % pool->slots]) {
        void *job = job_at(pool, pool->consumed);
        pool->consuming = true;
        pthread_mutex_unlock(&pool->lock);
        const bool proceed = pool->pipeline->consume(pool->pipeline->context, job);
        pool->consumer_errno = errno;
        pthread_mutex_lock(&pool->lock);
        pool->consuming = false;
        pool->stopped = !proceed;
        pool->done[pool->consumed++ % pool->slots] = false;
        pthread_cond_signal(&pool->slot_freed);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *run_worker(void *argument) {
    struct pool *pool = argument;
    for (uint64_t sequence; take_job(pool, &sequence);) {
        pool->pipeline->work(pool->pipeline->context, job_at(pool, sequence));
        finish_job(pool, sequence);
    }
    return NULL;
}

bool pool_start_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int status = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return status == 0;
}

void pool_start_helpers(struct pool_helpers *helpers, int threads, void *(*run)(void *context),
                        void *context) {
    helpers->count = 0;
    while (helpers->count < MIN(threads, POOL_THREADS_MAX) - 1 &&
           pool_start_thread(&helpers->threads[helpers->count], run, context))
        helpers->count++;
}

void pool_join_helpers(struct pool_helpers *helpers) {
    while (helpers->count > 0)
        pthread_join(helpers->threads[--helpers->count], NULL);
}

void pool_run(const struct pipeline *pipeline, int threads) {
    struct pool pool = {.pipeline = pipeline,
                        .input = PTHREAD_MUTEX_INITIALIZER,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .slot_freed = PTHREAD_COND_INITIALIZER};
    pool.slots = threads > 1 ? (size_t)threads * SLOTS_PER_THREAD : 1;
    /* Each slot starts on its own cache line, to avoid false sharing. */
    pool.stride = (pipeline->job_size / CACHE_LINE + 1) * CACHE_LINE;
    char *block = allocate(pool.slots * pool.stride + CACHE_LINE, 1);
    pool.jobs = block + -(uintptr_t)block % CACHE_LINE;
    pool.done = allocate(pool.slots, sizeof *pool.done);

    /* If the system refuses a thread, the others do its work. */
    struct pool_helpers helpers;
    pool_start_helpers(&helpers, threads, run_worker, &pool);
    run_worker(&pool);
    pool_join_helpers(&helpers);

    for (size_t slot = 0; pipeline->release && slot < pool.slots; slot++)
        pipeline->release(job_at(&pool, slot));
    free(pool.done);
    free(block);
    errno = pool.consumer_errno;
}
