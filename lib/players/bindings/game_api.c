#include "players/bindings/game_api.h"

#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/bindings/meter.h"

enum { STATE_ALIGNMENT = 32, STATE_BYTES_PER_STEP = 256, TRAIL_MOVES_PER_STEP = 128 };

/* The prices of an object, in bytes besides its state, and of a move of a playout, in steps. */
enum { OBJECT_PRICE = 120, PLAYOUT_MOVE_STEPS = 6 };

/* An object's user values. */
enum { UNDO_BLOCK = 1, TRAIL_BLOCK, ORIGIN_OWNER };

/* The upvalues of every method: its class, a cache from move codes to Lua values, and its inverse.
 * The caches fill as moves are seen, so that a search never formats or parses a name twice. */
#define API lua_upvalueindex(1)
#define VALUES lua_upvalueindex(2)
#define CODES lua_upvalueindex(3)

static struct game_api *api_of(const struct game_object *self) {
    return (struct game_api *)self->header.class;
}

static const struct game *game_of(const struct game_object *self) {
    return self->header.class->game;
}

void game_api_push(lua_State *lua, struct game_api *api, struct game_origin *origin,
                   const void *state) {
    const size_t size = api->class.game->state_size;
    struct game_object *self = object_allocate(lua, sizeof *self + STATE_ALIGNMENT + size,
                                               ORIGIN_OWNER, OBJECT_PRICE + size);
    char *aligned = self->storage + -(uintptr_t)self->storage % STATE_ALIGNMENT;
    *self = (struct game_object){.header = {.class = &api->class, .subject = aligned},
                                 .origin = origin,
                                 .inherited = origin->move_count,
                                 .trail = self->first_trail,
                                 .trail_capacity = TRAIL_INLINE};
    memcpy(aligned, state, size);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, api->metatable);
    lua_setmetatable(lua, -2);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, ORIGIN_OWNER);
}

static struct game_object *receiver(lua_State *lua) {
    return object_self(lua, lua_touserdata(lua, API));
}

bool game_api_to_move(lua_State *lua, int index, const struct game *game, const void *state,
                      int *move, struct error *error) {
    *move = object_parse_move(lua, index, game);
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

void game_api_push_move(lua_State *lua, const struct game *game, int move) {
    char name[MOVE_NAME_MAX];
    game_name_move(game, move, name);
    if (name[strspn(name, "0123456789")] != '\0' || !lua_stringtonumber(lua, name))
        lua_pushstring(lua, name);
}

static void push_cached_move(lua_State *lua, const struct game *game, int move) {
    if (lua_rawgeti(lua, VALUES, move + 1) != LUA_TNIL)
        return;
    lua_pop(lua, 1);
    game_api_push_move(lua, game, move);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, VALUES, move + 1);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, move + 1);
    lua_rawset(lua, CODES);
}

