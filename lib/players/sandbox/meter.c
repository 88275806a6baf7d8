#include "players/sandbox/meter.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

#include "base/memory.h"
#include "players/sandbox/arena.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/hash_seed.h"

enum {
    MEGABYTE = 1 << 20,
    LUA_STACK_BYTES_MAX = 17 * MEGABYTE,
    RUNAWAY_DEPTH = 50000,
    TICKS_PER_SECOND = 20,
    SLOWEST_STEPS_PER_TICK = 250000, /* 200 ns a step, where honest code takes about 10 */
    FIRST_DATE = 1700000000,
    DATES = 100000000,
};

struct meter meter = {.alarm = UINT64_MAX};

static lua_State *main_thread;
static struct limits limits;
static size_t memory_limit = SIZE_MAX / 4, collect_at = SIZE_MAX;
static int64_t date;

/* The present allowance. */
static struct {
    uint64_t start, end;
    const char *span; /* what it is for, in words */
    uint64_t size;
    volatile sig_atomic_t running, ticks;
} allowance;

static void report_steps(void) {
    allowance.running = false;
    channel_outcome.steps = MIN(meter.steps, allowance.end);
    channel_outcome.order_steps = channel_outcome.steps - allowance.start;
}

void meter_out_of_memory(lua_State *lua) {
    lua_Debug deep;
    report_steps();
    if (lua && lua_getstack(lua, RUNAWAY_DEPTH, &deep)) /* as Lua would say, given more memory */
        channel_fail(lua, END_ERROR, "stack overflow");
    channel_fail(lua, END_MEMORY, "used more than the limit of %" PRIu64 " MB of memory",
                 limits.megabytes);
}

/* Lua cannot collect garbage at every allocation, so one that passes the limit is granted, and
 * meter_alarm then sees whether it was garbage that filled the heap. */
static void *allocator(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    old_size = block ? old_size : 0;
    meter.bytes += size - old_size;
    if (size == 0)
        return arena_resize(block, old_size, 0);
    meter.steps += size / BYTES_PER_STEP;
    if (meter.bytes > collect_at)
        meter.alarm = 0;
    const bool hopeless = size > memory_limit || meter.bytes > 3 * memory_limit;
    void *moved = hopeless ? NULL : arena_resize(block, old_size, size);
    if (!moved) /* no line can be read off a Lua stack while it moves */
        meter_out_of_memory(!block || size > LUA_STACK_BYTES_MAX ? main_thread : NULL);
    return moved;
}

lua_State *meter_new_state(struct error *error) {
    if (!arena_reserve(MEGABYTE)) {
        error_set(error, "cannot map the sandbox's memory: %s", strerror(errno));
        return NULL;
    }
    return main_thread = hash_seed_new_state(allocator, error);
}

void meter_alarm(lua_State *lua) {
    if (meter.bytes > collect_at) {
        lua_gc(lua, LUA_GCCOLLECT);
        if (meter.bytes > memory_limit)
            meter_out_of_memory(lua);
        /* Some room to spare keeps a nearly full heap from being collected at every step. */
        collect_at = MAX(memory_limit, meter.bytes + memory_limit / 8);
    }
    meter.alarm = allowance.end;
    if (meter.steps <= allowance.end)
        return;
    report_steps();
    channel_fail(lua, END_TIMEOUT, "used more than the limit of %" PRIu64 " steps %s",
                 allowance.size, allowance.span);
}

static void count_instructions(lua_State *lua, lua_Debug *event) {
    (void)event;
    meter_charge(lua, METER_PERIOD);
}

/* One instruction can do long work, as in comparing huge strings. Only a clock catches that. */
static void tick(int signal) {
    static const char cause[] = MAIN_FILE_ALIAS ": ran out of time by the clock";
    const int saved = errno;
    channel_check();
    errno = saved;
    const uint64_t earned = (meter.steps - allowance.start) / SLOWEST_STEPS_PER_TICK;
    if (!allowance.running)
        return;
    if ((uint64_t)++allowance.ticks <= TICKS_PER_SECOND + earned && signal != SIGXCPU)
        return;
    channel_outcome = (struct outcome){.hit_clock = true};
    channel_finish(END_TIMEOUT, cause, sizeof cause - 1);
}

bool meter_start(const struct limits *given) {
    limits = *given;
    collect_at = memory_limit = limits.megabytes * MEGABYTE;
    meter.steps = 0;
    struct sigaction action = {.sa_handler = tick, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, NULL);
    sigaction(SIGXCPU, &action, NULL);
    const struct timeval period = {0, 1000000 / TICKS_PER_SECOND};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
    return arena_reserve(4 * memory_limit);
}

void meter_begin(lua_State *lua, bool loading) {
    allowance.size = loading && limits.load_steps ? limits.load_steps : limits.move_steps;
    allowance.span = loading ? "in loading" : "in one call";
    allowance.start = meter.steps;
    allowance.end = meter.steps + MIN(allowance.size, UINT64_MAX / 2);
    if (limits.game_steps && limits.game_steps < allowance.end) {
        allowance.size = allowance.end = limits.game_steps;
        allowance.span = "in one game";
    }
    allowance.ticks = 0;
    allowance.running = true;
    meter.alarm = 0;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, METER_PERIOD);
}

void meter_end(lua_State *lua) {
    meter_alarm(lua);
    report_steps();
}

double meter_budget(void) {
    if (meter.steps >= allowance.end)
        return 0;
    return (double)(allowance.end - meter.steps) / (double)(allowance.end - allowance.start);
}

double meter_seconds(void) {
    return (double)meter.steps / STEPS_PER_SECOND;
}

int64_t meter_time(void) {
    return date + (int64_t)(meter.steps / STEPS_PER_SECOND);
}

/* Scripts seed math.random with the time, so each game gets a date of its own. */
void meter_set_date(uint64_t seed) {
    date = FIRST_DATE + (int64_t)(mix64(seed) % DATES);
}
