#include "games/maze/solve.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/bfs.h"

const char *const maze_solver_names[] = {"bfs",      "dfs",     "astar", "wall-follower",
                                         "dead-end", "tremaux", NULL};

struct search {
    const struct maze *maze;
    struct maze_solution *solution;
    uint32_t *parents; /* 1 + the place that each was first reached from; 0 if it has not been */
};

static void note_explored(struct search *search, uint32_t place) {
    search->solution->explored++;
    if (search->solution->order)
        places_add(search->solution->order, place);
}

/* Explores a place, unless that has been done. Returns whether it was new. */
static bool visit(struct search *search, uint32_t place, uint32_t from) {
    if (search->parents[place])
        return false;
    search->parents[place] = from + 1;
    note_explored(search, place);
    return true;
}

/* If the place is an end, follows the parents back from it to make the way. */
static bool arrive(struct search *search, uint32_t place) {
    if (!(search->maze->tiles[place] & TILE_END))
        return false;
    struct places *way = &search->solution->way;
    for (uint32_t at = place; way->count++, at != search->maze->start;)
        at = search->parents[at] - 1;
    places_grow(way, way->count);
    for (size_t i = way->count; i--; place = search->parents[place] - 1)
        way->items[i] = place;
    return true;
}

/* Floods the places whose phase is still 0, and frees the phases. */
static bool flood_to_end(struct search *search, uint8_t *phases) {
    struct flood flood = {phases, .order = search->solution->order, .stops_at_end = true};
    const bool arrived = flood_from(&flood, search->maze, search->maze->start);
    search->solution->explored += flood.explored;
    if (arrived)
        flood_trace(&flood, search->maze, &search->solution->way);
    free(phases);
    return arrived;
}

static bool breadth_first(struct search *search) {
    return flood_to_end(search, allocate(search->maze->places, 1));
}

/* The parents are the stack: with nowhere new to go, it steps back to the one before. */
static bool depth_first(struct search *search) {
    const uint32_t start = search->maze->start;
    visit(search, start, start);
    for (uint32_t place = start; !arrive(search, place);) {
        uint32_t around[MAZE_NEIGHBOURS_MAX];
        const int count = maze_neighbours(search->maze, place, around);
        int i = 0;
        while (i < count && !visit(search, around[i], place))
            i++;
        if (i == count && place == start)
            return false;
        place = i < count ? around[i] : search->parents[place] - 1;
    }
    return true;
}

/* The smallest box that holds all the ends. */
struct goal {
    struct position low, high;
};

static struct goal goal_of(const struct maze *maze) {
    struct goal goal = {{NOWHERE, NOWHERE, NOWHERE}};
    for (uint32_t place = maze->end; place < maze->places; place++) {
        if (maze->tiles[place] & TILE_END) {
            const struct position at = maze_position(maze, place), low = goal.low, high = goal.high;
            goal = (struct goal){
                {MIN(low.column, at.column), MIN(low.row, at.row), MIN(low.level, at.level)},
                {MAX(high.column, at.column), MAX(high.row, at.row), MAX(high.level, at.level)}};
        }
    }
    return goal;
}

static uint32_t gap(uint32_t at, uint32_t low, uint32_t high) {
    return at < low ? low - at : at > high ? at - high : 0;
}

/* Never more than the steps that are left, and never changed by more than 1 by a step. */
static uint32_t estimate(const struct maze *maze, const struct goal *goal, uint32_t place) {
    const struct position at = maze_position(maze, place);
    const uint32_t across = gap(at.column, goal->low.column, goal->high.column);
    const uint32_t down = gap(at.row, goal->low.row, goal->high.row);
    switch (maze->shape) {
    case GRID_SQUARE:
        return across + down + gap(at.level, goal->low.level, goal->high.level);
    case GRID_HEX:
        return MAX(across, down);
    case GRID_WEAVE:
        return (across + 1) / 2 + (down + 1) / 2;
    case GRID_CIRCLE:
        return down;
    default:
        return 0;
    }
}

/* A step raises a way's estimated length by 0, 1 or 2, so three stacks, used in turn, serve as the
 * priority queue. Each holds pairs: a place, and the place that it is reached from. */
static bool a_star(struct search *search) {
    const struct maze *maze = search->maze;
    const struct goal goal = goal_of(maze);
    struct places stacks[3] = {0};
    bool arrived = false;
    places_add(&stacks[0], maze->start);
    places_add(&stacks[0], maze->start);
    for (int best = 0; !arrived && stacks[0].count + stacks[1].count + stacks[2].count;) {
        while (stacks[best].count == 0)
            best = (best + 1) % 3;
        const uint32_t *pair = &stacks[best].items[stacks[best].count -= 2], place = pair[0];
        if (!visit(search, place, pair[1]))
            continue;
        arrived = arrive(search, place);
        const uint32_t left = estimate(maze, &goal, place);
        uint32_t around[MAZE_NEIGHBOURS_MAX];
        for (int i = maze_neighbours(maze, place, around); i--;) {
            if (search->parents[around[i]])
                continue;
            struct places *stack =
                &stacks[(best + 1 + estimate(maze, &goal, around[i]) - left) % 3];
            places_add(stack, around[i]);
            places_add(stack, place);
        }
    }
    for (int i = 0; i < 3; i++)
        free(stacks[i].items);
    return arrived;
}

