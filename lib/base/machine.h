/* The processor, the clock and large allocations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define OWN_PROGRAM_LINK "/proc/self/exe" /* a symbolic link to the running program */

/* Vector code goes inside `#if HAVE_AVX2`, in functions marked AVX2_CODE, and is called only
 * if machine_has_avx2(). Build with -DHAVE_AVX2=0 to leave it out. */
#ifndef HAVE_AVX2
#ifdef __x86_64__
#define HAVE_AVX2 1
#else
#define HAVE_AVX2 0
#endif
#endif
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))

/* Also false if GAMEBOX_PORTABLE is set, so that the portable code can be tested on any machine. */
bool machine_has_avx2(void);

/* The number of CPUs that the process may run on, as taskset(1) or a cluster's scheduler limits
 * them. It is counted at the first call, which must come before any thread is pinned. */
int machine_cores(void);

/* Seconds on the monotonic clock. */
double machine_seconds(void);

/* Zeroed memory for a large hash table, in huge pages if the system has them, which make random
 * access much faster. Returns NULL if memory is short. Release it with free. */
void *machine_allocate_table(size_t bytes);
