#include "players/bindings/game_api.h"

#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/bindings/meter.h"

enum { STATE_ALIGNMENT = 32, STATE_BYTES_PER_STEP = 256 };

/* The upvalues of every method: a cache from move codes to Lua values, and its inverse. They fill
 * as moves are seen, so that a search never formats or parses a name twice. */
#define VALUES lua_upvalueindex(1)
#define CODES lua_upvalueindex(2)

/* Allocation is charged in steps, so changing this struct's size would change students' results. */
struct game_object {
    struct object_header header; /* points to the state, which is aligned within `storage` */
    struct game_api *api;
    char *undo_stack; /* earlier states, in a block that Lua holds as the object's user value */
    uint32_t depth, capacity;
    char storage[];
};

void game_api_push(lua_State *lua, struct game_api *api, const void *state) {
    const size_t size = api->game->state_size;
    struct game_object *self = lua_newuserdatauv(lua, sizeof *self + STATE_ALIGNMENT + size, 1);
    char *aligned = self->storage + -(uintptr_t)self->storage % STATE_ALIGNMENT;
    *self = (struct game_object){.header.subject = aligned, .api = api};
    memcpy(aligned, state, size);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, api->metatable);
    lua_setmetatable(lua, -2);
}

static struct game_object *receiver(lua_State *lua) {
    return object_self(lua, "game");
}

static int parse_move(lua_State *lua, int index, const struct game *game) {
    char digits[32];
    int is_integer;
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length;
        const char *name = lua_tolstring(lua, index, &length);
        const bool is_name = length < MOVE_NAME_MAX && strlen(name) == length;
        return is_name ? game_parse_move(game, name) : NO_MOVE;
    }
    snprintf(digits, sizeof digits, LUA_INTEGER_FMT, lua_tointegerx(lua, index, &is_integer));
    return is_integer ? game_parse_move(game, digits) : NO_MOVE;
}

bool game_api_to_move(lua_State *lua, int index, const struct game *game, const void *state,
                      int *move, struct error *error) {
    *move = parse_move(lua, index, game);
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

/* Pushes a move's Lua value, and caches it. A move whose name is all digits is an integer. */
static void push_new_move(lua_State *lua, const struct game *game, int move) {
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
    const struct game_object *self = receiver(lua);
    const struct game *game = self->api->game;
    int listed[game->max_moves];
    const int count = game->moves(self->header.subject, listed);
    meter.steps += count;
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        if (lua_rawgeti(lua, VALUES, listed[i] + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            push_new_move(lua, game, listed[i]);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static void save_for_undo(lua_State *lua, struct game_object *self) {
    const size_t size = self->api->game->state_size;
    if (self->depth == self->capacity) {
        if (self->capacity > UINT32_MAX / 2)
            luaL_error(lua, "game:play has too many moves to undo");
        const size_t capacity = MAX(2 * (size_t)self->capacity, 1 + 256 / size);
        char *larger = lua_newuserdatauv(lua, capacity * size, 0);
        if (self->depth)
            memcpy(larger, self->undo_stack, self->depth * size);
        self->undo_stack = larger;
        self->capacity = capacity;
        lua_setiuservalue(lua, 1, 1);
    }
    memcpy(self->undo_stack + self->depth++ * size, self->header.subject, size);
    meter.steps += size / STATE_BYTES_PER_STEP;
}

static int play(lua_State *lua) {
    struct game_object *self = receiver(lua);
    const struct game *game = self->api->game;
    void *state = self->header.subject;
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, CODES);
    int move = (int)lua_tointeger(lua, -1) - 1;
    struct error error;
    if (!game_is_legal(game, state, move) && !game_api_to_move(lua, 2, game, state, &move, &error))
        return luaL_error(lua, "game:play was given %s", error.cause);
    save_for_undo(lua, self);
    game->play(state, move);
    while (game->turn(state) == TURN_CHANCE) {
        int listed[game->max_moves];
        const int count = game->moves(state, listed);
        game->play(state, listed[rng_below(&self->api->chance, count)]);
        meter_charge(lua, OBJECT_METHOD_STEPS + count / 8);
    }
    meter.calls++;
    return 0;
}

static int undo(lua_State *lua) {
    struct game_object *self = receiver(lua);
    const size_t size = self->api->game->state_size;
    if (self->depth == 0)
        return luaL_error(lua, "game:undo has no game:play to take back");
    memcpy(self->header.subject, self->undo_stack + --self->depth * size, size);
    return 0;
}

static int copy(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    game_api_push(lua, self->api, self->header.subject);
    return 1;
}

static int turn_of(const struct game_object *self) {
    return self->api->game->turn(self->header.subject);
}

static int turn(lua_State *lua) {
    lua_pushinteger(lua, turn_of(receiver(lua)));
    return 1;
}

static int over(lua_State *lua) {
    lua_pushboolean(lua, turn_of(receiver(lua)) == TURN_OVER);
    return 1;
}

static int score(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    const lua_Integer player = lua_tointeger(lua, 2);
    luaL_argcheck(lua, player == 1 || player == 2, 2, "the players are 1 and 2");
    lua_pushinteger(lua, self->api->game->score(self->header.subject, (int)player));
    return 1;
}

static int winner(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    if (turn_of(self) == TURN_OVER)
        lua_pushinteger(lua, game_winner(self->api->game, self->header.subject));
    else
        lua_pushnil(lua);
    return 1;
}

static int key(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    lua_pushinteger(lua, (lua_Integer)game_hash(self->api->game, self->header.subject));
    meter.steps += self->api->game->state_size / STATE_BYTES_PER_STEP;
    return 1;
}

static int budget(lua_State *lua) {
    receiver(lua);
    lua_pushnumber(lua, meter.budget());
    return 1;
}

static void observe(const void *object, struct observer *out) {
    const struct game_object *self = object;
    game_observe(self->api->game, self->header.subject, out);
}

static int board(lua_State *lua) {
    object_push_observation(lua, observe, receiver(lua));
    return 1;
}

static int diagram(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    struct text *text = &self->api->diagram;
    text_truncate(text, 0);
    self->api->game->write(self->header.subject, POSITION_VISIBLE, text);
    meter_charge(lua, text->length);
    lua_pushlstring(lua, text->bytes, text->length - 1); /* print adds the last newline */
    return 1;
}

void game_api_open(lua_State *lua, struct game_api *api, const struct game *game,
                   struct rng chance) {
    static const luaL_Reg methods[] = {{"moves", moves},   {"play", play},     {"undo", undo},
                                       {"copy", copy},     {"turn", turn},     {"over", over},
                                       {"score", score},   {"winner", winner}, {"key", key},
                                       {"budget", budget}, {"board", board},   {0}};
    *api = (struct game_api){.class.name = "game", .game = game, .chance = chance};
    object_push_class(lua, &api->class, game->queries);
    lua_createtable(lua, 128, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 2);
    lua_pushcclosure(lua, diagram, 1);
    lua_setfield(lua, -2, "__tostring");
    api->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
}
