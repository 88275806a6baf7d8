#include "cmd/maze/animate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/draw/draw.h"

enum { ANIMATED_NODES_MAX = 50000 };

bool maze_can_animate(enum grid_shape shape, uint64_t node_count, struct error *error) {
    if (shape == GRID_GRAPH)
        return fail(error, "a bare edge list has no shape to animate");
    return node_count <= ANIMATED_NODES_MAX ||
           fail(error, "the maze is too large to animate: the limit is %d %s", ANIMATED_NODES_MAX,
                shape == GRID_SQUARE ? "tiles" : "cells");
}

static void show(struct animation *animation, const struct maze *maze, const char *format,
                 size_t first, size_t second) {
    struct scene scene = {0};
    struct text caption = {0};
    struct error never;
    text_printf(&caption, format, first, second);
    if (maze_draw(maze, &(struct maze_view){.as_text = true}, &scene, &never))
        animation_show(animation, &scene, caption.bytes);
    scene_free(&scene);
    text_free(&caption);
}

/* Shows the maze as it was after some passages: all else is solid, and the newest is marked. */
static void show_part(struct animation *animation, const struct maze *maze,
                      const struct nodes *passages, size_t count) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    struct maze component;
    struct error never;
    if (!maze_create(&component, maze->shape, maze->size, &never))
        return;
    memset(component.tiles, TILE_WALL, component.node_count);
    for (size_t i = 0; i < 2 * count; i += 2) {
        const uint32_t low = MIN(passages->items[i], passages->items[i + 1]);
        const uint32_t high = MAX(passages->items[i], passages->items[i + 1]);
        const bool stairs = maze_is_tiled(maze) && high - low == area;
        const enum tile mark = i + 2 == 2 * count ? TILE_PATH : TILE_FLOOR;
        component.tiles[low] = (component.tiles[low] & ~TILE_WALL) | mark | (stairs ? TILE_UP : 0);
        component.tiles[high] =
            (component.tiles[high] & ~TILE_WALL) | mark | (stairs ? TILE_DOWN : 0);
        if (maze_is_tiled(maze) && !stairs)
            component.tiles[(low + high) / 2] = mark;
    }
    if (maze_is_tiled(maze) ||
        maze_link(&component, &(struct nodes){passages->items, 2 * count}, &never))
        show(animation, &component, "passage %zu of %zu", count, passages->count / 2);
    maze_free(&component);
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
