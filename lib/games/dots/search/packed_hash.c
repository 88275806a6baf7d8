/* The hash of a packed graph, in plain C and in AVX2.
 *
 * Colour refinement (Weisfeiler and Leman, 1968) gives each joint a colour that describes its
 * surroundings. The joints are labelled 1 to 16 in order of colour. Each is then described by its
 * label and its sorted chains, and these descriptions determine the whole graph. So a tie between
 * colours can hide a transposition, but cannot make two different graphs equal. */
#include <string.h>

#include "base/machine.h"
#include "games/dots/search/packed.h"

enum { ROUNDS = 3, FIRST_COLOUR = 0x5B, LABEL_BITS = 5, CHAIN_BITS = 11 };

/* Arbitrary, except that 0 maps to 0 and the high halves all differ. */
static const uint8_t scramble[16] = {0x00, 0x9D, 0x37, 0xE9, 0x52, 0xB4, 0x1F, 0xC6,
                                     0x7B, 0x2E, 0xF1, 0x48, 0xA3, 0x65, 0xDA, 0x8C};

/* What a table by joint holds for the far end of the chain at a port; 0 for the ground. */
static int at_far_end(const struct packed_graph *graph, const uint8_t *table, int port) {
    return graph->links[port] == PORT_GROUND ? 0 : table[port_joint(graph->links[port])];
}

static void label_joints(const struct packed_graph *graph, uint8_t labels[static PACKED_JOINTS]) {
    uint8_t colours[PACKED_JOINTS], previous[PACKED_JOINTS];
    memset(colours, FIRST_COLOUR, sizeof colours);
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(previous, colours, sizeof colours);
        for (uint64_t ports = graph->ports; ports; ports &= ports - 1) {
            const int port = __builtin_ctzll(ports);
            colours[port_joint(port)] +=
                at_far_end(graph, previous, port) ^ scramble[graph->strings[port] % 16];
        }
        for (int joint = 0; joint < PACKED_JOINTS; joint++)
            colours[joint] = scramble[colours[joint] % 16] ^ colours[joint] / 16;
    }
    int16_t order[PACKED_JOINTS]; /* the previous colour and the joint's number break ties */
    for (int joint = 0; joint < PACKED_JOINTS; joint++)
        order[joint] = (int16_t)(colours[joint] << 8 | (previous[joint] & 0xF0) | joint);
    memset(labels, 1, PACKED_JOINTS);
    for (int other = 0; other < PACKED_JOINTS; other++)
        for (int joint = 0; joint < PACKED_JOINTS; joint++)
            labels[joint] += order[joint] > order[other];
}

/* A sorting network for four items. */
static const uint8_t comparisons[5][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};

uint64_t packed_hash_portable(const struct packed_graph *graph) {
    uint8_t labels[PACKED_JOINTS];
    label_joints(graph, labels);
    uint16_t chains[4][PACKED_JOINTS] = {0};
    for (uint64_t ports = graph->ports; ports; ports &= ports - 1) {
        const int port = __builtin_ctzll(ports);
        chains[port / PACKED_JOINTS][port_joint(port)] =
            graph->strings[port] << LABEL_BITS | at_far_end(graph, labels, port);
    }
#pragma GCC unroll 5
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        for (int joint = 0; joint < PACKED_JOINTS; joint++) {
            const uint16_t one = chains[comparisons[i][0]][joint];
            const uint16_t other = chains[comparisons[i][1]][joint];
            chains[comparisons[i][0]][joint] = MIN(one, other);
            chains[comparisons[i][1]][joint] = MAX(one, other);
        }
    uint64_t key = graph->parts_key;
    for (int joint = 0; joint < PACKED_JOINTS; joint++)
        key += mix64((uint64_t)chains[3][joint] << 48 | (uint64_t)chains[2][joint] << 32 |
                     (uint64_t)chains[1][joint] << 16 | (uint64_t)labels[joint] << CHAIN_BITS |
                     chains[0][joint]);
    return key;
}

#if HAVE_AVX2
#include <immintrin.h>

AVX2_CODE static inline __m128i load_row(const uint8_t *bytes) {
    return _mm_loadu_si128((const __m128i *)bytes);
}

