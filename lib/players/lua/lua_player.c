/* A Lua script as a contestant. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/factory.h"
#include "players/lua/session.h"

struct scripted {
    struct player_factory factory;
    struct script script;
};

struct scripted_player {
    struct player player;
    const struct game *game;
    struct session session;
};

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    struct scripted_player *self = (struct scripted_player *)player;
    struct session *session = &self->session;
    const enum ending ending =
        session_order(session, MESSAGE_MOVE, turn->state, self->game->state_size, error);
    player->steps = session->outcome.steps;
    player->most_steps = MAX(player->most_steps, session->outcome.order_steps);
    player->hit_clock = session->outcome.hit_clock;
    if (ending != END_NORMAL)
        return ending;
    if (session->result.length != sizeof *move)
        return session_garbled(session, error);
    memcpy(move, session->result.bytes, sizeof *move);
    return game_is_legal(self->game, turn->state, *move) ? END_NORMAL
                                                         : session_garbled(session, error);
}

static void leave(struct player *player) {
    session_end(&((struct scripted_player *)player)->session);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    const struct script *script = &((const struct scripted *)factory)->script;
    struct scripted_player *self = allocate(1, sizeof *self);
    *self = (struct scripted_player){
        {choose, leave},
        seat->game,
        {script, seat->game->name, seat->limits, seat->seed, seat->log, seat->stop}};
    return &self->player;
}

static void release(struct player_factory *factory) {
    script_free(&((struct scripted *)factory)->script);
}

struct player_factory *player_factory_from_script(const char *name, const struct script *script) {
    struct scripted *self = allocate(1, sizeof *self);
    self->factory = (struct player_factory){duplicate_string(name), false, create, release};
    script_copy(&self->script, script);
    return &self->factory;
}
