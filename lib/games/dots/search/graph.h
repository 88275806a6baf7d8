/* A position as Berlekamp's strings and coins: each open box is a coin, and each undrawn line a
 * string that ties it to its neighbour or to the ground.
 *
 * A coin with three or four strings is a joint. The coins with two lie in rows between the joints,
 * and the lines of one row are equivalent moves, so each row is kept as a single strand. A turn
 * cuts a strand, and the other player gets its coins. Where the strands lie on the board is
 * forgotten, so that positions of one shape are one position. */
#pragma once

#include "games/dots/dots.h"

enum {
    GROUND,      /* an end at the edge of the board */
    NO_END,      /* both ends of a loop */
    FIRST_JOINT, /* the joints are numbered from here */
    ENDS_MAX = FIRST_JOINT + DOTS_BOXES_MAX,
    LONG_CHAIN = 3, /* coins: to open so many is a loony move */
    NO_STRAND = -1,
    LABELS = 1 << 14,
};

struct strand {
    uint16_t ends[2]; /* the lesser first */
    uint16_t coins;
    uint16_t line; /* the move that cuts it, until it is joined to another */
};

/* A search keeps its webs one after another in a block, each child just past its parent. */
struct web {
    struct strand *strands;
    int count;
    int coins; /* with the joints */
};

/* Boxes that the player to move may take. */
struct offer {
    int coins;
    int handout; /* how many to leave, 2 or 4, so that the other must move next; 0 if none can be */
};

/* What is on offer on a board, and how to act on it. */
struct capture {
    struct offer offer;
    int take;    /* a line that closes a box; NO_MOVE if there is none */
    int decline; /* the double-dealing line, once all but the handout is taken; else NO_MOVE */
};

/* Room for web_key to work in. Start one as {0}. */
struct labels {
    uint32_t colours[2][ENDS_MAX];
    bool taken[LABELS];
};

/* strings.c. The web is what is left once every box on offer is taken. */
struct capture web_from_board(const struct dots *board, struct strand room[static DOTS_LINES_MAX],
                              struct web *web);

/* web.c. Cuts a strand in place, and gives up the coins that fall. */
struct offer web_cut(struct web *web, int index);

/* A copy, in the room just past the web. */
struct web web_next(const struct web *web);

/* Sets how many strings each joint has, and 0 for the other ends. */
void web_count_strings(const struct web *web, uint8_t strings[static ENDS_MAX]);

/* How many cuts are left, not counting those of loops: the strings less the coins. */
int web_turns(const struct web *web);

/* Equal only for webs of one shape, and for nearly all of those, however they lie on the board. */
uint64_t web_key(const struct web *web, struct labels *labels);

/* Numbers each joint by its region: `regions` maps two joints to one number if strands of fewer
 * than `limit` coins link them. Returns how many independent cycles those strands make. */
int web_regions(const struct web *web, int limit, uint16_t regions[static ENDS_MAX]);

/* Rounds up to a value that the web could have: one as odd or even as its number of coins. */
static inline int possible_value(const struct web *web, int value) {
    return value + ((value ^ web->coins) & 1);
}

/* The worth of an offer to its taker, if `rest` is the value of moving first in what is left. */
static inline int offer_value(struct offer offer, int rest) {
    const int taking = offer.coins + rest, declining = offer.coins - 2 * offer.handout - rest;
    return offer.handout && declining > taking ? declining : taking;
}

static inline int capture_move(struct capture capture, int rest) {
    return capture.decline != NO_MOVE && rest < -capture.offer.handout ? capture.decline
                                                                       : capture.take;
}

static inline bool is_loony(struct strand strand) {
    return strand.coins >= LONG_CHAIN;
}

static inline bool strand_is_loop(struct strand strand) {
    return strand.ends[0] == NO_END;
}

static inline bool strand_has_joint(struct strand strand) {
    return strand.ends[1] >= FIRST_JOINT;
}

static inline struct strand strand_between(int end, int other_end, int coins, int line) {
    return end < other_end ? (struct strand){{end, other_end}, coins, line}
                           : (struct strand){{other_end, end}, coins, line};
}
