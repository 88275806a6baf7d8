/* A walk as text. The diagram is the block format with @ for the player. The one-line format has
 * the player's tile as the start, a dot for floor and a slash between rows. */

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/format.h"

char walk_symbol(const struct maze_walk *walk, uint32_t node, enum position_format format) {
    const unsigned tile = walk->tiles[node];
    const char ground = ".#U#D#X#"[tile & (TILE_WALL | TILE_STAIRS)];
    if (node == walk->current && format != POSITION_LINE)
        return '@';
    if (tile & TILE_END)
        return 'E';
    if (format == POSITION_LINE)
        return node == walk->current ? 'S' : ground;
    const bool foggy = format == POSITION_VISIBLE && walk->has_fog;
    if (foggy && !(tile & TILE_EXPLORED) && maze_game.turn(walk) != TURN_OVER)
        return '?';
    if (tile & TILE_START)
        return 'S';
    return ground == '.' ? ' ' : ground;
}

void walk_write(const void *state, enum position_format format, struct text *out) {
    const struct maze_walk *walk = state;
    const uint32_t columns = walk->size.columns, area = columns * walk->size.rows;
    const char *row_end = format == POSITION_LINE ? "/" : "\n";
    for (uint32_t node = 0; node < area * walk->size.levels; node++) {
        if (node > 0 && node % columns == 0)
            text_printf(out, node % area ? "%s" : "%s=%s", row_end, row_end);
        text_add_char(out, walk_symbol(walk, node, format));
    }
    text_add(out, format == POSITION_LINE ? "" : "\n");
}

static bool is_one_line(const char *text) {
    return strchr(text, '/') && !text[strspn(text, "/=#. SEUDX")];
}

/* Reads the tiles of a diagram, or of the one-line format. */
static bool parse_tiles(const char *text, struct maze *maze, struct error *error) {
    const struct maze_dialect dialect = {.format = MAZE_BLOCK, .wall = "#", .has_player = true};
    if (text[strspn(text, "/\n=#. SEUDX@")])
        return fail(error, "this is not a maze position");
    char *dotted =
        duplicate_string(text); /* so that a short row is an error, and no row is blank */
    for (char *at = dotted; (at = strchr(at, ' '));)
        *at = '.';
    const bool ok = maze_read_string(dotted, &dialect, maze, error);
    free(dotted);
    if (!ok && starts_with(error->cause, "maze:"))
        error_set(error, "row %s", error->cause + strlen("maze:"));
    return ok;
}

/* Begins at the @, if there is one. A diagram with no E has its end under the @. */
static bool place_ends(struct maze *maze, struct error *error) {
    for (uint32_t node = 0; node < maze->node_count; node++)
        if (maze->tiles[node] & TILE_EXPLORED)
            maze->start = node;
    if (maze->end == MAZE_NONE && maze->start != MAZE_NONE &&
        maze->tiles[maze->start] & TILE_EXPLORED)
        maze_add_end(maze, maze->start);
    return maze_find_ends(maze, error);
}

enum reading walk_read(void *state, const struct rules *rules, const char *text,
                       struct error *error) {
    struct maze maze = {0};
    bool ok = parse_tiles(text, &maze, error);
    if (maze.start == MAZE_NONE) /* a finished walk in one line has no S */
        maze.start = maze.end;
    ok = ok && place_ends(&maze, error) && walk_begin(state, &maze, rules, error);
    maze_free(&maze);
    return ok ? READING_DONE : READING_BAD;
}

enum read_status walk_read_maze(struct reader *reader, struct maze *maze, struct error *error) {
    const struct maze_dialect dialect = {.format = MAZE_AUTO, .has_player = true};
    struct line line;
    enum read_status status = reader_line(reader, &line, error);
    if (status != READ_OK)
        return status;
    if (!is_one_line(line.text)) {
        reader_unread(reader);
        status = maze_read(reader, &dialect, maze, error);
    } else if (!parse_tiles(trim(line.text), maze, error)) {
        status = reader_locate_error(reader, error);
    }
    if (status == READ_OK && !place_ends(maze, error))
        status = reader_locate_error(reader, error);
    return status;
}

enum read_status walk_read_entry(struct reader *reader, const struct rules *rules, void *state,
                                 struct error *error) {
    struct maze maze = {0};
    enum read_status status = walk_read_maze(reader, &maze, error);
    if (status == READ_OK && !walk_begin(state, &maze, rules, error))
        status = reader_locate_error(reader, error);
    maze_free(&maze);
    return status;
}
