/* Measures and kills this process's descendants, using Linux's /proc. */
#pragma once

#include <stdint.h>

struct process_tree_usage {
    uint64_t processes, bytes;
    double seconds;
};

/* The total over all descendants. Counting stops at `max_processes`. */
struct process_tree_usage process_tree_measure(uint64_t max_processes);

/* Kills and reaps children until none is left. For a subreaper, that covers all descendants. */
void process_tree_kill(void);
