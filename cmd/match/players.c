#include "cmd/match/players.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "match/crosstable.h"
#include "match/sweep.h"
#include "players/factory.h"

static bool is_entered(const struct tournament *tournament, const char *name) {
    for (int i = 0; i < tournament->count; i++)
        if (strcmp(tournament->factories[i]->name, name) == 0)
            return true;
    return false;
}

void players_enter(struct tournament *tournament, struct player_factory *factory) {
    if (tournament->count == CROSSTABLE_PLAYERS_MAX)
        cli_usage_error("a tournament has from 2 to %d players", CROSSTABLE_PLAYERS_MAX);
    if (!tournament->factories)
        tournament->factories = allocate(CROSSTABLE_PLAYERS_MAX, sizeof(struct player_factory *));
    struct text name = {0};
    text_add(&name, factory->name);
    for (int copy = 2; is_entered(tournament, text_string(&name)); copy++) {
        text_truncate(&name, strlen(factory->name));
        text_printf(&name, " #%d", copy);
    }
    free(factory->name);
    factory->name = name.bytes;
    tournament->factories[tournament->count++] = factory;
}

static void enter_word(struct tournament *tournament, const char *word) {
    struct error error;
    struct player_factory *factory = player_factory_open(tournament->game, word, &error);
    if (!factory)
        cli_usage_error("%s", error.cause);
    player_factory_inspect(factory, false);
    players_enter(tournament, factory);
}

int players_enter_named(struct tournament *tournament, struct cli_operands words,
                        const char *sweep) {
    struct sweep versions = {0};
    struct error error;
    if (sweep && words.count && !sweep_expand(sweep, words.words[0], &versions, &error))
        cli_usage_error("--sweep: %s", error.cause);
    const int count = versions.count;
    for (int i = 0; i < count; i++)
        enter_word(tournament, versions.players[i]);
    sweep_free(&versions);
    for (int i = count > 0; i < words.count; i++)
        enter_word(tournament, words.words[i]);
    return MAX(count, 1);
}

void players_check_options(const struct tournament *tournament) {
    struct error warning;
    for (int i = 0; i < tournament->count; i++)
        if (!player_factory_check_options(tournament->factories[i], &warning))
            cli_note("%s", warning.cause);
}