AVX2_CODE static inline __m256i load_rows(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

typedef uint64_t lanes64 __attribute__((vector_size(32)));

AVX2_CODE static inline lanes64 mix64_avx2(__m256i words) {
    lanes64 bits = (lanes64)words;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Returns 16-bit labels. Each half of `colours` holds every joint, and serves a row of ports. */
AVX2_CODE static inline __m256i label_joints_avx2(const struct packed_graph *graph) {
    const __m256i table = _mm256_broadcastsi128_si256(load_row(scramble));
    const __m256i low_half = _mm256_set1_epi8(0x0F);
    const __m256i links[2] = {load_rows(graph->links), load_rows(graph->links + 32)};
    const __m256i weights[2] = {_mm256_shuffle_epi8(table, load_rows(graph->strings)),
                                _mm256_shuffle_epi8(table, load_rows(graph->strings + 32))};
    __m256i colours = _mm256_set1_epi8(FIRST_COLOUR), previous = colours;
#pragma GCC unroll 3
    for (int round = 0; round < ROUNDS; round++) {
        previous = colours;
        const __m256i sums = _mm256_add_epi8(_mm256_shuffle_epi8(previous, links[0]) ^ weights[0],
                                             _mm256_shuffle_epi8(previous, links[1]) ^ weights[1]);
        colours = _mm256_add_epi8(_mm256_add_epi8(colours, sums),
                                  _mm256_permute2x128_si256(sums, sums, 1));
        colours = _mm256_shuffle_epi8(table, colours & low_half) ^
                  (_mm256_srli_epi16(colours, 4) & low_half);
    }
    const __m256i numbers = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m256i order =
        _mm256_slli_epi16(_mm256_cvtepu8_epi16(_mm256_castsi256_si128(colours)), 8) |
        _mm256_cvtepu8_epi16(_mm256_castsi256_si128(previous & ~low_half)) | numbers;
    /* Rotating each half, in place and swapped, brings every pair of joints together. */
    __m256i near = order, far = _mm256_permute2x128_si256(order, order, 1);
    __m256i labels = _mm256_set1_epi16(1);
#pragma GCC unroll 8
    for (int turn = 0; turn < PACKED_JOINTS / 2; turn++) {
        labels = _mm256_sub_epi16(labels, _mm256_add_epi16(_mm256_cmpgt_epi16(order, near),
                                                           _mm256_cmpgt_epi16(order, far)));
        near = _mm256_alignr_epi8(near, near, 2);
        far = _mm256_alignr_epi8(far, far, 2);
    }
    return labels;
}

AVX2_CODE static uint64_t packed_hash_avx2(const struct packed_graph *graph) {
    const __m256i labels = label_joints_avx2(graph);
    const __m256i label_bytes = _mm256_permute4x64_epi64(_mm256_packus_epi16(labels, labels), 0x88);
    __m256i chains[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        const __m256i links = _mm256_cvtepu8_epi16(load_row(graph->links + row * PACKED_JOINTS));
        const __m256i strings =
            _mm256_cvtepu8_epi16(load_row(graph->strings + row * PACKED_JOINTS));
        chains[row] = _mm256_slli_epi16(strings, LABEL_BITS) |
                      (_mm256_shuffle_epi8(label_bytes, links) & _mm256_set1_epi16(0xFF));
    }
#pragma GCC unroll 5
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        const __m256i one = chains[comparisons[i][0]], other = chains[comparisons[i][1]];
        chains[comparisons[i][0]] = _mm256_min_epu16(one, other);
        chains[comparisons[i][1]] = _mm256_max_epu16(one, other);
    }
    chains[0] |= _mm256_slli_epi16(labels, CHAIN_BITS);
    /* Transposes the rows. The joints come out in another order, which a sum ignores. */
    const __m256i low[2] = {_mm256_unpacklo_epi16(chains[0], chains[1]),
                            _mm256_unpackhi_epi16(chains[0], chains[1])};
    const __m256i high[2] = {_mm256_unpacklo_epi16(chains[2], chains[3]),
                             _mm256_unpackhi_epi16(chains[2], chains[3])};
    const lanes64 sums = mix64_avx2(_mm256_unpacklo_epi32(low[0], high[0])) +
                         mix64_avx2(_mm256_unpackhi_epi32(low[0], high[0])) +
                         mix64_avx2(_mm256_unpacklo_epi32(low[1], high[1])) +
                         mix64_avx2(_mm256_unpackhi_epi32(low[1], high[1]));
    return graph->parts_key + sums[0] + sums[1] + sums[2] + sums[3];
}
#endif

packed_hash_function *packed_choose_hash(void) {
#if HAVE_AVX2
    if (machine_has_avx2())
        return packed_hash_avx2;
#endif
    return packed_hash_portable;
}
