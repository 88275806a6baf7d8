#include "base/machine.h"

#if HAVE_AVX2
#define KERNEL_AVX2
#include "games/reversi/search/midgame.inc"

const struct reversi_kernel reversi_avx2_kernel = KERNEL_FUNCTIONS;
#endif
