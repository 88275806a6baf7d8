#include "games/maze/play.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/puzzle_controls.h"
#include "core/search.h"
#include "games/maze/bfs.h"
#include "games/maze/generate/generate.h"
#include "games/maze/solve.h"

enum { STEPS_A_TILE = 100 }; /* after so many a walk is lost, so that any player's game ends */

static const char letters[] = "neswud";
static const char *const words[] = {"north", "east",          "south",
                                    "west",  "up the stairs", "down the stairs"};

static uint32_t step_from(const struct walk *walk, uint32_t place, int direction) {
    const struct maze maze = walk_maze(walk);
    return maze_step(&maze, place, direction);
}

static void see_around(struct walk *walk, uint32_t place) {
    const struct maze maze = walk_maze(walk);
    const struct position at = maze_position(&maze, place);
    for (int i = 0; i < 9; i++) {
        const struct position near = {at.column + i % 3 - 1, at.row + i / 3 - 1, at.level};
        if (near.column < maze.size.columns && near.row < maze.size.rows)
            walk->tiles[maze_tile_at(&maze, near)] |= TILE_EXPLORED;
    }
}

/* The walker sees down every straight passage, and what lies beside it. */
static void arrive(struct walk *walk, uint32_t place) {
    walk->place = place;
    walk->tiles[place] |= TILE_WAY;
    for (int direction = NORTH; direction <= WEST; direction++)
        for (uint32_t seen = place; seen != NOWHERE; seen = step_from(walk, seen, direction))
            see_around(walk, seen);
}

bool walk_begin(struct walk *walk, const struct maze *maze, const struct rules *rules,
                struct error *error) {
    if (!maze_is_tiled(maze))
        return fail(error,
                    "only square mazes can be played here; maze-show prints the other shapes");
    if (maze->places > WALK_TILES_MAX)
        return fail(error, "a maze to play has at most %d tiles, and this has %u", WALK_TILES_MAX,
                    maze->places);
    const uint32_t shortest = maze_shortest_length(maze);
    if (shortest == NOWHERE)
        return fail(error, "there is no way from the start to the end");
    *walk = (struct walk){maze->size, maze->start, maze->end, .shortest = (int32_t)shortest,
                          .has_fog = rules->value[WALK_FOG]};
    for (uint32_t place = 0; place < maze->places; place++)
        walk->tiles[place] = maze->tiles[place] & ~(TILE_WAY | TILE_EXPLORED);
    arrive(walk, maze->start);
    return true;
}

/* An algorithm that cannot carve several levels gives way to one that can. */
static void open_walk(void *state, const struct rules *rules, struct rng *deal) {
    const int32_t size = rules->value[WALK_SIZE];
    struct maze_recipe recipe = {
        {SETTING_COLUMNS(size), SETTING_ROWS(size), rules->value[WALK_LEVELS]},
        rules->value[WALK_ALGORITHM]};
    struct maze maze = {0};
    struct error error;
    memset(state, 0, sizeof(struct walk));
    if (!maze_recipe_check(&recipe, false, &error))
        recipe.algorithm = MAZE_RECURSE;
    if (maze_generate(&recipe, deal ? rng_next(deal) : 0, &maze, &error))
        walk_begin(state, &maze, rules, &error);
    maze_free(&maze);
}

static int winner(const void *state) {
    const struct walk *walk = state;
    return walk->tiles[walk->place] & TILE_END ? 1 : 2;
}

static int turn(const void *state) {
    const struct walk *walk = state;
    return winner(walk) == 1 || (uint32_t)walk->steps >= STEPS_A_TILE * walk_maze(walk).places
               ? TURN_OVER
               : 1;
}

static bool is_legal(const void *state, int move) {
    const struct walk *walk = state;
    return move >= 0 && move < DIRECTIONS && turn(walk) == 1 &&
           step_from(walk, walk->place, move) != NOWHERE;
}

static int list_moves(const void *state, int *out) {
    int count = 0;
    for (int move = 0; move < DIRECTIONS; move++)
        if (is_legal(state, move))
            out[count++] = move;
    return count;
}

static void play(void *state, int move) {
    struct walk *walk = state;
    walk->steps++;
    arrive(walk, step_from(walk, walk->place, move));
}

static int score(const void *state, int player) {
    const struct walk *walk = state;
    return player == 1 ? walk->steps : walk->shortest;
}

static uint64_t hash(const void *state) {
    return mix64(((const struct walk *)state)->place);
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    snprintf(name, MOVE_NAME_MAX, "%c", letters[move % DIRECTIONS]);
}

static int parse_move(const char *name) {
    const char *found =
        name[0] && !name[1] ? strchr(letters, tolower((unsigned char)name[0])) : NULL;
    return found ? (int)(found - letters) : NO_MOVE;
}

