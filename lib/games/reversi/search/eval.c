#include "games/reversi/search/eval.h"

#include <pthread.h>
#include <string.h>

#include "base/embed.h"

EMBED(reversi_weights, "lib/games/reversi/search/weights.bin");

union eval_features eval_row_features[REVERSI_SIDE][256];

static void add_square(int feature, int column, int row, int place_value) {
    for (int turns = feature % EVAL_ROTATIONS; turns > 0; turns--) {
        const int old_column = column;
        column = REVERSI_SIDE - 1 - row;
        row = old_column;
    }
    for (int discs = 0; discs < 256; discs++)
        eval_row_features[row][discs].index[feature] += (discs >> column & 1) * place_value;
}

static void fill_row_features(void) {
    for (int feature = 0; feature < EVAL_FEATURES; feature++) {
        const char *names = eval_patterns[feature / EVAL_ROTATIONS].squares;
        for (int at = 0, place_value = 1; at < (int)strlen(names); at += 3, place_value *= 3)
            add_square(feature, names[at] - 'a', names[at + 1] - '1', place_value);
    }
}

const struct eval_weights *eval_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_row_features);
    return (const struct eval_weights *)reversi_weights;
}
