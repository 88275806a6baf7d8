/* The module's table, and its functions on games: new, position and solve. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/analysis.h"
#include "core/record/positions.h"
#include "games/catalog.h"
#include "players/launch/helper.h"
#include "players/lua/sandbox.h"
#include "players/module/module.h"

enum { SOLVE_DEPTH_MAX = 10000, SOLVE_SECONDS_MAX = 86400 };

/* The registry's table of the games' metatables, which only this file can reach. */
static const char METATABLES[] = "gamebox.metatables";

void *module_push_box(lua_State *lua, size_t size, lua_CFunction finalise) {
    void *box = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    if (finalise) {
        lua_createtable(lua, 0, 1);
        lua_pushcfunction(lua, finalise);
        lua_setfield(lua, -2, "__gc");
        lua_setmetatable(lua, -2);
    }
    return box;
}

void *module_singleton(lua_State *lua, const void *key, size_t size, lua_CFunction finalise,
                       bool *is_new) {
    *is_new = lua_rawgetp(lua, LUA_REGISTRYINDEX, key) == LUA_TNIL;
    if (*is_new) {
        lua_pop(lua, 1);
        module_push_box(lua, size, finalise);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    }
    void *block = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return block;
}

int module_refuse_name(lua_State *lua, const char *noun, unsigned kinds) {
    struct text names = catalog_names(kinds);
    struct error error;
    error_set(&error, "there is no %s '%.40s'; choose from: %s", noun, lua_tostring(lua, 1),
              text_string(&names));
    text_free(&names);
    return luaL_argerror(lua, 1, error.cause);
}

uint64_t module_seed(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index))
        return rng_fresh_seed();
    luaL_checktype(lua, index, LUA_TTABLE);
    int is_integer;
    const bool is_given = lua_getfield(lua, index, "seed") != LUA_TNIL;
    const lua_Integer seed = lua_tointegerx(lua, -1, &is_integer);
    lua_pop(lua, 1);
    luaL_argcheck(lua, is_integer || !is_given, index, "the seed must be an integer");
    return is_given ? (uint64_t)seed : rng_fresh_seed();
}

static int free_api(lua_State *lua) {
    text_free(&((struct game_api *)lua_touserdata(lua, 1))->diagram);
    return 0;
}

static struct game_api *find_api(lua_State *lua, const struct game *game) {
    bool is_new;
    struct game_api *api = module_singleton(lua, game, sizeof *api, free_api, &is_new);
    if (is_new) {
        game_api_open(lua, api, game);
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, METATABLES);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, api->metatable);
        lua_pushlightuserdata(lua, api);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
    return api;
}

const struct game_object *module_check_game(lua_State *lua, int index) {
    const int top = lua_gettop(lua);
    const struct game_object *object = NULL;
    luaL_checkany(lua, index);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, METATABLES);
    if (lua_getmetatable(lua, index) && lua_rawget(lua, -2) != LUA_TNIL)
        object = object_test(lua, index, lua_touserdata(lua, -1));
    lua_settop(lua, top);
    if (!object)
        luaL_typeerror(lua, index, "game");
    return object;
}

/* Every key but `seed` names one of the game's settings, with _ or - between words. */
static struct rules read_rules(lua_State *lua, int index, const struct game *game) {
    struct rules rules = rules_default(game->settings);
    if (!lua_istable(lua, index))
        return rules;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        luaL_argcheck(lua, lua_type(lua, -2) == LUA_TSTRING && lua_isstring(lua, -1), index,
                      "each option is a name with a number or a string");
        if (strcmp(lua_tostring(lua, -2), "seed") == 0)
            continue;
        const char *name = luaL_gsub(lua, lua_tostring(lua, -2), "_", "-");
        const char *setting = lua_pushfstring(lua, "%s=%s", name, lua_tostring(lua, -2));
        struct error error;
        luaL_argcheck(lua, rules_read(game->settings, setting, &rules, &error), index, error.cause);
        lua_pop(lua, 2);
    }
    return rules;
}

