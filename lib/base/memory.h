/* Allocation that does not fail: running out of memory ends the program through one handler.
 * If the user chose the size, call calloc instead, so that failure gets a specific message. */
#pragma once

#include <stddef.h>

#include "base/compat.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Called when memory runs out; it must not return. The default is abort. */
extern void (*memory_exhausted)(void);

/* Returns another allocator's result, and treats NULL as running out of memory. */
void *check_allocation(void *block) __attribute__((returns_nonnull));

/* A zeroed array of `count` items. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* Grows a dynamic array to hold at least `needed` items, and returns its new address. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* A copy of the bytes, followed by a NUL. */
void *duplicate(const void *bytes, size_t size) __attribute__((returns_nonnull, malloc));
char *duplicate_string(const char *string) __attribute__((returns_nonnull, malloc));
