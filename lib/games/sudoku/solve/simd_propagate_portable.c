/* The sweep on 8 lanes at a time, in whatever vectors the compiler has for the processor. */
#include "games/sudoku/solve/simd_propagate.h"

enum { WIDTH = 8 };
typedef int16_t vector __attribute__((vector_size(WIDTH * sizeof(int16_t))));
#define STEP static inline __attribute__((always_inline))

STEP vector count_digits(vector digits) {
    const vector by_threes = (digits & 0111) + (digits >> 1 & 0111) + (digits >> 2 & 0111);
    return (by_threes & 7) + (by_threes >> 3 & 7) + (by_threes >> 6);
}

STEP uint32_t lanes_where(vector test) {
    const vector bits = test & (vector){1, 2, 4, 8, 16, 32, 64, 128};
    return bits[0] | bits[1] | bits[2] | bits[3] | bits[4] | bits[5] | bits[6] | bits[7];
}

#include "games/sudoku/solve/simd_propagate_body.h"

struct outcome sudoku_sweep_portable(struct lanes *lanes) {
    struct outcome outcome = {0};
    for (int first = 0; first < LANES; first += WIDTH)
        sweep_lanes(lanes, first, &outcome);
    return outcome;
}
