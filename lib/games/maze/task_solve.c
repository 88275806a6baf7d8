#include "games/maze/task.h"

#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "games/maze/check.h"
#include "games/maze/format/format.h"

/* A question about a maze is this, then its first_link and links if it has them, then its tiles. */
struct packed_maze {
    enum grid_shape shape;
    struct size size;
    uint32_t places, start, end;
    uint32_t numbers[];
};

void maze_solve_question(const struct maze *maze, struct text *question) {
    const struct packed_maze packed = {maze->shape, maze->size, maze->places, maze->start,
                                       maze->end};
    text_add_bytes(question, &packed, sizeof packed);
    if (!maze_is_tiled(maze)) {
        text_add_bytes(question, maze->first_link, (maze->places + 1) * sizeof(uint32_t));
        text_add_bytes(question, maze->links, maze->first_link[maze->places] * sizeof(uint32_t));
    }
    text_add_bytes(question, maze->tiles, maze->places);
}

/* The maze points into the question, and is only to be read. */
static struct maze maze_in(const void *question) {
    struct packed_maze *packed = (struct packed_maze *)question;
    struct maze maze = {packed->shape, packed->size, packed->places,
                        packed->start, packed->end,  (uint8_t *)packed->numbers};
    if (!maze_is_tiled(&maze)) {
        maze.first_link = packed->numbers;
        maze.links = maze.first_link + maze.places + 1;
        maze.tiles = (uint8_t *)(maze.links + maze.first_link[maze.places]);
    }
    return maze;
}

/* Rows may be parted by '/', so that a rubric can keep a small maze on one line. */
static bool read_maze(const char *text, struct text *question, struct error *error) {
    char *lines = duplicate_string(text);
    const bool one_line = !strchr(text, '\n');
    for (char *at = lines; one_line && *at; at++)
        if (*at == '/')
            *at = '\n';
    struct reader *reader = reader_from_bytes("maze", lines, strlen(lines));
    struct maze maze = {0};
    const enum read_status status = maze_read(reader, NULL, &maze, error);
    const bool good = status == READ_END ? fail(error, "there is no maze")
                                         : status == READ_OK && maze_find_ends(&maze, error);
    if (good)
        maze_solve_question(&maze, question);
    maze_free(&maze);
    reader_close(reader);
    free(lines);
    return good;
}

static bool pose_maze(const char *text, struct rng *rng, struct text *question,
                      struct error *error) {
    struct maze_recipe recipe;
    struct maze maze;
    if (!maze_read_recipe(text, &recipe, error) ||
        !maze_generate(&recipe, rng_next(rng), &maze, error))
        return false;
    maze_solve_question(&maze, question);
    maze_free(&maze);
    return true;
}

static void write_maze(const void *question, struct text *out) {
    const struct maze maze = maze_in(question);
    struct error never;
    char *bytes;
    size_t length;
    FILE *stream = open_memstream(&bytes, &length);
    if (!stream)
        return;
    maze_write(&maze, NULL, stream, &never);
    fclose(stream);
    text_add_bytes(out, bytes, length);
    free(bytes);
}

static int ask_start(const void *question, const int32_t *arguments, int32_t *results,
                     struct error *error) {
    (void)arguments, (void)error;
    results[0] = maze_in(question).start + 1;
    return 1;
}

static int ask_goal(const void *question, const int32_t *arguments, int32_t *results,
                    struct error *error) {
    (void)arguments, (void)error;
    results[0] = maze_in(question).end + 1;
    return 1;
}

static bool check_tile(const struct maze *maze, int32_t tile, struct error *error) {
    if ((uint32_t)tile - 1 >= maze->places)
        return fail(error, "there is no tile %d: they run from 1 to %u", tile, maze->places);
    return true;
}

static int ask_position(const void *question, const int32_t *arguments, int32_t *results,
                        struct error *error) {
    const struct maze maze = maze_in(question);
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    const struct position at = maze_position(&maze, arguments[0] - 1);
    results[0] = at.column + 1;
    results[1] = at.row + 1;
    results[2] = at.level + 1;
    return 3;
}

static int ask_open_neighbours(const void *question, const int32_t *arguments, int32_t *results,
                               struct error *error) {
    const struct maze maze = maze_in(question);
    uint32_t around[MAZE_NEIGHBOURS_MAX];
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    const uint32_t place = arguments[0] - 1;
    const int count = maze.tiles[place] & TILE_WALL ? 0 : maze_neighbours(&maze, place, around);
    for (int i = 0; i < count; i++)
        results[i] = around[i] + 1;
    return count;
}

void maze_answer_to_way(const struct answer *answer, struct places *way) {
    way->count = 0;
    for (size_t i = 0; i < answer->count; i++)
        places_add(way, (uint32_t)answer->numbers[i] - 1);
}

static struct maze_verdict verdict_on(const void *question, const struct answer *answer) {
    const struct maze maze = maze_in(question);
    struct places way = {0};
    maze_answer_to_way(answer, &way);
    struct maze_verdict verdict = maze_judge_way(&maze, &way);
    free(way.items);
    if (answer->rows > 0)
        verdict.legal = fail(&verdict.fault, "the way must be a list of tiles, not of lists");
    return verdict;
}

static bool judge_way(const void *question, const struct answer *answer, struct error *error) {
    const struct maze_verdict verdict = verdict_on(question, answer);
    return (verdict.legal && verdict.arrives) || fail(error, "%s", verdict.fault.cause);
}

static bool is_shortest(const void *question, const struct answer *answer, struct error *error) {
    const struct maze_verdict verdict = verdict_on(question, answer);
    return verdict.shortest || fail(error, "%s", verdict.fault.cause);
}

EMBED(maze_solve_rubric, "scripts/rubrics/maze-solve.lua");

const struct task maze_solve_task = {
    .name = "maze-solve",
    .function = "solve",
    .subject = "maze",
    .manual = "Return a list of the tiles from maze:start() to maze:goal(), both included. A tile "
              "is an integer. maze:neighbours(tile) lists those that are one step away, and its "
              "calls are counted as tiles explored. maze:position(tile) gives the column, row and "
              "level, from 1.",
    .read = read_maze,
    .pose = pose_maze,
    .write = write_maze,
    .queries =
        (const struct query[]){{"start", 0, ask_start},
                               {"goal", 0, ask_goal},
                               {"position", 1, ask_position},
                               {"neighbours", 1, ask_open_neighbours, QUERY_LIST | QUERY_COUNTED},
                               {0}},
    .judge = judge_way,
    .is_best = is_shortest,
    .default_rubric = maze_solve_rubric,
};
