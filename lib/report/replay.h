/* A replay of a game, to step through in a web browser. */
#pragma once

#include "core/record.h"

/* Appends a <figure class="replay"> to a page, which may have any number of them. It opens at the
 * last position, and marks the random opening and the loser's blunder. */
void replay_add(struct text *out, const struct record *record);
void replay_add_headed(struct text *out,
                       const struct record *record); /* with an <h2> of the players */
