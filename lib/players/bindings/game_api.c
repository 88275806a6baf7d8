#include "players/bindings/game_api.h"

#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/bindings/object.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/meter.h"

enum { STATE_ALIGNMENT = 32, STATE_BYTES_PER_STEP = 256 };

/* The upvalues of every method: each move's Lua value by its code, and the reverse. They fill as
 * moves are met, so that a search never makes or parses a name twice. */
#define VALUES lua_upvalueindex(1)
#define CODES lua_upvalueindex(2)

struct copy {
    struct object object;
    char *earlier; /* the states to go back to, in a block that Lua keeps as the user value */
    size_t depth, capacity;
    char room[];
};

static const struct game *game;
static struct rng chance;
static int metatable; /* its place in the registry */

void game_api_push(lua_State *lua, const void *state) {
    struct copy *copy =
        lua_newuserdatauv(lua, sizeof *copy + STATE_ALIGNMENT + game->state_size, 1);
    *copy = (struct copy){{copy->room + -(uintptr_t)copy->room % STATE_ALIGNMENT}};
    memcpy(copy->object.subject, state, game->state_size);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
}

static const void *state_of(lua_State *lua) {
    return ((const struct object *)object_self(lua))->subject;
}

static int parse_value(lua_State *lua, int index) {
    char digits[32];
    int is_whole;
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length;
        const char *name = lua_tolstring(lua, index, &length);
        return length < MOVE_NAME_MAX && strlen(name) == length ? game_parse_move(game, name)
                                                                : NO_MOVE;
    }
    snprintf(digits, sizeof digits, LUA_INTEGER_FMT, lua_tointegerx(lua, index, &is_whole));
    return is_whole ? game_parse_move(game, digits) : NO_MOVE;
}

bool game_api_to_move(lua_State *lua, int index, const void *state, int *move,
                      struct error *error) {
    *move = parse_value(lua, index);
    if (game_is_legal(game, state, *move))
        return true;
    struct text text = {0};
    object_describe(lua, index, &text);
    if (game->turn(state) == TURN_OVER) {
        text_add(&text, ", but the game is over");
    } else {
        text_add(&text, ", which is not a legal move; legal: ");
        game_add_legal_moves(game, state, &text);
    }
    error_set(error, "%s", text.bytes);
    text_free(&text);
    return false;
}

/* A move whose name is all digits is an integer. */
static void push_new_value(lua_State *lua, int move) {
    char name[MOVE_NAME_MAX];
    game_name_move(game, move, name);
    if (name[strspn(name, "0123456789")] != '\0' || !lua_stringtonumber(lua, name))
        lua_pushstring(lua, name);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, VALUES, move + 1);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, move + 1);
    lua_rawset(lua, CODES);
}

static int moves(lua_State *lua) {
    int listed[game->max_moves];
    const int count = game->moves(state_of(lua), listed);
    meter.steps += count;
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        if (lua_rawgeti(lua, VALUES, listed[i] + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            push_new_value(lua, listed[i]);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static void remember(lua_State *lua, struct copy *self) {
    const size_t size = game->state_size;
    if (self->depth == self->capacity) {
        self->capacity = MAX(2 * self->capacity, 1 + 256 / size);
        char *larger = lua_newuserdatauv(lua, self->capacity * size, 0);
        if (self->depth)
            memcpy(larger, self->earlier, self->depth * size);
        self->earlier = larger;
        lua_setiuservalue(lua, 1, 1);
    }
    memcpy(self->earlier + self->depth++ * size, self->object.subject, size);
    meter.steps += size / STATE_BYTES_PER_STEP;
}

static int play(lua_State *lua) {
    struct copy *self = object_self(lua);
    void *state = self->object.subject;
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, CODES);
    int move = (int)lua_tointeger(lua, -1) - 1;
    struct error error;
    if (!game_is_legal(game, state, move) && !game_api_to_move(lua, 2, state, &move, &error))
        return luaL_error(lua, "game:play was given %s", error.cause);
    remember(lua, self);
    game->play(state, move);
    while (game->turn(state) == TURN_CHANCE) {
        int listed[game->max_moves];
        const int count = game->moves(state, listed);
        game->play(state, listed[rng_below(&chance, count)]);
        meter_charge(lua, METHOD_STEPS + count / 8);
    }
    channel_outcome.calls++;
    return 0;
}

static int undo(lua_State *lua) {
    struct copy *self = object_self(lua);
    if (self->depth == 0)
        return luaL_error(lua, "game:undo has no game:play to take back");
    memcpy(self->object.subject, self->earlier + --self->depth * game->state_size,
           game->state_size);
    return 0;
}

static int copy(lua_State *lua) {
    game_api_push(lua, state_of(lua));
    return 1;
}

static int turn(lua_State *lua) {
    lua_pushinteger(lua, game->turn(state_of(lua)));
    return 1;
}

static int over(lua_State *lua) {
    lua_pushboolean(lua, game->turn(state_of(lua)) == TURN_OVER);
    return 1;
}

static int score(lua_State *lua) {
    const void *state = state_of(lua);
    const lua_Integer player = lua_tointeger(lua, 2);
    luaL_argcheck(lua, player == 1 || player == 2, 2, "the players are 1 and 2");
    lua_pushinteger(lua, game->score(state, (int)player));
    return 1;
}

static int winner(lua_State *lua) {
    const void *state = state_of(lua);
    if (game->turn(state) == TURN_OVER)
        lua_pushinteger(lua, game_winner(game, state));
    else
        lua_pushnil(lua);
    return 1;
}

static int key(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)game_hash(game, state_of(lua)));
    meter.steps += game->state_size / STATE_BYTES_PER_STEP;
    return 1;
}

static int budget(lua_State *lua) {
    object_self(lua);
    lua_pushnumber(lua, meter_budget());
    return 1;
}

static void observe(const void *state, struct observer *out) {
    game_observe(game, state, out);
}

static int board(lua_State *lua) {
    object_push_observation(lua, observe, state_of(lua));
    return 1;
}

static int diagram(lua_State *lua) {
    static struct text text; /* kept, since a Lua error would jump past its release */
    text_cut(&text, 0);
    game->write(state_of(lua), POSITION_VISIBLE, &text);
    meter_charge(lua, text.length);
    lua_pushlstring(lua, text.bytes, text.length - 1); /* print adds the last newline */
    return 1;
}

void game_api_open(lua_State *lua, const struct game *played, struct rng stream) {
    static const luaL_Reg methods[] = {{"moves", moves},   {"play", play},     {"undo", undo},
                                       {"copy", copy},     {"turn", turn},     {"over", over},
                                       {"score", score},   {"winner", winner}, {"key", key},
                                       {"budget", budget}, {"board", board},   {0}};
    game = played;
    chance = stream;
    object_push_class(lua, "game", game->queries);
    lua_createtable(lua, 128, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 2);
    lua_pushcclosure(lua, diagram, 1);
    lua_setfield(lua, -2, "__tostring");
    metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
}
