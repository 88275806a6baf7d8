#include "base/machine.h"

#include <sched.h>
#include <stdatomic.h>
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

int machine_cores(void) {
    static atomic_int count;
    cpu_set_t allowed;
    if (count == 0)
        count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? count : 1;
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
