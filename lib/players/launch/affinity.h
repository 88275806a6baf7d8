/* CPU affinity. A thread and its guest take turns, and waking another CPU for each turn costs more
 * than a quick move does. So once every CPU has a thread that plays many games, each is pinned. */
#pragma once

enum { AFFINITY_CPUS_MAX = 256 };

/* Call once for each guest. Returns the CPU that this thread is pinned to, from 0, or else -1. */
int affinity_note_guest(void);

/* Unpins this thread, permanently. */
void affinity_unpin(void);
