/* Why a player moved as it did, in Berlekamp's terms. `lead` is its lead before the move, and
 * `out` may be NULL. */
#pragma once

#include "games/dots/search/control.h"

void explain_free_box(const struct dots *board, struct capture capture, struct text *out);

/* The plan is for what is left once the offer is gone. */
void explain_offer(struct offer offer, const struct plan *plan, int lead, struct text *out);

void explain_cut(const struct web *web, const struct plan *plan, int lead, struct text *out);
