/* Endgames of long strands that still have joints. The opener's only weapon there is to work loops
 * loose, since each costs the controller 8 boxes and a chain only 4 (Berlekamp and Scott). */
#pragma once

#include "games/dots/search/table.h"

/* The most that the opener can get. Where the chains are long enough, that is the value. */
int loony_ceiling(struct analysis *analysis, const struct web *web);
