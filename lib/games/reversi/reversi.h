/* Reversi. A move is a square, from 0 for a1 to 63 for h8, or PASS. */
#pragma once

#include "core/game.h"

extern const struct game reversi_game;
