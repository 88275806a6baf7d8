#include "base/rng.h"

#include <time.h>
#include <unistd.h>

#include "base/compat.h"

uint64_t rng_fresh_seed(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        seed = mix64(mix64(now.tv_sec) ^ (uint64_t)now.tv_nsec << 20 ^ (uint64_t)getpid());
    }
    return seed >> 24; /* short enough to type */
}

void rng_shuffle(struct rng *rng, void *items, uint32_t count, size_t size) {
    for (; count > 1; count--) {
        char *last = (char *)items + (count - 1) * size;
        char *other = (char *)items + rng_below(rng, count) * size;
        for (size_t i = 0; i < size; i++) {
            const char byte = last[i];
            last[i] = other[i];
            other[i] = byte;
        }
    }
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length) {
    const unsigned char *at = bytes;
    uint64_t hash = mix64(seed + length + 0x9E3779B97F4A7C15), word = 0;
    for (size_t i = 0; i < length; i++) {
        word = word << 8 | at[i];
        if (i % 8 == 7)
            hash = mix64(hash ^ word);
    }
    return mix64(hash + word);
}
