#include "cmd/maze/animate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/draw/scene.h"

enum { ANIMATED_PLACES_MAX = 50000 };

bool maze_can_animate(enum grid_shape shape, uint64_t places, struct error *error) {
    if (shape == GRID_GRAPH)
        return fail(error, "a bare edge list has no shape to animate");
    return places <= ANIMATED_PLACES_MAX ||
           fail(error, "the maze is too large to animate: the limit is %d %s", ANIMATED_PLACES_MAX,
                shape == GRID_SQUARE ? "tiles" : "cells");
}

static void show(struct animation *animation, const struct maze *maze, const char *format,
                 size_t first, size_t second) {
    struct scene scene = {0};
    struct text caption = {0};
    struct error never;
    text_printf(&caption, format, first, second);
    if (maze_scene(maze, &(struct maze_view){.in_characters = true}, &scene, &never))
        animation_show(animation, &scene, caption.bytes);
    scene_free(&scene);
    text_free(&caption);
}

/* Shows the maze as it was after some passages: all else is solid, and the newest is marked. */
static void show_part(struct animation *animation, const struct maze *maze,
                      const struct places *passages, size_t count) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    struct maze part;
    struct error never;
    if (!maze_create(&part, maze->shape, maze->size, &never))
        return;
    memset(part.tiles, TILE_WALL, part.places);
    for (size_t i = 0; i < 2 * count; i += 2) {
        const uint32_t low = MIN(passages->items[i], passages->items[i + 1]);
        const uint32_t high = MAX(passages->items[i], passages->items[i + 1]);
        const bool stairs = maze_is_tiled(maze) && high - low == area;
        const enum tile mark = i + 2 == 2 * count ? TILE_WAY : TILE_FLOOR;
        part.tiles[low] = (part.tiles[low] & ~TILE_WALL) | mark | (stairs ? TILE_UP : 0);
        part.tiles[high] = (part.tiles[high] & ~TILE_WALL) | mark | (stairs ? TILE_DOWN : 0);
        if (maze_is_tiled(maze) && !stairs)
            part.tiles[(low + high) / 2] = mark;
    }
    if (maze_is_tiled(maze) ||
        maze_link(&part, &(struct places){passages->items, 2 * count}, &never))
        show(animation, &part, "passage %zu of %zu", count, passages->count / 2);
    maze_free(&part);
}

void maze_animate_carving(struct animation *animation, const struct maze *maze,
                          const struct places *passages) {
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
    const struct places *order = solution->order;
    animation_begin(animation);
    maze_clear(maze, TILE_WAY);
    for (size_t i = 0; i < order->count; i++) {
        maze->tiles[order->items[i]] |= TILE_EXPLORED | TILE_WAY;
        if (animation_step(animation))
            show(animation, maze, "explored %zu", i + 1, 0);
        maze->tiles[order->items[i]] &= ~TILE_WAY;
    }
    maze_mark_way(maze, &solution->way);
    show(animation, maze, solution->way.count ? "explored %zu, length %zu" : "explored %zu",
         order->count, solution->way.count - 1);
    animation_end(animation);
}
