#include "mancala/engine.h"

const struct solver mancala_solver = {0};
const struct strategy mancala_strategies[] = {
    {"beginner", "takes the most that it can at once", choose_greedy}, {0}};
