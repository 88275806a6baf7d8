#include "games/reversi/search/midgame.h"

const struct engine reversi_portable_engine = {perft, glance, search};

const struct engine *reversi_fastest_engine(void) {
#if HAVE_AVX2
    if (machine_has_avx2())
        return &reversi_avx2_engine;
#endif
    return &reversi_portable_engine;
}