static void observe(const void *state, struct observer *out) {
    const struct walk *walk = state;
    const struct maze maze = walk_maze(walk);
    const struct position at = maze_position(&maze, walk->place);
    out->open(out, NULL, 0);
    out->integer(out, "column", at.column + 1);
    out->integer(out, "row", at.row + 1);
    out->integer(out, "level", at.level + 1);
    out->close(out);
}

static int choose_shortest(const struct game *game, const void *state,
                           struct search_context *thinking) {
    const struct walk *walk = state;
    struct maze maze = walk_maze(walk);
    struct maze_solution solution = {0};
    struct error error;
    maze.start = walk->place;
    if (!maze_solve(&maze, MAZE_BFS, &solution, &error))
        return choose_random(game, state, thinking);
    int move = NORTH;
    while (step_from(walk, walk->place, move) != solution.way.items[1])
        move++;
    if (thinking->reason)
        text_printf(thinking->reason, "Go %s. The way out is %zu steps from here.", words[move],
                    solution.way.count - 1);
    free(solution.way.items);
    return move;
}

/* A run goes round corners. It stops where there is a choice, at stairs, and at a dead end. */
static int run_on(const void *state, int last_move) {
    const struct walk *walk = state;
    const int back = last_move <= WEST ? (last_move + 2) % 4 : UP + DOWN - last_move;
    int ways = 0, onward = NO_MOVE;
    for (int move = 0; move < DIRECTIONS; move++)
        if (move != back && is_legal(walk, move))
            ways++, onward = move;
    return ways == 1 && onward <= WEST && walk->place != walk->start ? onward : NO_MOVE;
}

static int press(const void *state, struct press press) {
    const struct walk *walk = state;
    if (press.key == ' ')
        return press.last_move == NO_MOVE ? NO_MOVE : run_on(walk, press.last_move);
    return press.key > ' ' && press.key <= 'z' ? parse_move((char[]){(char)press.key, '\0'})
                                               : NO_MOVE;
}

static void describe(const void *state, int spot, struct text *out) {
    const struct walk *walk = state;
    const struct maze maze = walk_maze(walk);
    (void)spot;
    text_printf(out, "Steps: %d\nShortest way: %d\n", walk->steps, walk->shortest);
    if (turn(walk) == TURN_OVER) {
        text_add(out, walk->steps == walk->shortest ? "Not a step wasted!\n" : "");
        return;
    }
    if (walk->size.levels > 1)
        text_printf(out, "Level %u of %u\nThe end is on %u\n",
                    maze_position(&maze, walk->place).level + 1, walk->size.levels,
                    maze_position(&maze, walk->end).level + 1);
    text_add(out, "Ways: ");
    game_add_legal_moves(&maze_game, walk, out);
    text_printf(out, "\n%s%s", is_legal(walk, UP) ? "Stairs: u goes up\n" : "",
                is_legal(walk, DOWN) ? "Stairs: d goes down\n" : "");
}

static const struct puzzle_controls controls = {
    .keys = "Arrows     take a step; n, e, s and w do too\n"
            "u d        go up or down the stairs\n"
            "Space      run on to the next junction; so does a click on a passage\n"
            "Tab        make every step a run\n",
    .mode = "run",
    .press = press,
    .describe = describe,
    .run_on = run_on,
};

static const char *const switches[] = {"off", "on", NULL};

static const struct setting settings[] = {
    [WALK_SIZE] = {'z', "size", "cells across and down", SETTING_SIZE, SIZE_SETTING(13, 9), 2, 50,
                   true},
    [WALK_LEVELS] = {0, "levels", "floors, joined by stairs", SETTING_NUMBER, 1, 1, 5, true},
    [WALK_ALGORITHM] = {'a', "algorithm", "how the maze is carved", SETTING_CHOICE, MAZE_RECURSE,
                        .shapes_board = true, .choices = maze_algorithm_names},
    [WALK_FOG] = {0, "fog", "whether what you have not seen is hidden", SETTING_CHOICE,
                  .choices = switches},
    {0},
};

static const struct strategy strategies[] = {{"beginner", "takes a shortest way", choose_shortest},
                                             {0}};

const struct game maze_game = {
    .name = "maze",
    .title = "Maze",
    .manual = "Walk from the start, S, to the end, E, in as few steps as you can. You are the @. "
              "Stairs lead up from a U, down from a D, and both ways from an X. A move is n, e, s, "
              "w, u or d.",
    .state_size = sizeof(struct walk),
    .seats = 1,
    .max_moves = DIRECTIONS,
    .settings = settings,
    .init = open_walk,
    .read = walk_read,
    .write = walk_write,
    .turn = turn,
    .moves = list_moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = name_move,
    .parse_move = parse_move,
    .observe = observe,
    .winner = winner,
    .draw = walk_draw,
    .strategies = strategies,
    .is_puzzle = true,
    .controls = &controls,
    .read_entry = walk_read_next,
};
