#include "games/maze/task.h"

#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "games/maze/draw/draw.h"
#include "games/maze/format/answers.h"

/* A question is a struct maze without its pointers, then any adjacency lists, then the tiles, then
 * any step costs, or else a zero byte. */
void maze_solve_question(const struct maze *maze, struct text *question) {
    struct maze header = *maze;
    header.tiles = NULL;
    header.first_link = header.links = NULL;
    header.costs = NULL;
    text_add_bytes(question, &header, sizeof header);
    if (!maze_is_tiled(maze)) {
        text_add_bytes(question, maze->first_link, (maze->node_count + 1) * sizeof(uint32_t));
        text_add_bytes(question, maze->links,
                       maze->first_link[maze->node_count] * sizeof(uint32_t));
    }
    text_add_bytes(question, maze->tiles, maze->node_count);
    if (maze->costs)
        text_add_bytes(question, maze->costs, maze->node_count);
    else
        text_add_char(question, 0);
}

/* The maze points into the question, so it is read-only. */
static struct maze unpack_maze(const void *question) {
    struct maze maze = *(const struct maze *)question;
    maze.tiles = (uint8_t *)question + sizeof maze;
    if (!maze_is_tiled(&maze)) {
        maze.first_link = (uint32_t *)maze.tiles;
        maze.links = maze.first_link + maze.node_count + 1;
        maze.tiles = (uint8_t *)(maze.links + maze.first_link[maze.node_count]);
    }
    maze.costs = maze.tiles[maze.node_count] ? maze.tiles + maze.node_count : NULL;
    return maze;
}

static bool read_maze(const char *text, struct text *question, struct error *error) {
    struct maze maze = {0};
    const bool ok = maze_read_string(text, NULL, &maze, error) && maze_find_ends(&maze, error);
    if (ok)
        maze_solve_question(&maze, question);
    maze_free(&maze);
    return ok;
}

static bool pose_maze(const char *text, struct rng *rng, struct text *question,
                      struct error *error) {
    struct maze_recipe recipe;
    struct maze maze;
    if (!maze_read_recipe(text, &recipe, error) ||
        !maze_generate(&recipe, rng_next(rng), &maze, NULL, error))
        return false;
    maze_solve_question(&maze, question);
    maze_free(&maze);
    return true;
}

static void write_maze(const void *question, struct text *out) {
    const struct maze maze = unpack_maze(question);
    struct error ignored;
    char *bytes;
    size_t length;
    FILE *stream = open_memstream(&bytes, &length);
    if (!stream)
        return;
    maze_write(&maze, NULL, stream, &ignored);
    fclose(stream);
    text_add_bytes(out, bytes, length);
    free(bytes);
}

static bool split_mazes(struct reader *reader, struct text *out, struct error *error) {
    struct maze maze = {0};
    enum read_status status;
    while ((status = maze_read(reader, NULL, &maze, error)) == READ_OK) {
        if (!maze_find_ends(&maze, error)) {
            status = reader_locate_error(reader, error);
            break;
        }
        struct text question = {0};
        maze_solve_question(&maze, &question);
        write_maze(question.bytes, out);
        text_add_char(out, '\0');
        text_free(&question);
        maze_free(&maze);
    }
    maze_free(&maze);
    return status == READ_END;
}

static int ask_start(const void *question, const int32_t *arguments, int32_t *results,
                     struct error *error) {
    (void)arguments, (void)error;
    results[0] = unpack_maze(question).start + 1;
    return 1;
}

static int ask_goal(const void *question, const int32_t *arguments, int32_t *results,
                    struct error *error) {
    (void)arguments, (void)error;
    results[0] = unpack_maze(question).end + 1;
    return 1;
}

static bool check_tile(const struct maze *maze, int32_t tile, struct error *error) {
    if ((uint32_t)tile - 1 >= maze->node_count)
        return fail(error, "there is no tile %d: they run from 1 to %u", tile, maze->node_count);
    return true;
}

static int ask_position(const void *question, const int32_t *arguments, int32_t *results,
                        struct error *error) {
    const struct maze maze = unpack_maze(question);
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    const struct maze_coord at = maze_coord_of(&maze, arguments[0] - 1);
    results[0] = at.column + 1;
    results[1] = at.row + 1;
    results[2] = at.level + 1;
    return 3;
}

static int ask_open_neighbours(const void *question, const int32_t *arguments, int32_t *results,
                               struct error *error) {
    const struct maze maze = unpack_maze(question);
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    const uint32_t node = arguments[0] - 1;
    const int count = maze.tiles[node] & TILE_WALL ? 0 : maze_neighbours(&maze, node, adjacent);
    for (int i = 0; i < count; i++)
        results[i] = adjacent[i] + 1;
    return count;
}

static int ask_cost(const void *question, const int32_t *arguments, int32_t *results,
                    struct error *error) {
    const struct maze maze = unpack_maze(question);
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    results[0] = maze_cost(&maze, arguments[0] - 1);
    return 1;
}

