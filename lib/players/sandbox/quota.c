#include "players/sandbox/quota.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/sandbox/arena.h"
#include "players/sandbox/channel.h"

enum {
    MEGABYTE = 1 << 20,
    LUA_STACK_BYTES_MAX = 17 * MEGABYTE,
    RUNAWAY_DEPTH = 50000,
    TICKS_PER_SECOND = 20,
    CLOCK_SECONDS_MAX = 24 * 60 * 60,
    SLOWEST_STEPS_PER_TICK = 50000, /* 1000 ns a step, where ordinary code takes about 10 */
    STEPS_PER_SECOND = 10000000,    /* on the virtual clocks */
    FIRST_DATE = 1700000000,
    DATES = 100000000,
};

static lua_State *main_thread;
static struct limits limits;
static size_t memory_limit = SIZE_MAX / 4, collect_at = SIZE_MAX;
static int64_t date;
static lua_Hook added_hook;
static int hook_period = HOOK_PERIOD;
static uint64_t clock_seconds = 30;

/* The current allowance of steps, whose bounds are in the meter. */
static struct {
    const char *scope; /* what it covers, for error messages */
    uint64_t size;
    volatile sig_atomic_t running, ticks;
} allowance;

static void record_usage(void) {
    allowance.running = false;
    channel_reply.steps = MIN(meter.steps, meter.move_end);
    channel_reply.request_steps = channel_reply.steps - meter.move_start;
    channel_reply.calls = meter.calls;
}

static _Noreturn void out_of_memory(lua_State *lua) {
    lua_Debug deep;
    record_usage();
    if (lua && lua_getstack(lua, RUNAWAY_DEPTH, &deep)) /* Lua's error, given more memory */
        channel_fail(lua, END_ERROR, "stack overflow");
    channel_fail(lua, END_MEMORY, "used more than the limit of %" PRIu64 " MB of memory",
                 limits.megabytes);
}

/* Lua cannot collect garbage at every allocation, so an allocation past the limit is granted, and
 * check_limits then finds out whether garbage filled the heap. */
static void *allocator(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    old_size = block ? old_size : 0;
    meter.bytes += size - old_size;
    if (size == 0)
        return arena_resize(block, old_size, 0);
    meter.steps += size / BYTES_PER_STEP;
    if (meter.bytes > collect_at)
        meter.check_after = 0;
    const bool too_large = size > memory_limit || meter.bytes > 3 * memory_limit;
    void *moved = too_large ? NULL : arena_resize(block, old_size, size);
    if (!moved) /* a Lua stack has no readable line number while it is being reallocated */
        out_of_memory(!block || size > LUA_STACK_BYTES_MAX ? main_thread : NULL);
    return moved;
}

lua_State *quota_new_state(struct error *error) {
    if (!arena_reserve(MEGABYTE)) {
        error_set(error, "cannot map the sandbox's memory: %s", strerror(errno));
        return NULL;
    }
    main_thread = hash_seed_new_state(allocator, error);
    return main_thread;
}

static void check_limits(lua_State *lua) {
    if (meter.bytes > collect_at) {
        lua_gc(lua, LUA_GCCOLLECT);
        if (meter.bytes > memory_limit)
            out_of_memory(lua);
        /* Some headroom keeps a nearly full heap from being collected at every step. */
        collect_at = MAX(memory_limit, meter.bytes + memory_limit / 8);
    }
    meter.check_after = meter.move_end;
    if (meter.steps <= meter.move_end)
        return;
    record_usage();
    channel_fail(lua, END_TIMEOUT, "used more than the limit of %" PRIu64 " steps %s",
                 allowance.size, allowance.scope);
}

static void count_instructions(lua_State *lua, lua_Debug *event) {
    if (added_hook)
        added_hook(lua, event);
    if (event->event == LUA_HOOKCOUNT)
        meter_charge(lua, hook_period);
}

void quota_add_hook(lua_Hook hook, int period) {
    added_hook = hook;
    hook_period = period;
}

void quota_set_clock(const char *seconds) {
    struct error ignored;
    uint64_t parsed;
    if (seconds && parse_number(seconds, 1, CLOCK_SECONDS_MAX, &parsed, &ignored))
        clock_seconds = parsed;
}

/* The backup clock: one instruction can run for long, as in comparing huge strings. Its verdict
 * depends on the machine, so it lies far beyond what an honest script needs. */
static void tick(int signal) {
    static const char late[] = MAIN_FILE_ALIAS ": ran out of time by the clock";
    static const char limited[] =
        "the sandbox reached this machine's limit on processor time (ulimit -t)";
    if (!allowance.running) /* a reply may be half sent */
        return;
    if (signal == SIGXCPU)
        channel_finish(END_HOST_FAILURE, limited, sizeof limited - 1);
    const uint64_t earned = (meter.steps - meter.move_start) / SLOWEST_STEPS_PER_TICK;
    if ((uint64_t)++allowance.ticks > clock_seconds * TICKS_PER_SECOND + earned) {
        channel_reply = (struct protocol_reply){.hit_clock = true};
        channel_finish(END_TIMEOUT, late, sizeof late - 1);
    }
    const int saved = errno;
    channel_send(MESSAGE_ALIVE, NULL, 0);
    errno = saved;
}

bool quota_start(const struct limits *given, uint64_t seed) {
    limits = *given;
    /* Scripts seed math.random with the time, so each game gets its own date. */
    date = FIRST_DATE + (int64_t)(mix64(seed) % DATES);
    meter.check_limits = check_limits;
    collect_at = memory_limit = limits.megabytes * MEGABYTE;
    meter.steps = 0;
    struct sigaction action = {.sa_handler = tick, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, NULL);
    sigaction(SIGXCPU, &action, NULL);
    const struct timeval period = {.tv_usec = 1000000 / TICKS_PER_SECOND};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
    return arena_reserve(4 * memory_limit);
}

void quota_begin(lua_State *lua, bool loading) {
    allowance.size = loading && limits.load_steps ? limits.load_steps : limits.move_steps;
    allowance.scope = loading ? "in loading" : "in one call";
    meter.move_start = meter.steps;
    meter.move_end = meter.steps + MIN(allowance.size, UINT64_MAX / 2);
    if (limits.game_steps && limits.game_steps < meter.move_end) {
        allowance.size = meter.move_end = limits.game_steps;
        allowance.scope = "in one game";
    }
    allowance.ticks = 0;
    allowance.running = true;
    meter.check_after = 0;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT | (added_hook ? LUA_MASKRET : 0),
                hook_period);
}

void quota_end(lua_State *lua) {
    check_limits(lua);
    record_usage();
}

double quota_seconds(void) {
    return (double)meter.steps / STEPS_PER_SECOND;
}

int64_t quota_time(void) {
    return date + (int64_t)(meter.steps / STEPS_PER_SECOND);
}
