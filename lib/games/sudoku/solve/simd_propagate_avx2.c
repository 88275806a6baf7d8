/* Propagation with AVX2: all 16 lanes in one 256-bit vector. */
#include "base/machine.h"
#include "games/sudoku/solve/simd_propagate.h"

#if HAVE_AVX2
#include <immintrin.h>

typedef int16_t vector __attribute__((vector_size(32)));
#define KERNEL AVX2_CODE static inline __attribute__((always_inline))

KERNEL vector count_digits(vector digits) {
    const __m256i in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (vector)_mm256_shuffle_epi8(in_nibble, (__m256i)(digits & 15)) +
           (vector)_mm256_shuffle_epi8(in_nibble, (__m256i)(digits >> 4 & 15)) + (digits >> 8);
}

KERNEL uint32_t lane_mask(vector test) {
    return _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)test),
                                             _mm256_extracti128_si256((__m256i)test, 1)));
}

#include "games/sudoku/solve/simd_propagate_body.inc"

AVX2_CODE struct simd_status simd_propagate_avx2(struct simd_grids *grids) {
    struct simd_status status = {0};
    propagate_lanes(grids, 0, &status);
    return status;
}
#endif