static int ask_is_goal(const void *question, const int32_t *arguments, int32_t *results,
                       struct error *error) {
    const struct maze maze = unpack_maze(question);
    if (!check_tile(&maze, arguments[0], error))
        return QUERY_REFUSED;
    results[0] = (maze.tiles[arguments[0] - 1] & TILE_END) != 0;
    return 1;
}

void maze_answer_to_path(const struct answer *answer, struct nodes *path) {
    path->count = 0;
    for (size_t i = 0; i < answer->count; i++)
        nodes_add(path, (uint32_t)answer->numbers[i] - 1);
}

static struct maze_verdict verdict_on(const void *question, const struct answer *answer) {
    const struct maze maze = unpack_maze(question);
    struct nodes path = {0};
    maze_answer_to_path(answer, &path);
    struct maze_verdict verdict = maze_judge_path(&maze, &path);
    free(path.items);
    if (answer->rows > 0)
        verdict.legal = fail(&verdict.reason, "the path must be a list of tiles, not of lists");
    return verdict;
}

static bool judge_path(const void *question, const struct answer *answer, struct error *error) {
    const struct maze_verdict verdict = verdict_on(question, answer);
    return (verdict.legal && verdict.arrives) || fail(error, "%s", verdict.reason.cause);
}

static bool is_shortest(const void *question, const struct answer *answer, struct error *error) {
    const struct maze_verdict verdict = verdict_on(question, answer);
    return verdict.shortest || fail(error, "%s", verdict.reason.cause);
}

/* Skips any number that is not a floor tile, and leaves the start and the ends as they are. */
static void mark_tiles(struct maze *maze, const struct answer *tiles, enum tile mark) {
    for (size_t i = 0; i < tiles->count; i++) {
        const uint32_t node = (uint32_t)tiles->numbers[i] - 1;
        if (node < maze->node_count && !(maze->tiles[node] & (TILE_WALL | TILE_ENDPOINT)))
            maze->tiles[node] |= mark;
    }
}

static bool draw_search(const void *question, const struct answer *answer,
                        const struct answer *trail, struct scene *scene, struct text *legend) {
    enum { DRAWN_NODES_MAX = 10000 };
    struct maze maze = unpack_maze(question);
    if (maze.node_count > DRAWN_NODES_MAX || answer->count + trail->count == 0)
        return false;
    maze.tiles = duplicate(maze.tiles, maze.node_count);
    maze_clear(&maze, TILE_PATH);
    mark_tiles(&maze, trail, TILE_EXPLORED);
    mark_tiles(&maze, answer, TILE_PATH);
    const struct maze_view view = {.as_text = true, .with_posts = true};
    const bool drawn = maze_draw(&maze, &view, scene, &(struct error){0});
    free(maze.tiles);
    text_printf(legend, "Your path is *, and the other tiles that you explored are dots.%s\n",
                maze.costs ? "\nA digit is the cost of a step onto its tile." : "");
    return drawn;
}

static bool write_input(const void *question, uint64_t seed, struct text *out,
                        struct error *error) {
    const struct maze maze = unpack_maze(question);
    (void)seed;
    if (!maze_is_tiled(&maze))
        return fail(error, "a program reads the block format, so its mazes must be square");
    write_maze(question, out);
    return true;
}

static bool judge_output(const void *question, const char *output, bool best, struct error *error) {
    const struct maze maze = unpack_maze(question);
    const struct maze_dialect dialect = {.format = MAZE_AUTO};
    struct reader *reader = reader_from_bytes("the output", output, strlen(output));
    struct maze_verdict verdict, extra;
    const enum read_status status = maze_next_answer(reader, &dialect, &maze, &verdict, error);
    const bool has_more =
        status == READ_OK && maze_next_answer(reader, &dialect, &maze, &extra, error) != READ_END;
    reader_close(reader);
    if (status == READ_BAD)
        return false;
    if (has_more)
        return fail(error, "the output holds more than one answer: print the marked maze or the "
                           "moves, and nothing else");
    if (!verdict.legal || !verdict.arrives || (best && !verdict.shortest))
        return fail(error, "%s", verdict.reason.cause);
    return true;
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
    .split = split_mazes,
    .queries =
        (const struct query[]){{"start", 0, ask_start},
                               {"goal", 0, ask_goal},
                               {"position", 1, ask_position},
                               {"neighbours", 1, ask_open_neighbours, QUERY_LIST | QUERY_COUNTED},
                               {"cost", 1, ask_cost},
                               {"is_goal", 1, ask_is_goal, QUERY_BOOLEAN},
                               {0}},
    .judge = judge_path,
    .is_best = is_shortest,
    .draw_answer = draw_search,
    .program_manual =
        "The input is a maze, with one character for each tile: '#' is a wall, 'S' the start and "
        "'E' the end. Print the maze with '*' on each tile of a path between them, or print the "
        "moves as one line of the letters n, s, e and w, each of which goes one tile. If a line "
        "'# step costs' follows the maze, the rows below it give each tile's cost as a digit.",
    .write_input = write_input,
    .judge_output = judge_output,
    .default_rubric = maze_solve_rubric,
};
