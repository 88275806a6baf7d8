#include "games/maze/solve.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

const char *const maze_solver_names[] = {"bfs",      "dfs",     "astar", "wall-follower",
                                         "dead-end", "tremaux", "ucs",   NULL};

struct search {
    const struct maze *maze;
    struct maze_solution *solution;
    uint32_t *parents; /* for each node, 1 + its parent in the search tree; 0 if unvisited */
    uint8_t *labels;   /* in place of parents, for breadth-first search */
    uint32_t *totals;  /* if not NULL, best_first goes past the ends, and stores each node's cost */
};

static void record_explored(struct search *search, uint32_t node) {
    search->solution->explored++;
    if (search->solution->order)
        nodes_add(search->solution->order, node);
}

/* Visits a node, unless it was visited before. Returns whether it was new. */
static bool visit(struct search *search, uint32_t node, uint32_t from) {
    if (search->parents[node])
        return false;
    search->parents[node] = from + 1;
    record_explored(search, node);
    return true;
}

/* If the node is an end, builds the path by following the parents back to the start. */
static bool reach_end(struct search *search, uint32_t node) {
    if (!(search->maze->tiles[node] & TILE_END))
        return false;
    struct nodes *path = &search->solution->path;
    path->count = 1;
    for (uint32_t at = node; at != search->maze->start; at = search->parents[at] - 1)
        path->count++;
    nodes_reserve(path, path->count);
    for (size_t i = path->count; i--; node = search->parents[node] - 1)
        path->items[i] = node;
    return true;
}

static bool breadth_first(struct search *search) {
    struct bfs bfs = {
        .labels = search->labels, .order = search->solution->order, .stops_at_end = true};
    const bool arrived = bfs_run(&bfs, search->maze, search->maze->start);
    search->solution->explored += bfs.explored;
    if (arrived)
        bfs_path(&bfs, search->maze, &search->solution->path);
    return arrived;
}

/* The parents serve as the stack: with no unvisited neighbour, the search backtracks to one. */
static bool depth_first(struct search *search) {
    const uint32_t start = search->maze->start;
    visit(search, start, start);
    for (uint32_t node = start; !reach_end(search, node);) {
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        const int count = maze_neighbours(search->maze, node, adjacent);
        int i = 0;
        while (i < count && !visit(search, adjacent[i], node))
            i++;
        if (i == count && node == start)
            return false;
        node = i < count ? adjacent[i] : search->parents[node] - 1;
    }
    return true;
}

/* The smallest box that contains all the ends. */
struct bounding_box {
    struct maze_coord low, high;
};

static struct bounding_box bounds_of_ends(const struct maze *maze) {
    struct bounding_box goal = {.low = {MAZE_NONE, MAZE_NONE, MAZE_NONE}};
    for (uint32_t node = maze->end; node < maze->node_count; node++) {
        if (maze->tiles[node] & TILE_END) {
            const struct maze_coord at = maze_coord_of(maze, node), low = goal.low,
                                    high = goal.high;
            goal = (struct bounding_box){
                {MIN(low.column, at.column), MIN(low.row, at.row), MIN(low.level, at.level)},
                {MAX(high.column, at.column), MAX(high.row, at.row), MAX(high.level, at.level)}};
        }
    }
    return goal;
}

static uint32_t gap(uint32_t at, uint32_t low, uint32_t high) {
    return MAX(at, low) - MIN(at, high);
}

/* Admissible and consistent: never overestimates, and changes by at most 1 with each step.
 * With no goal it is 0. */
static uint32_t heuristic(const struct maze *maze, const struct bounding_box *goal, uint32_t node) {
    if (!goal)
        return 0;
    const struct maze_coord at = maze_coord_of(maze, node);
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

/* Explores nodes in order of cost so far plus heuristic. A step raises that sum by at most its cost
 * plus 1, so the priority queue is a ring of that many stacks (Dial, 1969). Each stack holds pairs:
 * a node and its parent. */
static bool best_first(struct search *search, const struct bounding_box *goal) {
    enum { STACKS = MAZE_COST_MAX + 2 };
    const struct maze *maze = search->maze;
    struct nodes stacks[STACKS] = {0};
    bool arrived = false;
    nodes_add(&stacks[0], maze->start);
    nodes_add(&stacks[0], maze->start);
    for (size_t best = 0, queued = 1; !arrived && queued > 0; queued--) {
        while (stacks[best % STACKS].count == 0)
            best++;
        struct nodes *lowest = &stacks[best % STACKS];
        lowest->count -= 2;
        const uint32_t node = lowest->items[lowest->count];
        if (!visit(search, node, lowest->items[lowest->count + 1]))
            continue;
        if (search->totals)
            search->totals[node] = best;
        else
            arrived = reach_end(search, node);
        const uint32_t left = heuristic(maze, goal, node);
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        for (int i = maze_neighbours(maze, node, adjacent); i--;) {
            const uint32_t next = adjacent[i];
            if (search->parents[next])
                continue;
            const uint32_t rise = maze_cost(maze, next) + heuristic(maze, goal, next) - left;
            struct nodes *stack = &stacks[(best + rise) % STACKS];
            nodes_add(stack, next);
            nodes_add(stack, node);
            queued++;
        }
    }
    for (int i = 0; i < STACKS; i++)
        free(stacks[i].items);
    return arrived;
}

/* Dijkstra's algorithm, stopping at the first end. */
static bool uniform_cost(struct search *search) {
    return best_first(search, NULL);
}

/* Hart, Nilsson and Raphael, 1968. */
static bool a_star(struct search *search) {
    const struct bounding_box goal = bounds_of_ends(search->maze);
    return best_first(search, &goal);
}

static int index_of(const uint32_t *nodes, uint32_t node) {
    int index = 0;
    while (nodes[index] != node)
        index++;
    return index;
}

/* A first step with a wall on its left; MAZE_NONE if the tile has no wall beside it. */
static uint32_t step_along_wall(const struct maze *maze, uint32_t tile) {
    for (int side = NORTH; side <= WEST; side++)
        if (maze_step(maze, tile, side) == MAZE_NONE &&
            maze_step(maze, tile, (side + 1) % 4) != MAZE_NONE)
            return maze_step(maze, tile, (side + 1) % 4);
    return MAZE_NONE;
}

/* The left-hand rule: leave each node by the next exit, clockwise, after the entrance. The walk is
 * a cycle, so it has failed once it repeats its first step. */
static bool wall_follower(struct search *search) {
    const struct maze *maze = search->maze;
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX], from = maze->start;
    visit(search, from, from);
    /* From the middle of a room, go north to find a wall. */
    while (maze_is_tiled(maze) && !(maze->tiles[from] & TILE_END) &&
           step_along_wall(maze, from) == MAZE_NONE && maze_step(maze, from, NORTH) != MAZE_NONE) {
        visit(search, from - maze->size.columns, from);
        from -= maze->size.columns;
    }
    if (reach_end(search, from))
        return true;
    if (maze_neighbours(maze, from, adjacent) == 0)
        return false;
    const uint32_t along = maze_is_tiled(maze) ? step_along_wall(maze, from) : MAZE_NONE;
    const uint32_t first_from = from, first = along == MAZE_NONE ? adjacent[0] : along;
    uint32_t node = first;
    do {
        visit(search, node, from);
        if (reach_end(search, node))
            return true;
        const int count = maze_neighbours(maze, node, adjacent);
        const uint32_t next = adjacent[(index_of(adjacent, from) + 1) % count];
        from = node;
        node = next;
    } while (from != first_from || node != first);
    return false;
}

