#include "games/reversi/search/midgame.inc"

const struct reversi_kernel *reversi_fastest_kernel(void) {
    reversi_lines_init();
#if HAVE_AVX2
    if (machine_has_avx2())
        return &reversi_avx2_kernel;
#endif
    return &reversi_portable_kernel;
}
