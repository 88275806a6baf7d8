/* What the tools ask of the machine that they run on. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Vector code stands inside `#if HAVE_AVX2`, in functions marked AVX2_CODE, and is called only
 * if machine_has_avx2(). Build with -DHAVE_AVX2=0 to leave it out. */
#ifndef HAVE_AVX2
#ifdef __x86_64__
#define HAVE_AVX2 1
#else
#define HAVE_AVX2 0
#endif
#endif
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))

/* False as well when GAMEBOX_PORTABLE is set, so that the portable twins can be run anywhere. */
bool machine_has_avx2(void);

/* The number of CPUs that the process may run on, as taskset(1) or a cluster's scheduler limits
 * them. It is counted at the first call, which must come before any thread is pinned. */
int machine_cores(void);

/* Seconds on a clock that never goes back. */
double machine_seconds(void);

/* Zeroed memory for a large hash table, in huge pages where the system has them, since those make
 * scattered reads much cheaper. NULL if there is no room. Give it back with free. */
void *machine_allocate_table(size_t bytes);
