/* Mazes as tasks for scripts: find the way through one, or carve one. Scripts count from 1.
 *
 * A recipe for either is a size, then any of a shape and, to solve, an algorithm, a choice of ends
 * and braid=SHARE: "20x10", "8 circle", "15x15x2 prim far braid=0.5". */
#pragma once

#include "core/task.h"
#include "games/maze/generate/generate.h"

enum { MAZE_TASK_CELLS_MAX = 250000, MAZE_TASK_NODES_MAX = 2000000 };

extern const struct task maze_solve_task, maze_gen_task;

bool maze_read_recipe(const char *text, struct maze_recipe *recipe, struct error *error);

/* For a tool that has its own maze, or grid with no mask, to put to a script. */
void maze_solve_question(const struct maze *maze, struct text *question);
void maze_gen_question(const struct grid *grid, struct text *question);

/* An answer as places, or as passages in a carving. Either may still be wrong. */
void maze_answer_to_path(const struct answer *answer, struct nodes *path);
bool maze_answer_to_carving(const struct answer *answer, struct carving *carving,
                            struct error *error);
