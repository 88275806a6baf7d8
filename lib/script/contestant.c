#include "script/contestant.h"

struct contestant *contestant_open(const struct game *game, const char *player,
                                   struct error *error) {
    return builtin_open(game, player, error);
}
