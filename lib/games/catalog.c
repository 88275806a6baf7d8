#include "games/catalog.h"

#include <pthread.h>
#include <strings.h>

#include "base/memory.h"
#include "core/rulebook.h"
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

static const struct task *const puzzle_tasks[] = {&sudoku_solve_task, &maze_solve_task,
                                                  &maze_gen_task};

enum { GAME_COUNT = COUNT_OF(catalog_games) - 1 };

/* Every game has a task, GAME-rules. Their texts are never freed. */
static struct task rules_tasks[GAME_COUNT];

static void make_rules_tasks(void) {
    for (int i = 0; i < GAME_COUNT; i++)
        rules_tasks[i] = rulebook_task(catalog_games[i]);
}

/* NULL after the last. */
static const struct task *task_at(size_t index) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (index < COUNT_OF(puzzle_tasks))
        return puzzle_tasks[index];
    pthread_once(&once, make_rules_tasks);
    index -= COUNT_OF(puzzle_tasks);
    return index < GAME_COUNT ? &rules_tasks[index] : NULL;
}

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
    size_t i = 0;
    while (task_at(i) && strcasecmp(task_at(i)->name, name) != 0)
        i++;
    return task_at(i);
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
    for (size_t i = 0; task_at(i); i++)
        add_name(&names, kinds & CATALOG_TASKS, task_at(i)->name);
    return names;
}
