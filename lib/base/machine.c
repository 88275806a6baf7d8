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

#if ON_LINUX
static _Thread_local cpu_set_t before_pinning;

static long count_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return sysconf(_SC_NPROCESSORS_ONLN);
    return CPU_COUNT(&allowed);
}

void machine_pin_thread(int index) {
    sched_getaffinity(0, sizeof before_pinning, &before_pinning);
    cpu_set_t mask = before_pinning;
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &mask) && seen++ != index)
            CPU_CLR(cpu, &mask);
    sched_setaffinity(0, sizeof mask, &mask);
}

void machine_unpin_thread(void) {
    sched_setaffinity(0, sizeof before_pinning, &before_pinning);
}

char *machine_own_program(void) {
    return realpath("/proc/self/exe", NULL);
}
#else /* macOS */
#include <limits.h>
#include <mach-o/dyld.h>

static long count_cores(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

void machine_pin_thread(int index) {
    (void)index;
}

void machine_unpin_thread(void) {}

char *machine_own_program(void) {
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}
#endif

int machine_cores(void) {
    static atomic_int count;
    if (count == 0)
        count = (int)count_cores();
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
