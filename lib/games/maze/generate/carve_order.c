#include "games/maze/generate/carving.h"

/* Opens a random edge from the cell to one that comes before `limit`, if there is one. */
static void open_backward(struct carver *carver, uint32_t cell, uint32_t limit) {
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    const int all = grid_neighbours(carver->carving->grid, cell, adjacent);
    int count = 0;
    for (int i = 0; i < all; i++)
        if (adjacent[i].cell < limit)
            adjacent[count++] = adjacent[i];
    if (count)
        carving_open(carver->carving, adjacent[rng_below(&carver->rng, count)].edge);
}

/* The fast paths carve a rectangle a row at a time. Both algorithms make the top row a corridor.
 * The row functions take copies, which the compiler can keep in registers. */
static void carve_rows(struct carver *carver,
                       struct rng (*carve_row)(struct carving, struct grid_layer, struct rng)) {
    const struct size size = carver->carving->grid->size;
    struct grid_layer row = {.count = size.columns};
    for (uint32_t cell = 1; cell < size.columns; cell++)
        carving_open(carver->carving, cell * EDGE_SLOTS + SLOT_WEST);
    while (carving_end_layer(carver->carving, row) && ++row.index < size.rows) {
        row.first += row.count;
        carver->rng = carve_row(*carver->carving, row, carver->rng);
    }
}

static struct rng binary_tree_row(struct carving carving, struct grid_layer row, struct rng rng) {
    uint64_t coins = 0;
    for (uint32_t x = 0; x < row.count; x++, coins >>= 1) {
        if (x % 64 == 0)
            coins = rng_next(&rng) | (x == 0);
        carving_open(&carving, (row.first + x) * EDGE_SLOTS + (coins & 1 ? SLOT_NORTH : SLOT_WEST));
    }
    return rng;
}

void carve_binary_tree(struct carver *carver) {
    if (grid_is_rectangle(carver->carving->grid))
        carve_rows(carver, binary_tree_row);
    else
        for (uint32_t cell = 1; cell < carver->carving->grid->cells; cell++)
            open_backward(carver, cell, cell);
}

/* Branchless: each cell opens one edge, either east, or north from a random cell of its run. */
static struct rng sidewinder_row(struct carving carving, struct grid_layer row, struct rng rng) {
    const uint32_t last = row.first + row.count - 1;
    for (uint32_t cell = row.first, run = 1; cell <= last; cell++) {
        const uint64_t bits = rng_next(&rng);
        const uint32_t extends = -(uint32_t)(bits & (cell != last)); /* all ones, or none */
        const uint32_t north = (cell - ((bits >> 32) * run >> 32)) * EDGE_SLOTS + SLOT_NORTH;
        const uint32_t east = (cell + 1) * EDGE_SLOTS + SLOT_WEST;
        carving_open(&carving, (east & extends) | (north & ~extends));
        run = (run & extends) + 1;
    }
    return rng;
}

void carve_sidewinder(struct carver *carver) {
    const struct grid *grid = carver->carving->grid;
    if (grid_is_rectangle(grid)) {
        carve_rows(carver, sidewinder_row);
        return;
    }
    for (uint32_t first = 0, count; first < grid->cells; first += count) {
        count = grid->shape == GRID_CIRCLE ? grid_layer_of(grid, first).count : grid->size.columns;
        for (uint32_t cell = first, run = 1; cell < first + count; cell++, run++) {
            if (cell + 1 < first + count && (first == 0 || rng_below(&carver->rng, 2))) {
                carving_open(carver->carving, (cell + 1) * EDGE_SLOTS + SLOT_WEST);
            } else {
                open_backward(carver, cell - rng_below(&carver->rng, run), first);
                run = 0;
            }
        }
    }
}

/* A box of cells. Each axis has the number of the slot of the edges that run along it. */
struct room {
    uint32_t first, extent[3];
};

static int longest_axis(const struct room *room, struct rng *rng) {
    int longest = 0;
    for (int axis = 1, ties = 1; axis < 3; axis++) {
        if (room->extent[axis] < room->extent[longest])
            continue;
        ties = room->extent[axis] == room->extent[longest] ? ties + 1 : 1;
        if (ties == 1 || rng_below(rng, ties) == 0)
            longest = axis;
    }
    return longest;
}

/* Splits the room by a wall with one door. Keeps the smaller part and returns the larger. */
static struct room divide(struct carver *carver, struct room *room) {
    const struct size size = carver->carving->grid->size;
    const uint32_t stride[] = {1, size.columns, size.columns * size.rows};
    const int axis = longest_axis(room, &carver->rng);
    const uint32_t cut = 1 + rng_below(&carver->rng, room->extent[axis] - 1);
    struct room near = *room, far = *room;
    near.extent[axis] = cut;
    far.extent[axis] -= cut;
    far.first += cut * stride[axis];

    uint32_t door = far.first;
    for (int other = 0; other < 3; other++)
        if (other != axis && far.extent[other] > 1)
            door += rng_below(&carver->rng, far.extent[other]) * stride[other];
    carving_open(carver->carving, door * EDGE_SLOTS + axis);
    *room = cut <= far.extent[axis] ? near : far;
    return cut <= far.extent[axis] ? far : near;
}

void carve_division(struct carver *carver) {
    const struct size size = carver->carving->grid->size;
    /* Recursive division with an explicit stack. Continuing with the smaller part at least halves
     * the cells, so the stack never holds more than 32 rooms. */
    struct room stack[33] = {{.extent = {size.columns, size.rows, size.levels}}};
    for (int count = 1; count > 0;) {
        struct room room = stack[--count];
        while (room.extent[0] * room.extent[1] * room.extent[2] > 1)
            stack[count++] = divide(carver, &room);
    }
}
