/* All that the sandbox asks of Linux in particular. A port to another system rewrites this alone.
 */
#pragma once

#include <sys/types.h>

#include "base/error.h"

#define OWN_PROGRAM_LINK "/proc/self/exe"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED 0
#endif

/* Has the kernel kill this process when its parent ends. */
bool linux_die_with_parent(void);

/* Has orphaned descendants come to this process, and kills and reaps all the children it has. */
void linux_adopt_orphans(void);
void linux_kill_children(void);

/* What this process's descendants use between them. */
struct usage {
    uint64_t processes, bytes;
    double seconds;
};
struct usage linux_descendants_usage(uint64_t most_processes); /* it counts no further */

/* Becomes a shell that runs the command under bubblewrap, with no network, the system's programs
 * to read and a copy of the folder to write in. Returns only on failure. */
void linux_run_confined(const char *command, const char *folder);

/* How many cores this process may use. A thread can keep to the nth of them, from 0, or with -1
 * have them all again; the processes that it starts inherit that. */
int linux_core_count(void);
void linux_keep_to_core(int nth);

/* Maps zeroed memory at that address, which costs nothing until it is touched. */
bool linux_map_at(void *address, size_t size);

/* Compiles a filter that leaves a process only its memory, its exit and that one socket. Once
 * compiled, any number of forked children may apply it. */
void linux_compile_filter(int socket);
bool linux_apply_filter(void);
