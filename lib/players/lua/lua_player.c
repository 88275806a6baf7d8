/* A Lua script as a contestant. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/factory.h"
#include "players/lua/session.h"

struct scripted {
    struct contestant contestant;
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
    player->clocked = session->outcome.clocked;
    if (ending != END_NORMAL)
        return ending;
    if (session->result.length != sizeof *move)
        return session_garbled(session, error);
    memcpy(move, session->result.bytes, sizeof *move);
    return self->game->allows(turn->state, *move) ? END_NORMAL : session_garbled(session, error);
}

static void leave(struct player *player) {
    session_end(&((struct scripted_player *)player)->session);
    free(player);
}

static struct player *sit(const struct contestant *contestant, const struct seat *seat) {
    const struct script *script = &((const struct scripted *)contestant)->script;
    struct scripted_player *self = allocate(1, sizeof *self);
    *self = (struct scripted_player){
        {choose, leave},
        seat->game,
        {script, seat->game->name, seat->limits, seat->seed, seat->log, seat->stop}};
    return &self->player;
}

static void release(struct contestant *contestant) {
    script_free(&((struct scripted *)contestant)->script);
}

struct contestant *contestant_from_script(const char *name, const struct script *script) {
    struct scripted *self = allocate(1, sizeof *self);
    self->contestant = (struct contestant){duplicate_string(name), false, sit, release};
    script_copy(&self->script, script);
    return &self->contestant;
}
