/* Propagation without AVX2: 8 lanes at a time, in the compiler's generic vectors. */
#include "games/sudoku/solve/simd_propagate.h"

enum { WIDTH = 8 };
typedef int16_t vector __attribute__((vector_size(WIDTH * sizeof(int16_t))));
#define KERNEL static inline __attribute__((always_inline))

KERNEL vector count_digits(vector digits) {
    const vector by_threes = (digits & 0111) + (digits >> 1 & 0111) + (digits >> 2 & 0111);
    return (by_threes & 7) + (by_threes >> 3 & 7) + (by_threes >> 6);
}

KERNEL uint32_t lane_mask(vector test) {
    const vector bits = test & (vector){1, 2, 4, 8, 16, 32, 64, 128};
    return bits[0] | bits[1] | bits[2] | bits[3] | bits[4] | bits[5] | bits[6] | bits[7];
}

#include "games/sudoku/solve/simd_propagate_body.inc"

struct simd_status simd_propagate_portable(struct simd_grids *grids) {
    struct simd_status status = {0};
    for (int first = 0; first < SIMD_LANES; first += WIDTH)
        propagate_lanes(grids, first, &status);
    return status;
}
