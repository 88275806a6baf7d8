/* A Lua script as a player. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/factory.h"
#include "players/lua/session.h"

struct lua_factory {
    struct player_factory factory;
    struct script script;
};

struct lua_player {
    struct player player;
    const struct game *game;
    struct script_run run;
    struct script_session session;
};

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    struct lua_player *self = (struct lua_player *)player;
    struct script_session *session = &self->session;
    const enum ending ending =
        session_request(session, MESSAGE_MOVE, turn->state, self->game->state_size, error);
    player->steps = session->reply.steps;
    player->most_steps = MAX(player->most_steps, session->reply.request_steps);
    player->hit_clock = session->reply.hit_clock;
    if (ending != END_NORMAL)
        return ending;
    if (session->result.length != sizeof *move)
        return session_corrupted(session, error);
    memcpy(move, session->result.bytes, sizeof *move);
    if (!game_is_legal(self->game, turn->state, *move))
        return session_corrupted(session, error);
    return END_NORMAL;
}

static void destroy(struct player *player) {
    session_end(&((struct lua_player *)player)->session);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct lua_player *self = allocate(1, sizeof *self);
    self->player = (struct player){.choose = choose, .destroy = destroy};
    self->game = seat->game;
    const struct script *script = &((const struct lua_factory *)factory)->script;
    self->run = (struct script_run){
        .script = script, .limits = seat->limits, .seed = seat->seed, .log = seat->log};
    self->session =
        (struct script_session){.run = &self->run, .subject = seat->game->name, .stop = seat->stop};
    return &self->player;
}

static void release(struct player_factory *factory) {
    script_free(&((struct lua_factory *)factory)->script);
}

struct player_factory *player_factory_from_script(const char *name, const struct script *script) {
    struct lua_factory *self = allocate(1, sizeof *self);
    self->factory = (struct player_factory){
        .name = duplicate_string(name), .create = create, .release = release};
    script_copy(&self->script, script);
    return &self->factory;
}
