#include "games/catalog.h"

#include <strings.h>

#include "games/craps/craps.h"
#include "games/dots/dots.h"
#include "games/mancala/mancala.h"
#include "games/maze/maze.h"
#include "games/maze/task.h"
#include "games/reversi/reversi.h"
#include "games/sudoku/sudoku.h"
#include "games/war/war.h"

const struct game *const catalog_games[] = {
    &dots_game, &reversi_game, &mancala_game, &craps_game, &war_game, NULL,
};

const struct game *const catalog_puzzles[] = {&sudoku_game, &maze_game, NULL};

const struct task *const catalog_tasks[] = {
    &sudoku_solve_task,
    &maze_solve_task,
    &maze_gen_task,
    NULL,
};

static const struct game *find_game(const struct game *const *game, const char *name) {
    while (*game && strcasecmp((*game)->name, name) != 0)
        game++;
    return *game;
}

const struct game *catalog_game(const char *name) {
    const struct game *game = find_game(catalog_games, name);
    return game ? game : find_game(catalog_puzzles, name);
}

const struct task *catalog_task(const char *name) {
    const struct task *const *task = catalog_tasks;
    while (*task && strcasecmp((*task)->name, name) != 0)
        task++;
    return *task;
}

static void add_name(struct text *names, bool wanted, const char *name) {
    if (wanted)
        text_printf(names, "%s%s", names->length ? " " : "", name);
}

struct text catalog_names(unsigned kinds) {
    struct text names = {0};
    for (const struct game *const *game = catalog_games; *game; game++)
        add_name(&names, kinds & ((*game)->seats == 2 ? CATALOG_DUELS : CATALOG_SOLOS),
                 (*game)->name);
    for (const struct game *const *puzzle = catalog_puzzles; *puzzle; puzzle++)
        add_name(&names, kinds & CATALOG_PUZZLES, (*puzzle)->name);
    for (const struct task *const *task = catalog_tasks; *task; task++)
        add_name(&names, kinds & CATALOG_TASKS, (*task)->name);
    return names;
}
