/* The processor, the clock, large allocations and the running program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __linux__
#define ON_LINUX 1
#else
#define ON_LINUX 0
#endif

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

/* Pins this thread to one of those CPUs, counted from 0, and undoes that. The processes that it
 * starts meanwhile inherit the CPU. Only Linux can pin; elsewhere these do nothing. */
void machine_pin_thread(int index);
void machine_unpin_thread(void);

/* The running program's path, without symbolic links, for the caller to free. NULL on failure. */
char *machine_own_program(void);

/* Seconds on the monotonic clock. */
double machine_seconds(void);

/* Zeroed memory for a large hash table, in huge pages if the system has them, which make random
 * access much faster. Returns NULL if memory is short. Release it with free. */
void *machine_allocate_table(size_t bytes);
