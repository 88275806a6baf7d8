#include "base/embed.h"
#include "grade/rubric/rubric.h"

EMBED(any_game_rubric, "scripts/rubrics/any-game.lua");
EMBED(any_solo_game_rubric, "scripts/rubrics/any-solo-game.lua");

bool rubric_add_default(const struct subject *subject, struct text *out, struct error *error) {
    const struct game *game = subject->game;
    const char *source = game ? game->default_rubric : subject->task->default_rubric;
    if (!source && game)
        source = game->seats == 1 ? any_solo_game_rubric : any_game_rubric;
    if (!source)
        return fail(error, "%s has no default rubric: give one with -r", subject->name);
    text_add(out, source);
    return true;
}
