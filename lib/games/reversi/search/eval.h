/* Pattern evaluation, after Buro's Logistello (1997). A pattern is a fixed group of squares whose
 * discs are read as a number in base 3. That number indexes a weight, and the weights add up to an
 * estimate of the final lead. scripts/train/fit_patterns.c learns them. */
#pragma once

#include "games/reversi/bitboard.h"

enum {
    EVAL_DISC = 8, /* weights count eighths of a disc */
    EVAL_INFINITE = REVERSI_SQUARES * EVAL_DISC + 1,
    EVAL_LARGEST = (REVERSI_SQUARES - 1) * EVAL_DISC, /* only a finished game is worth more */
    EVAL_FINAL_STEP = 2 * EVAL_DISC, /* a finished game's lead is an even number of discs */
    EVAL_PATTERNS = 12,
    EVAL_ROTATIONS = 4,
    EVAL_FEATURES = EVAL_PATTERNS * EVAL_ROTATIONS,
    EVAL_PHASES = 10,
};

/* Where each table starts among the weights of one phase of the game. */
enum {
    WEIGHTS_EDGE = 0,
    WEIGHTS_CORNER_3X3 = WEIGHTS_EDGE + 59049,
    WEIGHTS_CORNER_5X2 = WEIGHTS_CORNER_3X3 + 19683,
    WEIGHTS_ROW_2 = WEIGHTS_CORNER_5X2 + 59049,
    WEIGHTS_ROW_3 = WEIGHTS_ROW_2 + 6561,
    WEIGHTS_ROW_4 = WEIGHTS_ROW_3 + 6561,
    WEIGHTS_DIAGONAL_8 = WEIGHTS_ROW_4 + 6561,
    WEIGHTS_DIAGONAL_7 = WEIGHTS_DIAGONAL_8 + 6561,
    WEIGHTS_DIAGONAL_6 = WEIGHTS_DIAGONAL_7 + 2187,
    WEIGHTS_DIAGONAL_5 = WEIGHTS_DIAGONAL_6 + 729,
    WEIGHTS_DIAGONAL_4 = WEIGHTS_DIAGONAL_5 + 243,
    WEIGHTS_OWN_MOBILITY = WEIGHTS_DIAGONAL_4 + 81,
    WEIGHTS_OTHER_MOBILITY = WEIGHTS_OWN_MOBILITY + REVERSI_SQUARES,
    WEIGHTS_EMPTY_COUNT = WEIGHTS_OTHER_MOBILITY + REVERSI_SQUARES,
    WEIGHTS_PER_PHASE = WEIGHTS_EMPTY_COUNT + REVERSI_SQUARES,
};

struct eval_weights {
    int8_t of[EVAL_PHASES][WEIGHTS_PER_PHASE];
};

static const struct eval_pattern {
    int table;
    const char *squares;
} eval_patterns[EVAL_PATTERNS] = {
    {WEIGHTS_EDGE, "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2"},
    {WEIGHTS_CORNER_3X3, "c3 c2 b3 c1 a3 b2 b1 a2 a1"},
    {WEIGHTS_CORNER_5X2, "e2 d2 c2 b2 a2 e1 d1 c1 b1 a1"},
    {WEIGHTS_CORNER_5X2, "b5 b4 b3 b2 b1 a5 a4 a3 a2 a1"},
    {WEIGHTS_ROW_2, "a2 b2 c2 d2 e2 f2 g2 h2"},
    {WEIGHTS_ROW_3, "a3 b3 c3 d3 e3 f3 g3 h3"},
    {WEIGHTS_ROW_4, "a4 b4 c4 d4 e4 f4 g4 h4"},
    {WEIGHTS_DIAGONAL_8, "a1 b2 c3 d4 e5 f6 g7 h8"},
    {WEIGHTS_DIAGONAL_7, "b1 c2 d3 e4 f5 g6 h7"},
    {WEIGHTS_DIAGONAL_6, "c1 d2 e3 f4 g5 h6"},
    {WEIGHTS_DIAGONAL_5, "d1 e2 f3 g4 h5"},
    {WEIGHTS_DIAGONAL_4, "e1 f2 g3 h4"},
};

typedef uint16_t eval_feature_block __attribute__((vector_size(32)));

/* Each pattern's index in each rotation. The mover's disc is the digit 1, the opponent's 2. */
union eval_features {
    uint16_t index[EVAL_FEATURES];
    eval_feature_block block[EVAL_FEATURES / 16];
};

/* What the evaluation counts besides the patterns. */
struct eval_counts {
    int moves, replies, empties; /* replies are the moves that the opponent has now */
};

/* What one row's discs add to the indices, by row and by the row's bits. */
extern union eval_features eval_row_features[REVERSI_SIDE][256];

/* Fills eval_row_features, once, and returns the built-in weights. */
const struct eval_weights *eval_init(void);

/* Adds `digit` to the indices at each of the squares. */
static inline __attribute__((always_inline)) void
eval_add_squares(union eval_features *features, uint64_t squares, uint16_t digit) {
#pragma GCC unroll 3
    for (int i = 0; i < EVAL_FEATURES / 16; i++) {
        eval_feature_block sum = {0};
#pragma GCC unroll 8
        for (int row = 0; row < REVERSI_SIDE; row++)
            sum += eval_row_features[row][squares >> REVERSI_SIDE * row & 255].block[i];
        features->block[i] += sum * digit;
    }
}

static inline __attribute__((always_inline)) void eval_find_features(struct bitboard board,
                                                                     union eval_features *out) {
    *out = (union eval_features){0};
    eval_add_squares(out, board.own, 1);
    eval_add_squares(out, board.other, 2);
}

/* Where a feature's weight is, among those of a phase. */
static inline size_t eval_weight_index(const union eval_features *features, int feature) {
    return eval_patterns[feature / EVAL_ROTATIONS].table + (size_t)features->index[feature];
}

static inline int round_down(int value, int power_of_two) {
    return value & -power_of_two;
}

static inline int eval_to_discs(int value) { /* rounds to the nearest */
    return round_down(value + EVAL_DISC / 2, EVAL_DISC) / EVAL_DISC;
}

/* Phases are five moves long, counted from the end. The last phase covers the whole opening. */
static inline int eval_phase(int empties) {
    return empties < 5 * EVAL_PHASES ? empties / 5 : EVAL_PHASES - 1;
}
