/* The sandbox has two back ends, which give the same moves and steps. The Linux one adds what only
 * that kernel has: seccomp, namespaces and /proc. The portable one needs only POSIX. */
#pragma once

#include <stdbool.h>

/* On Linux, true only if GAMEBOX_SANDBOX is "portable" at the first call. */
bool back_end_is_portable(void);

/* What the user must be told before a player runs, or NULL. */
const char *back_end_warning(void);
