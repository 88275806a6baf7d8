/* gamebox.player: any PLAYER as a Lua function. A referee follows the game that the function is
 * given, so the player gets the same seeds and sees the same things as in a -play tool. */
#include <string.h>

#include "core/referee.h"
#include "games/catalog.h"
#include "players/factory.h"
#include "players/module/module.h"

#define SEAT lua_upvalueindex(1)
#define NAME lua_upvalueindex(2)

struct module_seat {
    struct player_factory *factory;
    const struct game *opened_for;
    bool is_playing; /* so the referee has begun */
    struct record record;
    struct referee referee;
    struct text log;
};

static void leave_game(struct module_seat *seat) {
    if (seat->is_playing)
        referee_end(&seat->referee);
    seat->is_playing = false;
}

static int free_seat(lua_State *lua) {
    struct module_seat *seat = lua_touserdata(lua, 1);
    leave_game(seat);
    player_factory_free(seat->factory);
    record_free(&seat->record);
    text_free(&seat->log);
    *seat = (struct module_seat){0};
    return 0;
}

/* Whether the object's game is the one that the seat has followed, or a continuation of it. */
static bool continues_record(const struct game_object *object, const struct record *record) {
    const struct module_origin *origin = (const struct module_origin *)object->origin;
    if (record->game != object->header.class->game || record->seed != origin->seed ||
        record->move_count > game_history_length(object))
        return false;
    for (size_t i = 0; i < record->move_count; i++)
        if (record->moves[i] != game_history_move(object, i))
            return false;
    return memcmp(record->start, origin->start, record->game->state_size) == 0;
}

/* A script can play any game, so its file is read only once. Other players belong to one game. */
static bool open_for(struct module_seat *seat, const struct game *game, const char *name,
                     struct error *error) {
    if (seat->factory && (seat->opened_for == game || script_is_named(name)))
        return true;
    player_factory_free(seat->factory);
    seat->factory = player_factory_open(game, name, error);
    seat->opened_for = game;
    return seat->factory != NULL;
}

static bool join_game(struct module_seat *seat, const char *name, const struct game_object *object,
                      struct error *error) {
    const struct module_origin *origin = (const struct module_origin *)object->origin;
    const struct game *game = object->header.class->game;
    leave_game(seat);
    if (!open_for(seat, game, name, error))
        return false;
    record_begin(&seat->record, game, &origin->rules, origin->start, origin->seed);
    const struct match_setup match = {.factories = {seat->factory, seat->factory},
                                      .logs = {&seat->log, &seat->log}};
    referee_begin(&seat->referee, &seat->record, &match);
    seat->is_playing = true;
    return true;
}

/* What a script printed goes where the interpreter's own messages go. */
static void flush_log(struct module_seat *seat) {
    if (seat->log.length)
        lua_writestringerror("%s", seat->log.bytes);
    text_truncate(&seat->log, 0);
}

static int choose(lua_State *lua) {
    struct module_seat *seat = lua_touserdata(lua, SEAT);
    const char *name = lua_tostring(lua, NAME);
    const struct game_object *object = module_test_game(lua, 1);
    if (!object)
        return luaL_error(lua, "the player %s needs a game, but was given %s", name,
                          luaL_typename(lua, 1));
    const struct game *game = object->header.class->game;
    if (game->turn(object->header.subject) == TURN_OVER)
        return luaL_error(lua, "the player %s has no move: the game is over", name);
    struct error error;
    const bool is_seated = seat->is_playing && continues_record(object, &seat->record);
    if (!is_seated && !join_game(seat, name, object, &error))
        return luaL_error(lua, "%s", error.cause);
    while (seat->record.move_count < game_history_length(object))
        referee_play(&seat->referee, game_history_move(object, seat->record.move_count));
    int move;
    const enum ending ending = referee_ask(&seat->referee, &move);
    flush_log(seat);
    if (ending != END_NORMAL) {
        error = seat->referee.cause;
        leave_game(seat);
        return luaL_error(lua, "the player %s failed: %s", name, error.cause);
    }
    game_api_push_move(lua, game, move);
    return 1;
}

/* The game is not known yet, so any game that has the player will do. */
static bool open_for_any(struct module_seat *seat, const char *name, struct error *error) {
    struct error later;
    for (const struct game *const *game = catalog_games; *game; game++)
        if (open_for(seat, *game, name, game == catalog_games ? error : &later))
            return true;
    return false;
}

int module_player(lua_State *lua) {
    struct error error;
    const char *name = luaL_checkstring(lua, 1);
    struct module_seat *seat = module_push_box(lua, sizeof *seat, free_seat);
    luaL_argcheck(lua, open_for_any(seat, name, &error), 1, error.cause);
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, choose, 2);
    return 1;
}
