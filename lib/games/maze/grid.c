#include "games/maze/grid.h"

#include "base/memory.h"

const char *const grid_shape_names[] = {"square", "hex", "circle", "weave", "graph", NULL};

enum { RINGS_MAX = 1 << 20 };

/* A circle consists of bands of rings with equal cell counts. Each band has twice as many cells per
 * ring as the band before, and starts twice as far out, so that all cells stay nearly square. */
static uint32_t ring_width(uint32_t ring) {
    if (ring < 3)
        return ring ? 6 * ring : 1;
    return 24u << (31 - __builtin_clz(ring / 3));
}

static struct grid_layer ring_of(uint32_t cell) {
    struct grid_layer ring = {.count = 1};
    for (;;) {
        const uint32_t band = ring.index < 3 ? 1 : ring.index;
        const uint32_t passed = MIN((cell - ring.first) / ring.count, band);
        ring.index += passed;
        ring.first += passed * ring.count;
        if (passed < band)
            return ring;
        ring.count = ring_width(ring.index);
    }
}

uint64_t grid_count_cells(enum grid_shape shape, struct size size) {
    uint64_t cells = 0;
    if (shape != GRID_CIRCLE) {
        const uint64_t area = (uint64_t)size.columns * size.rows;
        return __builtin_mul_overflow(area, size.levels, &cells) ? UINT64_MAX : cells;
    }
    if (size.rows > RINGS_MAX)
        return UINT64_MAX;
    for (uint32_t ring = 0; ring < size.rows; ring++)
        cells += ring_width(ring);
    return cells;
}

struct grid grid_make(enum grid_shape shape, struct size size) {
    return (struct grid){.shape = shape, .size = size, .cells = grid_count_cells(shape, size)};
}

static struct grid_neighbour beside(uint32_t cell, uint32_t other, int slot, int direction) {
    return (struct grid_neighbour){other, MAX(cell, other) * EDGE_SLOTS + slot, direction};
}

static int square_neighbours(const struct grid *grid, uint32_t cell, struct grid_neighbour *out) {
    const uint32_t columns = grid->size.columns, area = columns * grid->size.rows;
    const uint32_t on_level = grid->size.levels > 1 ? cell % area : cell, column = cell % columns;
    int count = 0;
    if (on_level >= columns)
        out[count++] = beside(cell, cell - columns, SLOT_NORTH, NORTH);
    if (column + 1 < columns)
        out[count++] = beside(cell, cell + 1, SLOT_WEST, EAST);
    if (on_level < area - columns)
        out[count++] = beside(cell, cell + columns, SLOT_NORTH, SOUTH);
    if (column > 0)
        out[count++] = beside(cell, cell - 1, SLOT_WEST, WEST);
    if (cell < grid->cells - area)
        out[count++] = beside(cell, cell + area, SLOT_THIRD, UP);
    if (cell >= area)
        out[count++] = beside(cell, cell - area, SLOT_THIRD, DOWN);
    return count;
}

static int hex_neighbours(const struct grid *grid, uint32_t cell, struct grid_neighbour *out) {
    static const struct {
        int across[2], down, slot; /* across[0] from an even row, [1] from an odd row */
    } sides[] = {{{0, 1}, -1, SLOT_THIRD}, {{1, 1}, 0, SLOT_WEST},   {{0, 1}, 1, SLOT_NORTH},
                 {{-1, 0}, 1, SLOT_THIRD}, {{-1, -1}, 0, SLOT_WEST}, {{-1, 0}, -1, SLOT_NORTH}};
    const uint32_t columns = grid->size.columns, column = cell % columns, row = cell / columns;
    int count = 0;
    for (int side = 0; side < 6; side++) {
        const uint32_t x = column + sides[side].across[row % 2], y = row + sides[side].down;
        if (x < columns && y < grid->size.rows)
            out[count++] = beside(cell, y * columns + x, sides[side].slot, side);
    }
    return count;
}

