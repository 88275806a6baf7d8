#include "games/maze/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/answers.h"
#include "games/maze/solve.h"

/* The verdict on a legal path of that length and cost, which stops at `last`. */
static struct maze_verdict judge_legal_path(const struct maze *maze, uint32_t length, uint64_t cost,
                                            uint32_t last) {
    struct maze_verdict verdict = {
        .legal = true, .arrives = maze->tiles[last] & TILE_END, .length = length, .cost = cost};
    if (!verdict.arrives) {
        error_set(&verdict.reason,
                  length ? "the path stops at %s, which is not the end"
                         : "no path is marked or given from the start, at %s",
                  maze_node_name(maze, last).text);
        return verdict;
    }
    const uint64_t least = maze_cheapest_cost(maze);
    verdict.shortest = cost == least;
    if (!verdict.shortest)
        error_set(&verdict.reason,
                  maze->costs ? "the path costs %" PRIu64 ", and the cheapest costs %" PRIu64
                              : "the path takes %" PRIu64 " steps, and the shortest takes %" PRIu64,
                  cost, least);
    return verdict;
}

#define ILLEGAL(verdict, ...) (error_set(&(verdict).reason, __VA_ARGS__), (verdict))

struct maze_verdict maze_judge_path(const struct maze *maze, const struct nodes *path) {
    struct maze_verdict verdict = {.length = path->count ? path->count - 1 : 0};
    if (path->count == 0 || path->items[0] != maze->start)
        return ILLEGAL(verdict, "the path does not begin at the start, which is %s",
                       maze_node_name(maze, maze->start).text);
    for (size_t step = 1; step < path->count; step++) {
        const uint32_t from = path->items[step - 1], to = path->items[step];
        if (to >= maze->node_count)
            return ILLEGAL(verdict, "step %zu, from %s, leaves the maze", step,
                           maze_node_name(maze, from).text);
        if (!maze_has_passage(maze, from, to))
            return ILLEGAL(verdict, "step %zu goes from %s to %s, where there is no passage", step,
                           maze_node_name(maze, from).text, maze_node_name(maze, to).text);
    }
    return judge_legal_path(maze, verdict.length, maze_path_cost(maze, path),
                            path->items[path->count - 1]);
}

static bool is_loose_end(const struct maze *maze, uint32_t node) {
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
    int marked = 0;
    for (int i = maze_neighbours(maze, node, adjacent); i--;)
        marked += (maze->tiles[adjacent[i]] & (TILE_PATH | TILE_ENDPOINT)) != 0;
    return marked < 2;
}

/* A tile's chessboard colour, 1 or -1. A path alternates colours, so its sum is 0, 1 or -1. */
static int parity_of(const struct maze *maze, uint32_t tile) {
    const struct maze_coord at = maze_coord_of(maze, tile);
    return (at.column + at.row + at.level) % 2 ? 1 : -1;
}

struct marks {
    uint32_t count;
    uint64_t cost;
    int64_t parity_sum;     /* of the marked tiles */
    uint32_t disconnected;  /* a mark that is not connected to the start */
    uint32_t loose_ends[2]; /* the last two */
};

static struct marks find_marks(const struct maze *maze, const uint8_t *joined) {
    struct marks marks = {.disconnected = MAZE_NONE, .loose_ends = {MAZE_NONE, MAZE_NONE}};
    for (uint32_t node = 0; node < maze->node_count; node++) {
        if (!(maze->tiles[node] & TILE_PATH))
            continue;
        marks.count++;
        marks.cost += maze_cost(maze, node);
        marks.parity_sum += parity_of(maze, node);
        if (!joined[node]) {
            marks.disconnected = MIN(marks.disconnected, node);
        } else if (is_loose_end(maze, node)) {
            marks.loose_ends[1] = marks.loose_ends[0];
            marks.loose_ends[0] = node;
        }
    }
    return marks;
}

static bool parity_matches(const struct maze *maze, const struct marks *marks, uint32_t end) {
    return !maze_is_tiled(maze) || marks->count == 0 ||
           2 * marks->parity_sum + parity_of(maze, maze->start) + parity_of(maze, end) == 0;
}

/* Of two ends that the marks touch, whether the path is better taken to stop at the first. */
static bool is_better_end(const struct maze *maze, const struct marks *marks, uint32_t end,
                          uint32_t other) {
    return parity_matches(maze, marks, end) &&
           (maze_cost(maze, end) <= maze_cost(maze, other) || !parity_matches(maze, marks, other));
}

/* Marks have no order, so they are judged by their shape. They must be connected to the start, and
 * have no loose end except, if they do not reach an end, the one where they stop. */
struct maze_verdict maze_judge_marks(const struct maze *maze) {
    struct bfs bfs = {.labels = allocate(maze->node_count, 1)};
    for (uint32_t node = 0; node < maze->node_count; node++)
        bfs.labels[node] = maze->tiles[node] & (TILE_PATH | TILE_END) ? 0 : BFS_BLOCKED;
    bfs_run(&bfs, maze, maze->start);
    const struct marks marks = find_marks(maze, bfs.labels);
    uint32_t end = MAZE_NONE;
    for (uint32_t node = maze->end; node < maze->node_count; node++)
        if (maze->tiles[node] & TILE_END && bfs.labels[node] &&
            (end == MAZE_NONE || is_better_end(maze, &marks, node, end)))
            end = node;
    free(bfs.labels);

