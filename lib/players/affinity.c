#include "players/affinity.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "players/linux.h"

/* Short runs roam, or many of them side by side would all crowd onto the first cores. */
enum { GUESTS_WHEN_BUSY = 32 };

static atomic_int busy_threads;
static _Thread_local struct {
    uint64_t guests;
    int place; /* among the busy threads */
    int core;
    bool has_left;
} own = {.core = -1};

int home_core(void) {
    if (++own.guests == GUESTS_WHEN_BUSY)
        own.place = busy_threads++;
    if (own.guests < GUESTS_WHEN_BUSY || own.core >= 0 || own.has_left)
        return own.core;
    const int cores = linux_core_count();
    if (cores > 1 && cores <= HOME_CORES_MAX && busy_threads >= cores) {
        own.core = own.place % cores;
        linux_keep_to_core(own.core);
    }
    return own.core;
}

void home_leave(void) {
    if (own.core >= 0)
        linux_keep_to_core(-1);
    own.core = -1;
    own.has_left = true;
}
