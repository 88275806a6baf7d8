/* A parameter sweep: versions of one player that differ in the value of one option. */
#pragma once

#include "base/error.h"

enum { SWEEP_VALUES_MAX = 100 };

struct sweep {
    char *players[SWEEP_VALUES_MAX]; /* each written as a PLAYER */
    int count;
};

/* `option` is KEY=FIRST..LAST or KEY=VALUE,VALUE,... */
bool sweep_expand(const char *option, const char *player, struct sweep *sweep, struct error *error);
void sweep_free(struct sweep *sweep);
