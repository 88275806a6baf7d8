/* Starts the helper program, gamebox-sandbox(1), which lies in ../libexec from the tool. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Runs it with these arguments (the first is its name; NULL ends them). It gets `descriptors` as
 * its 0, 1 and so on; -1 stands for /dev/null. */
bool helper_spawn(const char *const *arguments, const int *descriptors, int count, pid_t *process,
                  struct error *error);

/* A socket to a fresh guest process, which ends when that is closed. -1 on failure. */
int helper_new_guest(struct error *error);

/* A pipe, or two joined sockets. The ends close on exec, and are clear of descriptors 0 to 3. */
bool helper_join(int ends[2], bool both_ways, struct error *error);
