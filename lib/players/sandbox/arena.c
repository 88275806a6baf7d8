#include "players/sandbox/arena.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "players/linux.h"

/* Low enough for any 64-bit machine, and clear of what the sanitizers reserve. */
#define ARENA_START ((char *)0x10000000) /* NOLINT(performance-no-int-to-ptr) */

/* Sizes are rounded to a grain up to FINE_MAX, to a quarter of a power of two up to SMALL_MAX, and
 * to pages beyond. A small block is kept for its own size; large ones merge with their neighbours.
 */
enum { GRAIN = 16, FINE_MAX = 256, SMALL_MAX = 16 << 10, PAGE = 4096 };

struct hole {
    struct hole *next;
    size_t size; /* of a large one */
};

static struct {
    size_t used, size;
    struct hole *large; /* in order of address */
    struct hole *small[SMALL_MAX / GRAIN + 1];
} arena;

bool arena_reserve(size_t size) {
    if (size > arena.size && !linux_map_at(ARENA_START + arena.size, size - arena.size))
        return false;
    arena.size = MAX(arena.size, size);
    return true;
}

static size_t rounded(size_t size) {
    const size_t unit = size <= FINE_MAX    ? GRAIN
                        : size <= SMALL_MAX ? (size_t)1 << (61 - __builtin_clzll(size - 1))
                                            : PAGE;
    return (size + unit - 1) & -unit;
}

static void *take_fresh(size_t size) {
    if (size > arena.size - arena.used)
        return NULL;
    arena.used += size;
    return ARENA_START + arena.used - size;
}

static void *take_large(size_t size) {
    for (struct hole **link = &arena.large; *link; link = &(*link)->next) {
        struct hole *hole = *link;
        if (hole->size < size)
            continue;
        *link = hole->next;
        if (hole->size > size) {
            struct hole *rest = (struct hole *)((char *)hole + size);
            *rest = (struct hole){hole->next, hole->size - size};
            *link = rest;
        }
        return hole;
    }
    return take_fresh(size);
}

static void merge_with_next(struct hole *hole) {
    if (hole && (char *)hole + hole->size == (char *)hole->next)
        *hole = (struct hole){hole->next->next, hole->size + hole->next->size};
}

static void give_large(struct hole *hole, size_t size) {
    struct hole **link = &arena.large, *before = NULL;
    for (; *link && *link < hole; link = &before->next)
        before = *link;
    *hole = (struct hole){*link, size};
    *link = hole;
    merge_with_next(hole);
    merge_with_next(before);
}

static void *take(size_t size) {
    if (size > SMALL_MAX)
        return take_large(size);
    struct hole *hole = arena.small[size / GRAIN];
    if (!hole)
        return take_fresh(size);
    arena.small[size / GRAIN] = hole->next;
    return hole;
}

static void give(struct hole *hole, size_t size) {
    if (size > SMALL_MAX) {
        give_large(hole, size);
        return;
    }
    hole->next = arena.small[size / GRAIN];
    arena.small[size / GRAIN] = hole;
}

void *arena_resize(void *block, size_t old_size, size_t size) {
    if (size > arena.size)
        return NULL;
    if (!block)
        return size ? take(rounded(size)) : NULL;
    const size_t had = rounded(old_size), wanted = rounded(size);
    if (had == wanted)
        return block;
    void *moved = size ? take(wanted) : NULL;
    if (moved)
        memcpy(moved, block, MIN(old_size, size));
    if (moved || !size)
        give(block, had);
    return moved;
}
