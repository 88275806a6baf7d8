#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/generate/carving.h"

/* The state of a cell in the tree is ENTERED plus the direction of the step that entered it. */
enum { UNVISITED, FRONTIER, ENTERED, ROOT = ENTERED + DIRECTIONS };

/* A multiple of every neighbour count, so a number below it can be drawn before the count is known
 * and still choose uniformly. */
enum { DRAW_RANGE = 60 };

struct tree {
    struct carver *carver;
    uint8_t *states;
};

static struct tree tree_create(struct carver *carver, uint32_t *root) {
    const struct grid *grid = carver->carving->grid;
    const struct tree tree = {.carver = carver, .states = allocate(grid->cells, 1)};
    *root = grid_random_cell(grid, &carver->rng);
    tree.states[*root] = ROOT;
    return tree;
}

/* Lists a cell's neighbours that are in the tree, or those that are not. */
static int tree_neighbours(struct tree tree, uint32_t cell, bool inside,
                           struct grid_neighbour *out) {
    const int all = grid_neighbours(tree.carver->carving->grid, cell, out);
    int count = 0;
    for (int i = 0; i < all; i++) {
        out[count] = out[i];
        count += (tree.states[out[i].cell] >= ENTERED) == inside;
    }
    return count;
}

/* Carves from a cell to a random neighbour outside the tree, and returns it; or MAZE_NONE. */
static uint32_t tree_extend(struct tree tree, uint32_t cell) {
    struct carver *carver = tree.carver;
    struct grid_neighbour unvisited[GRID_NEIGHBOURS_MAX];
    const int count = tree_neighbours(tree, cell, false, unvisited);
    if (count == 0)
        return MAZE_NONE;
    struct grid_neighbour next =
        unvisited[rng_below(&carver->rng, DRAW_RANGE) * count / DRAW_RANGE];
    /* A texture redraws, up to three times, a direction that it does not favour. */
    for (int redraws = carver->texture == TEXTURE_EVEN ? 0 : 3; redraws > 0; redraws--) {
        const bool straight = ENTERED + next.direction == tree.states[cell];
        if (straight != (carver->texture == TEXTURE_STRAIGHT))
            next = unvisited[rng_below(&carver->rng, count)];
    }
    carving_open(carver->carving, next.edge);
    tree.states[next.cell] = ENTERED + next.direction;
    return next.cell;
}

/* Joins a frontier cell to a random neighbour in the tree. */
static void tree_attach(struct tree tree, uint32_t cell) {
    struct grid_neighbour parents[GRID_NEIGHBOURS_MAX];
    const int count = tree_neighbours(tree, cell, true, parents);
    carving_open(tree.carver->carving, parents[rng_below(&tree.carver->rng, count)].edge);
    tree.states[cell] = ROOT;
}

/* Marks a cell's unvisited neighbours as frontier, and appends them to the list. */
static void tree_add_frontier(struct tree tree, uint32_t cell, struct nodes *added) {
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    const int count = grid_neighbours(tree.carver->carving->grid, cell, adjacent);
    for (int i = 0; i < count; i++) {
        if (tree.states[adjacent[i].cell] == UNVISITED) {
            tree.states[adjacent[i].cell] = FRONTIER;
            nodes_add(added, adjacent[i].cell);
        }
    }
}

/* The growing-tree algorithm. Always taking the newest cell makes it a depth-first search. */
void carve_growing_tree(struct carver *carver) {
    const double newest = carver->newest;
    struct nodes active = {0};
    uint32_t root;
    const struct tree tree = tree_create(carver, &root);
    nodes_add(&active, root);
    while (active.count) {
        const bool take_newest =
            newest >= 1 || (newest > 0 && rng_below(&carver->rng, 1000000) < newest * 1000000);
        const size_t at = take_newest ? active.count - 1 : rng_below(&carver->rng, active.count);
        const uint32_t next = tree_extend(tree, active.items[at]);
        if (next == MAZE_NONE)
            active.items[at] = active.items[--active.count];
        else
            nodes_add(&active, next);
    }
    free(active.items);
    free(tree.states);
}

static inline unsigned get_nibble(const uint8_t *bits, uint32_t cell) {
    return bits[cell / 2] >> cell % 2 * 4 & 15;
}

static inline void or_nibble(uint8_t *bits, uint32_t cell, unsigned value) {
    bits[cell / 2] |= value << cell % 2 * 4;
}

/* Branchless, since a branch would often be mispredicted: only 0 - 1 sets the top bit. */
static inline unsigned is_unvisited(const uint8_t *bits, uint32_t cell, bool exists) {
    static const uint8_t halves[] = {0x0F, 0xF0};
    return exists ? ((bits[cell / 2] & halves[cell % 2]) - 1u) >> 31 : 0;
}

