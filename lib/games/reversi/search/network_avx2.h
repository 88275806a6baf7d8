/* network_value with AVX2. A rotation's inputs fill one vector, and the hidden units two. */
#pragma once

#include "base/machine.h"
#include "games/reversi/search/network.h"

#if HAVE_AVX2
#include <immintrin.h>

static inline AVX2_CODE __m256i network_load(const void *vectors, int index) {
    return _mm256_loadu_si256((const __m256i *)vectors + index);
}

static inline AVX2_CODE __m256i network_inputs_avx2(const struct network *network,
                                                    const union eval_features *features,
                                                    struct eval_counts counts, int rotation) {
    const int16_t *moves = network_count(network, WEIGHTS_OWN_MOBILITY + counts.moves);
    const int16_t *replies = network_count(network, WEIGHTS_OTHER_MOBILITY + counts.replies);
    const int16_t *empties = network_count(network, WEIGHTS_EMPTY_COUNT + counts.empties);
    __m256i sum = _mm256_add_epi16(network_load(moves, rotation), network_load(replies, rotation));
    sum = _mm256_add_epi16(sum, network_load(empties, rotation));
#pragma GCC unroll 12
    for (int feature = rotation; feature < EVAL_FEATURES; feature += EVAL_ROTATIONS) {
        const int8_t *vector = network->patterns[eval_weight_index(features, feature)];
        sum = _mm256_add_epi16(sum, _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)vector)));
    }
    return sum;
}

/* Eight partial sums of the dot product of a unit's weights and the clipped inputs. */
static inline AVX2_CODE __m256i network_dot(const int8_t *weights,
                                            const __m256i clipped[static 2]) {
    const __m256i ones = _mm256_set1_epi16(1);
    const __m256i low = _mm256_maddubs_epi16(clipped[0], network_load(weights, 0));
    const __m256i high = _mm256_maddubs_epi16(clipped[1], network_load(weights, 1));
    return _mm256_add_epi32(_mm256_madd_epi16(low, ones), _mm256_madd_epi16(high, ones));
}

/* The dot products of eight units, from `first` on. A tree of horizontal additions sums them. */
static inline AVX2_CODE __m256i network_eight_units(const struct network_head *head, int first,
                                                    const __m256i clipped[static 2]) {
    __m256i pairs[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        pairs[i] = _mm256_hadd_epi32(network_dot(head->hidden[first + 2 * i], clipped),
                                     network_dot(head->hidden[first + 2 * i + 1], clipped));
    const __m256i low = _mm256_hadd_epi32(pairs[0], pairs[1]);
    const __m256i high = _mm256_hadd_epi32(pairs[2], pairs[3]);
    return _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                            _mm256_permute2x128_si256(low, high, 0x31));
}

/* Not inlined, so that the indices are read from memory: taking them out of vectors is slower. */
static AVX2_CODE __attribute__((noinline, unused)) int
network_value_avx2(const struct network *network, const union eval_features *features,
                   struct eval_counts counts) {
    const struct network_head *head = &network->heads[network_phase(counts.empties)];
    const __m256i zero = _mm256_setzero_si256();
    __m256i inputs[EVAL_ROTATIONS], sums = zero;
#pragma GCC unroll 4
    for (int i = 0; i < EVAL_ROTATIONS; i++) {
        inputs[i] = network_inputs_avx2(network, features, counts, i);
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(inputs[i], network_load(head->skips, i)));
    }

    /* Packing clips from above, and interleaves the halves of two vectors, which is then undone. */
    __m256i clipped[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const __m256i packed = _mm256_packs_epi16(inputs[2 * i], inputs[2 * i + 1]);
        clipped[i] = _mm256_permute4x64_epi64(_mm256_max_epi8(packed, zero), 0xD8);
    }
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const __m256i units = _mm256_add_epi32(network_load(head->biases, half),
                                               network_eight_units(head, 8 * half, clipped));
        const __m256i rectified =
            _mm256_srli_epi32(_mm256_max_epi32(units, zero), NETWORK_HIDDEN_SHIFT);
        sums = _mm256_add_epi32(sums,
                                _mm256_mullo_epi32(rectified, network_load(head->outputs, half)));
    }

    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
    return network_round(_mm_cvtsi128_si32(sum));
}
#endif
