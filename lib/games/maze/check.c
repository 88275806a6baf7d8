#include "games/maze/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/bfs.h"
#include "games/maze/format/moves.h"

/* Completes the verdict on a legal way of that length. */
static struct maze_verdict conclude(const struct maze *maze, uint32_t length, uint32_t last) {
    struct maze_verdict verdict = {true, maze->tiles[last] & TILE_END, false, length};
    if (!verdict.arrives) {
        error_set(&verdict.fault,
                  length ? "the way stops at %s, which is not the end"
                         : "no way is marked or given from the start, at %s",
                  maze_place_name(maze, last).text);
        return verdict;
    }
    const uint32_t shortest = maze_shortest_length(maze);
    verdict.shortest = length == shortest;
    if (!verdict.shortest)
        error_set(&verdict.fault, "the way takes %u steps, and the shortest takes %u", length,
                  shortest);
    return verdict;
}

#define ILLEGAL(verdict, ...) (error_set(&(verdict).fault, __VA_ARGS__), (verdict))

struct maze_verdict maze_judge_way(const struct maze *maze, const struct places *way) {
    struct maze_verdict verdict = {.length = way->count ? way->count - 1 : 0};
    if (way->count == 0 || way->items[0] != maze->start)
        return ILLEGAL(verdict, "the way does not begin at the start, which is %s",
                       maze_place_name(maze, maze->start).text);
    for (size_t step = 1; step < way->count; step++) {
        const uint32_t from = way->items[step - 1], to = way->items[step];
        if (to >= maze->places)
            return ILLEGAL(verdict, "step %zu, from %s, goes out of the maze", step,
                           maze_place_name(maze, from).text);
        if (!maze_joins(maze, from, to))
            return ILLEGAL(verdict, "step %zu goes from %s to %s, and no passage does", step,
                           maze_place_name(maze, from).text, maze_place_name(maze, to).text);
    }
    return conclude(maze, verdict.length, way->items[way->count - 1]);
}

bool maze_is_marked(const struct maze *maze) {
    uint8_t all = 0;
    for (uint32_t place = 0; place < maze->places; place++)
        all |= maze->tiles[place];
    return all & TILE_WAY;
}

static bool is_loose_end(const struct maze *maze, uint32_t place) {
    uint32_t around[MAZE_NEIGHBOURS_MAX];
    int marked = 0;
    for (int i = maze_neighbours(maze, place, around); i--;)
        marked += (maze->tiles[around[i]] & (TILE_WAY | TILE_START | TILE_END)) != 0;
    return marked < 2;
}

/* On a chessboard, 1 or -1. A walk takes the two in turn, so it takes about as many of each. */
static int colour_of(const struct maze *maze, uint32_t tile) {
    const struct position at = maze_position(maze, tile);
    return (at.column + at.row + at.level) % 2 ? 1 : -1;
}

struct marks {
    uint32_t count;
    int64_t colours;        /* their sum */
    uint32_t stray;         /* one that is not joined to the start */
    uint32_t loose_ends[2]; /* the last two */
};

static struct marks find_marks(const struct maze *maze, const uint8_t *joined) {
    struct marks marks = {0, 0, NOWHERE, {NOWHERE, NOWHERE}};
    for (uint32_t place = 0; place < maze->places; place++) {
        if (!(maze->tiles[place] & TILE_WAY))
            continue;
        marks.count++;
        marks.colours += colour_of(maze, place);
        if (!joined[place]) {
            marks.stray = MIN(marks.stray, place);
        } else if (is_loose_end(maze, place)) {
            marks.loose_ends[1] = marks.loose_ends[0];
            marks.loose_ends[0] = place;
        }
    }
    return marks;
}

static bool colours_fit(const struct maze *maze, const struct marks *marks, uint32_t end) {
    return !maze_is_tiled(maze) || marks->count == 0 ||
           2 * marks->colours + colour_of(maze, maze->start) + colour_of(maze, end) == 0;
}

/* Marks have no order, so they are judged as a shape: in one piece with the start, and with no
 * loose end but, if they do not arrive, the one where they stop. */
