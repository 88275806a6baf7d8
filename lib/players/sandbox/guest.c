#include "players/sandbox/guest.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/catalog.h"
#include "players/bindings/game_api.h"
#include "players/bindings/object.h"
#include "players/bindings/task_api.h"
#include "players/lua/run.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/error_hints.h"
#include "players/sandbox/library.h"
#include "players/sandbox/lockdown.h"
#include "players/sandbox/meter.h"

/* Places on the Lua stack: what the main file returned, and the function that is being called. */
enum { EXPORTS = 1, FUNCTION };

/* The streams of the script's seed. */
enum { STREAM_RANDOM, STREAM_CHANCE };

enum { ERROR_BYTES_KEPT = 1024 }; /* more than is ever shown */

static struct {
    struct setup setup;
    const struct game *game;
    const struct task *task;
    struct text options, source, arguments;
    struct text subject; /* the state or question of the present order */
    enum message_kind order;
} guest;

static void keep(struct text *text, const char *bytes, size_t length) {
    text_cut(text, 0);
    text_add_bytes(text, bytes, length);
}

static void await_order(void) {
    for (;;) {
        const struct message message = channel_receive();
        if (message.kind == MESSAGE_SETUP) {
            memcpy(&guest.setup, message.bytes, sizeof guest.setup);
            keep(&guest.options, message.bytes + sizeof guest.setup,
                 message.length - sizeof guest.setup);
        } else if (message.kind == MESSAGE_SOURCE) {
            keep(&guest.source, message.bytes, message.length);
        } else if (message.kind == MESSAGE_ARGUMENTS) {
            keep(&guest.arguments, message.bytes, message.length);
        } else {
            keep(&guest.subject, message.bytes, message.length);
            guest.order = message.kind;
            return;
        }
    }
}

/* A value that reads as a number, true or false becomes one. */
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
    lua_setglobal(lua, "options");
}

static void seed_chance(lua_State *lua, uint64_t seed) {
    meter_set_date(seed);
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, (lua_Integer)rng_stream(seed, STREAM_RANDOM).state);
    lua_call(lua, 1, 0);
    lua_pop(lua, 1);
}

static void load_main_file(lua_State *lua) {
    set_options(lua);
    seed_chance(lua, guest.setup.seed);
    if (guest.game)
        game_api_open(lua, guest.game, rng_stream(guest.setup.seed, STREAM_CHANCE));
    meter.steps = 0;
    meter_begin(lua, true);
    library_compile(lua, MAIN_FILE_ALIAS, guest.source.bytes, guest.source.length);
    lua_call(lua, 0, 1);
    meter_end(lua);
}

