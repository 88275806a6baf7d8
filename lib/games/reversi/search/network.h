/* The evaluation of `expert`: a small neural network in integers, after Nasu's NNUE (2018). It sees
 * the patterns of eval.h, but each has a vector of weights (an embedding), and a hidden layer can
 * then weigh one pattern against another. scripts/train/fit_network.c learns the weights.
 *
 *     inputs    for each rotation, the sum of its patterns' vectors; plus vectors for the counts
 *     hidden    rectified linear units (ReLU) over the inputs, which are first clipped to 0 to 1
 *     value     a weighted sum of the hidden units, and of the inputs (a skip connection)
 */
#pragma once

#include "base/memory.h"
#include "games/reversi/search/eval.h"

enum {
    NETWORK_WIDTH = 16, /* of a pattern's vector */
    NETWORK_INPUTS = NETWORK_WIDTH * EVAL_ROTATIONS,
    NETWORK_HIDDEN = 16,
    NETWORK_PHASES = 6,
    NETWORK_PATTERNS = WEIGHTS_OWN_MOBILITY,
    NETWORK_COUNTS = WEIGHTS_PER_PHASE - NETWORK_PATTERNS,
    /* Fixed point: inputs and hidden weights count 128ths, and hidden units count 512ths. */
    NETWORK_ONE = 128,
    NETWORK_HIDDEN_SHIFT = 5,
    NETWORK_VALUE_SHIFT = 14, /* the final sum has this many bits below an evaluation unit */
};

/* The layers after the inputs, for one phase of the game. */
struct network_head {
    int8_t hidden[NETWORK_HIDDEN][NETWORK_INPUTS];
    int32_t biases[NETWORK_HIDDEN];
    int32_t outputs[NETWORK_HIDDEN];
    int16_t skips[NETWORK_INPUTS];
};

/* network.bin holds these bytes, little-endian. */
struct network {
    struct network_head heads[NETWORK_PHASES];
    int16_t counts[NETWORK_COUNTS][NETWORK_INPUTS];
    int8_t patterns[NETWORK_PATTERNS][NETWORK_WIDTH];
};

/* The built-in weights. */
const struct network *network_builtin(void);

static inline int network_phase(int empties) {
    return MIN(MAX(empties - 6, 0) / 8, NETWORK_PHASES - 1);
}

/* The vector for one of the counts, given its index among the weights of eval.h. */
static inline const int16_t *network_count(const struct network *network, int index) {
    return network->counts[index - NETWORK_PATTERNS];
}

static inline int network_round(int32_t sum) {
    return (sum + (1 << (NETWORK_VALUE_SHIFT - 1))) >> NETWORK_VALUE_SHIFT;
}

/* The portable code below loops over flat arrays of fixed length, which compilers vectorise. */

static inline void network_find_inputs(const struct network *network,
                                       const union eval_features *features,
                                       struct eval_counts counts, int16_t *restrict inputs) {
    const int16_t *moves = network_count(network, WEIGHTS_OWN_MOBILITY + counts.moves);
    const int16_t *replies = network_count(network, WEIGHTS_OTHER_MOBILITY + counts.replies);
    const int16_t *empties = network_count(network, WEIGHTS_EMPTY_COUNT + counts.empties);
    for (int i = 0; i < NETWORK_INPUTS; i++)
        inputs[i] = (int16_t)(moves[i] + replies[i] + empties[i]);
#pragma GCC unroll 48
    for (int feature = 0; feature < EVAL_FEATURES; feature++) {
        const int8_t *vector = network->patterns[eval_weight_index(features, feature)];
        int16_t *sums = inputs + feature % EVAL_ROTATIONS * NETWORK_WIDTH;
        for (int i = 0; i < NETWORK_WIDTH; i++)
            sums[i] = (int16_t)(sums[i] + vector[i]);
    }
}

/* Estimates the final lead, in evaluation units. */
static inline int network_value(const struct network *network, const union eval_features *features,
                                struct eval_counts counts) {
    const struct network_head *head = &network->heads[network_phase(counts.empties)];
    int16_t inputs[NETWORK_INPUTS], clipped[NETWORK_INPUTS];
    network_find_inputs(network, features, counts, inputs);
    int32_t sum = 0;
    for (int i = 0; i < NETWORK_INPUTS; i++) {
        sum += inputs[i] * head->skips[i];
        clipped[i] = MIN(MAX(inputs[i], 0), INT8_MAX);
    }
    for (int unit = 0; unit < NETWORK_HIDDEN; unit++) {
        int32_t total = head->biases[unit];
        for (int i = 0; i < NETWORK_INPUTS; i++)
            total += head->hidden[unit][i] * clipped[i];
        sum += (MAX(total, 0) >> NETWORK_HIDDEN_SHIFT) * head->outputs[unit];
    }
    return network_round(sum);
}
