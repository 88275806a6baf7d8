#include "players/launch/affinity.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>

#include "base/machine.h"

/* Short runs are not pinned, or many concurrent ones would all crowd onto the first CPUs. */
enum { GUESTS_WHEN_BUSY = 32 };

static cpu_set_t allowed; /* the process's CPUs, before any thread was pinned */
static atomic_int busy_threads;
static _Thread_local struct {
    uint64_t guests;
    int rank; /* among the busy threads */
    int cpu;
    bool never_pin;
} thread = {.cpu = -1};

static void read_allowed(void) {
    sched_getaffinity(0, sizeof allowed, &allowed);
}

/* Processes that the thread starts inherit its mask. */
static void pin(int nth_allowed) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_allowed);
    cpu_set_t mask = allowed;
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &mask) && seen++ != nth_allowed)
            CPU_CLR(cpu, &mask);
    sched_setaffinity(0, sizeof mask, &mask);
    thread.cpu = nth_allowed;
}

int affinity_note_guest(void) {
    if (++thread.guests == GUESTS_WHEN_BUSY)
        thread.rank = busy_threads++;
    if (thread.guests < GUESTS_WHEN_BUSY || thread.cpu >= 0 || thread.never_pin)
        return thread.cpu;
    const int cpus = machine_cores();
    if (cpus > 1 && cpus <= AFFINITY_CPUS_MAX && busy_threads >= cpus)
        pin(thread.rank % cpus);
    return thread.cpu;
}

void affinity_unpin(void) {
    if (thread.cpu >= 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
    thread.cpu = -1;
    thread.never_pin = true;
}
