/* The parts of the trainer: self-play makes samples, and a model is fitted to them. */
#pragma once

#include "games/reversi/search/search.h"

struct sample {
    struct bitboard board;
    float label; /* in discs */
};

struct self_play {
    const struct reversi_kernel *kernel;
    struct reversi_searcher searcher; /* with the weights in training */
    struct rng rng;
    struct sample *samples; /* the replay buffer: a ring of the latest samples */
    uint64_t sample_count, samples_kept;
};

/* Plays one game, searching `depth` moves ahead, and adds a sample of each position. */
void self_play_game(struct self_play *play, int depth);

/* A kind of evaluation. It is fitted in floating point, and rounded to integers for the search.
 * `progress` runs from 0 to 1 over the whole training. */
struct model {
    uint64_t rounds;       /* by default */
    uint64_t samples_kept; /* in the replay buffer */
    int steps_per_game;
    size_t weights_size;
    /* Returns the model's state, to be freed with free, and gives its weights to the searcher. */
    void *(*create)(struct self_play *play);
    int (*depth)(float progress);
    /* One step of gradient descent. Returns the error before it, in discs. */
    float (*learn)(void *state, const struct sample *sample, float progress, struct rng *rng);
    /* Brings the searcher's weights up to date, and returns them. */
    const void *(*round_weights)(void *state);
};

extern const struct model patterns_model, network_model;

enum { TERMS = EVAL_FEATURES + 3 };

/* The indices of the weights that describe the board: its patterns, and then its three counts. */
static inline void list_terms(struct bitboard board, int terms[static TERMS]) {
    union eval_features features;
    eval_find_features(board, &features);
    for (int i = 0; i < EVAL_FEATURES; i++)
        terms[i] = (int)eval_weight_index(&features, i);
    terms[EVAL_FEATURES] = WEIGHTS_OWN_MOBILITY + count_squares(bitboard_moves(board));
    terms[EVAL_FEATURES + 1] =
        WEIGHTS_OTHER_MOBILITY + count_squares(bitboard_moves(bitboard_pass(board)));
    terms[EVAL_FEATURES + 2] = WEIGHTS_EMPTY_COUNT + count_squares(bitboard_empties(board));
}

/* The board upside down. */
static inline struct bitboard mirror_image(struct bitboard board) {
    return (struct bitboard){.own = __builtin_bswap64(board.own),
                             .other = __builtin_bswap64(board.other)};
}

/* Rounds to the nearest integer, of at most `limit` either way. */
static inline int round_within(float value, int limit) {
    const int rounded = (int)(value + (value < 0 ? -0.5f : 0.5f));
    return MAX(MIN(rounded, limit), -limit);
}
