/* Mancala's solver and built-in players. */
#pragma once

#include "core/search.h"

extern const struct solver mancala_solver;
extern const struct strategy mancala_strategies[];
