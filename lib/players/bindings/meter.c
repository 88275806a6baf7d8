#include "players/bindings/meter.h"

static void no_limits(lua_State *lua) {
    (void)lua;
}

static double full_budget(void) {
    return 1;
}

struct meter meter = {.check_after = UINT64_MAX, .check_limits = no_limits, .budget = full_budget};
