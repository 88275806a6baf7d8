/* The module's table, and its functions on games: new, position and solve. */
#include <dlfcn.h>
#include <signal.h>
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

void module_check_keys(lua_State *lua, int index, const char *const keys[]) {
    if (lua_isnoneornil(lua, index))
        return;
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 2)) {
        const char *key = luaL_tolstring(lua, -2, NULL);
        size_t i = 0;
        while (keys[i] && strcmp(keys[i], key) != 0)
            i++;
        if (keys[i])
            continue;
        struct error error;
        error_set(&error, "there is no option '%.40s'; choose from:", key);
        for (i = 0; keys[i]; i++)
            error_set(&error, "%s %s", error.cause, keys[i]);
        luaL_argerror(lua, index, error.cause);
    }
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

const struct game_object *module_test_game(lua_State *lua, int index) {
    const int top = lua_gettop(lua);
    const struct game_object *object = NULL;
    if (index > top)
        return NULL;
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, METATABLES);
    if (lua_getmetatable(lua, index) && lua_rawget(lua, -2) != LUA_TNIL)
        object = object_test(lua, index, lua_touserdata(lua, -1));
    lua_settop(lua, top);
    return object;
}

static const struct game_object *check_game(lua_State *lua, int index) {
    const struct game_object *object = module_test_game(lua, index);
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
        int is_integer; /* as 8 / 2 is, though Lua writes it as 4.0 */
        const lua_Integer integer = lua_tointegerx(lua, -1, &is_integer);
        const char *name = luaL_gsub(lua, lua_tostring(lua, -2), "_", "-");
        const char *setting = is_integer && lua_type(lua, -2) == LUA_TNUMBER
                                  ? lua_pushfstring(lua, "%s=%I", name, integer)
                                  : lua_pushfstring(lua, "%s=%s", name, lua_tostring(lua, -2));
        struct error error;
        luaL_argcheck(lua, rules_read(game->settings, setting, &rules, &error), index, error.cause);
        lua_pop(lua, 2);
    }
    return rules;
}

static int free_record(lua_State *lua) {
    struct record *record = lua_touserdata(lua, 1);
    record_free(record);
    *record = (struct record){0};
    return 0;
}

static struct module_origin *push_origin(lua_State *lua, const struct record *record) {
    const size_t moves_size = record->move_count * sizeof *record->moves;
    const size_t state_size = record->game->state_size;
    struct module_origin *origin =
        module_push_box(lua, sizeof *origin + moves_size + state_size, NULL);
    for (size_t i = 0; i < record->move_count; i++)
        origin->moves[i] = record->moves[i];
    origin->shared.moves = origin->moves;
    origin->shared.move_count = record->move_count;
    origin->rules = record->rules;
    origin->start = memcpy(origin->moves + record->move_count, record->start, state_size);
    return origin;
}

/* gamebox.new(name [, position] [, options]) */
static int new_game(lua_State *lua) {
    const struct game *game = catalog_game(luaL_checkstring(lua, 1));
    if (!game)
        return module_refuse_name(lua, "game", CATALOG_DUELS | CATALOG_SOLOS | CATALOG_PUZZLES);
    lua_settop(lua, 3);
    const bool options_are_second = lua_istable(lua, 2) && lua_isnil(lua, 3);
    const int options = options_are_second ? 2 : 3;
    const char *position = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    luaL_argexpected(lua, position || options_are_second || lua_isnil(lua, 2), 2,
                     "the text of a position");
    const uint64_t seed = module_seed(lua, options);
    const struct rules rules = read_rules(lua, options, game);

    struct record *record = module_push_box(lua, sizeof *record, free_record);
    struct error error;
    if (!position)
        record_begin(record, game, &rules, NULL, seed);
    else if (!positions_read_text(game, &rules, position, record, &error))
        return luaL_argerror(lua, 2, error.cause);
    struct rng chance = rng_stream(seed, STREAM_DICE);
    struct search_context dice = {.rng = &chance};
    while (game->turn(record->state) == TURN_CHANCE) /* a script never sees chance to move */
        record_play(record, choose_random(game, record->state, &dice));

    struct game_api *api = find_api(lua, game);
    struct module_origin *origin = push_origin(lua, record);
    origin->seed = seed;
    origin->shared.chance = chance;
    game_api_push(lua, api, &origin->shared, record->state);
    return 1;
}

/* gamebox.position(game) */
static int position(lua_State *lua) {
    const struct object_header *object = &check_game(lua, 1)->header;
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
    const bool is_given = lua_getfield(lua, 2, key) != LUA_TNIL;
    const double limit = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    if (is_given && !(limit > 0 && limit <= max))
        luaL_error(lua, "%s must be a number above 0, and at most %d", key, (int)max);
    return limit;
}

static atomic_bool interrupted;

static void handle_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

/* The interpreter notices Ctrl-C only between Lua instructions, and a second one kills it. So stop
 * the search first, and then pass the signal on. */
static struct search_result search_until_interrupt(struct analyser *analyser, const void *state) {
    const struct sigaction action = {.sa_handler = handle_interrupt, .sa_flags = SA_RESTART};
    struct sigaction previous;
    interrupted = false;
    sigaction(SIGINT, &action, &previous);
    analyser->search.deadline.stop = previous.sa_handler == SIG_IGN ? NULL : &interrupted;
    const struct search_result result = analyse_state(analyser, state);
    sigaction(SIGINT, &previous, NULL);
    if (interrupted)
        raise(SIGINT);
    return result;
}

/* gamebox.solve(game [, {depth =, seconds =}]) */
static int solve(lua_State *lua) {
    const struct object_header *object = &check_game(lua, 1)->header;
    const struct game *game = object->class->game;
    if (!game->solver)
        return luaL_error(lua, "%s has no solver", game->title);
    module_check_keys(lua, 2, (const char *const[]){"depth", "seconds", NULL});
    const double depth = read_limit(lua, "depth", SOLVE_DEPTH_MAX);
    const double seconds = read_limit(lua, "seconds", SOLVE_SECONDS_MAX);
    luaL_argcheck(lua, depth == (int)depth, 2, "depth must be an integer");
    bool is_new;
    struct analyser *analyser =
        module_singleton(lua, game->solver, sizeof *analyser, close_tables, &is_new);
    analyser->game = game;
    analyser->search = (struct search_options){.depth = (int)depth, .threads = 1};
    analyser->seconds = seconds;
    uint64_t megabytes;
    if (!analyser->tables)
        analyser->tables = analyser_open_tables(game, &megabytes);
    if (!analyser->tables)
        return luaL_error(lua, "there is not enough memory for the solver's tables");
    const struct search_result result = search_until_interrupt(analyser, object->subject);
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
