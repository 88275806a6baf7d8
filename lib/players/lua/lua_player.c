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
    struct text request;
    size_t moves_sent;
    int last_move; /* its own; NO_MOVE before the first */
};

/* Where information is hidden, the other side's moves may reveal it, so a script's history holds
 * only its own. */
static void write_request(struct lua_player *self, const struct turn *turn) {
    struct text *request = &self->request;
    text_truncate(request, 0);
    text_add_bytes(request, turn->state, self->game->state_size);
    if (self->game->resample_hidden && self->last_move != NO_MOVE)
        text_add_bytes(request, &self->last_move, sizeof(int));
    for (; !self->game->resample_hidden && self->moves_sent < turn->move_count; self->moves_sent++)
        text_add_bytes(request, &turn->moves[self->moves_sent], sizeof(int));
}

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    struct lua_player *self = (struct lua_player *)player;
    struct script_session *session = &self->session;
    write_request(self, turn);
    const enum ending ending =
        session_request(session, MESSAGE_MOVE, self->request.bytes, self->request.length, error);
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
    self->last_move = *move;
    return END_NORMAL;
}

static void destroy(struct player *player) {
    struct lua_player *self = (struct lua_player *)player;
    session_end(&self->session);
    text_free(&self->request);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct lua_player *self = allocate(1, sizeof *self);
    self->player = (struct player){.choose = choose, .destroy = destroy};
    self->game = seat->game;
    self->last_move = NO_MOVE;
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
