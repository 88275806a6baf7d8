/* Fits the network of lib/games/reversi/search/network.h by backpropagation, one sample at a time.
 */
#include <math.h>

#include "base/machine.h"
#include "scripts/train/train.h"

enum { LANES = 8 }; /* a dot product keeps this many sums, so that it can be vectorised */

static const float OUTPUT_DISCS = 16; /* the discs that an output of 1 stands for */
static const float HUBER_DISCS = 8;   /* a larger error gives no larger step (the Huber loss) */
static const float PATTERN_RATE = 0.08f, DENSE_RATE = 0.006f, SKIP_RATE = 0.0012f;
static const float WEIGHT_DECAY = 0.001f;
static const float BYTE_MAX = (float)INT8_MAX / NETWORK_ONE; /* the most that a byte can hold */

struct head {
    float hidden[NETWORK_HIDDEN][NETWORK_INPUTS];
    float biases[NETWORK_HIDDEN], outputs[NETWORK_HIDDEN], skips[NETWORK_INPUTS];
};

struct fit {
    struct head heads[NETWORK_PHASES];
    float counts[NETWORK_COUNTS][NETWORK_INPUTS];
    float patterns[NETWORK_PATTERNS][NETWORK_WIDTH];
    struct {
        float rate;
        uint32_t visits; /* halved after each round, like `steps` */
    } usage[NETWORK_PATTERNS];
    uint64_t steps;
    struct network rounded;
};

/* What the forward pass leaves for the backward pass. */
struct pass {
    int terms[TERMS];
    struct head *head;
    float inputs[NETWORK_INPUTS], clipped[NETWORK_INPUTS], hidden[NETWORK_HIDDEN];
};

static inline void add_scaled(float *restrict to, const float *restrict from, float scale,
                              int count) {
    for (int i = 0; i < count; i++)
        to[i] += from[i] * scale;
}

