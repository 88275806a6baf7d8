/* The `game` object that a script is given, for any game. gamebox-lua(7) describes its methods. */
#pragma once

#include "players/bindings/object.h"

/* One kind of game, registered in one Lua state. A state may hold any number of these. */
struct game_api {
    struct object_class class;
    int metatable;       /* a reference in Lua's registry */
    struct text diagram; /* scratch space, kept here because a Lua error would leak a local */
};

/* What a game object shares with its copies. */
struct game_origin {
    struct rng chance; /* for their dice and playouts */
    const int *moves;  /* those of the real game, which only grows */
    size_t move_count;
};

/* Initialises *api, which must stay at that address while the Lua state is in use.
 * It keeps api->class.wants, so zero that or set it first. */
void game_api_open(lua_State *lua, struct game_api *api, const struct game *game);

/* Replaces the value on top of the stack by a new object. The object and its copies keep that value
 * alive, so it may be a userdata that holds *origin. */
void game_api_push(lua_State *lua, struct game_api *api, struct game_origin *origin,
                   const void *state);

/* Pushes a move as a script sees it. A move whose name is all digits is an integer. */
void game_api_push_move(lua_State *lua, const struct game *game, int move);

/* Converts a Lua value to a legal move. Otherwise the error is "'z9', which is not ...". */
bool game_api_to_move(lua_State *lua, int index, const struct game *game, const void *state,
                      int *move, struct error *error);

enum { TRAIL_INLINE = 16, TRAIL_CHANCE = MOVE_CODES };

/* The userdata of a game. Its blocks of memory are Lua's, and are held as its user values. */
struct game_object {
    struct object_header header; /* points to the state, which is aligned within `storage` */
    struct game_origin *origin;
    size_t inherited; /* how many of the origin's moves lead to the start of the trail */
    char *undo_stack; /* earlier states */
    uint32_t depth, capacity;
    uint16_t *trail; /* the moves played on this object and those it was copied from */
    uint32_t trail_length, trail_capacity;
    uint16_t first_trail[TRAIL_INLINE]; /* saves a search an allocation for each copy */
    char storage[];
};

/* The move at that index of the trail. Chance's moves are stored with TRAIL_CHANCE added. */
static inline int game_object_move(const struct game_object *object, size_t index) {
    return object->trail[index] % TRAIL_CHANCE;
}

/* An object's history is the moves that it inherited, and then its trail. */
static inline size_t game_history_length(const struct game_object *object) {
    return object->inherited + object->trail_length;
}

static inline int game_history_move(const struct game_object *object, size_t index) {
    if (index < object->inherited)
        return object->origin->moves[index];
    return game_object_move(object, index - object->inherited);
}
