/* Counts the ways to fill one band, once each digit's column in each of its boxes is known. */
#pragma once

#include <stdint.h>

/* The candidates of a band's triads: a word for each box, with nine bits for each of its three rows
 * and then for each of its three columns. */
struct band_triads {
    uint64_t boxes[3];
};

enum { BAND_MEMO_BITS = 11 };

/* The same bands recur throughout a search. A zeroed memo is empty. */
struct band_memo {
    struct band_memo_entry {
        struct band_triads triads;
        uint32_t count;
    } entries[1 << BAND_MEMO_BITS];
};

uint32_t band_count(struct band_memo *memo, struct band_triads triads);
