/* Mancala, in the form called Kalah. A move is the number of a pit, from 1 in sowing order. */
#pragma once

#include "core/game.h"

enum { MANCALA_PITS_MAX = 8, MANCALA_PEBBLES_MAX = 255 }; /* so a side fits in 64 bits */

enum mancala_setting { MANCALA_PITS, MANCALA_PEBBLES, MANCALA_CAPTURE };
enum mancala_capture { CAPTURE_EMPTY, CAPTURE_NONEMPTY };

struct mancala {
    uint8_t pits[2][MANCALA_PITS_MAX]; /* by side: player 1 is side 0 */
    uint8_t stores[2];
    uint8_t pit_count;
    uint8_t side; /* to move */
    uint8_t capture;
};

extern const struct game mancala_game;

/* What follows is shared among this folder's files. */

/* Where a pebble falls: a pit from 0, or the store when `pit` is the pit count. */
struct mancala_hole {
    int side, pit;
};

/* Empties the mover's pit and sows at most `limit` of its pebbles. Returns the last hole reached.
 */
struct mancala_hole mancala_sow(struct mancala *board, int pit, int limit);

int mancala_side_pebbles(const struct mancala *board, int side);

enum reading mancala_read(void *state, const struct rules *rules, const char *text,
                          struct error *error);
void mancala_write(const void *state, enum position_format form, struct text *out);
void mancala_draw(const struct draw_request *moment, struct scene *scene);
