/* A maze is a graph. In a square maze the nodes are the tiles of the block format, walls included,
 * numbered from 0 in reading order, lowest level first, and the edges follow from the tiles. In any
 * other shape the nodes are the cells of the grid, and the edges are stored as adjacency lists. */
#pragma once

#include "base/memory.h"
#include "core/search.h"
#include "games/maze/grid.h"

enum { MAZE_TILES_MAX = 1000000000, MAZE_LISTED_CELLS_MAX = 25000000, MAZE_NEIGHBOURS_MAX = 32 };

enum { MAZE_COST_MAX = 9 };

/* The flags of a node. Plain floor has none. */
enum tile {
    TILE_FLOOR = 0,
    TILE_WALL = 1, /* in the other shapes: a cell outside the mask */
    TILE_UP = 2,
    TILE_DOWN = 4,
    TILE_START = 8,
    TILE_END = 16,  /* a maze may have several */
    TILE_PATH = 32, /* on the marked path, between the start and an end */
    TILE_EXPLORED = 64,
    TILE_KINDS = 128,
    TILE_STAIRS = TILE_UP | TILE_DOWN,
    TILE_ENDPOINT = TILE_START | TILE_END,
};

struct maze {
    enum grid_shape shape;
    struct size size; /* in tiles if the shape is square, else in cells */
    uint32_t node_count;
    uint32_t start, end; /* MAZE_NONE if not marked; `end` is the lowest-numbered end */
    uint8_t *tiles;      /* the flags of each node */
    /* Adjacency lists in compressed sparse row format: the neighbours of node n run from
     * links[first_link[n]] up to links[first_link[n + 1]]. NULL in a square maze. */
    uint32_t *first_link, *links;
    uint8_t *costs; /* of a step onto each tile of a square maze; NULL if every step costs 1 */
};

/* Counted from 0. In a circle the row is the ring, and the column is the position along it. */
struct maze_coord {
    uint32_t column, row, level;
};

/* A dynamic array of nodes, or of pairs of nodes. Its owner frees `items`. */
struct nodes {
    uint32_t *items;
    size_t count, capacity;
};

static inline void nodes_reserve(struct nodes *list, size_t needed) {
    list->items = reserve(list->items, &list->capacity, needed, sizeof *list->items);
}

static inline void nodes_add(struct nodes *list, uint32_t node) {
    if (list->count == list->capacity)
        nodes_reserve(list, list->count + 1);
    list->items[list->count++] = node;
}

/* Creates a maze that is all floor and has no adjacency lists. Refuses a size over the limits. */
bool maze_create(struct maze *maze, enum grid_shape shape, struct size size, struct error *error);
/* Builds the adjacency lists of a maze that is not square. Repeated pairs count once. */
bool maze_link(struct maze *maze, const struct nodes *pairs, struct error *error);
void maze_free(struct maze *maze); /* zeroes the maze; a zeroed maze may be freed again */

static inline bool maze_is_tiled(const struct maze *maze) {
    return maze->shape == GRID_SQUARE;
}

static inline uint32_t maze_cost(const struct maze *maze, uint32_t node) {
    return maze->costs ? maze->costs[node] : 1;
}

uint64_t maze_path_cost(const struct maze *maze, const struct nodes *path); /* the start is free */

/* Lists the nodes one step away, clockwise, and returns their count. */
int maze_neighbours(const struct maze *maze, uint32_t node,
                    uint32_t out[static MAZE_NEIGHBOURS_MAX]);
bool maze_has_passage(const struct maze *maze, uint32_t a, uint32_t b);
/* The neighbour in that direction, or MAZE_NONE if no passage leads there. */
uint32_t maze_step(const struct maze *maze, uint32_t node, enum maze_direction direction);
/* The direction from a to b, as the grid numbers directions; -1 if the two are not adjacent. */
int maze_direction(const struct maze *maze, uint32_t a, uint32_t b);

struct maze_coord maze_coord_of(const struct maze *maze, uint32_t node);

static inline uint32_t maze_tile_at(const struct maze *maze, struct maze_coord at) {
    return (at.level * maze->size.rows + at.row) * maze->size.columns + at.column;
}

/* The block format draws W by H square cells as 2W+1 by 2H+1 tiles. `cells` is W by H. */
struct size maze_size_in_tiles(struct size cells);
uint32_t maze_tile_of_cell(struct size cells, uint32_t cell);
/* The tile on that side of a tile, whether or not it is a wall. The side must exist. */
uint32_t maze_tile_beside(uint32_t columns, uint32_t tile, enum maze_direction side);
/* Whether a square maze's tiles follow that pattern, rather than forming rooms. */
bool maze_has_cells(const struct maze *maze);

/* A node as users write it, counting from 1: "3,5", "3,5,2", or a cell number. */
struct node_name {
    char text[36];
};
struct node_name maze_node_name(const struct maze *maze, uint32_t node);
bool maze_parse_node(const struct maze *maze, const char *text, uint32_t *node,
                     struct error *error);

void maze_set_start(struct maze *maze, uint32_t node);
void maze_add_end(struct maze *maze, uint32_t node);
void maze_clear(struct maze *maze, enum tile marks); /* clears those flags on every node */
void maze_mark_path(struct maze *maze, const struct nodes *path); /* replaces any marked path */
bool maze_is_marked(const struct maze *maze);
/* For a path that is marked only in its cells: also marks the tiles between those cells. */
void maze_connect_marks(struct maze *maze);

/* The game: one player walks a square maze. A move is an enum maze_direction. The first score is
 * the steps taken, and the second is the length of a shortest path. */
extern const struct game maze_game;

enum { WALK_TILES_MAX = 60000 };
enum maze_setting { WALK_SIZE, WALK_LEVELS, WALK_ALGORITHM, WALK_FOG };

struct maze_walk {
    struct size size;
    uint32_t start, end, current;
    int32_t steps, shortest;
    int32_t has_fog;
    uint8_t tiles[WALK_TILES_MAX]; /* TILE_PATH where visited, TILE_EXPLORED where seen */
};

/* Shared by rules.c, text.c, scene.c and players.c. */
struct maze walk_maze(const struct maze_walk *walk); /* borrows the walk's tiles */
bool walk_begin(struct maze_walk *walk, const struct maze *maze, const struct rules *rules,
                struct error *error);
char walk_symbol(const struct maze_walk *walk, uint32_t node, enum position_format format);
void walk_write(const void *state, enum position_format format, struct text *out);
enum reading walk_read(void *state, const struct rules *rules, const char *text,
                       struct error *error);
/* Reads a maze or a position in one, with its start at the player and its ends marked. */
enum read_status walk_read_maze(struct reader *reader, struct maze *maze, struct error *error);
enum read_status maze_read_sheet(struct reader *reader, struct puzzle_sheet *sheet,
                                 struct error *error);
enum read_status walk_read_entry(struct reader *reader, const struct rules *rules, void *state,
                                 struct error *error);
void walk_draw(const struct draw_request *request, struct scene *scene);
void walk_draw_logo(const struct draw_request *request, struct scene *scene);
extern const struct puzzle_controls walk_controls;
extern const struct strategy walk_strategies[];
void walk_write_hint(const void *state, int move, const char *reason, struct text *out);