static inline float dot_inputs(const float *restrict one, const float *restrict other) {
    float sums[LANES] = {0}, total = 0;
    for (int i = 0; i < NETWORK_INPUTS; i += LANES)
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += one[i + lane] * other[i + lane];
    for (int lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

static float clamp(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* network_value, in floating point and in discs. */
static float forward(struct fit *fit, struct bitboard board, struct pass *pass) {
    *pass =
        (struct pass){.head = &fit->heads[network_phase(count_squares(bitboard_empties(board)))]};
    list_terms(board, pass->terms);
    for (int i = 0; i < EVAL_FEATURES; i++) {
        __builtin_prefetch(&fit->usage[pass->terms[i]]);
        add_scaled(pass->inputs + i % EVAL_ROTATIONS * NETWORK_WIDTH, fit->patterns[pass->terms[i]],
                   1, NETWORK_WIDTH);
    }
    for (int i = EVAL_FEATURES; i < TERMS; i++)
        add_scaled(pass->inputs, fit->counts[pass->terms[i] - NETWORK_PATTERNS], 1, NETWORK_INPUTS);
    for (int i = 0; i < NETWORK_INPUTS; i++)
        pass->clipped[i] = clamp(pass->inputs[i], 0, BYTE_MAX);

    const struct head *head = pass->head;
    float output = dot_inputs(head->skips, pass->inputs);
    for (int unit = 0; unit < NETWORK_HIDDEN; unit++) {
        const float total = head->biases[unit] + dot_inputs(head->hidden[unit], pass->clipped);
        pass->hidden[unit] = MAX(total, 0);
        output += pass->hidden[unit] * head->outputs[unit];
    }
    return output * OUTPUT_DISCS;
}

/* Moves the head's weights so as to raise the output in proportion to `step`, and finds the
 * gradient of the output with respect to the inputs. */
static void backward_head(const struct pass *pass, float step, float *restrict gradient) {
    struct head *head = pass->head;
    float through_hidden[NETWORK_INPUTS] = {0};
    for (int unit = 0; unit < NETWORK_HIDDEN; unit++) {
        if (pass->hidden[unit] == 0)
            continue;
        const float output = head->outputs[unit], unit_step = step * DENSE_RATE * output;
        add_scaled(through_hidden, head->hidden[unit], output, NETWORK_INPUTS);
        add_scaled(head->hidden[unit], pass->clipped, unit_step, NETWORK_INPUTS);
        head->biases[unit] += unit_step;
        head->outputs[unit] += step * DENSE_RATE * pass->hidden[unit];
    }
    for (int i = 0; i < NETWORK_INPUTS; i++) {
        const float slope = (float)(pass->clipped[i] == pass->inputs[i]); /* 0 where it clips */
        gradient[i] = head->skips[i] + slope * through_hidden[i];
    }
    add_scaled(head->skips, pass->inputs, step * SKIP_RATE, NETWORK_INPUTS);
}

/* The board reflected in its diagonal, by three delta swaps (Knuth, TAOCP 7.1.3). */
static uint64_t transpose(uint64_t squares) {
    static const uint64_t masks[] = {0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0};
    for (int i = 0; i < 3; i++) {
        const uint64_t swapped = (squares ^ squares >> (7 << i)) & masks[i];
        squares ^= swapped | swapped << (7 << i);
    }
    return squares;
}

/* One of the board's eight symmetries, all of which have the same value. */
static struct bitboard random_symmetry(struct bitboard board, struct rng *rng) {
    const uint32_t choice = rng_below(rng, 8);
    if (choice & 1)
        board = mirror_image(board);
    if (choice & 2)
        board = (struct bitboard){.own = transpose(board.own), .other = transpose(board.other)};
    return choice & 4 ? mirror_image(board) : board;
}

static float learn(void *state, const struct sample *sample, float progress, struct rng *rng) {
    struct fit *fit = state;
    struct pass pass;
    const float error = sample->label - forward(fit, random_symmetry(sample->board, rng), &pass);
    const float rate = 1 - progress;
    const float step = rate * clamp(error, -HUBER_DISCS, HUBER_DISCS) / OUTPUT_DISCS;
    float gradient[NETWORK_INPUTS];
    backward_head(&pass, step, gradient);
    for (int i = 0; i < EVAL_FEATURES; i++) {
        const int term = pass.terms[i];
        const float *part = gradient + i % EVAL_ROTATIONS * NETWORK_WIDTH;
        const float kept = 1 - WEIGHT_DECAY * rate * fit->usage[term].rate;
        const float scale = step * fit->usage[term].rate;
        for (int j = 0; j < NETWORK_WIDTH; j++)
            fit->patterns[term][j] = fit->patterns[term][j] * kept + part[j] * scale;
        fit->usage[term].visits++;
    }
    for (int i = EVAL_FEATURES; i < TERMS; i++)
        add_scaled(fit->counts[pass.terms[i] - NETWORK_PATTERNS], gradient, step * DENSE_RATE,
                   NETWORK_INPUTS);
    fit->steps++;
    return fabsf(error);
}

/* Also clamps the weight itself, so that training allows for the limit. */
static int8_t round_to_byte(float *weight) {
    *weight = clamp(*weight, -BYTE_MAX, BYTE_MAX);
    return (int8_t)round_within(*weight * NETWORK_ONE, INT8_MAX);
}

static void round_head(struct head *head, struct network_head *out) {
    const float product_one = NETWORK_ONE * NETWORK_ONE;
    const float hidden_one = product_one / (1 << NETWORK_HIDDEN_SHIFT);
    const float output_one = OUTPUT_DISCS * EVAL_DISC * (1 << NETWORK_VALUE_SHIFT);
    for (int unit = 0; unit < NETWORK_HIDDEN; unit++) {
        for (int i = 0; i < NETWORK_INPUTS; i++)
            out->hidden[unit][i] = round_to_byte(&head->hidden[unit][i]);
        out->biases[unit] = round_within(head->biases[unit] * product_one, INT32_MAX);
        out->outputs[unit] = round_within(head->outputs[unit] * output_one / hidden_one, INT16_MAX);
    }
    for (int i = 0; i < NETWORK_INPUTS; i++)
        out->skips[i] = (int16_t)round_within(head->skips[i] * output_one / NETWORK_ONE, INT16_MAX);
}

/* A common pattern gets shorter steps, much as in AdaGrad. */
static void update_rates(struct fit *fit) {
    for (int term = 0; term < NETWORK_PATTERNS; term++) {
        const float per_10000 = 1e4f * (float)fit->usage[term].visits / (float)(fit->steps + 1);
        fit->usage[term].rate = PATTERN_RATE / sqrtf(sqrtf(1 + per_10000));
        fit->usage[term].visits /= 2;
    }
    fit->steps /= 2;
}

static const void *round_weights(void *state) {
    struct fit *fit = state;
    for (int phase = 0; phase < NETWORK_PHASES; phase++)
        round_head(&fit->heads[phase], &fit->rounded.heads[phase]);
    for (int term = 0; term < NETWORK_COUNTS; term++)
        for (int i = 0; i < NETWORK_INPUTS; i++)
            fit->rounded.counts[term][i] =
                (int16_t)round_within(fit->counts[term][i] * NETWORK_ONE, INT16_MAX / 4);
    for (int term = 0; term < NETWORK_PATTERNS; term++)
        for (int i = 0; i < NETWORK_WIDTH; i++)
            fit->rounded.patterns[term][i] = round_to_byte(&fit->patterns[term][i]);
    update_rates(fit);
    return &fit->rounded;
}

static float random_within(float limit, struct rng *rng) {
    return limit * ((float)rng_below(rng, 2001) / 1000 - 1);
}

/* Random weights break the symmetry between units. Most inputs start where they do not clip. The
 * large tables start at 0, since many of their patterns are never seen. */
static void randomise(struct fit *fit, struct rng *rng) {
    struct head *head = &fit->heads[0];
    for (int i = 0; i < NETWORK_INPUTS; i++) {
        const float start = 0.3f + random_within(0.3f, rng);
        for (int empties = 0; empties < REVERSI_SQUARES; empties++)
            fit->counts[WEIGHTS_EMPTY_COUNT + empties - NETWORK_PATTERNS][i] = start;
        head->skips[i] =
            i < NETWORK_WIDTH ? random_within(0.15f, rng) : head->skips[i % NETWORK_WIDTH];
        for (int unit = 0; unit < NETWORK_HIDDEN; unit++)
            head->hidden[unit][i] = random_within(0.2f, rng);
    }
    for (int unit = 0; unit < NETWORK_HIDDEN; unit++)
        head->outputs[unit] = unit % 2 ? 0.4f : -0.4f;
    for (int phase = 1; phase < NETWORK_PHASES; phase++)
        fit->heads[phase] = *head;
    for (int term = WEIGHTS_ROW_2; term < NETWORK_PATTERNS; term++)
        for (int i = 0; i < NETWORK_WIDTH; i++)
            fit->patterns[term][i] = random_within(0.05f, rng);
}

static void *create(struct self_play *play) {
    struct fit *fit = check_allocation(machine_allocate_table(sizeof *fit));
    randomise(fit, &play->rng);
    for (int term = 0; term < NETWORK_PATTERNS; term++)
        fit->usage[term].visits = 1; /* until a round has shown otherwise, all are common */
    play->searcher.network = round_weights(fit);
    play->searcher.selectivity = SELECTIVITY_FAST;
    return fit;
}

static int depth(float progress) {
    if (progress < 0.1f)
        return 3;
    return progress < 0.7f ? 4 : 6;
}

const struct model network_model = {.rounds = 600,
                                    .samples_kept = 24000000,
                                    .steps_per_game = 250,
                                    .weights_size = sizeof(struct network),
                                    .create = create,
                                    .depth = depth,
                                    .learn = learn,
                                    .round_weights = round_weights};
