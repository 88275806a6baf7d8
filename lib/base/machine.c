#include "base/machine.h"

#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

bool machine_has_avx2(void) {
#if HAVE_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           !getenv("GAMEBOX_PORTABLE");
#else
    return false;
#endif
}

static int core_count;

static void count_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        core_count = CPU_COUNT(&allowed);
    else
        core_count = (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_cores(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_cores);
    return core_count > 0 ? core_count : 1;
}

double machine_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void *machine_allocate_table(size_t bytes) {
    char *table = calloc(bytes, 1);
#ifdef MADV_HUGEPAGE
    const size_t page = sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)table % page;
    if (table && bytes > skipped + page)
        madvise(table + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#endif
    return table;
}
