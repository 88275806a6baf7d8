#include "players/sandbox/arena.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "players/back_end.h"
#include "players/sandbox/linux.h"

/* Low enough for any 64-bit machine, and clear of what the sanitizers reserve. */
#define LOW_START ((uintptr_t)0x10000000)
#define FOUR_GB ((uint64_t)1 << 32)

/* Segregated free lists. Sizes round up to ALIGNMENT as far as FINE_MAX, to a quarter of a power of
 * two as far as SMALL_MAX, and to pages beyond. Large blocks use first fit, and coalesce. */
enum { ALIGNMENT = 16, FINE_MAX = 256, SMALL_MAX = 16 << 10, PAGE = 4096 };

struct free_block {
    struct free_block *next;
    size_t size; /* large blocks only */
};

static struct {
    char *start;
    size_t used, size;
    struct free_block *large; /* in order of address */
    struct free_block *small[SMALL_MAX / ALIGNMENT + 1];
} arena;

/* macOS maps nothing below 4 GB. But Lua hashes only the low 32 bits of an address, so any start
 * that shares those bits with LOW_START will do. At least 4 GB are set aside after it. */
static char *set_aside_anywhere(void) {
    char *space = mmap(NULL, 2 * FOUR_GB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return space == MAP_FAILED ? NULL : space + (uint32_t)(LOW_START - (uintptr_t)space);
}

static bool grow_portably(size_t size) {
    if (!arena.start)
        arena.start = set_aside_anywhere();
    if (!arena.start || size > FOUR_GB)
        return false;
    return mprotect(arena.start, size, PROT_READ | PROT_WRITE) == 0;
}

/* This takes no more address space than the heap needs, so a limit on that can be tight. */
static bool grow_at_low_start(size_t size) {
    arena.start = (char *)LOW_START; /* NOLINT(performance-no-int-to-ptr) */
    return linux_map_at(arena.start + arena.size, size - arena.size);
}

bool arena_reserve(size_t size) {
    if (size <= arena.size)
        return true;
    const bool grown = back_end_is_portable() ? grow_portably(size) : grow_at_low_start(size);
    if (grown)
        arena.size = size;
    return grown;
}

uintptr_t arena_visible_address(const void *pointer) {
    const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)arena.start;
    return offset < arena.size ? LOW_START + offset : (uintptr_t)pointer;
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
    return arena.start + arena.used - size;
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
