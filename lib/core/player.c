#include "core/player.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"

enum { MINIMAX_DEPTH_MAX = 64 };

const char *const ending_names[] = {"normal",  "resign", "illegal", "error",
                                    "timeout", "memory", NULL};

/* All but the first look ahead, which takes two players and nothing hidden. */
static const struct strategy shared_strategies[] = {
    {"random", "any legal move", choose_random},
    {"greedy", "the move that leaves the best lead", choose_greedy},
    {"minimax:DEPTH", "looks DEPTH moves ahead, on the score alone", choose_minimax},
};

struct builtin {
    struct player_factory factory;
    const struct strategy *strategy;
    int depth;
};

struct builtin_player {
    struct player player;
    const struct strategy *strategy;
    const struct seat *seat;
    struct rng rng;
    struct search_context thinking;
};

void player_factory_free(struct player_factory *factory) {
    if (!factory)
        return;
    if (factory->release)
        factory->release(factory);
    free(factory->name);
    free(factory);
}

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    struct builtin_player *self = (struct builtin_player *)player;
    const struct seat *seat = self->seat;
    (void)error;
    self->thinking.deadline =
        (struct deadline){seat->seconds > 0 ? machine_seconds() + seat->seconds : 0, seat->stop};
    *move = self->strategy->choose(seat->game, turn->state, &self->thinking);
    return END_NORMAL;
}

static void leave(struct player *player) {
    free(((struct builtin_player *)player)->thinking.memory);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    const struct builtin *builtin = (const struct builtin *)factory;
    struct builtin_player *self = allocate(1, sizeof *self);
    *self = (struct builtin_player){{choose, leave}, builtin->strategy, seat, {seat->seed}};
    self->thinking =
        (struct search_context){&self->rng, .reason = seat->reason, .depth = builtin->depth,
                                .level = builtin->strategy->level};
    return &self->player;
}

const struct strategy *builtin_at(const struct game *game, size_t index) {
    const size_t shared =
        game->seats == 1 || game->resample_hidden ? 1 : COUNT_OF(shared_strategies);
    if (index < shared)
        return &shared_strategies[index];
    const struct strategy *own = game->strategies;
    for (size_t i = shared; own && own->name && i < index; i++)
        own++;
    return own && own->name ? own : NULL;
}

static const struct strategy *find_strategy(const struct game *game, const char *name,
                                            struct error *error) {
    const size_t length = strcspn(name, ":");
    struct text known = {0};
    const struct strategy *strategy;
    for (size_t i = 0; (strategy = builtin_at(game, i)); i++) {
        if (strncasecmp(strategy->name, name, length + 1) == 0)
            break;
        text_printf(&known, "%s, ", strategy->name);
    }
    if (!strategy)
        error_set(error, "there is no player '%.80s': choose %sFILE.lua or exec:COMMAND", name,
                  text_string(&known));
    text_free(&known);
    return strategy;
}

struct player_factory *builtin_open(const struct game *game, const char *name,
                                    struct error *error) {
    const struct strategy *strategy = find_strategy(game, name, error);
    const char *colon = strchr(name, ':');
    uint64_t depth = 0;
    if (!strategy)
        return NULL;
    if (colon && !parse_number(colon + 1, 1, MINIMAX_DEPTH_MAX, &depth, error)) {
        error_set(error, "the depth of minimax: %s", error->cause);
        return NULL;
    }
    struct builtin *builtin = allocate(1, sizeof *builtin);
    *builtin = (struct builtin){
        {duplicate_string(name), .create = create, .is_builtin = true}, strategy, (int)depth};
    return &builtin->factory;
}
