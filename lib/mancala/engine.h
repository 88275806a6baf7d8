/* Mancala's solver and built-in players. */
#pragma once

#include "game/search.h"

extern const struct solver mancala_solver;
extern const struct strategy mancala_strategies[];
