/* Union-find over the integers from 0, with union by rank and path halving (Tarjan and van Leeuwen,
 * 1984). In the array, a positive entry is 1 + the item's parent. Any other entry marks a root, and
 * is minus its rank. So a zeroed array puts each item in a set of its own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A root is its own parent. Branchless. */
static inline uint32_t union_find_parent(const int32_t *sets, uint32_t item) {
    const int32_t parent = sets[item] - 1;
    const uint32_t is_root = -(uint32_t)(parent < 0);
    return (item & is_root) | (parent & ~is_root);
}

static inline uint32_t union_find_root(int32_t *sets, uint32_t item) {
    while (sets[item] > 0) {
        const uint32_t parent = sets[item] - 1;
        if (sets[parent] <= 0)
            return parent;
        sets[item] = sets[parent];
        item = sets[parent] - 1;
    }
    return item;
}

/* Returns false if a and b were already in the same set. */
static inline bool union_find_merge(int32_t *sets, uint32_t a, uint32_t b) {
    a = union_find_root(sets, a);
    b = union_find_root(sets, b);
    if (a == b)
        return false;
    const uint32_t taller = sets[a] <= sets[b] ? a : b, shorter = a ^ b ^ taller;
    sets[taller] -= sets[a] == sets[b];
    sets[shorter] = taller + 1;
    return true;
}
