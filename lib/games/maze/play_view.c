/* A walk as text and as a scene. Its one-line form is the block form from where the walker stands,
 * with a dot for floor and a slash between rows. */
#include "games/maze/play.h"

#include <string.h>

#include "base/parse.h"
#include "core/scene.h"
#include "games/maze/format/format.h"

/* By the bits of a tile, from TILE_WALL to TILE_DOWN. */
static const char grounds[] = ".#U#D#X#";

static bool is_hidden(const struct walk *walk, uint32_t place) {
    return walk->has_fog && !(walk->tiles[place] & (TILE_EXPLORED | TILE_END)) &&
           maze_game.turn(walk) != TURN_OVER;
}

static char symbol_of(const struct walk *walk, uint32_t place, enum position_format form) {
    const unsigned tile = walk->tiles[place];
    if (place == walk->place)
        return form != POSITION_LINE ? '@' : tile & TILE_END ? 'E' : 'S';
    if (form == POSITION_VISIBLE && is_hidden(walk, place))
        return '?';
    if (tile & TILE_END || (tile & TILE_START && form != POSITION_LINE))
        return tile & TILE_END ? 'E' : 'S';
    return form != POSITION_LINE && tile % TILE_START == TILE_FLOOR ? ' '
                                                                    : grounds[tile % TILE_START];
}

void walk_write(const void *state, enum position_format form, struct text *out) {
    const struct walk *walk = state;
    const uint32_t places = walk_maze(walk).places, columns = walk->size.columns;
    const char *row_end = form == POSITION_LINE ? "/" : "\n";
    for (uint32_t place = 0; place < places; place++) {
        if (place && place % columns == 0)
            text_printf(out, place % (columns * walk->size.rows) ? "%s" : "%s=%s", row_end,
                        row_end);
        text_add_char(out, symbol_of(walk, place, form));
    }
    text_add(out, form == POSITION_LINE ? "" : "\n");
}

static bool is_one_line(const char *text) {
    return strchr(text, '/') && !text[strspn(text, "/=#. SEUDX")];
}

static bool read_line(const char *text, struct maze *maze, struct error *error) {
    struct size size = {strcspn(text, "/"), 0, 1};
    uint32_t rows = 0;
    for (const char *row = text; *row; row += strcspn(row, "/"), row += *row == '/') {
        const bool parts_levels = strncmp(row, "=/", 2) == 0;
        if (!parts_levels && strcspn(row, "/=") != size.columns)
            return fail(error, "row %u is not as long as the first", rows + 1);
        size.rows = parts_levels && !size.rows ? rows : size.rows;
        size.levels += parts_levels;
        rows += !parts_levels;
    }
    size.rows = size.rows ? size.rows : rows;
    if (!size.columns || rows != size.rows * size.levels)
        return fail(error, "the levels are not all the same size");
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    for (uint32_t place = 0; *(text += strspn(text, "/=")) && place < maze->places;
         text++, place++) {
        const char *ground = strchr(grounds, *text);
        maze->tiles[place] = ground ? ground - grounds : TILE_FLOOR;
        if (*text == 'S' || *text == 'E')
            (*text == 'S' ? maze_set_start : maze_add_end)(maze, place);
    }
    return true;
}

enum reading walk_read(void *state, const struct rules *rules, const char *text,
                       struct error *error) {
    struct maze maze = {0};
    const bool good = (is_one_line(text) || fail(error, "this is not a maze in one line")) &&
                      read_line(text, &maze, error) && maze_find_ends(&maze, error) &&
                      walk_begin(state, &maze, rules, error);
    maze_free(&maze);
    return good ? READING_DONE : READING_BAD;
}

enum read_status walk_read_next(struct reader *reader, const struct rules *rules, void *state,
                                struct error *error) {
    struct maze maze = {0};
    struct line line;
    enum read_status status = reader_line(reader, &line, error);
    if (status != READ_OK)
        return status;

    if (is_one_line(line.text))
        return walk_read(state, rules, trim(line.text), error) == READING_DONE
                   ? READ_OK
                   : reader_locate_error(reader, error);
    reader_unread(reader);
    status = maze_read(reader, NULL, &maze, error);
    if (status != READ_OK)
        return status;
    const bool good = maze_find_ends(&maze, error) && walk_begin(state, &maze, rules, error);
    maze_free(&maze);
    return good ? READ_OK : reader_locate_error(reader, error);
}

