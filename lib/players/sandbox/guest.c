#include "players/sandbox/roles.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/catalog.h"
#include "players/bindings/game_api.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/inspector.h"
#include "players/sandbox/library.h"
#include "players/sandbox/lockdown.h"
#include "players/sandbox/quota.h"
#include "players/value.h"

/* Lua stack indexes: what the main file returned, and the function being called. */
enum { EXPORTS = 1, FUNCTION };

/* The random streams that are derived from the script's seed. */
enum { STREAM_RANDOM, STREAM_CHANCE };

enum { ERROR_BYTES_KEPT = 1024 }; /* more than is ever shown */

static struct {
    struct protocol_setup setup;
    const struct game *game;
    struct game_api game_api;
    struct game_origin origin;
    struct text history; /* the moves of the real game, as an array of int */
    const struct task *task;
    struct object_class task_class;
    struct text options, source, arguments, answer;
    struct text subject; /* the state or question of the current request */
    enum message_kind request;
} guest;

static void receive_into(struct text *text) {
    const struct protocol_message message = channel_receive();
    text_truncate(text, 0);
    text_add_bytes(text, message.bytes, message.length);
    guest.request = message.kind;
}

/* Sets the global `options`. Values that parse as numbers or booleans are converted. */
static void set_options(lua_State *lua) {
    lua_newtable(lua);
    char *rest = guest.options.bytes;
    for (char *pair; (pair = strsep(&rest, ",")) && *pair;) {
        const char *value = strchr(pair, '=') + 1;
        lua_pushlstring(lua, pair, value - 1 - pair);
        if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
            lua_pushboolean(lua, *value == 't');
        else if (!lua_stringtonumber(lua, value))
            lua_pushlstring(lua, value, strlen(value));
        lua_rawset(lua, -3);
    }
    if (guest.setup.inspection != INSPECT_NOTHING && guest.options.length)
        inspector_watch_options(lua);
    lua_setglobal(lua, "options");
}

static bool wants_method(const char *name) {
    return optional_members_wanted(name, text_string(&guest.source), guest.setup.withheld);
}

static void load_main_file(lua_State *lua) {
    set_options(lua);
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, (lua_Integer)rng_stream(guest.setup.seed, STREAM_RANDOM).state);
    lua_call(lua, 1, 0);
    lua_pop(lua, 1);
    guest.origin.chance = rng_stream(guest.setup.seed, STREAM_CHANCE);
    guest.game_api.class.wants = guest.task_class.wants = wants_method;
    if (guest.game)
        game_api_open(lua, &guest.game_api, guest.game);
    meter.steps = 0;
    quota_begin(lua, true);
    library_compile(lua, MAIN_FILE_ALIAS, guest.source.bytes, guest.source.length);
    lua_call(lua, 0, 1);
    quota_end(lua);
}

/* Scripts often overwrite their function by storing a move in a global variable called `move`. */
static _Noreturn void fail_missing_function(lua_State *lua, const char *name) {
    struct text value = {0};
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    if (lua_rawget(lua, -2) == LUA_TNIL)
        channel_fail(NULL, END_ERROR, "there is no function '%s': define it, and not as a local",
                     name);
    object_describe(lua, -1, &value);
    channel_fail(NULL, END_ERROR,
                 "'%s' is %s, not a function: rename the variable '%s', or make it local", name,
                 value.bytes, name);
}

/* The function is a global, a field of the table that the file returned, or, for the entry point of
 * a game or task, the value that the file returned. */
static void push_function(lua_State *lua, const char *name) {
    const char *task_function = guest.task ? guest.task->function : "";
    if (lua_isfunction(lua, EXPORTS) && strcmp(name, guest.game ? "move" : task_function) == 0) {
        lua_pushvalue(lua, EXPORTS);
        return;
    }
    lua_pushglobaltable(lua);
    const int tables[] = {EXPORTS, FUNCTION};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        lua_pushlstring(lua, name, strlen(name));
        if (lua_istable(lua, tables[i]) && lua_rawget(lua, tables[i]) == LUA_TFUNCTION) {
            lua_replace(lua, FUNCTION);
            return;
        }
        lua_pop(lua, 1);
    }
    fail_missing_function(lua, name);
}

/* Calls the function on the game or question and the packed arguments. The function stays on the
 * stack, under its results. */
static void call(lua_State *lua, const char *name, int results) {
    push_function(lua, name);
    lua_pushvalue(lua, FUNCTION);
    if (guest.game) {
        lua_pushnil(lua);
        game_api_push(lua, &guest.game_api, &guest.origin, guest.subject.bytes);
    } else if (guest.task) {
        task_api_push(lua, &guest.task_class, guest.task, guest.subject.bytes, &guest.answer);
    }
    struct error error;
    const char *class_name = guest.task ? guest.task->subject : "game";
    if (*guest.setup.withheld && *guest.setup.subject &&
        !object_withhold(lua, class_name, guest.setup.withheld, &error))
        channel_fail(NULL, END_HOST_FAILURE, "%s", error.cause);
    *guest.setup.withheld = '\0';
    const char *packed = guest.arguments.bytes, *end = packed + guest.arguments.length;
    for (struct value argument; value_unpack(&packed, end, &argument);) {
        value_push(lua, &argument);
        value_free(&argument);
    }
    lua_call(lua, lua_gettop(lua) - FUNCTION - 1, results);
}

