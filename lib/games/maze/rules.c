#include "games/maze/maze.h"

#include <ctype.h>
#include <string.h>

#include "games/maze/generate/generate.h"
#include "games/maze/solve.h"

enum { STEPS_PER_TILE_MAX = 100 }; /* a longer walk is lost, so that every game ends */

static const char move_letters[] = "neswud";

struct maze walk_maze(const struct maze_walk *walk) {
    return (struct maze){.shape = GRID_SQUARE,
                         .size = walk->size,
                         .node_count = walk->size.columns * walk->size.rows * walk->size.levels,
                         .start = walk->start,
                         .end = walk->end,
                         .tiles = (uint8_t *)walk->tiles};
}

/* The player sees along every straight passage: the 3x3 block around each of its tiles. */
static void move_to(struct maze_walk *walk, uint32_t node) {
    const struct maze maze = walk_maze(walk);
    walk->current = node;
    walk->tiles[node] |= TILE_PATH;
    for (int side = NORTH; side <= WEST; side++) {
        for (uint32_t seen = node; seen != MAZE_NONE; seen = maze_step(&maze, seen, side)) {
            const struct maze_coord at = maze_coord_of(&maze, seen);
            for (int i = 0; i < 9; i++) {
                const struct maze_coord near = {at.column + i % 3 - 1, at.row + i / 3 - 1,
                                                at.level};
                if (near.column < maze.size.columns && near.row < maze.size.rows)
                    walk->tiles[maze_tile_at(&maze, near)] |= TILE_EXPLORED;
            }
        }
    }
}

/* Copies the maze into the state, and puts the player at its start. */
bool walk_begin(struct maze_walk *walk, const struct maze *maze, const struct rules *rules,
                struct error *error) {
    if (!maze_is_tiled(maze))
        return fail(error, "only square mazes can be played; maze-show prints the other shapes");
    if (maze->costs)
        return fail(error, "a maze with step costs cannot be played; maze-show draws it");
    if (maze->node_count > WALK_TILES_MAX)
        return fail(error, "a playable maze has at most %d tiles, and this one has %u",
                    WALK_TILES_MAX, maze->node_count);
    const uint32_t shortest = maze_shortest_length(maze);
    if (shortest == MAZE_NONE)
        return fail(error, MAZE_NO_PATH);
    *walk = (struct maze_walk){.size = maze->size,
                               .start = maze->start,
                               .end = maze->end,
                               .shortest = (int32_t)shortest,
                               .has_fog = rules->value[WALK_FOG]};
    for (uint32_t node = 0; node < maze->node_count; node++)
        walk->tiles[node] = maze->tiles[node] & ~(TILE_PATH | TILE_EXPLORED);
    move_to(walk, maze->start);
    return true;
}

static void init(void *state, const struct rules *rules, struct rng *deal) {
    const int32_t size = rules->value[WALK_SIZE];
    struct maze_recipe recipe = {
        .size = {SETTING_COLUMNS(size), SETTING_ROWS(size), rules->value[WALK_LEVELS]},
        .algorithm = rules->value[WALK_ALGORITHM]};
    struct maze maze = {0};
    struct error error;
    memset(state, 0, sizeof(struct maze_walk));
    if (maze_generate(&recipe, deal ? rng_next(deal) : 0, &maze, NULL, &error))
        walk_begin(state, &maze, rules, &error);
    maze_free(&maze);
}

static int winner(const void *state) {
    const struct maze_walk *walk = state;
    return walk->tiles[walk->current] & TILE_END ? 1 : 2;
}

static int turn(const void *state) {
    const struct maze_walk *walk = state;
    const uint32_t step_limit = STEPS_PER_TILE_MAX * walk_maze(walk).node_count;
    return winner(walk) == 1 || (uint32_t)walk->steps >= step_limit ? TURN_OVER : 1;
}

static int list_moves(const void *state, int *out) {
    const struct maze_walk *walk = state;
    const struct maze maze = walk_maze(walk);
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
    const int count = turn(walk) == TURN_OVER ? 0 : maze_neighbours(&maze, walk->current, adjacent);
    for (int i = 0; i < count; i++)
        out[i] = maze_direction(&maze, walk->current, adjacent[i]);
    return count;
}

static void play(void *state, int move) {
    struct maze_walk *walk = state;
    const struct maze maze = walk_maze(walk);
    walk->steps++;
    move_to(walk, maze_step(&maze, walk->current, move));
}

static int score(const void *state, int player) {
    const struct maze_walk *walk = state;
    return player == 1 ? walk->steps : walk->shortest;
}

static uint64_t hash(const void *state) {
    return mix64(((const struct maze_walk *)state)->current);
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    snprintf(name, MOVE_NAME_MAX, "%c", move_letters[move % DIRECTIONS]);
}

static int parse_move(const char *name) {
    const char *found = strchr(move_letters, tolower((unsigned char)name[0]));
    return found && strlen(name) == 1 ? (int)(found - move_letters) : NO_MOVE;
}

static void observe(const void *state, struct observer *out) {
    const struct maze_walk *walk = state;
    const struct maze maze = walk_maze(walk);
    const struct maze_coord at = maze_coord_of(&maze, walk->current);
    out->open(out, NULL, 0);
    out->integer(out, "column", at.column + 1);
    out->integer(out, "row", at.row + 1);
    out->integer(out, "level", at.level + 1);
    out->close(out);
}

static const struct setting settings[] = {
    [WALK_SIZE] = {.letter = 'z',
                   .name = "size",
                   .help = "the size in cells",
                   .kind = SETTING_SIZE,
                   .default_value = SIZE_SETTING(13, 9),
                   .min = 2,
                   .max = 50,
                   .shapes_board = true},
    [WALK_LEVELS] = {.name = "levels",
                     .help = "the number of levels, joined by stairs",
                     .default_value = 1,
                     .min = 1,
                     .max = 5,
                     .shapes_board = true},
    [WALK_ALGORITHM] = {.letter = 'a',
                        .name = "algorithm",
                        .help = "the carving algorithm",
                        .kind = SETTING_CHOICE,
                        .default_value = MAZE_RECURSE,
                        .shapes_board = true,
                        .choices = maze_algorithm_names},
    [WALK_FOG] = {.name = "fog",
                  .help = "hide the tiles that you have not seen",
                  .kind = SETTING_CHOICE,
                  .choices = (const char *const[]){"off", "on", NULL}},
    {0},
};

const struct game maze_game = {
    .name = "maze",
    .title = "Maze",
    .manual = "Walk from the start, S, to the end, E, in as few steps as you can. You are the @. "
              "Stairs lead up from a U, down from a D, and both ways from an X. A move is n, e, s, "
              "w, u or d.",
    .state_size = sizeof(struct maze_walk),
    .seats = 1,
    .max_moves = DIRECTIONS,
    .settings = settings,
    .init = init,
    .read = walk_read,
    .write = walk_write,
    .turn = turn,
    .moves = list_moves,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = name_move,
    .parse_move = parse_move,
    .observe = observe,
    .winner = winner,
    .write_hint = walk_write_hint,
    .draw = walk_draw,
    .draw_logo = walk_draw_logo,
    .strategies = walk_strategies,
    .is_puzzle = true,
    .controls = &walk_controls,
    .read_entry = walk_read_entry,
    .read_sheet = maze_read_sheet,
};
