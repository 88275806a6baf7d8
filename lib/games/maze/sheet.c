/* A maze as a booklet prints it. */
#include <stdlib.h>

#include "games/maze/draw/draw.h"
#include "games/maze/format/format.h"
#include "games/maze/solve.h"

enum { MAZES_PER_PAGE = 4 };

/* Mazes are not rated, so the size stands for the level. It is given as maze-gen takes it. */
static void describe_size(const struct maze *maze, char *out, size_t room) {
    const uint32_t tiles_per_cell = maze_has_cells(maze) ? 2 : 1;
    const struct size size = maze->size;
    if (maze->shape == GRID_CIRCLE)
        snprintf(out, room, "%u rings", size.rows);
    else
        snprintf(out, room, size.levels > 1 ? "%u×%u×%u" : "%u×%u", size.columns / tiles_per_cell,
                 size.rows / tiles_per_cell, size.levels);
}

static bool draw_sheet(struct maze *maze, struct puzzle_sheet *sheet, struct error *error) {
    const struct maze_view view = {0};
    sheet->max_per_page = MAZES_PER_PAGE;
    describe_size(maze, sheet->level, sizeof sheet->level);
    maze_clear(maze, TILE_PATH | TILE_EXPLORED);
    if (!maze_draw(maze, &view, &sheet->puzzle, error))
        return false;
    if (!sheet->wants_answer)
        return true;
    struct maze_solution solution = {0};
    sheet->has_answer = maze_solve(maze, maze_best_solver(maze), &solution, &sheet->why_no_answer);
    if (sheet->has_answer)
        maze_mark_path(maze, &solution.path);
    free(solution.path.items);
    return maze_draw(maze, &view, &sheet->answer, error);
}

enum read_status maze_read_sheet(struct reader *reader, struct puzzle_sheet *sheet,
                                 struct error *error) {
    struct maze maze = {0};
    enum read_status status = walk_read_maze(reader, &maze, error);
    if (status == READ_OK && sheet->wants_scenes && !draw_sheet(&maze, sheet, error))
        status = reader_locate_error(reader, error);
    maze_free(&maze);
    return status;
}
