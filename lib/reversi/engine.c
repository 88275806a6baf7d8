#include "reversi/midgame.h"

const struct engine portable_engine = {perft, glance, search};

const struct engine *engine_for_this_machine(void) {
#if HAVE_AVX2
    if (machine_has_avx2())
        return &avx2_engine;
#endif
    return &portable_engine;
}