static int index_of(const uint32_t *places, uint32_t place) {
    int index = 0;
    while (places[index] != place)
        index++;
    return index;
}

/* A first step that has a wall on its left; NOWHERE if the tile has no wall beside it. */
static uint32_t step_along_wall(const struct maze *maze, uint32_t tile) {
    for (int side = NORTH; side <= WEST; side++)
        if (maze_step(maze, tile, side) == NOWHERE &&
            maze_step(maze, tile, (side + 1) % 4) != NOWHERE)
            return maze_step(maze, tile, (side + 1) % 4);
    return NOWHERE;
}

/* Keeping the left hand on the wall means leaving by the next way out, clockwise, after the way in.
 * Such a walk is a circuit: if it comes to take its first step again, it would go round for ever.
 */
static bool wall_follower(struct search *search) {
    const struct maze *maze = search->maze;
    uint32_t around[MAZE_NEIGHBOURS_MAX], from = maze->start;
    visit(search, from, from);
    while (maze_is_tiled(maze) && !(maze->tiles[from] & TILE_END) &&
           step_along_wall(maze, from) == NOWHERE && maze_step(maze, from, NORTH) != NOWHERE) {
        visit(search, from - maze->size.columns, from);
        from -= maze->size.columns;
    }
    if (arrive(search, from))
        return true;
    if (maze_neighbours(maze, from, around) == 0)
        return false;
    const uint32_t along = maze_is_tiled(maze) ? step_along_wall(maze, from) : NOWHERE;
    const uint32_t first_from = from, first = along == NOWHERE ? around[0] : along;
    uint32_t place = first;
    do {
        visit(search, place, from);
        if (arrive(search, place))
            return true;
        const int count = maze_neighbours(maze, place, around);
        const uint32_t next = around[(index_of(around, from) + 1) % count];
        from = place;
        place = next;
    } while (from != first_from || place != first);
    return false;
}

/* What filling leaves may hold loops and rooms, so a flood then picks one way through it. */
static bool dead_end_filling(struct search *search) {
    enum { FILLED = 4 }; /* no phase of a flood */
    const struct maze *maze = search->maze;
    uint8_t *phases = allocate(maze->places, 1);
    for (uint32_t first = 0; first < maze->places; first++) {
        uint32_t place = first;
        while (place != NOWHERE && !phases[place] &&
               !(maze->tiles[place] & (TILE_WALL | TILE_START | TILE_END))) {
            uint32_t around[MAZE_NEIGHBOURS_MAX], way_out = NOWHERE;
            int ways_out = 0;
            for (int i = maze_neighbours(maze, place, around); i--;)
                if (!phases[around[i]])
                    way_out = around[i], ways_out++;
            if (ways_out > 1)
                break;
            phases[place] = FILLED;
            note_explored(search, place);
            place = way_out;
        }
    }
    return flood_to_end(search, phases);
}

/* A walker with chalk, who marks both mouths of each passage taken. On coming by a new passage to
 * a place seen before, they turn back. With no unmarked passage left, they leave as they came. */
static bool tremaux(struct search *search) {
    const struct maze *maze = search->maze;
    uint32_t *chalk = allocate(maze->places, sizeof *chalk); /* a bit for each neighbour */
    uint32_t place = maze->start, around[MAZE_NEIGHBOURS_MAX];
    visit(search, place, place);
    while (!arrive(search, place)) {
        const int count = maze_neighbours(maze, place, around);
        const int unmarked = __builtin_ctzll(~(uint64_t)chalk[place]);
        if (unmarked == count) {
            if (place == maze->start)
                break;
            place = search->parents[place] - 1;
            continue;
        }
        const uint32_t next = around[unmarked];
        maze_neighbours(maze, next, around);
        chalk[place] |= 1u << unmarked;
        chalk[next] |= 1u << index_of(around, place);
        if (visit(search, next, place))
            place = next;
    }
    free(chalk);
    return search->solution->way.count > 0;
}

bool maze_solve(const struct maze *maze, enum maze_solver solver, struct maze_solution *solution,
                struct error *error) {
    static bool (*const solvers[])(struct search *) = {breadth_first, depth_first,      a_star,
                                                       wall_follower, dead_end_filling, tremaux};
    const bool floods = solver == MAZE_BFS || solver == MAZE_DEAD_END;
    struct search search = {maze, solution,
                            floods ? NULL : allocate(maze->places, sizeof(uint32_t))};
    solution->way.count = solution->explored = 0;
    const bool arrived = solvers[solver](&search);
    free(search.parents);
    if (arrived)
        return true;
    if (solver == MAZE_WALL_FOLLOWER && maze_shortest_length(maze) != NOWHERE)
        return fail(error, "the wall follower failed: its wall leads round in a circle and never "
                           "to the end, which another solver can reach");
    return fail(error, "there is no way from the start to the end");
}
