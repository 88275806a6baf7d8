/* A replay of a game, to step through in a web browser. */
#pragma once

#include "core/record.h"

/* Appends a self-contained <figure class="replay">, so a page may have any number of replays. It
 * opens at the last position. */
void replay_add(struct text *out, const struct record *record);
void replay_add_headed(struct text *out,
                       const struct record *record); /* with an <h2> of the players */
