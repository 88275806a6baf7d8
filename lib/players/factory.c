#include "players/factory.h"

#include <string.h>

#include "base/parse.h"
#include "players/external/external_player.h"

struct contestant *contestant_from_program(const char *name, const struct program *program) {
    return outsider_open(name, program, exec_ask);
}

static struct contestant *open_program(const struct game *game, const char *player,
                                       struct error *error) {
    const struct program program = {skip_space(strchr(player, ':') + 1)};
    const bool speaks_gtp = starts_with(player, "gtp:");
    if (!*program.command)
        error_set(error, "'%s' needs a command after the colon", player);
    else if (speaks_gtp && strcmp(game->name, "reversi") != 0)
        error_set(error, "gtp: players play only Reversi; use exec: for %s", game->title);
    else
        return outsider_open(player, &program, speaks_gtp ? gtp_ask : exec_ask);
    return NULL;
}

static struct contestant *open_script(const char *player, struct error *error) {
    struct script script = {0};
    if (!script_read(&script, player, error))
        return NULL;
    struct contestant *contestant = contestant_from_script(player, &script);
    script_free(&script);
    return contestant;
}

struct contestant *contestant_open(const struct game *game, const char *player,
                                   struct error *error) {
    if (starts_with(player, "exec:") || starts_with(player, "gtp:"))
        return open_program(game, player, error);
    if (script_is_named(player))
        return open_script(player, error);
    return builtin_open(game, player, error);
}
