/* Inspects and kills a process's descendants, using Linux's /proc. The portable back end finds
 * none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROCESSES_MAX = 64 };

struct process_tree {
    pid_t processes[PROCESSES_MAX + 1]; /* listing stops when this is full */
    size_t count;
    uint64_t resident_bytes; /* a page counts once for each process that maps it */
    double seconds;          /* of CPU time, with that of the children that they have reaped */
};

/* The descendants of `root`, without `root` itself. */
struct process_tree process_tree_list(pid_t root);

/* Whether any thread is in that state of proc(5): 'R' for runnable, or 'T' for stopped. */
bool process_tree_has_state(const struct process_tree *tree, char state);

/* Kills and reaps children until none is left. For a subreaper, that covers all descendants. */
void process_tree_kill(void);
