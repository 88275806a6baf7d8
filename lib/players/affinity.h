/* A thread and its guest take turns, and waking another core for each turn costs more than a quick
 * move does. So once every core has a thread that plays game after game, each keeps to one core. */
#pragma once

enum { HOME_CORES_MAX = 256 };

/* Call it once for each guest. The core that this thread keeps to, from 0, or -1 while it roams. */
int home_core(void);

/* This thread roams from now on. */
void home_leave(void);