/* gamebox.new(name [, position] [, options]) */
static int new_game(lua_State *lua) {
    const struct game *game = catalog_game(luaL_checkstring(lua, 1));
    if (!game)
        return module_refuse_name(lua, "game", CATALOG_DUELS | CATALOG_SOLOS | CATALOG_PUZZLES);
    lua_settop(lua, 3);
    const char *position = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    const int options = position || lua_isnil(lua, 2) ? 3 : 2;
    struct game_api *api = find_api(lua, game);
    struct module_origin *origin = module_push_box(lua, sizeof *origin + game->state_size, NULL);
    origin->seed = module_seed(lua, options);
    origin->rules = read_rules(lua, options, game);
    origin->shared.chance = rng_stream(origin->seed, STREAM_DICE);

    _Alignas(max_align_t) char state[game->state_size];
    struct rng deal = rng_stream(origin->seed, STREAM_DEAL);
    struct error error;
    if (!position)
        game->init(state, &origin->rules, &deal);
    else if (!position_from_text(game, &origin->rules, position, state, &error))
        return luaL_argerror(lua, 2, error.cause);
    struct search_context dice = {.rng = &origin->shared.chance};
    while (game->turn(state) == TURN_CHANCE) /* a script never sees chance to move */
        game->play(state, choose_random(game, state, &dice));
    memcpy(origin->start, state, game->state_size);
    game_api_push(lua, api, &origin->shared, state);
    return 1;
}

/* gamebox.position(game) */
static int position(lua_State *lua) {
    const struct object_header *object = &module_check_game(lua, 1)->header;
    struct text *line = &find_api(lua, object->class->game)->diagram;
    text_truncate(line, 0);
    object->class->game->write(object->subject, POSITION_LINE, line);
    lua_pushlstring(lua, text_string(line), line->length);
    return 1;
}

static int close_tables(lua_State *lua) {
    struct analyser *analyser = lua_touserdata(lua, 1);
    if (analyser->tables)
        analyser->game->solver->close(analyser->tables);
    analyser->tables = NULL;
    return 0;
}

/* The number under `key` in the table at argument 2, or 0 if there is none. */
static double read_limit(lua_State *lua, const char *key, double max) {
    if (lua_isnoneornil(lua, 2))
        return 0;
    luaL_checktype(lua, 2, LUA_TTABLE);
    const bool is_given = lua_getfield(lua, 2, key) != LUA_TNIL;
    const double limit = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    if (is_given && !(limit > 0 && limit <= max))
        luaL_error(lua, "%s must be a number above 0, and at most %d", key, (int)max);
    return limit;
}

/* gamebox.solve(game [, {depth =, seconds =}]) */
static int solve(lua_State *lua) {
    const struct object_header *object = &module_check_game(lua, 1)->header;
    const struct game *game = object->class->game;
    if (!game->solver)
        return luaL_error(lua, "%s has no solver", game->title);
    const double depth = read_limit(lua, "depth", SOLVE_DEPTH_MAX);
    const double seconds = read_limit(lua, "seconds", SOLVE_SECONDS_MAX);
    luaL_argcheck(lua, depth == (int)depth, 2, "depth must be an integer");
    bool is_new;
    struct analyser *analyser =
        module_singleton(lua, game->solver, sizeof *analyser, close_tables, &is_new);
    analyser->game = game;
    analyser->search = (struct search_options){.depth = (int)depth, .threads = 1};
    analyser->seconds = seconds;
    if (!analyser->tables)
        analyser->tables = game->solver->open((size_t)game->solver->table_megabytes << 20);
    if (!analyser->tables)
        return luaL_error(lua, "there is not enough memory for the solver's tables");
    const struct search_result result = analyse_state(analyser, object->subject);
    lua_pushinteger(lua, result.value);
    if (result.move == NO_MOVE)
        lua_pushnil(lua);
    else
        game_api_push_move(lua, game, result.move);
    lua_pushboolean(lua, result.proven);
    return 3;
}

static void warn(const char *warning) {
    lua_writestringerror("gamebox: %s\n", warning);
}

int luaopen_gamebox(lua_State *lua) {
    static const luaL_Reg functions[] = {{"new", new_game},     {"position", position},
                                         {"solve", solve},      {"player", module_player},
                                         {"task", module_task}, {0}};
    static char own_path[PATH_MAX];
    Dl_info self;
    if (dladdr(METATABLES, &self) && realpath(self.dli_fname, own_path))
        helper_search_origin = own_path;
    sandbox_warn = warn;
    luaL_newlib(lua, functions);
    lua_pushliteral(lua, GAMEBOX_VERSION);
    lua_setfield(lua, -2, "version");
    return 1;
}
