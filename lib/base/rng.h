/* Random streams that give the same numbers on every machine. Users keep seeds, so nothing here
 * may change what it returns. The generator is SplitMix64 (Steele, Lea and Flood, 2014). */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

/* SplitMix64's mixing function: a bijection, and a good finaliser for a hash. */
static inline uint64_t mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline uint64_t rng_next(struct rng *rng) {
    return mix64(rng->state += 0x9E3779B97F4A7C15);
}

/* Uniform from 0 to bound - 1, without bias (Lemire, 2019). */
static inline uint32_t rng_below(struct rng *rng, uint32_t bound) {
    uint64_t product = (rng_next(rng) >> 32) * bound;
    while ((uint32_t)product < bound && (uint32_t)product < -bound % bound)
        product = (rng_next(rng) >> 32) * bound;
    return product >> 32;
}

/* One of a seed's many independent streams. */
static inline struct rng rng_stream(uint64_t seed, uint64_t index) {
    return (struct rng){mix64(mix64(seed + 0x9E3779B97F4A7C15) ^ mix64(~index))};
}

/* The seed of item `index` in a run of many: given to -s, it reproduces that one item. Item 0 keeps
 * the run's seed; the others are below 2^53, so that any JSON reader holds them exactly. */
static inline uint64_t rng_item_seed(uint64_t seed, uint64_t index) {
    return index ? rng_stream(~seed, index).state >> 11 : seed;
}

/* A seed from the system's entropy, for when the user gave none. */
uint64_t rng_fresh_seed(void);

/* The Fisher-Yates shuffle. */
void rng_shuffle(struct rng *rng, void *items, uint32_t count, size_t size);

/* Not cryptographic. Pass one hash as the seed of the next to cover several blocks. */
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length);
