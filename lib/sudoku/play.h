/* Sudoku as a game for one. The score is the blanks filled without a clash, against all of them. */
#pragma once

#include "game/game.h"

extern const struct game sudoku_game;
