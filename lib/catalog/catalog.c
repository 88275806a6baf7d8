#include "catalog/catalog.h"

#include <strings.h>

#include "craps/craps.h"
#include "dots/dots.h"
#include "mancala/mancala.h"
#include "reversi/reversi.h"
#include "sudoku/task.h"
#include "war/war.h"

const struct game *const catalog_games[] = {
    &dots_game, &reversi_game, &mancala_game, &craps_game, &war_game, NULL,
};

const struct task *const catalog_tasks[] = {
    &sudoku_solve_task,
    NULL,
};

const struct game *catalog_game(const char *name) {
    const struct game *const *game = catalog_games;
    while (*game && strcasecmp((*game)->name, name) != 0)
        game++;
    return *game;
}

const struct task *catalog_task(const char *name) {
    const struct task *const *task = catalog_tasks;
    while (*task && strcasecmp((*task)->name, name) != 0)
        task++;
    return *task;
}