    const bool arrives = end != MAZE_NONE;
    const uint32_t branch = marks.loose_ends[!arrives];
    struct maze_verdict verdict = {.arrives = arrives, .length = marks.count};
    verdict.length += arrives && !(maze->tiles[maze->start] & TILE_END);
    if (marks.disconnected != MAZE_NONE)
        return ILLEGAL(verdict, "the mark at %s is not connected to the start",
                       maze_node_name(maze, marks.disconnected).text);
    if (branch != MAZE_NONE)
        return ILLEGAL(verdict, "the marks fork, and one branch stops at %s",
                       maze_node_name(maze, branch).text);
    if (arrives && !parity_matches(maze, &marks, end))
        return ILLEGAL(verdict, "no single path visits each mark exactly once");
    const uint32_t stop = marks.loose_ends[0] != MAZE_NONE ? marks.loose_ends[0] : bfs.last;
    const uint64_t last_step = verdict.length > marks.count ? maze_cost(maze, end) : 0;
    return judge_legal_path(maze, verdict.length, marks.cost + last_step, arrives ? end : stop);
}

static bool same_passages(const struct maze *a, const struct maze *b, uint32_t node) {
    uint32_t from_a[MAZE_NEIGHBOURS_MAX], from_b[MAZE_NEIGHBOURS_MAX];
    const int count = maze_neighbours(a, node, from_a);
    return count == maze_neighbours(b, node, from_b) &&
           memcmp(from_a, from_b, count * sizeof *from_a) == 0;
}

struct maze_verdict maze_judge_copy(const struct maze *maze, const struct maze *copy) {
    struct maze_verdict verdict = {0};
    if (copy->shape != maze->shape || copy->size.levels != maze->size.levels)
        return ILLEGAL(verdict, "the answer is a maze of another shape");
    if (copy->size.columns != maze->size.columns || copy->size.rows != maze->size.rows)
        return ILLEGAL(verdict, "the answer has %u rows of %u, and the maze has %u rows of %u",
                       copy->size.rows, copy->size.columns, maze->size.rows, maze->size.columns);
    struct maze marked = *maze;
    marked.tiles = allocate(maze->node_count, 1);
    uint32_t node = 0;
    for (; node < maze->node_count; node++) {
        /* The copy may have drawn its path over the start and the end. */
        const uint8_t tile = maze->tiles[node] & ~TILE_PATH, ends = tile & TILE_ENDPOINT;
        if (((copy->tiles[node] & ~TILE_PATH) | ends) != tile ||
            (!maze_is_tiled(maze) && !same_passages(maze, copy, node)))
            break;
        marked.tiles[node] = ends ? tile : copy->tiles[node];
    }
    if (node == maze->node_count)
        verdict = maze_judge_marks(&marked);
    else
        error_set(&verdict.reason,
                  maze->tiles[node] & TILE_WALL && copy->tiles[node] & TILE_PATH
                      ? "the path goes through the wall at %s"
                      : "the answer changes the maze at %s",
                  maze_node_name(maze, node).text);
    free(marked.tiles);
    return verdict;
}

static const char *obstacle(const struct maze *maze, uint32_t tile, enum maze_direction direction) {
    const struct maze_coord at = maze_coord_of(maze, tile);
    if (maze->tiles[tile] & TILE_END)
        return "which is the end";
    if (direction >= UP)
        return "where there are no such stairs";
    if (tile != maze->start && (at.column + at.row) % 2 && maze_has_cells(maze))
        return "which is between two cells: it takes two moves to go from cell to cell";
    return "where there is no passage";
}

static struct maze_verdict judge_directions(const struct maze *maze, const struct nodes *moves) {
    struct maze_verdict verdict = {.length = moves->count};
    uint32_t tile = maze->start;
    uint64_t cost = 0;
    for (size_t i = 0; i < moves->count; i++) {
        const enum maze_direction direction = moves->items[i];
        const uint32_t next = maze_step(maze, tile, direction);
        if (next == MAZE_NONE)
            return ILLEGAL(verdict, "move %zu goes %s from %s, %s", i + 1,
                           maze_direction_names[direction], maze_node_name(maze, tile).text,
                           obstacle(maze, tile, direction));
        tile = next;
        cost += maze_cost(maze, tile);
    }
    return judge_legal_path(maze, verdict.length, cost, tile);
}

bool maze_judge_moves(const struct maze *maze, const char *moves, struct maze_verdict *verdict,
                      struct error *error) {
    struct nodes steps = {0};
    const bool ok = maze_parse_moves(maze, moves, &steps, error);
    if (ok)
        *verdict =
            maze_is_tiled(maze) ? judge_directions(maze, &steps) : maze_judge_path(maze, &steps);
    free(steps.items);
    return ok;
}