/* A terminal puts a tile's centre on a row only if the tiles start half a unit up. */
static struct point corner_of(const struct draw_request *moment, struct position at) {
    return (struct point){at.column, at.row - (moment->rows ? 0.5f : 0)};
}

static void draw_block(struct scene *scene, struct point corner, enum role role, const char *glyph,
                       const char *ascii) {
    struct shape *block = scene_box(scene, corner.x, corner.y, 1, 1, role);
    block->glyph = glyph;
    block->ascii = ascii;
}

static void draw_tile(const struct walk *walk, uint32_t place, struct point corner,
                      struct scene *scene) {
    const char symbol = symbol_of(walk, place, POSITION_VISIBLE);
    if (symbol == '#') {
        draw_block(scene, corner, ROLE_INK, "██", "##");
    } else if (symbol == '?') {
        draw_block(scene, corner, ROLE_FAINT, "░░", "::");
    } else if (symbol == '@') {
        scene_disc(scene, corner.x + 0.5f, corner.y + 0.5f, 0.5f, ROLE_PLAYER1)->flags =
            SHAPE_PICTURE_ONLY;
        scene_box(scene, corner.x - 0.5f, corner.y - 0.5f, 1.5f, 2, ROLE_PLAYER1)->flags =
            SHAPE_TERMINAL_ONLY;
        scene_label(scene, corner.x + 0.5f, corner.y + 0.5f, 0.8f, ROLE_PAPER, "@")->flags =
            SHAPE_BOLD;
    } else if (symbol != ' ') {
        scene_label(scene, corner.x + 0.5f, corner.y + 0.5f, 0.9f,
                    symbol == 'S'   ? ROLE_GOOD
                    : symbol == 'E' ? ROLE_ALERT
                                    : ROLE_MARK,
                    "%c", symbol)
            ->flags = SHAPE_BOLD;
    } else if (walk->tiles[place] & TILE_WAY) {
        struct shape *footprint =
            scene_disc(scene, corner.x + 0.5f, corner.y + 0.5f, 0.15f, ROLE_PLAYER1);
        footprint->glyph = "•";
        footprint->ascii = ".";
    }
}

/* Each straight passage from the walker stands for the step into it, and stairs for climbing. */
static void add_spots(const struct draw_request *moment, struct scene *scene) {
    const struct walk *walk = moment->state;
    const struct maze maze = walk_maze(walk);
    for (int move = 0; move < DIRECTIONS; move++) {
        uint32_t place = walk->place;
        while (maze_game.is_legal(walk, move) &&
               (place = maze_step(&maze, place, move)) != NOWHERE) {
            const struct point corner =
                corner_of(moment, maze_position(&maze, move <= WEST ? place : walk->place));
            scene_spot(scene, corner.x, corner.y, 1, 1, move);
        }
    }
}

void walk_draw(const struct draw_request *moment, struct scene *scene) {
    const struct walk *walk = moment->state;
    const struct maze maze = walk_maze(walk);
    const struct position walker = maze_position(&maze, walk->place);
    scene_begin(scene, maze.size.columns, maze.size.rows, 2, 1);
    scene->colours[ROLE_INK] = SCENE_COLOUR(0x34508C);
    scene->colours[ROLE_FAINT] = SCENE_COLOUR(0xB0B4BC);
    scene->focus = (struct point){walker.column + 0.5f, walker.row};
    const uint32_t area = maze.size.columns * maze.size.rows, first = walker.level * area;
    for (int walls = 1; walls >= 0; walls--) /* walls that are drawn together show no seams */
        for (uint32_t place = first; place < first + area; place++)
            if ((walk->tiles[place] & TILE_WALL) == walls)
                draw_tile(walk, place, corner_of(moment, maze_position(&maze, place)), scene);
    add_spots(moment, scene);
}