struct maze_verdict maze_judge_marks(const struct maze *maze) {
    enum { UNMARKED = 4 }; /* no phase of a flood */
    struct flood flood = {allocate(maze->places, 1)};
    for (uint32_t place = 0; place < maze->places; place++)
        flood.phases[place] = maze->tiles[place] & (TILE_WAY | TILE_END) ? 0 : UNMARKED;
    flood_from(&flood, maze, maze->start);
    const struct marks marks = find_marks(maze, flood.phases);
    uint32_t end = NOWHERE;
    for (uint32_t place = maze->end; place < maze->places; place++)
        if (maze->tiles[place] & TILE_END && flood.phases[place] &&
            (end == NOWHERE || colours_fit(maze, &marks, place)))
            end = place;
    free(flood.phases);

    const bool arrives = end != NOWHERE;
    const uint32_t branch = marks.loose_ends[!arrives];
    struct maze_verdict verdict = {.arrives = arrives, .length = marks.count};
    verdict.length += arrives && !(maze->tiles[maze->start] & TILE_END);
    if (marks.stray != NOWHERE)
        return ILLEGAL(verdict, "the mark at %s is not joined to the start",
                       maze_place_name(maze, marks.stray).text);
    if (branch != NOWHERE)
        return ILLEGAL(verdict, "the marks fork, and one branch stops at %s",
                       maze_place_name(maze, branch).text);
    if (arrives && !colours_fit(maze, &marks, end))
        return ILLEGAL(verdict, "no one way steps once on each of the marks");
    return conclude(maze, verdict.length,
                    arrives                          ? end
                    : marks.loose_ends[0] != NOWHERE ? marks.loose_ends[0]
                                                     : flood.last);
}

static bool same_passages(const struct maze *a, const struct maze *b, uint32_t place) {
    uint32_t from_a[MAZE_NEIGHBOURS_MAX], from_b[MAZE_NEIGHBOURS_MAX];
    const int count = maze_neighbours(a, place, from_a);
    return count == maze_neighbours(b, place, from_b) &&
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
    marked.tiles = allocate(maze->places, 1);
    uint32_t place = 0;
    for (; place < maze->places; place++) {
        /* The copy may have marked over the start and the end. */
        const uint8_t tile = maze->tiles[place] & ~TILE_WAY, ends = tile & (TILE_START | TILE_END);
        if (((copy->tiles[place] & ~TILE_WAY) | ends) != tile ||
            (!maze_is_tiled(maze) && !same_passages(maze, copy, place)))
            break;
        marked.tiles[place] = ends ? tile : copy->tiles[place];
    }
    if (place == maze->places)
        verdict = maze_judge_marks(&marked);
    else
        error_set(&verdict.fault,
                  maze->tiles[place] & TILE_WALL && copy->tiles[place] & TILE_WAY
                      ? "the way goes through the wall at %s"
                      : "the answer changes the maze at %s",
                  maze_place_name(maze, place).text);
    free(marked.tiles);
    return verdict;
}

static const char *obstacle(const struct maze *maze, uint32_t tile, enum direction direction) {
    const struct position at = maze_position(maze, tile);
    if (maze->tiles[tile] & TILE_END)
        return "which is the end";
    if (direction >= UP)
        return "where there are no such stairs";
    if (tile != maze->start && (at.column + at.row) % 2 && maze_has_cells(maze))
        return "which is between two cells: it takes two moves to go from cell to cell";
    return "where there is no passage";
}

static struct maze_verdict judge_directions(const struct maze *maze, const struct places *moves) {
    struct maze_verdict verdict = {.length = moves->count};
    uint32_t tile = maze->start;
    for (size_t i = 0; i < moves->count; i++) {
        const enum direction direction = moves->items[i];
        const uint32_t next = maze_step(maze, tile, direction);
        if (next == NOWHERE)
            return ILLEGAL(verdict, "move %zu goes %s from %s, %s", i + 1,
                           maze_direction_names[direction], maze_place_name(maze, tile).text,
                           obstacle(maze, tile, direction));
        tile = next;
    }
    return conclude(maze, verdict.length, tile);
}

bool maze_judge_moves(const struct maze *maze, const char *moves, struct maze_verdict *verdict,
                      struct error *error) {
    struct places steps = {0};
    const bool good = maze_parse_moves(maze, moves, &steps, error);
    if (good)
        *verdict = (maze_is_tiled(maze) ? judge_directions : maze_judge_way)(maze, &steps);
    free(steps.items);
    return good;
}
