/* The only table of games and tasks. */
#pragma once

#include "core/game.h"
#include "core/task.h"

/* Each list ends with NULL. */
extern const struct game *const catalog_games[];
extern const struct game *const catalog_puzzles[];

/* Look up a name, ignoring case; NULL if it is unknown. catalog_game finds puzzles too. */
const struct game *catalog_game(const char *name);
const struct task *catalog_task(const char *name);

enum catalog_kind { CATALOG_DUELS = 1, CATALOG_SOLOS = 2, CATALOG_PUZZLES = 4, CATALOG_TASKS = 8 };

/* The names of the entries of those kinds, separated by spaces. The caller frees the text. */
struct text catalog_names(unsigned kinds);
