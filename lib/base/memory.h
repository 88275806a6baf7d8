/* Allocation that does not fail: running out of memory ends the program through one handler.
 * A block whose size the user chose is better asked of calloc, to refuse it with a cause. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Called when memory runs out; it must not return. The default is abort. */
extern void (*memory_exhausted)(void);

/* Passes on what another allocator gave; NULL means that memory has run out. */
void *must_have(void *block) __attribute__((returns_nonnull));

/* Zeroed room for count items. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* Makes room for at least `needed` items in a growing array; returns where it now is. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* A copy of the bytes, with a NUL after them. */
void *duplicate(const void *bytes, size_t size) __attribute__((returns_nonnull, malloc));
char *duplicate_string(const char *string) __attribute__((returns_nonnull, malloc));
