/* A game to step through in a browser. */
#pragma once

#include "core/record.h"

/* Adds a <figure class="replay"> that holds all it needs, so a page may have any number. It opens
 * at the last position. */
void replay_add(struct text *out, const struct record *record);
void replay_add_headed(struct text *out, const struct record *record); /* by the players' names */
