/* Tic-tac-toe: the template for a new game, with only the seven hooks that every game must have.
 * gamebox-hacking(7) explains how to copy it, and lists the optional hooks. */
#pragma once

#include "core/game.h"

/* The rest of Gamebox uses only this. */
extern const struct game example_game;

/* The declarations below are shared by this folder's files. */

enum { EXAMPLE_SIDE = 3, EXAMPLE_SQUARES = EXAMPLE_SIDE * EXAMPLE_SIDE };

/* The state. It is copied, compared and hashed as plain bytes, so it has no pointers and no
 * padding. The turn and the scores are computed from the squares, so they are not stored. */
struct example_board {
    uint8_t owners[EXAMPLE_SQUARES]; /* in reading order: 0 if empty, else player 1 or 2 */
};

void example_write(const void *state, enum position_format format, struct text *out);
enum reading example_read(void *state, const struct rules *rules, const char *text,
                          struct error *error);
