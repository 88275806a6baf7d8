#include "games/maze/check.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/union_find.h"

/* The parts of a maze, found in one sweep in reading order, which is kind to the cache. A place
 * takes the part of a neighbour before it, and parts that meet are joined. */
struct parts {
    uint32_t *recent, recent_mask; /* the parts of the latest places, in a ring */
    int32_t *sets;
    struct places cells; /* in each part */
    size_t capacity;
    uint32_t joins;
};

static uint32_t part_for(struct parts *parts, uint32_t place, const uint32_t *around, int count,
                         uint32_t *loops) {
    uint32_t part = NOWHERE;
    for (int i = 0; i < count; i++) {
        if (around[i] > place)
            continue;
        const uint32_t other = parts->recent[around[i] & parts->recent_mask];
        if (part == NOWHERE)
            part = other;
        else if (sets_join(parts->sets, part, other))
            parts->joins++;
        else
            ++*loops;
    }
    if (part == NOWHERE) {
        part = parts->cells.count;
        places_add(&parts->cells, 0);
        parts->sets = reserve(parts->sets, &parts->capacity, part + 1, sizeof *parts->sets);
        parts->sets[part] = 0;
    }
    return parts->recent[place & parts->recent_mask] = part;
}

/* How many cells are joined to a part, or with NOWHERE the most that any part has. */
static uint32_t cells_joined_to(struct parts *parts, uint32_t wanted) {
    uint32_t *cells = parts->cells.items, most = 0;
    for (uint32_t part = 0; part < parts->cells.count; part++) {
        const uint32_t root = sets_find(parts->sets, part);
        cells[root] += root == part ? 0 : cells[part];
        most = MAX(most, cells[root]);
    }
    return wanted == NOWHERE ? most : cells[sets_find(parts->sets, wanted)];
}

struct maze_survey maze_survey(const struct maze *maze) {
    const struct size size = maze->size;
    const bool tiled = maze_is_tiled(maze), every_place_counts = !maze_has_cells(maze);
    const uint32_t width = tiled ? size.columns : maze->places;
    const uint32_t reach = size.levels > 1 ? width * size.rows : width;
    struct parts parts = {.recent_mask = UINT32_MAX >> __builtin_clz(reach)};
    parts.recent = allocate(parts.recent_mask + 1, sizeof *parts.recent);
    parts.sets = reserve(NULL, &parts.capacity, 1, sizeof *parts.sets);
    places_grow(&parts.cells, 1);
    struct maze_survey survey = {0};
    uint32_t start_part = NOWHERE;
    for (uint32_t first = 0; first < maze->places; first += width) {
        const bool row_of_cells = first / width % size.rows % 2;
        for (uint32_t place = first; place < first + width; place++) {
            if (maze->tiles[place] & TILE_WALL)
                continue;
            uint32_t around[MAZE_NEIGHBOURS_MAX];
            const int count = maze_neighbours(maze, place, around);
            const uint32_t part = part_for(&parts, place, around, count, &survey.loops);
            const bool is_cell = every_place_counts | (row_of_cells & (place - first));
            parts.cells.items[part] += is_cell;
            survey.cells += is_cell;
            survey.dead_ends +=
                is_cell & (count == 1) & !(maze->tiles[place] & (TILE_START | TILE_END));
            start_part = place == maze->start ? part : start_part;
        }
    }
    survey.unreachable = survey.cells - cells_joined_to(&parts, start_part);
    survey.perfect = survey.loops == 0 && parts.cells.count - parts.joins == 1;
    free(parts.recent);
    free(parts.sets);
    free(parts.cells.items);
    return survey;
}

bool maze_require_perfect(const struct maze_survey *survey, struct error *error) {
    return survey->perfect ||
           fail(error,
                "the maze is not perfect: it has %u loop%s, and %u of its %u cells cannot be "
                "reached",
                survey->loops, survey->loops == 1 ? "" : "s", survey->unreachable, survey->cells);
}