static int circle_neighbours(const struct grid *grid, uint32_t cell, struct grid_neighbour *out) {
    const struct grid_layer ring = ring_of(cell);
    const uint32_t along = cell - ring.first;
    int count = 0;
    if (ring.index + 1 < grid->size.rows) {
        const uint32_t fan = ring_width(ring.index + 1) / ring.count;
        for (uint32_t i = 0; i < fan; i++)
            out[count++] =
                beside(cell, ring.first + ring.count + along * fan + i, SLOT_NORTH, NORTH);
    }
    if (ring.index == 0)
        return count;
    const uint32_t inner_count = ring_width(ring.index - 1);
    const uint32_t inner = ring.first - inner_count + along / (ring.count / inner_count);
    const uint32_t next = ring.first + (along + 1) % ring.count;
    const uint32_t previous = ring.first + (along + ring.count - 1) % ring.count;
    out[count++] = (struct grid_neighbour){next, next * EDGE_SLOTS + SLOT_WEST, EAST};
    out[count++] = beside(cell, inner, SLOT_NORTH, SOUTH);
    out[count++] = (struct grid_neighbour){previous, cell * EDGE_SLOTS + SLOT_WEST, WEST};
    return count;
}

/* Removes the neighbours outside the mask. A bridge has no exits at its sides: the cells on either
 * side of it are neighbours of each other. */
static int apply_kinds(const struct grid *grid, uint32_t cell, struct grid_neighbour *all,
                       int count) {
    int kept = 0;
    for (int i = 0; i < count && grid_has(grid, cell); i++) {
        const struct grid_neighbour next = all[i];
        const int crosswise = next.direction % 2 ? CELL_BRIDGE_NORTH_SOUTH : CELL_BRIDGE_EAST_WEST;
        if (grid->kinds[next.cell] == crosswise)
            all[kept++] =
                beside(cell, 2 * next.cell - cell, next.edge % EDGE_SLOTS, next.direction);
        else if (grid->kinds[cell] != crosswise && grid_has(grid, next.cell))
            all[kept++] = next;
    }
    return kept;
}

int grid_neighbours(const struct grid *grid, uint32_t cell,
                    struct grid_neighbour out[static GRID_NEIGHBOURS_MAX]) {
    int count;
    if (grid->shape == GRID_HEX)
        count = hex_neighbours(grid, cell, out);
    else if (grid->shape == GRID_CIRCLE)
        count = circle_neighbours(grid, cell, out);
    else
        count = square_neighbours(grid, cell, out);
    return grid->kinds ? apply_kinds(grid, cell, out, count) : count;
}

uint32_t grid_edge_between(const struct grid *grid, uint32_t a, uint32_t b) {
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    for (int i = grid_neighbours(grid, a, adjacent); i--;)
        if (adjacent[i].cell == b)
            return adjacent[i].edge;
    return MAZE_NONE;
}

uint32_t grid_edge_target(const struct grid *grid, uint32_t edge) {
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    for (int i = grid_neighbours(grid, edge / EDGE_SLOTS, adjacent); i--;)
        if (adjacent[i].edge == edge)
            return adjacent[i].cell;
    return MAZE_NONE;
}

struct grid_layer grid_layer_of(const struct grid *grid, uint32_t cell) {
    if (grid->shape == GRID_CIRCLE)
        return ring_of(cell);
    const uint32_t count = grid->size.columns * (grid->size.levels > 1 ? grid->size.rows : 1);
    return (struct grid_layer){.index = cell / count, .first = cell - cell % count, .count = count};
}

uint32_t grid_random_cell(const struct grid *grid, struct rng *rng) {
    for (;;) {
        const uint32_t cell = rng_below(rng, grid->cells);
        if (grid_has(grid, cell))
            return cell;
    }
}

/* A bridge that is surrounded by plain cells cannot disconnect the grid. */
static bool has_room_for_bridge(const struct grid *grid, uint32_t column, uint32_t row) {
    for (uint32_t y = row - 1; y <= row + 1; y++)
        for (uint32_t x = column - 1; x <= column + 1; x++)
            if (grid->kinds[y * grid->size.columns + x] != CELL_PLAIN)
                return false;
    return true;
}

void grid_add_bridges(struct grid *grid, struct rng *rng) {
    if (!grid->kinds)
        grid->kinds = allocate(grid->cells, 1);
    for (uint32_t row = 1; row + 1 < grid->size.rows; row++)
        for (uint32_t column = 1; column + 1 < grid->size.columns; column++)
            if (has_room_for_bridge(grid, column, row) && rng_below(rng, 4))
                grid->kinds[row * grid->size.columns + column] =
                    CELL_BRIDGE_NORTH_SOUTH + rng_below(rng, 2);
}
