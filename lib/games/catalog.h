/* The one table of games and tasks. */
#pragma once

#include "core/game.h"
#include "core/task.h"

extern const struct game *const catalog_games[]; /* each list ends with NULL */
extern const struct game
    *const catalog_puzzles[]; /* the games for one, which catalog_game finds too */
extern const struct task *const catalog_tasks[];

/* By name, in either case; NULL if there is none. */
const struct game *catalog_game(const char *name);
const struct task *catalog_task(const char *name);

enum catalog_kind { CATALOG_DUELS = 1, CATALOG_SOLOS = 2, CATALOG_PUZZLES = 4, CATALOG_TASKS = 8 };

/* The names of all that are of those kinds, parted by spaces. The caller frees them. */
struct text catalog_names(unsigned kinds);
