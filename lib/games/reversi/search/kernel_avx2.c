#include "base/machine.h"

#if HAVE_AVX2
#define KERNEL_AVX2
#include "games/reversi/search/midgame.inc"
#endif
