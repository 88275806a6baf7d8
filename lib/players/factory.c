#include "players/factory.h"

#include <string.h>

#include "base/parse.h"

static struct player_factory *open_program(const struct game *game, const char *player,
                                           struct error *error) {
    const struct program program = {.command = skip_space(strchr(player, ':') + 1),
                                    .speaks_gtp = starts_with(player, "gtp:")};
    if (!*program.command)
        error_set(error, "'%s' needs a command after the colon", player);
    else if (program.speaks_gtp && !game->has_gtp_engines)
        error_set(error, "gtp: players cannot play %s; use exec: instead", game->title);
    else
        return player_factory_from_program(player, &program);
    return NULL;
}

struct player_factory *player_factory_open(const struct game *game, const char *player,
                                           struct error *error) {
    if (starts_with(player, "exec:") || starts_with(player, "gtp:"))
        return open_program(game, player, error);
    if (!script_is_named(player))
        return builtin_open(game, player, error);
    struct script script = {0};
    if (!script_read(&script, player, error))
        return NULL;
    struct player_factory *factory = player_factory_from_script(player, &script);
    script_free(&script);
    return factory;
}
