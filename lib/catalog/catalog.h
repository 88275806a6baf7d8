/* The one table of games and tasks. */
#pragma once

#include "game/game.h"
#include "game/task.h"

extern const struct game *const catalog_games[]; /* each list ends with NULL */
extern const struct game
    *const catalog_puzzles[]; /* the games for one, which catalog_game finds too */
extern const struct task *const catalog_tasks[];

/* By name, in either case; NULL if there is none. */
const struct game *catalog_game(const char *name);
const struct task *catalog_task(const char *name);
