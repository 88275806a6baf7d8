/* The protections that only Linux has. On any other system, each of these fails. */
#pragma once

#include <stddef.h>

#include "players/program.h"

enum { STARTED_PIPE = 4 }; /* a descriptor that gets a byte just before a confined program starts */

/* Maps private memory at exactly that address, unless something is there. */
bool linux_map_at(void *address, size_t size);

/* A seccomp filter that allows only allocating memory, exiting and using that socket. It is
 * compiled once, and each forked guest applies it. */
void linux_compile_filter(int socket);
bool linux_apply_filter(void);

/* Asks for that signal when the parent ends. The portable back end never does. */
bool linux_signal_when_orphaned(int signal);

/* Makes orphaned descendants children of this process. The portable back end never does. */
void linux_adopt_orphans(void);

/* Executes the command under bubblewrap: no network, the system's programs read-only, and a
 * writable copy of the folder. Returns only on failure. */
void linux_exec_confined(const struct program *program);