static _Noreturn void fail_bad_result(lua_State *lua, const char *name, const struct error *error) {
    lua_Debug function;
    quota_end(lua);
    const struct protocol_line *line = inspector_last_return();
    if (line->number > 0)
        channel_fail(NULL, END_ILLEGAL, "%s:%d: %s returned %s", line->file, (int)line->number,
                     name, error->cause);
    lua_pushvalue(lua, FUNCTION);
    lua_getinfo(lua, ">S", &function);
    if (function.linedefined > 0)
        channel_fail(NULL, END_ILLEGAL, "%s:%d: %s returned %s", function.short_src,
                     function.linedefined, name, error->cause);
    channel_fail(NULL, END_ILLEGAL, "%s returned %s", name, error->cause);
}

static void reply(lua_State *lua, const void *result, size_t length) {
    quota_end(lua);
    channel_finish(END_NORMAL, result, length);
}

static void handle_move(lua_State *lua) {
    struct error error;
    int move;
    const size_t size = guest.game->state_size;
    text_add_bytes(&guest.history, guest.subject.bytes + size, guest.subject.length - size);
    guest.origin.moves = (const int *)guest.history.bytes;
    guest.origin.move_count = guest.history.length / sizeof(int);
    call(lua, "move", 1);
    if (!game_api_to_move(lua, -1, guest.game, guest.subject.bytes, &move, &error))
        fail_bad_result(lua, "move", &error);
    reply(lua, &move, sizeof move);
}

/* Leaves only the packed arguments. The caller frees the name. */
static char *take_function_name(void) {
    char *name = duplicate_string(guest.arguments.bytes);
    text_drop(&guest.arguments, strlen(name) + 1);
    return name;
}

static void handle_solve(lua_State *lua) {
    static int32_t trail[TRAIL_CALLS_MAX];
    struct error error;
    meter.trail = trail;
    meter.trail_capacity = TRAIL_CALLS_MAX;
    char *name = take_function_name();
    call(lua, name, 1);
    if (!task_api_take_answer(lua, guest.task, &guest.answer, &channel_reply.rows, &error))
        fail_bad_result(lua, name, &error);
    reply(lua, guest.answer.bytes, guest.answer.length);
    free(name);
}

static void handle_call(lua_State *lua) {
    struct value value;
    struct text values = {0};
    struct error error;
    char *name = take_function_name();
    call(lua, name, VALUE_RESULTS_MAX);
    for (int i = 1; i <= VALUE_RESULTS_MAX; i++) {
        if (!value_from_lua(lua, FUNCTION + i, &value, &error))
            fail_bad_result(lua, name, &error);
        value_pack(&value, &values);
        value_free(&value);
    }
    reply(lua, values.bytes, values.length);
    free(name);
    text_free(&values);
}

static int handle_requests(lua_State *lua) {
    load_main_file(lua);
    for (;; receive_into(&guest.subject)) {
        lua_settop(lua, EXPORTS);
        quota_begin(lua, false);
        if (guest.request == MESSAGE_MOVE)
            handle_move(lua);
        else if (guest.request == MESSAGE_SOLVE)
            handle_solve(lua);
        else
            handle_call(lua);
    }
    return 0;
}

/* The message handler: it runs where an uncaught error is raised, before the stack unwinds. */
static int report_error(lua_State *lua) {
    struct text message = {0};
    if (lua_isstring(lua, -1) || (luaL_callmeta(lua, -1, "__tostring") && lua_isstring(lua, -1))) {
        size_t length;
        const char *raised = lua_tolstring(lua, -1, &length);
        text_add_bytes(&message, raised, MIN(length, ERROR_BYTES_KEPT));
        error_hints_add(lua, &message);
    } else {
        text_add(&message, "an error was raised with ");
        object_describe(lua, -1, &message);
        text_add(&message, " as its message");
    }
    quota_end(lua);
    channel_fail_with(lua, END_ERROR, text_string(&message), message.length);
}

/* A script reaches its own limit on memory long before malloc can fail. */
static void exhausted(void) {
    static const char cause[] = "the sandbox reached this machine's limit on memory";
    channel_finish(END_HOST_FAILURE, cause, sizeof cause - 1);
}

void guest_run(lua_State *lua) {
    memory_exhausted = exhausted;
    receive_into(&guest.options);
    memcpy(&guest.setup, guest.options.bytes, sizeof guest.setup);
    text_drop(&guest.options, sizeof guest.setup);
    receive_into(&guest.source);
    receive_into(&guest.arguments);
    receive_into(&guest.subject);
    const struct protocol_setup *setup = &guest.setup;
    guest.game = catalog_game(setup->subject);
    guest.task = catalog_task(setup->subject);
    if (setup->subject[0] && !guest.game && !guest.task)
        channel_fail(NULL, END_HOST_FAILURE,
                     "gamebox-sandbox does not know %s: rebuild it with make", setup->subject);
    if (!quota_start(&setup->limits, setup->seed))
        channel_fail(NULL, END_HOST_FAILURE, "cannot reserve %" PRIu64 " MB for a script",
                     setup->limits.megabytes);
    channel_open(&setup->limits, guest.game ? &guest.game_api.class : NULL);
    meter.note = channel_note;
    if (setup->inspection != INSPECT_NOTHING)
        inspector_start(setup->inspection);
    lockdown(&setup->limits, guest.subject.length);
    lua_pushcfunction(lua, report_error);
    lua_pushcfunction(lua, handle_requests);
    lua_pcall(lua, 0, 0, -2);
    report_error(lua); /* reached only if the message handler itself failed */
    __builtin_unreachable();
}
