/* Lua seeds its string hash from addresses and the time, and has no function to set the seed.
 * When lua_newstate asks for its second block, it has stored the seed in the first block and has
 * made no string yet. Two states created at one address, from different depths of the C stack, then
 * differ only in the seed and in a pointer into that stack. */
#include <string.h>

#include "base/memory.h"
#include "players/sandbox/arena.h"

enum { FIRST_BLOCK_WORDS = 2048, STACK_NEARBY = 1 << 20, FIXED_SEED = 0x6A09E667 };
enum { DEPTH_STEP = 1024, DEPTH_MAX = 8 * DEPTH_STEP }; /* bytes of stack */

static _Alignas(16) uint32_t probe_block[FIRST_BLOCK_WORDS];

/* Returns probe_block for the first request. On the second, it copies that block and fails. */
static void *probe_allocator(void *context, void *block, size_t old_size, size_t size) {
    uint32_t *const *copy = context;
    if (block || size == 0)
        return NULL;
    if (old_size == LUA_TTHREAD && size <= sizeof probe_block)
        return memset(probe_block, 0, sizeof probe_block);
    memcpy(*copy, probe_block, sizeof probe_block);
    return NULL;
}

static __attribute__((noinline)) void probe(uint32_t *copy, size_t depth) {
    static uint32_t *target; /* the context is part of the state, so it must not differ */
    volatile char padding[depth];
    padding[0] = 0;
    target = copy;
    lua_newstate(probe_allocator, &target);
    (void)padding[0];
}

static bool points_into_stack(const uint32_t *words, size_t index) {
    uintptr_t pointer;
    memcpy(&pointer, words + index - index % (sizeof pointer / sizeof *words), sizeof pointer);
    return (uintptr_t)__builtin_frame_address(0) + STACK_NEARBY - pointer < 2 * STACK_NEARBY;
}

static bool find_difference(size_t depth, size_t *index) {
    uint32_t first[FIRST_BLOCK_WORDS] = {0}, second[FIRST_BLOCK_WORDS] = {0};
    probe(first, 16);
    probe(second, depth);
    int found = 0;
    for (size_t i = 0; i < FIRST_BLOCK_WORDS; i++) {
        if (first[i] != second[i] && !points_into_stack(first, i)) {
            *index = i;
            found++;
        }
    }
    return found == 1;
}

struct seeding {
    lua_Alloc allocator;
    size_t index;
    uint32_t *first_block;
    int requests;
};

static void *seeding_allocator(void *context, void *block, size_t old_size, size_t size) {
    struct seeding *seeding = context;
    void *result = seeding->allocator(NULL, block, old_size, size);
    if (++seeding->requests == 1)
        seeding->first_block = result;
    else if (seeding->requests == 2)
        seeding->first_block[seeding->index] = FIXED_SEED;
    return result;
}

lua_State *hash_seed_new_state(lua_Alloc allocator, struct error *error) {
    struct seeding seeding = {.allocator = allocator};
    /* Occasionally two depths hash to the same seed, so several depths are tried. */
    for (size_t depth = DEPTH_STEP; depth <= DEPTH_MAX; depth += DEPTH_STEP) {
        if (!find_difference(depth, &seeding.index))
            continue;
        lua_State *lua = lua_newstate(seeding_allocator, &seeding);
        lua_setallocf(lua, allocator, NULL);
        return lua;
    }
    error_set(error, "this build of Lua cannot be made deterministic");
    return NULL;
}