/* Scripts often keep a move in a global variable called `move`. */
static _Noreturn void refuse_missing(lua_State *lua, const char *name) {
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

/* The file may return the function that a game or task asks for, or a table that holds it. */
static void push_function(lua_State *lua, const char *name) {
    const char *usual = guest.game ? "move" : guest.task ? guest.task->function : "";
    if (lua_isfunction(lua, EXPORTS) && strcmp(name, usual) == 0) {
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
    refuse_missing(lua, name);
}

/* Calls the function on the game or question and the packed arguments. It stays on the stack,
 * under its results. */
static void call(lua_State *lua, const char *name, const char *packed, int results) {
    push_function(lua, name);
    lua_pushvalue(lua, FUNCTION);
    if (guest.game)
        game_api_push(lua, guest.subject.bytes);
    else if (guest.task)
        task_api_push(lua, guest.task, guest.subject.bytes);
    struct value argument;
    while (packed &&
           value_unpack(&packed, guest.arguments.bytes + guest.arguments.length, &argument)) {
        value_push(lua, &argument);
        value_free(&argument);
    }
    lua_call(lua, lua_gettop(lua) - FUNCTION - 1, results);
}

static _Noreturn void refuse_result(lua_State *lua, const char *name, const struct error *error) {
    lua_Debug function;
    meter_end(lua);
    lua_pushvalue(lua, FUNCTION);
    lua_getinfo(lua, ">S", &function);
    if (function.linedefined > 0)
        channel_fail(NULL, END_ILLEGAL, "%s:%d: %s returned %s", function.short_src,
                     function.linedefined, name, error->cause);
    channel_fail(NULL, END_ILLEGAL, "%s returned %s", name, error->cause);
}

static void finish(lua_State *lua, const void *result, size_t length) {
    meter_end(lua);
    channel_finish(END_NORMAL, result, length);
}

static void obey_move(lua_State *lua) {
    struct error error;
    int move;
    call(lua, "move", NULL, 1);
    if (!game_api_to_move(lua, -1, guest.subject.bytes, &move, &error))
        refuse_result(lua, "move", &error);
    finish(lua, &move, sizeof move);
}

static void obey_solve(lua_State *lua) {
    struct error error;
    call(lua, guest.task->function, NULL, 1);
    if (!task_api_take_answer(lua, guest.task, &channel_outcome.rows, &error))
        refuse_result(lua, guest.task->function, &error);
    finish(lua, object_answers.bytes, object_answers.length);
}

static void obey_call(lua_State *lua) {
    struct value name, value;
    struct text values = {0};
    struct error error;
    const char *packed = guest.arguments.bytes;
    value_unpack(&packed, packed + guest.arguments.length, &name);
    call(lua, text_string(&name.string), packed, RUN_VALUES_MAX);
    for (int i = 1; i <= RUN_VALUES_MAX; i++) {
        if (!value_from_lua(lua, FUNCTION + i, &value, &error))
            refuse_result(lua, text_string(&name.string), &error);
        value_pack(&value, &values);
        value_free(&value);
    }
    finish(lua, values.bytes, values.length);
    value_free(&name);
    text_free(&values);
}

static int obey(lua_State *lua) {
    load_main_file(lua);
    for (;; await_order()) {
        lua_settop(lua, EXPORTS);
        meter_begin(lua, false);
        if (guest.order == MESSAGE_MOVE)
            obey_move(lua);
        else if (guest.order == MESSAGE_SOLVE)
            obey_solve(lua);
        else
            obey_call(lua);
    }
    return 0;
}

/* Runs where an error is raised that the script does not catch, so the stack still shows it. */
static int report_error(lua_State *lua) {
    struct text message = {0};
    if (lua_isstring(lua, -1) || (luaL_callmeta(lua, -1, "__tostring") && lua_isstring(lua, -1))) {
        size_t length;
        const char *said = lua_tolstring(lua, -1, &length);
        text_add_bytes(&message, said, MIN(length, ERROR_BYTES_KEPT));
        advice_add(lua, &message);
    } else {
        text_add(&message, "an error was raised with ");
        object_describe(lua, -1, &message);
        text_add(&message, " as its message");
    }
    meter_end(lua);
    channel_fail_with(lua, END_ERROR, text_string(&message), message.length);
}

static _Noreturn void exhausted(void) {
    meter_out_of_memory(NULL);
}

void guest_run(lua_State *lua) {
    await_order();
    const struct setup *setup = &guest.setup;
    guest.game = catalog_game(setup->subject);
    guest.task = catalog_task(setup->subject);
    if (setup->subject[0] && !guest.game && !guest.task)
        channel_fail(NULL, END_HOST_FAILURE, "gamebox-sandbox does not know %s", setup->subject);
    if (!meter_start(&setup->limits))
        channel_fail(NULL, END_HOST_FAILURE, "cannot set aside %" PRIu64 " MB for a script",
                     setup->limits.megabytes);
    lockdown(&setup->limits, guest.subject.length);
    memory_exhausted = exhausted;
    lua_pushcfunction(lua, report_error);
    lua_pushcfunction(lua, obey);
    lua_pcall(lua, 0, 0, -2);
    report_error(lua); /* the error was in reporting an error */
    __builtin_unreachable();
}
