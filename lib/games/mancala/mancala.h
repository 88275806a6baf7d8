/* Mancala, in the variant called Kalah. A move is the number of a pit, from 1 in sowing order. */
#pragma once

#include "core/search.h"

enum { MANCALA_PITS_MAX = 8, MANCALA_PEBBLES_MAX = 255 }; /* so that a side fits in 64 bits */

enum mancala_setting { MANCALA_PITS, MANCALA_PEBBLES, MANCALA_CAPTURE };
enum mancala_capture { MANCALA_CAPTURE_EMPTY, MANCALA_CAPTURE_NONEMPTY };

struct mancala {
    uint8_t pits[2][MANCALA_PITS_MAX]; /* by side: player 1 is side 0 */
    uint8_t stores[2];
    uint8_t pit_count;
    uint8_t side; /* to move */
    uint8_t capture;
};

/* A pit, numbered from 0, or the side's store when `pit` is the pit count. */
struct mancala_hole {
    int side, pit;
};

extern const struct game mancala_game;
extern const struct solver mancala_solver;
extern const struct strategy mancala_strategies[];
extern const struct rulebook mancala_rulebook;

/* Empties the mover's pit and sows at most `limit` of its pebbles. Returns the last hole sown. */
struct mancala_hole mancala_sow(struct mancala *board, int pit, int limit);

int mancala_side_pebbles(const struct mancala *board, int side); /* not counting the store */
int mancala_hole_pebbles(const struct mancala *board, int side, int pit);

enum reading mancala_read(void *state, const struct rules *rules, const char *text,
                          struct error *error);
void mancala_write(const void *state, enum position_format format, struct text *out);
void mancala_write_hint(const void *state, int move, const char *reason, struct text *out);
void mancala_draw(const struct draw_request *request, struct scene *scene);
void mancala_draw_logo(const struct draw_request *request, struct scene *scene);
