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

/* Every game has the first. The others look ahead, which needs two players and nothing hidden. */
static const struct strategy generic_strategies[] = {
    {"random", "any legal move", choose_random},
    {"greedy", "the move that leaves the best lead", choose_minimax},
    {"minimax:DEPTH", "looks DEPTH moves ahead, on the score alone", choose_minimax},
};

/* The tools' default player, for a game that has no strategies of its own. */
static const struct strategy random_beginner[] = {{"beginner", "as random", choose_random}, {0}};
static const struct strategy greedy_beginner[] = {{"beginner", "as greedy", choose_minimax}, {0}};

struct builtin_factory {
    struct player_factory factory;
    const struct strategy *strategy;
    int depth;
};

struct builtin_player {
    struct player player;
    const struct strategy *strategy;
    const struct seat *seat;
    struct rng rng;
    struct search_context context;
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
    if (seat->seconds > 0)
        self->context.deadline.at = machine_seconds() + seat->seconds;
    self->context.deadline.stop = seat->stop;
    *move = self->strategy->choose(seat->game, turn->state, &self->context);
    return END_NORMAL;
}

static void destroy(struct player *player) {
    free(((struct builtin_player *)player)->context.memory);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    const struct builtin_factory *builtin = (const struct builtin_factory *)factory;
    struct builtin_player *self = allocate(1, sizeof *self);
    *self = (struct builtin_player){
        .player = {.choose = choose, .destroy = destroy},
        .strategy = builtin->strategy,
        .seat = seat,
        .rng = {seat->seed},
        .context = {.rng = &self->rng, .reason = seat->reason, .depth = builtin->depth},
    };
    self->context.level = builtin->strategy->level;
    return &self->player;
}

const struct strategy *builtin_at(const struct game *game, size_t index) {
    const bool can_look_ahead = game->seats == 2 && !game->resample_hidden;
    const size_t generic_count = can_look_ahead ? COUNT_OF(generic_strategies) : 1;
    if (index < generic_count)
        return &generic_strategies[index];
    const struct strategy *own = game->strategies;
    if (!own)
        own = can_look_ahead ? greedy_beginner : random_beginner;
    for (size_t i = generic_count; own->name && i < index; i++)
        own++;
    return own->name ? own : NULL;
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
    if (!strategy)
        return NULL;
    const char *colon = strchr(name, ':');
    uint64_t depth = 1;
    if (colon && !parse_number(colon + 1, 1, MINIMAX_DEPTH_MAX, &depth, error)) {
        error_set(error, "the depth of minimax: %s", error->cause);
        return NULL;
    }
    struct builtin_factory *builtin = allocate(1, sizeof *builtin);
    *builtin = (struct builtin_factory){
        .factory = {.name = duplicate_string(name), .create = create, .is_builtin = true},
        .strategy = strategy,
        .depth = (int)depth,
    };
    return &builtin->factory;
}
