#include "games/maze/format/scenario.h"

#include <math.h>
#include <stdlib.h>

#include "games/maze/solve.h"

bool scenario_apply_row(const char *row, struct maze *maze, struct error *error) {
    enum { BUCKET, MAP, WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, FIELDS };
    char word[256];
    uint64_t fields[FIELDS];
    uint32_t nodes[2];
    for (int i = BUCKET; i < FIELDS; i++)
        if (!scan_word(&row, ",;", word, sizeof word) ||
            (i >= WIDTH && !parse_number(word, 0, MAZE_TILES_MAX, &fields[i], error)))
            return fail(error,
                        "a scenario row is: bucket, map, width, height, x, y, goal x, goal y");
    if (fields[WIDTH] != maze->size.columns || fields[HEIGHT] != maze->size.rows ||
        !maze_is_tiled(maze))
        return fail(error, "this row is for a map of another size");
    for (int i = 0; i < 2; i++) {
        const uint64_t *point = &fields[i == 0 ? START_X : GOAL_X];
        snprintf(word, sizeof word, "%u,%u", (unsigned)point[0] + 1, (unsigned)point[1] + 1);
        if (!maze_parse_node(maze, word, &nodes[i], error))
            return false;
    }
    maze_clear(maze, TILE_ENDPOINT);
    maze_set_start(maze, nodes[0]);
    maze_add_end(maze, nodes[1]);
    return true;
}

static bool is_floor(const struct maze *maze, uint32_t column, uint32_t row) {
    return column < maze->size.columns && row < maze->size.rows &&
           !(maze->tiles[row * maze->size.columns + column] & TILE_WALL);
}

/* Dijkstra's algorithm with buckets (Dial, 1969). No step is shorter than 1, so the distances in
 * the lowest bucket of that width are final; none reaches 2, so three buckets suffice. */
double scenario_distance(const struct maze *maze, uint32_t from, uint32_t to) {
    double *distances = allocate(maze->node_count, sizeof *distances);
    struct nodes buckets[3] = {0};
    for (uint32_t node = 0; node < maze->node_count; node++)
        distances[node] = node == from ? 0 : INFINITY;
    nodes_add(&buckets[0], from);
    for (uint32_t low = 0;
         low < distances[to] && buckets[0].count + buckets[1].count + buckets[2].count; low++) {
        for (struct nodes *bucket = &buckets[low % 3]; bucket->count;) {
            const uint32_t node = bucket->items[--bucket->count];
            const struct maze_coord at = maze_coord_of(maze, node);
            for (int i = 0; i < 9; i++) {
                const uint32_t x = at.column + i % 3 - 1, y = at.row + i / 3 - 1;
                const uint32_t next = y * maze->size.columns + x;
                const double distance = distances[node] + (i % 2 ? 1 : M_SQRT2);
                if (!is_floor(maze, x, y) || !is_floor(maze, at.column, y) ||
                    !is_floor(maze, x, at.row) || distance >= distances[next])
                    continue;
                distances[next] = distance;
                nodes_add(&buckets[(uint64_t)distance % 3], next);
            }
        }
    }
    const double distance = distances[to];
    for (int i = 0; i < 3; i++)
        free(buckets[i].items);
    free(distances);
    return distance;
}

bool scenario_write(const struct maze *maze, const char *map_name, uint64_t count, struct rng *rng,
                    FILE *out, struct error *error) {
    struct nodes reachable = {0};
    struct bfs bfs = {.labels = allocate(maze->node_count, 1), .order = &reachable};
    bfs_run(&bfs, maze, maze->start);
    free(bfs.labels);
    size_t first = 0, second = 0; /* the start comes first, and the nearest end before the others */
    while (second < reachable.count && !(maze->tiles[reachable.items[second]] & TILE_END))
        second++;
    const bool ok = (second > 0 && second < reachable.count) || fail(error, MAZE_NO_PATH);
    fputs(ok ? "version 1\n" : "", out);
    for (uint64_t row = 0; ok && row < count && !ferror(out); row++) {
        const struct maze_coord from = maze_coord_of(maze, reachable.items[first]);
        const struct maze_coord to = maze_coord_of(maze, reachable.items[second]);
        const double distance =
            scenario_distance(maze, reachable.items[first], reachable.items[second]);
        fprintf(out, "%u\t%s\t%u\t%u\t%u\t%u\t%u\t%u\t%.8f\n", (unsigned)(distance / 4), map_name,
                maze->size.columns, maze->size.rows, from.column, from.row, to.column, to.row,
                distance);
        first = rng_below(rng, reachable.count);
        second = (first + 1 + rng_below(rng, reachable.count - 1)) % reachable.count;
    }
    free(reachable.items);
    return ok;
}
