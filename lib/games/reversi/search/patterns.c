#include "games/reversi/search/patterns.h"

#include <pthread.h>
#include <string.h>

#include "base/embed.h"

EMBED(reversi_weights, "lib/games/reversi/search/weights.bin");

union features reversi_row_features[SIDE][256];

static void add_square(int feature, int column, int row, int place_value) {
    for (int turns = feature % ROTATIONS; turns > 0; turns--) {
        const int old_column = column;
        column = SIDE - 1 - row, row = old_column;
    }
    for (int discs = 0; discs < 256; discs++)
        reversi_row_features[row][discs].number[feature] += (discs >> column & 1) * place_value;
}

static void fill_row_features(void) {
    for (int feature = 0; feature < FEATURES; feature++) {
        const char *names = patterns[feature / ROTATIONS].squares;
        for (int at = 0, place_value = 1; at < (int)strlen(names); at += 3, place_value *= 3)
            add_square(feature, names[at] - 'a', names[at + 1] - '1', place_value);
    }
}

const struct weights *reversi_prepare_patterns(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_row_features);
    return (const struct weights *)reversi_weights;
}
