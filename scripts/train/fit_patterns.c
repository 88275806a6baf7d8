/* Fits the weights of lib/games/reversi/search/eval.h by stochastic gradient descent. Its games are
 * played with exact minimax values, so no change to the search can change the weights. */
#include <math.h>

#include "scripts/train/train.h"

static const float FIRST_RATE = 0.0015f, LAST_RATE = 0.0001f;

/* A weight is the sum of a part for its phase and a part common to all phases, so that a rare
 * pattern learns from every phase in which it was seen. */
struct fit {
    float common[WEIGHTS_PER_PHASE], by_phase[EVAL_PHASES][WEIGHTS_PER_PHASE];
    struct eval_weights rounded;
};

/* Large tables are sparse, so their weights need longer steps. An empty pattern stays at 0: the
 * opening holds dozens of them, whose steps together would overshoot. */
static float step_scale(int term, int feature) {
    if (feature < EVAL_FEATURES && term == eval_patterns[feature / EVAL_ROTATIONS].table)
        return 0;
    if (term < WEIGHTS_ROW_2)
        return 3;
    return term < WEIGHTS_DIAGONAL_8 ? 1 : 0.3f;
}

/* Learns from the sample and its mirror image, which keeps the weights symmetric. */
static float learn(void *state, const struct sample *sample, float progress, struct rng *rng) {
    struct fit *fit = state;
    const float rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress) * (1 - progress);
    float *by_phase = fit->by_phase[eval_phase(count_squares(bitboard_empties(sample->board)))];
    int terms[2 * TERMS];
    (void)rng;
    list_terms(sample->board, terms);
    list_terms(mirror_image(sample->board), terms + TERMS);
    float error = sample->label;
    for (int i = 0; i < TERMS; i++)
        error -= fit->common[terms[i]] + by_phase[terms[i]];
    for (int i = 0; i < 2 * TERMS; i++) {
        const float step = error * rate * step_scale(terms[i], i % TERMS);
        fit->common[terms[i]] += step / 2;
        by_phase[terms[i]] += step;
    }
    return fabsf(error);
}

static const void *round_weights(void *state) {
    struct fit *fit = state;
    for (int phase = 0; phase < EVAL_PHASES; phase++)
        for (int i = 0; i < WEIGHTS_PER_PHASE; i++) {
            const float weight = (fit->common[i] + fit->by_phase[phase][i]) * EVAL_DISC;
            fit->rounded.of[phase][i] = (int8_t)round_within(weight, INT8_MAX);
        }
    return &fit->rounded;
}

static void *create(struct self_play *play) {
    struct fit *fit = allocate(1, sizeof *fit);
    play->searcher.weights = &fit->rounded;
    play->searcher.selectivity = SELECTIVITY_EXACT;
    return fit;
}

static int depth(float progress) {
    return progress < 0.6f ? 2 : 3;
}

const struct model patterns_model = {.rounds = 500,
                                     .samples_kept = 8000000,
                                     .steps_per_game = 150,
                                     .weights_size = sizeof(struct eval_weights),
                                     .create = create,
                                     .depth = depth,
                                     .learn = learn,
                                     .round_weights = round_weights};
