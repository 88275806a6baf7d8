#include "cmd/maze/files.h"

#include <string.h>

#include "base/memory.h"
#include "games/maze/draw/draw.h"

enum { ANIMATED_NODES_MAX = 50000 };

bool maze_can_animate(enum grid_shape shape, struct size size, struct error *error) {
    if (shape == GRID_GRAPH)
        return fail(error, "an edge list without a shape cannot be animated");
    if (grid_count_cells(shape, size) > ANIMATED_NODES_MAX)
        return fail(error, "the maze is too large to animate: the limit is %d %s",
                    ANIMATED_NODES_MAX, shape == GRID_SQUARE ? "tiles" : "cells");
    return true;
}

static void show(struct animation *animation, const struct maze *maze, const char *format,
                 size_t first, size_t second) {
    struct scene scene = {0};
    struct text caption = {0};
    struct error ignored;
    text_printf(&caption, format, first, second);
    if (maze_draw(maze, &(struct maze_view){.as_text = true}, &scene, &ignored))
        animation_show(animation, &scene, caption.bytes);
    scene_free(&scene);
    text_free(&caption);
}

/* Shows the maze after `count` passages. The rest is solid, and the newest passage is marked. */
static void show_part(struct animation *animation, const struct maze *maze,
                      const struct nodes *passages, size_t count) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    struct maze partial;
    struct error ignored;
    if (!maze_create(&partial, maze->shape, maze->size, &ignored))
        return;
    memset(partial.tiles, TILE_WALL, partial.node_count);
    for (size_t i = 0; i < 2 * count; i += 2) {
        const uint32_t low = MIN(passages->items[i], passages->items[i + 1]);
        const uint32_t high = MAX(passages->items[i], passages->items[i + 1]);
        const bool stairs = maze_is_tiled(maze) && high - low == area;
        const enum tile mark = i + 2 == 2 * count ? TILE_PATH : TILE_FLOOR;
        partial.tiles[low] = (partial.tiles[low] & ~TILE_WALL) | mark | (stairs ? TILE_UP : 0);
        partial.tiles[high] = (partial.tiles[high] & ~TILE_WALL) | mark | (stairs ? TILE_DOWN : 0);
        if (maze_is_tiled(maze) && !stairs)
            partial.tiles[(low + high) / 2] = mark;
    }
    if (maze_is_tiled(maze) ||
        maze_link(&partial, &(struct nodes){.items = passages->items, .count = 2 * count},
                  &ignored))
        show(animation, &partial, "passage %zu of %zu", count, passages->count / 2);
    maze_free(&partial);
}

void maze_animate_carving(struct animation *animation, const struct maze *maze,
                          const struct nodes *passages) {
    const size_t all = passages->count / 2;
    animation_begin(animation);
    for (size_t count = 1; count < all; count++)
        if (animation_step(animation))
            show_part(animation, maze, passages, count);
    show(animation, maze, "passage %zu of %zu", all, all);
    animation_end(animation);
}

void maze_animate_search(struct animation *animation, struct maze *maze,
                         const struct maze_solution *solution) {
    const struct nodes *order = solution->order;
    animation_begin(animation);
    maze_clear(maze, TILE_PATH);
    for (size_t i = 0; i < order->count; i++) {
        maze->tiles[order->items[i]] |= TILE_EXPLORED | TILE_PATH;
        if (animation_step(animation))
            show(animation, maze, "explored %zu", i + 1, 0);
        maze->tiles[order->items[i]] &= ~TILE_PATH;
    }
    maze_mark_path(maze, &solution->path);
    show(animation, maze, solution->path.count ? "explored %zu, length %zu" : "explored %zu",
         order->count, solution->path.count - 1);
    animation_end(animation);
}
