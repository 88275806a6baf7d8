/* Tic-tac-toe: the smallest whole game, and a pattern for adding another. */
#pragma once

#include "core/game.h"

extern const struct game tictactoe_game;
