/* The evaluation, after Buro's Logistello (1997). A pattern is a fixed group of squares, whose
 * discs are read as a number in base 3. That number picks a weight, and the weights add up to a
 * guess at the final lead. scripts/train/reversi.c learns them. */
#pragma once

#include "games/reversi/bitboard.h"

enum {
    DISC = 8, /* weights count eighths of a disc */
    PATTERNS = 12,
    ROTATIONS = 4,
    FEATURES = PATTERNS * ROTATIONS,
    PHASES = 10,
};

/* Where each table starts among the weights of one phase of the game. */
enum {
    EDGE = 0,
    CORNER_3X3 = EDGE + 59049,
    CORNER_5X2 = CORNER_3X3 + 19683,
    ROW_2 = CORNER_5X2 + 59049,
    ROW_3 = ROW_2 + 6561,
    ROW_4 = ROW_3 + 6561,
    DIAGONAL_8 = ROW_4 + 6561,
    DIAGONAL_7 = DIAGONAL_8 + 6561,
    DIAGONAL_6 = DIAGONAL_7 + 2187,
    DIAGONAL_5 = DIAGONAL_6 + 729,
    DIAGONAL_4 = DIAGONAL_5 + 243,
    OWN_MOBILITY = DIAGONAL_4 + 81,
    OTHER_MOBILITY = OWN_MOBILITY + SQUARES,
    EMPTY_COUNT = OTHER_MOBILITY + SQUARES,
    PHASE_WEIGHTS = EMPTY_COUNT + SQUARES,
};

struct weights {
    int8_t of[PHASES][PHASE_WEIGHTS];
};

static const struct pattern {
    int table;
    const char *squares;
} patterns[PATTERNS] = {
    {EDGE, "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2"},
    {CORNER_3X3, "c3 c2 b3 c1 a3 b2 b1 a2 a1"},
    {CORNER_5X2, "e2 d2 c2 b2 a2 e1 d1 c1 b1 a1"},
    {CORNER_5X2, "b5 b4 b3 b2 b1 a5 a4 a3 a2 a1"},
    {ROW_2, "a2 b2 c2 d2 e2 f2 g2 h2"},
    {ROW_3, "a3 b3 c3 d3 e3 f3 g3 h3"},
    {ROW_4, "a4 b4 c4 d4 e4 f4 g4 h4"},
    {DIAGONAL_8, "a1 b2 c3 d4 e5 f6 g7 h8"},
    {DIAGONAL_7, "b1 c2 d3 e4 f5 g6 h7"},
    {DIAGONAL_6, "c1 d2 e3 f4 g5 h6"},
    {DIAGONAL_5, "d1 e2 f3 g4 h5"},
    {DIAGONAL_4, "e1 f2 g3 h4"},
};

typedef uint16_t feature_block __attribute__((vector_size(32)));

/* The number that each pattern reads in each rotation: 1 for an own disc, 2 for the other's. */
union features {
    uint16_t number[FEATURES];
    feature_block block[FEATURES / 16];
};

/* What the discs of one row add to the numbers, for each row and each way to fill it. */
extern union features reversi_row_features[SIDE][256];

/* Fills reversi_row_features, once, and returns the weights that are built in. */
const struct weights *reversi_prepare_patterns(void);

static inline __attribute__((always_inline)) void find_features(struct board board,
                                                                union features *out) {
#pragma GCC unroll 3
    for (int i = 0; i < FEATURES / 16; i++) {
        feature_block own = {0}, other = {0};
#pragma GCC unroll 8
        for (int row = 0; row < SIDE; row++) {
            own += reversi_row_features[row][board.own >> SIDE * row & 255].block[i];
            other += reversi_row_features[row][board.other >> SIDE * row & 255].block[i];
        }
        out->block[i] = own + other + other;
    }
}

static inline int in_discs(int value) { /* to the nearest */
    return (value + DISC / 2 + SQUARES * DISC) / DISC - SQUARES;
}

/* Phases are five moves long from the end, and the last takes all the opening. */
static inline int phase_of(int empties) {
    return empties < 5 * PHASES ? empties / 5 : PHASES - 1;
}
