/* A walk as text. The one-line format is the block format with the player's tile as the start, a
 * dot for floor and a slash between rows. */
#include <string.h>

#include "games/maze/format/format.h"

/* Indexed by a tile's wall and stairs flags. */
static const char terrain[] = ".#U#D#X#";

char walk_symbol(const struct maze_walk *walk, uint32_t node, enum position_format format) {
    const unsigned tile = walk->tiles[node];
    const char ground = terrain[tile & (TILE_WALL | TILE_STAIRS)];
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

static bool measure_line(const char *text, struct size *size, struct error *error) {
    uint32_t rows = 0;
    *size = (struct size){.columns = strcspn(text, "/"), .levels = 1};
    while (*text) {
        if (starts_with(text, "=/"))
            size->levels++;
        else if (strcspn(text, "/=") == size->columns)
            rows++;
        else
            return fail(error, "row %u is not as long as the first", rows + 1);
        if (size->levels == 1)
            size->rows = rows;
        text += strcspn(text, "/");
        text += *text == '/';
    }
    if (size->columns == 0 || rows != size->rows * size->levels)
        return fail(error, "the levels are not all the same size");
    return true;
}

/* S and E hide any stairs on their tiles, so these are restored from the levels above and below. */
static void restore_stairs(struct maze *maze) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    for (uint32_t node = area; node < maze->node_count; node++) {
        uint8_t *lower = &maze->tiles[node - area], *upper = &maze->tiles[node];
        if (*lower & TILE_ENDPOINT && *upper & TILE_DOWN)
            *lower |= TILE_UP;
        if (*upper & TILE_ENDPOINT && *lower & TILE_UP)
            *upper |= TILE_DOWN;
    }
}

static bool parse_line(const char *text, struct maze *maze, struct error *error) {
    struct size size;
    if (!is_one_line(text))
        return fail(error, "this is not a maze in the one-line format");
    if (!measure_line(text, &size, error) || !maze_create(maze, GRID_SQUARE, size, error))
        return false;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        text += strspn(text, "/=");
        const char symbol = *text++;
        if (symbol == 'S')
            maze_set_start(maze, node);
        else if (symbol == 'E')
            maze_add_end(maze, node);
        else if (symbol != ' ')
            maze->tiles[node] = strchr(terrain, symbol) - terrain;
    }
    restore_stairs(maze);
    return maze_check_stairs(maze, &(uint32_t){0}, error) && maze_find_ends(maze, error);
}

enum reading walk_read(void *state, const struct rules *rules, const char *text,
                       struct error *error) {
    struct maze maze = {0};
    const bool ok = parse_line(text, &maze, error) && walk_begin(state, &maze, rules, error);
    maze_free(&maze);
    return ok ? READING_DONE : READING_BAD;
}

enum read_status walk_read_entry(struct reader *reader, const struct rules *rules, void *state,
                                 struct error *error) {
    struct line line;
    enum read_status status = reader_line(reader, &line, error);
    if (status != READ_OK)
        return status;
    if (is_one_line(line.text)) {
        const enum reading reading = walk_read(state, rules, trim(line.text), error);
        return reading == READING_DONE ? READ_OK : reader_locate_error(reader, error);
    }
    reader_unread(reader);
    struct maze maze = {0};
    status = maze_read(reader, NULL, &maze, error);
    if (status != READ_OK)
        return status;
    const bool ok = maze_find_ends(&maze, error) && walk_begin(state, &maze, rules, error);
    maze_free(&maze);
    return ok ? READ_OK : reader_locate_error(reader, error);
}
