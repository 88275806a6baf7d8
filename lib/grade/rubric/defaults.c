#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "grade/rubric/rubric.h"

EMBED(any_game_rubric, "scripts/rubrics/any-game.lua");
EMBED(any_solo_game_rubric, "scripts/rubrics/any-solo-game.lua");
EMBED(dots_rubric, "scripts/rubrics/dots.lua");
EMBED(reversi_rubric, "scripts/rubrics/reversi.lua");
EMBED(mancala_rubric, "scripts/rubrics/mancala.lua");
EMBED(craps_rubric, "scripts/rubrics/craps.lua");
EMBED(war_rubric, "scripts/rubrics/war.lua");
EMBED(sudoku_solve_rubric, "scripts/rubrics/sudoku-solve.lua");
EMBED(maze_solve_rubric, "scripts/rubrics/maze-solve.lua");
EMBED(maze_gen_rubric, "scripts/rubrics/maze-gen.lua");

static const struct {
    const char *subject, *source;
} defaults[] = {
    {"dots", dots_rubric},
    {"reversi", reversi_rubric},
    {"mancala", mancala_rubric},
    {"craps", craps_rubric},
    {"war", war_rubric},
    {"sudoku-solve", sudoku_solve_rubric},
    {"maze-solve", maze_solve_rubric},
    {"maze-gen", maze_gen_rubric},
};

bool rubric_add_default(const struct subject *subject, struct text *out, struct error *error) {
    const char *source = !subject->game              ? NULL
                         : subject->game->seats == 1 ? any_solo_game_rubric
                                                     : any_game_rubric;
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (strcmp(defaults[i].subject, subject->name) == 0)
            source = defaults[i].source;
    if (!source)
        return fail(error, "%s has no default rubric: give one with -r", subject->name);
    text_add(out, source);
    return true;
}
