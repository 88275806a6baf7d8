/* The gaps in a maze's outer wall stand in for a start or an end that is not marked. */
#include <stdlib.h>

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

/* Adds the first tile, in reading order, of each run of open border that holds none of `marks`. */
static void find_gaps(const struct maze *maze, uint32_t level, enum tile marks,
                      struct nodes *gaps) {
    const struct size size = maze->size;
    const uint32_t length = 2 * (size.columns + size.rows - 2);
    uint32_t wall = 0, first = MAZE_NONE;
    while (wall < length && !(maze->tiles[border_tile(size, level, wall)] & TILE_WALL))
        wall++;
    bool marked = false;
    for (uint32_t step = 1; wall < length && step <= length; step++) {
        const uint32_t tile = border_tile(size, level, (wall + step) % length);
        if (!(maze->tiles[tile] & TILE_WALL)) {
            first = MIN(first, tile);
            marked |= maze->tiles[tile] & marks;
            continue;
        }
        if (first != MAZE_NONE && !marked)
            nodes_add(gaps, first);
        first = MAZE_NONE;
        marked = false;
    }
}

/* Counts the gaps. If there are one or two, gives the first and the last in reading order. */
static size_t count_gaps(const struct maze *maze, enum tile marks, uint32_t *first,
                         uint32_t *last) {
    struct nodes gaps = {0};
    for (uint32_t level = 0; maze_is_tiled(maze) && level < maze->size.levels; level++)
        find_gaps(maze, level, marks, &gaps);
    *first = gaps.count ? MIN(gaps.items[0], gaps.items[gaps.count - 1]) : MAZE_NONE;
    *last = gaps.count ? MAX(gaps.items[0], gaps.items[gaps.count - 1]) : MAZE_NONE;
    free(gaps.items);
    return gaps.count;
}

bool maze_find_ends(struct maze *maze, struct error *error) {
    const bool no_start = maze->start == MAZE_NONE, no_end = maze->end == MAZE_NONE;
    if (!no_start && !no_end)
        return true;
    uint32_t first, last;
    const size_t gaps = count_gaps(maze, TILE_ENDPOINT, &first, &last);
    const size_t needed = no_start + no_end;
    if (gaps == needed) {
        if (no_start)
            maze_set_start(maze, first);
        if (no_end)
            maze_add_end(maze, last);
        return true;
    }
    static const struct wording {
        const char *name, *letters, *options;
    } wordings[] = {{"end", "E", "--end"},
                    {"start", "S", "--start"},
                    {"start or end", "S and E", "--start and --end"}};
    const struct wording *missing = &wordings[no_start ? needed : 0];
    if (!maze_is_tiled(maze))
        return fail(error, "the maze has no %s: give %s", missing->name, missing->options);
    return fail(error,
                "the maze has no %s marked, and its outer wall has %zu free gap%s, not %zu: "
                "mark %s, or give %s",
                missing->name, gaps, gaps == 1 ? "" : "s", needed, missing->letters,
                missing->options);
}

bool maze_ends_are_gaps(const struct maze *maze) {
    uint32_t first, last;
    return count_gaps(maze, 0, &first, &last) == 2 && first == maze->start && last == maze->end;
}
