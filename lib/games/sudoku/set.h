/* Bit sets of small numbers, such as digits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t set_of(int member) {
    return (uint32_t)1 << member;
}

static inline bool set_has(uint32_t set, int member) {
    return set >> member & 1;
}

static inline bool set_has_one(uint32_t set) {
    return set && !(set & (set - 1));
}

/* Population count by adding bits in parallel, which is fast without a popcount instruction. */
static inline int set_size(uint32_t set) {
    set -= set >> 1 & 0x55555555;
    set = (set & 0x33333333) + (set >> 2 & 0x33333333);
    return ((set + (set >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* The lowest member of a non-empty set. */
static inline int set_first(uint32_t set) {
    return __builtin_ctz(set);
}

/* A loop over a set's members, lowest first. */
#define foreach(member, set)                                                                       \
    for (int member##_left = (int)(set), (member);                                                 \
         member##_left && ((member) = set_first(member##_left), true);                             \
         member##_left &= member##_left - 1)
