/* Walking a square maze, as a game for one. The score is the steps taken, against the fewest. */
#pragma once

#include "base/reader.h"
#include "core/game.h"
#include "games/maze/maze.h"

extern const struct game maze_game;

/* What follows is shared with play_view.c. A move is an enum direction. */

enum { WALK_TILES_MAX = 60000 };
enum walk_setting { WALK_SIZE, WALK_LEVELS, WALK_ALGORITHM, WALK_FOG };

struct walk {
    struct size size;
    uint32_t start, end, place;
    int32_t steps, shortest;
    int32_t has_fog;
    uint8_t tiles[WALK_TILES_MAX]; /* TILE_WAY where it is trodden, TILE_EXPLORED where seen */
};

/* Borrows the walk's tiles. */
static inline struct maze walk_maze(const struct walk *walk) {
    return (struct maze){
        GRID_SQUARE, walk->size, walk->size.columns * walk->size.rows * walk->size.levels,
        walk->start, walk->end,  (uint8_t *)walk->tiles};
}

/* Stands at the start of a copy of the maze. */
bool walk_begin(struct walk *walk, const struct maze *maze, const struct rules *rules,
                struct error *error);

enum reading walk_read(void *state, const struct rules *rules, const char *text,
                       struct error *error);
enum read_status walk_read_next(struct reader *reader, const struct rules *rules, void *state,
                                struct error *error);
void walk_write(const void *state, enum position_format form, struct text *out);
void walk_draw(const struct draw_request *moment, struct scene *scene);