/* Filling the dead ends may leave loops and rooms, so breadth-first search then picks a path. */
static bool dead_end_filling(struct search *search) {
    const struct maze *maze = search->maze;
    uint8_t *labels = search->labels;
    for (uint32_t first = 0; first < maze->node_count; first++) {
        uint32_t node = first;
        while (node != MAZE_NONE && !labels[node] &&
               !(maze->tiles[node] & (TILE_WALL | TILE_ENDPOINT))) {
            uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
            const int count = maze_neighbours(maze, node, adjacent);
            int exits = 0;
            for (int i = 0; i < count; i++)
                if (!labels[adjacent[i]])
                    adjacent[exits++] = adjacent[i];
            if (exits > 1)
                break;
            labels[node] = BFS_BLOCKED;
            record_explored(search, node);
            node = exits ? adjacent[0] : MAZE_NONE;
        }
    }
    return breadth_first(search);
}

/* Tremaux's algorithm marks both ends of each passage taken. It turns back when a new passage leads
 * to a visited node, and backtracks when no unmarked passage is left. */
static bool tremaux(struct search *search) {
    const struct maze *maze = search->maze;
    uint32_t *marks = allocate(maze->node_count, sizeof *marks); /* a bit for each neighbour */
    uint32_t node = maze->start, adjacent[MAZE_NEIGHBOURS_MAX];
    visit(search, node, node);
    while (!reach_end(search, node)) {
        const int count = maze_neighbours(maze, node, adjacent);
        const int unmarked = __builtin_ctzll(~(uint64_t)marks[node]);
        if (unmarked == count) {
            if (node == maze->start)
                break;
            node = search->parents[node] - 1;
            continue;
        }
        const uint32_t next = adjacent[unmarked];
        maze_neighbours(maze, next, adjacent);
        marks[node] |= 1u << unmarked;
        marks[next] |= 1u << index_of(adjacent, node);
        if (visit(search, next, node))
            node = next;
    }
    free(marks);
    return search->solution->path.count > 0;
}

bool maze_solve(const struct maze *maze, enum maze_solver solver, struct maze_solution *solution,
                struct error *error) {
    static bool (*const solvers[])(struct search *) = {
        breadth_first, depth_first, a_star, wall_follower, dead_end_filling, tremaux, uniform_cost};
    struct search search = {.maze = maze, .solution = solution};
    if (solver == MAZE_BFS || solver == MAZE_DEAD_END)
        search.labels = allocate(maze->node_count, 1);
    else
        search.parents = allocate(maze->node_count, sizeof *search.parents);
    solution->path.count = solution->explored = 0;
    const bool arrived = solvers[solver](&search);
    free(search.parents);
    free(search.labels);
    if (arrived)
        return true;
    if (solver == MAZE_WALL_FOLLOWER && maze_shortest_length(maze) != MAZE_NONE)
        return fail(error, "the wall follower failed: its wall leads in a circle and never to "
                           "the end, which another solver can reach");
    return fail(error, MAZE_NO_PATH);
}

uint64_t maze_cheapest_cost(const struct maze *maze) {
    if (!maze->costs)
        return maze_shortest_length(maze);
    struct maze_solution solution = {0};
    maze_solve(maze, MAZE_UCS, &solution, &(struct error){0});
    const uint64_t cost = maze_path_cost(maze, &solution.path);
    free(solution.path.items);
    return cost;
}

uint32_t *maze_costs_from_start(const struct maze *maze) {
    if (!maze->costs)
        return maze_distances(maze, maze->start);
    struct maze_solution solution = {0};
    struct search search = {.maze = maze,
                            .solution = &solution,
                            .parents = allocate(maze->node_count, sizeof(uint32_t)),
                            .totals = allocate(maze->node_count, sizeof(uint32_t))};
    memset(search.totals, 0xFF, maze->node_count * sizeof(uint32_t));
    uniform_cost(&search);
    free(search.parents);
    return search.totals;
}