static int moves(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    const struct game *game = game_of(self);
    int listed[game->max_moves];
    const int count = game->moves(self->header.subject, listed);
    meter.steps += count;
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_cached_move(lua, game, listed[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int history(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    const size_t count = game_history_length(self);
    meter_charge(lua, count);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_cached_move(lua, game_of(self), game_history_move(self, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* Makes room for `length` moves in the trail of the object at that stack index. */
static void reserve_trail(lua_State *lua, int index, size_t length) {
    struct game_object *self = lua_touserdata(lua, index);
    if (length <= self->trail_capacity)
        return;
    if (length > INT32_MAX / 4)
        luaL_error(lua, "the game has too many moves to remember");
    const size_t capacity = length + MAX(length / 2, 3 * TRAIL_INLINE);
    uint16_t *larger = object_allocate(lua, capacity * sizeof *larger, 0, 0);
    self->trail = memcpy(larger, self->trail, self->trail_length * sizeof *larger);
    self->trail_capacity = capacity;
    lua_setiuservalue(lua, index, TRAIL_BLOCK);
}

static void play_and_remember(lua_State *lua, struct game_object *self, int move, bool by_chance) {
    if (self->trail_length == self->trail_capacity)
        reserve_trail(lua, 1, self->trail_length + 1);
    self->trail[self->trail_length++] = move + (by_chance ? TRAIL_CHANCE : 0);
    game_of(self)->play(self->header.subject, move);
}

static void save_for_undo(lua_State *lua, struct game_object *self) {
    const size_t size = game_of(self)->state_size;
    if (self->depth == self->capacity) {
        if (self->capacity > UINT32_MAX / 2)
            luaL_error(lua, "game:play has too many moves to undo");
        const size_t capacity = MAX(2 * (size_t)self->capacity, 1 + 256 / size);
        char *larger = lua_newuserdatauv(lua, capacity * size, 0);
        if (self->depth)
            memcpy(larger, self->undo_stack, self->depth * size);
        self->undo_stack = larger;
        self->capacity = capacity;
        lua_setiuservalue(lua, 1, UNDO_BLOCK);
    }
    memcpy(self->undo_stack + self->depth++ * size, self->header.subject, size);
    meter.steps += size / STATE_BYTES_PER_STEP;
}

static int play(lua_State *lua) {
    struct game_object *self = receiver(lua);
    const struct game *game = game_of(self);
    void *state = self->header.subject;
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, CODES);
    int move = (int)lua_tointeger(lua, -1) - 1;
    struct error error;
    if (!game_is_legal(game, state, move) && !game_api_to_move(lua, 2, game, state, &move, &error))
        return luaL_error(lua, "game:play was given %s", error.cause);
    save_for_undo(lua, self);
    play_and_remember(lua, self, move, false);
    while (game->turn(state) == TURN_CHANCE) {
        int listed[game->max_moves];
        const int count = game->moves(state, listed);
        play_and_remember(lua, self, listed[rng_below(&self->origin->chance, count)], true);
        meter_charge(lua, OBJECT_METHOD_STEPS + count / 8);
    }
    meter.calls++;
    return 0;
}

static int undo(lua_State *lua) {
    struct game_object *self = receiver(lua);
    const size_t size = game_of(self)->state_size;
    if (self->depth == 0)
        return luaL_error(lua, "game:undo has no game:play to take back");
    memcpy(self->header.subject, self->undo_stack + --self->depth * size, size);
    while (self->trail[--self->trail_length] >= TRAIL_CHANCE)
        continue;
    return 0;
}

static int copy(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    lua_getiuservalue(lua, 1, ORIGIN_OWNER);
    game_api_push(lua, api_of(self), self->origin, self->header.subject);
    struct game_object *twin = lua_touserdata(lua, -1);
    reserve_trail(lua, lua_gettop(lua), self->trail_length);
    memcpy(twin->trail, self->trail, self->trail_length * sizeof *self->trail);
    twin->trail_length = self->trail_length;
    twin->inherited = self->inherited;
    meter.steps += self->trail_length / TRAIL_MOVES_PER_STEP;
    return 1;
}

static int playout(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    const struct game *game = game_of(self);
    _Alignas(STATE_ALIGNMENT) char state[game->state_size];
    int listed[game->max_moves];
    memcpy(state, self->header.subject, game->state_size);
    meter.steps += game->state_size / STATE_BYTES_PER_STEP;
    for (int turn; (turn = game->turn(state)) != TURN_OVER;) {
        const int count = game->moves(state, listed);
        game->play(state, listed[rng_below(&self->origin->chance, count)]);
        meter.calls += turn != TURN_CHANCE;
        meter_charge(lua, PLAYOUT_MOVE_STEPS + count / 4);
    }
    lua_pushinteger(lua, game_winner(game, state));
    return 1;
}

static int turn_of(const struct game_object *self) {
    return game_of(self)->turn(self->header.subject);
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
    lua_pushinteger(lua, game_of(self)->score(self->header.subject, (int)player));
    return 1;
}

static int winner(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    if (turn_of(self) == TURN_OVER)
        lua_pushinteger(lua, game_winner(game_of(self), self->header.subject));
    else
        lua_pushnil(lua);
    return 1;
}

static int key(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    lua_pushinteger(lua, (lua_Integer)game_hash(game_of(self), self->header.subject));
    meter.steps += game_of(self)->state_size / STATE_BYTES_PER_STEP;
    return 1;
}

static uint64_t steps_left(void) {
    return meter.move_end - MIN(meter.steps, meter.move_end);
}

static int budget(lua_State *lua) {
    receiver(lua);
    lua_pushnumber(lua, (double)steps_left() / (double)MAX(meter.move_end - meter.move_start, 1));
    return 1;
}

static int steps(lua_State *lua) {
    receiver(lua);
    lua_pushinteger(lua, (lua_Integer)(meter.steps - meter.move_start));
    lua_pushinteger(lua, (lua_Integer)steps_left());
    return 2;
}

static int note(lua_State *lua) {
    size_t length;
    receiver(lua);
    const char *text = luaL_checklstring(lua, 2, &length);
    meter_charge(lua, length);
    if (meter.note)
        meter.note(text, length);
    return 0;
}

static void observe(const void *object, struct observer *out) {
    const struct game_object *self = object;
    game_observe(game_of(self), self->header.subject, out);
}

static int board(lua_State *lua) {
    object_push_observation(lua, observe, receiver(lua));
    return 1;
}

static int diagram(lua_State *lua) {
    const struct game_object *self = receiver(lua);
    struct text *text = &api_of(self)->diagram;
    text_truncate(text, 0);
    game_of(self)->write(self->header.subject, POSITION_VISIBLE, text);
    meter_charge(lua, text->length);
    lua_pushlstring(lua, text->bytes, text->length - 1); /* print adds the last newline */
    return 1;
}

void game_api_open(lua_State *lua, struct game_api *api, const struct game *game) {
    static const luaL_Reg methods[] = {
        {"moves", moves},     {"play", play},     {"undo", undo},   {"copy", copy},
        {"turn", turn},       {"over", over},     {"score", score}, {"winner", winner},
        {"key", key},         {"budget", budget}, {"board", board}, {"history", history},
        {"playout", playout}, {"steps", steps},   {"note", note}};
    luaL_Reg wanted[COUNT_OF(methods) + 1] = {0};
    *api = (struct game_api){.class = {.name = "game", .game = game, .wants = api->class.wants}};
    object_push_class(lua, &api->class, game->queries);
    for (size_t i = 0, count = 0; i < COUNT_OF(methods); i++)
        if (object_wants(&api->class, methods[i].name))
            wanted[count++] = methods[i];
    lua_pushlightuserdata(lua, api);
    lua_createtable(lua, 128, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, wanted, 3);
    lua_pop(lua, 1);
    lua_pushlightuserdata(lua, api);
    lua_pushcclosure(lua, diagram, 1);
    lua_setfield(lua, -2, "__tostring");
    api->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
}
