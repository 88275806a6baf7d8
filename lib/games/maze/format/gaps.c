/* A start or an end that is not marked: the gaps in the outer wall, or micromouse's custom. */
#include "base/memory.h"
#include "games/maze/format/format.h"

/* The tile `step` steps around a level's border, clockwise from its top left corner. */
static uint32_t border_tile(struct size size, uint32_t level, uint32_t step) {
    const uint32_t right = size.columns - 1, bottom = size.rows - 1;
    const bool returning = step > right + bottom;
    const uint32_t along = returning ? step - right - bottom : step;
    const uint32_t x = MIN(along, right), y = along - x;
    return (level * size.rows + (returning ? bottom - y : y)) * size.columns +
           (returning ? right - x : x);
}

/* A gap is a run of open border, and is named by its first tile in reading order. */
struct gaps {
    uint32_t count, first, last;
};

/* Finds the gaps that hold none of `marks`. */
static struct gaps find_gaps(const struct maze *maze, enum tile marks) {
    const struct size size = maze->size;
    const uint32_t length = 2 * (size.columns + size.rows - 2);
    struct gaps gaps = {.first = MAZE_NONE};
    for (uint32_t level = 0; maze_is_tiled(maze) && level < size.levels; level++) {
        uint32_t wall = 0, first = MAZE_NONE, run_marks = 0;
        while (wall < length && !(maze->tiles[border_tile(size, level, wall)] & TILE_WALL))
            wall++;
        for (uint32_t step = 1; wall < length && step <= length; step++) {
            const uint32_t tile = border_tile(size, level, (wall + step) % length);
            const bool open = !(maze->tiles[tile] & TILE_WALL);
            if (!open && first != MAZE_NONE && !run_marks)
                gaps = (struct gaps){.count = gaps.count + 1,
                                     .first = MIN(gaps.first, first),
                                     .last = MAX(gaps.last, first)};
            first = open ? MIN(first, tile) : MAZE_NONE;
            run_marks = open ? run_marks | (maze->tiles[tile] & marks) : 0;
        }
    }
    return gaps;
}

bool maze_find_ends(struct maze *maze, struct error *error) {
    const bool no_start = maze->start == MAZE_NONE, no_end = maze->end == MAZE_NONE;
    if (!no_start && !no_end)
        return true;
    const struct gaps gaps = find_gaps(maze, TILE_ENDPOINT);
    const uint32_t needed = no_start + no_end;
    if (gaps.count == needed) {
        if (no_start)
            maze_set_start(maze, gaps.first);
        if (no_end)
            maze_add_end(maze, gaps.last);
        return true;
    }
    static const char *const names[] = {"end", "start", "start or end"};
    static const char *const letters[] = {"E", "S", "S and E"};
    static const char *const options[] = {"--end", "--start", "--start and --end"};
    const int missing = no_start ? needed : 0;
    if (!maze_is_tiled(maze))
        return fail(error, "the maze has no %s: give %s", names[missing], options[missing]);
    return fail(error,
                "the maze has no %s marked, and its outer wall has %u free gap%s, not %u: "
                "mark %s, or give %s",
                names[missing], gaps.count, gaps.count == 1 ? "" : "s", needed, letters[missing],
                options[missing]);
}

bool maze_ends_are_gaps(const struct maze *maze) {
    const struct gaps gaps = find_gaps(maze, 0);
    return gaps.count == 2 && gaps.first == maze->start && gaps.last == maze->end;
}

uint32_t maze_count_gaps(const struct maze *maze) {
    return find_gaps(maze, 0).count;
}

void maze_mark_mouse_ends(struct maze *maze) {
    const struct size cells = {
        .columns = maze->size.columns / 2, .rows = maze->size.rows / 2, .levels = 1};
    const uint32_t corner = maze_tile_of_cell(cells, (cells.rows - 1) * cells.columns);
    if (!(maze->tiles[corner] & TILE_WALL))
        maze_set_start(maze, corner);
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t column = (cells.columns - i % 2) / 2, row = (cells.rows - i / 2) / 2;
        const uint32_t node = maze_tile_of_cell(cells, row * cells.columns + column);
        if (!(maze->tiles[node] & (TILE_WALL | TILE_START)))
            maze_add_end(maze, node);
    }
}
