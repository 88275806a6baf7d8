/* Starts the helper program, gamebox-sandbox(1), from ../libexec relative to the tool. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* If not NULL, the file from which to look for ../libexec, in place of the running program. */
extern const char *helper_search_origin;

/* Runs the helper with this NULL-terminated argv. It gets `descriptors` as its descriptors 0, 1 and
 * so on. */
bool helper_spawn(const char *const *arguments, const int *descriptors, int count, pid_t *process,
                  struct error *error);

/* Waits for a helper to exit, and resumes it if it has been stopped. */
void helper_wait(pid_t process);

/* A socket to a new guest process, which exits when the socket is closed. -1 on failure. */
int helper_new_guest(struct error *error);

/* Resumes this thread's fork server and its guests, so that one stop does not stall every script.
 */
void helper_resume(void);

/* A pipe, or a socket pair if `duplex`. The ends are close-on-exec, and above descriptor 3. */
bool helper_pipe(int ends[2], bool duplex, struct error *error);

/* A thread that starts many guests is pinned to one CPU. This unpins it, permanently. */
void helper_unpin(void);
