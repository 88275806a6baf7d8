#include "players/sandbox/arena.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"

/* Low enough for any 64-bit machine, and clear of what the sanitizers reserve. */
#define ARENA_START ((char *)0x10000000) /* NOLINT(performance-no-int-to-ptr) */

/* Segregated free lists. Sizes round up to ALIGNMENT as far as FINE_MAX, to a quarter of a power of
 * two as far as SMALL_MAX, and to pages beyond. Large blocks use first fit, and coalesce. */
enum { ALIGNMENT = 16, FINE_MAX = 256, SMALL_MAX = 16 << 10, PAGE = 4096 };

struct free_block {
    struct free_block *next;
    size_t size; /* large blocks only */
};

static struct {
    size_t used, size;
    struct free_block *large; /* in order of address */
    struct free_block *small[SMALL_MAX / ALIGNMENT + 1];
} arena;

bool arena_reserve(size_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    char *end = ARENA_START + arena.size;
    if (size > arena.size &&
        mmap(end, size - arena.size, PROT_READ | PROT_WRITE, flags, -1, 0) != end)
        return false;
    arena.size = MAX(arena.size, size);
    return true;
}

static size_t size_class(size_t size) {
    size_t unit = size <= FINE_MAX ? ALIGNMENT : PAGE;
    if (size > FINE_MAX && size <= SMALL_MAX)
        unit = (size_t)1 << (61 - __builtin_clzll(size - 1));
    return (size + unit - 1) & -unit;
}

static void *bump_allocate(size_t size) {
    if (size > arena.size - arena.used)
        return NULL;
    arena.used += size;
    return ARENA_START + arena.used - size;
}

static void *allocate_large(size_t size) {
    for (struct free_block **link = &arena.large; *link; link = &(*link)->next) {
        struct free_block *block = *link;
        if (block->size < size)
            continue;
        *link = block->next;
        if (block->size > size) {
            struct free_block *rest = (struct free_block *)((char *)block + size);
            *rest = (struct free_block){.next = block->next, .size = block->size - size};
            *link = rest;
        }
        return block;
    }
    return bump_allocate(size);
}

static void coalesce(struct free_block *block) {
    if (block && (char *)block + block->size == (char *)block->next)
        *block =
            (struct free_block){.next = block->next->next, .size = block->size + block->next->size};
}

static void free_large(struct free_block *block, size_t size) {
    struct free_block **link = &arena.large, *before = NULL;
    for (; *link && *link < block; link = &before->next)
        before = *link;
    *block = (struct free_block){.next = *link, .size = size};
    *link = block;
    coalesce(block);
    coalesce(before);
}

static void *allocate_block(size_t size) {
    if (size > SMALL_MAX)
        return allocate_large(size);
    struct free_block *block = arena.small[size / ALIGNMENT];
    if (!block)
        return bump_allocate(size);
    arena.small[size / ALIGNMENT] = block->next;
    return block;
}

static void free_block(struct free_block *block, size_t size) {
    if (size > SMALL_MAX) {
        free_large(block, size);
        return;
    }
    block->next = arena.small[size / ALIGNMENT];
    arena.small[size / ALIGNMENT] = block;
}

void *arena_resize(void *block, size_t old_size, size_t size) {
    if (size > arena.size)
        return NULL;
    if (!block)
        return size ? allocate_block(size_class(size)) : NULL;
    const size_t old_class = size_class(old_size), new_class = size_class(size);
    if (old_class == new_class)
        return block;
    void *moved = size ? allocate_block(new_class) : NULL;
    if (moved)
        memcpy(moved, block, MIN(old_size, size));
    if (moved || !size)
        free_block(block, old_class);
    return moved;
}
