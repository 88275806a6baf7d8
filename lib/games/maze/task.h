/* Mazes as tasks for scripts: solve a maze, or carve one. Scripts number nodes from 1.
 *
 * A recipe is a size and an optional shape. To solve, it may also have an algorithm, a choice of
 * ends, braid=SHARE and costs=SHARE: "20x10", "8 circle", "15x15x2 prim far braid=0.5". */
#pragma once

#include "core/task.h"
#include "games/maze/generate/generate.h"

enum { MAZE_TASK_CELLS_MAX = 250000, MAZE_TASK_NODES_MAX = 2000000 };

extern const struct task maze_solve_task, maze_gen_task;

bool maze_read_recipe(const char *text, struct maze_recipe *recipe, struct error *error);

/* Pack a tool's own maze, or grid without a mask, as a question for a script. */
void maze_solve_question(const struct maze *maze, struct text *question);
void maze_gen_question(const struct grid *grid, struct text *question);

/* Convert an answer to a path, or to passages in a carving, without judging it. */
void maze_answer_to_path(const struct answer *answer, struct nodes *path);
bool maze_answer_to_carving(const struct answer *answer, struct carving *carving,
                            struct error *error);