/* Tabulates the direction that each random number chooses from each subset of the four. */
static void list_choices(uint8_t choices[DRAW_RANGE][16]) {
    for (int set = 1; set < 16; set++) {
        const int faces = DRAW_RANGE / __builtin_popcount(set);
        for (int direction = NORTH, face = 0; direction <= WEST; direction++)
            for (int i = 0; i < faces && set >> direction & 1; i++)
                choices[face++][set] = direction;
    }
}

/* Makes the same maze as the growing tree, with no memory but the carving. A rectangle uses two of
 * a cell's four bits. The other two store the direction of entry, which replaces the stack. The
 * direction is stored ^ 1, so that a visited cell is never 0: EAST becomes 0, but comes with a west
 * edge. */
static void recurse_in_rectangle(struct carver *carver) {
    enum { W = 1 << SLOT_WEST, N = 1 << SLOT_NORTH };
    static const uint8_t leaving[] = {N, 0, 0, W};
    static const uint8_t entering[] = {(NORTH ^ 1) << 2, (EAST ^ 1) << 2 | W, (SOUTH ^ 1) << 2 | N,
                                       (WEST ^ 1) << 2};
    static const int across[] = {0, 1, 0, -1};
    uint8_t choices[DRAW_RANGE][16];
    list_choices(choices);

    const struct grid *grid = carver->carving->grid;
    const uint32_t columns = grid->size.columns, last_row = grid->cells - columns;
    const uint32_t stride[] = {-columns, 1, columns, -1};
    const uint32_t root = grid_random_cell(grid, &carver->rng);
    struct rng rng = carver->rng;
    uint8_t *bits = carver->carving->bits;
    or_nibble(bits, root, entering[NORTH]);
    for (uint32_t cell = root, column = root % columns;;) {
        const unsigned unvisited = is_unvisited(bits, cell - columns, cell >= columns) << NORTH |
                                   is_unvisited(bits, cell + 1, column + 1 < columns) << EAST |
                                   is_unvisited(bits, cell + columns, cell < last_row) << SOUTH |
                                   is_unvisited(bits, cell - 1, column > 0) << WEST;
        if (unvisited) {
            const int direction = choices[rng_below(&rng, DRAW_RANGE)][unvisited];
            or_nibble(bits, cell, leaving[direction]);
            cell += stride[direction];
            column += across[direction];
            or_nibble(bits, cell, entering[direction]);
        } else if (cell != root) {
            const unsigned direction = get_nibble(bits, cell) >> 2 ^ 1;
            cell -= stride[direction];
            column -= across[direction];
        } else {
            break;
        }
    }
    for (uint32_t i = grid->cells / 2 + 1; i--;)
        bits[i] &= (W | N) * 0x11;
    carver->rng = rng;
}

void carve_recurse(struct carver *carver) {
    const struct carving *carving = carver->carving;
    carver->newest = 1;
    if (grid_is_rectangle(carving->grid) && carver->texture == TEXTURE_EVEN && !carving->passages)
        recurse_in_rectangle(carver);
    else
        carve_growing_tree(carver);
}

/* Randomized Prim's algorithm, which picks a random frontier cell rather than a lightest edge. */
void carve_prim(struct carver *carver) {
    struct nodes frontier = {0};
    uint32_t cell;
    const struct tree tree = tree_create(carver, &cell);
    tree_add_frontier(tree, cell, &frontier);
    while (frontier.count) {
        const uint32_t at = rng_below(&carver->rng, frontier.count);
        cell = frontier.items[at];
        frontier.items[at] = frontier.items[--frontier.count];
        tree_attach(tree, cell);
        tree_add_frontier(tree, cell, &frontier);
    }
    free(frontier.items);
    free(tree.states);
}

void carve_hunt_and_kill(struct carver *carver) {
    const uint32_t cells = carver->carving->grid->cells;
    struct nodes added = {0};
    uint32_t cell;
    const struct tree tree = tree_create(carver, &cell);
    /* No frontier cell comes before `hunted`, so a hunt need not rescan from the top. */
    for (uint32_t hunted = cell;; tree_attach(tree, cell)) {
        for (; cell != MAZE_NONE; cell = tree_extend(tree, cell))
            for (tree_add_frontier(tree, cell, &added); added.count; added.count--)
                hunted = MIN(hunted, added.items[added.count - 1]);
        const uint8_t *found = memchr(tree.states + hunted, FRONTIER, cells - hunted);
        if (!found)
            break;
        hunted = found - tree.states;
        cell = hunted;
    }
    free(added.items);
    free(tree.states);
}
