#include "script/contestant.h"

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
    if (script_is_named(player))
        return open_script(player, error);
    return builtin_open(game, player, error);
}
