/* A walk on the screen: its scene, its keys and its side panel. */
#include "core/scene.h"

#include <string.h>

#include "base/memory.h"
#include "core/puzzle_controls.h"
#include "games/maze/maze.h"

/* As text, tiles are shifted half a unit up so that their centres fall on whole rows. */
static struct point corner_of(const struct draw_request *request, struct maze_coord at) {
    return (struct point){at.column, at.row - (request->rows && !request->blocks ? 0.5f : 0)};
}

static void set_glyph(struct shape *shape, const char *glyph, const char *ascii) {
    shape->glyph = glyph;
    shape->ascii = ascii;
}

static void draw_tile(char symbol, bool visited, struct point corner, struct scene *scene) {
    const float x = corner.x + 0.5f, y = corner.y + 0.5f;
    if (symbol == '#') {
        set_glyph(scene_box(scene, corner.x, corner.y, 1, 1, ROLE_INK), "██", "##");
    } else if (symbol == '?') {
        struct shape *fog = scene_box(scene, corner.x, corner.y, 1, 1, ROLE_FAINT);
        set_glyph(fog, "░░", "::");
        fog->shade = 0.65f;
    } else if (symbol == '@') {
        if (scene_is_zoomed(scene)) /* a disc would share characters with the walls */
            scene_box(scene, corner.x, corner.y, 1, 1, ROLE_PLAYER1);
        else
            scene_disc(scene, x, y, 0.5f, ROLE_PLAYER1)->flags = SHAPE_PICTURE_ONLY;
        scene_box(scene, x - 1, y - 1, 1.5f, 2, ROLE_PLAYER1)->flags = SHAPE_TERMINAL_ONLY;
        scene_label(scene, x, y, 0.8f, ROLE_PAPER, "@")->flags = SHAPE_BOLD;
    } else if (symbol == 'S' || symbol == 'E') {
        const enum role role = symbol == 'S' ? ROLE_GOOD : ROLE_ALERT;
        scene_label(scene, x, y, 0.9f, role, "%c", symbol)->flags =
            SHAPE_BOLD | (scene_is_zoomed(scene) ? SHAPE_LARGE : 0);
    } else if (symbol != ' ') {
        scene_label(scene, x, y, 0.9f, ROLE_MARK, "%c", symbol)->flags = SHAPE_BOLD;
    } else if (visited) {
        set_glyph(scene_disc(scene, x, y, 0.15f, ROLE_PLAYER1), "•", ".");
    }
}

/* A click anywhere along a straight passage steps into it. A click on the player takes the stairs.
 */
static void add_spots(const struct draw_request *request, struct scene *scene) {
    const struct maze_walk *walk = request->state;
    const struct maze maze = walk_maze(walk);
    int moves[DIRECTIONS];
    const int count = maze_game.moves(walk, moves);
    for (int i = 0; i < count; i++) {
        uint32_t node = walk->current;
        while ((node = maze_step(&maze, node, moves[i])) != MAZE_NONE) {
            const uint32_t target = moves[i] <= WEST ? node : walk->current;
            const struct point corner = corner_of(request, maze_coord_of(&maze, target));
            scene_spot(scene, corner.x, corner.y, 1, 1, moves[i]);
        }
    }
}

static void begin(const struct draw_request *request, float columns, float rows,
                  struct scene *scene) {
    scene_begin(scene, columns, rows, 2, 1);
    scene_zoom(scene, request, (struct zoom){.to = {columns, rows}, .min = 2, .max = 8, .step = 1});
    scene->colours[ROLE_INK] = SCENE_COLOUR(request->blocks ? 0x5F87AF : 0x34508C);
    scene->colours[ROLE_FAINT] = SCENE_COLOUR(0xB0B4BC);
}

void walk_draw(const struct draw_request *request, struct scene *scene) {
    const struct maze_walk *walk = request->state;
    const struct maze maze = walk_maze(walk);
    const struct maze_coord player = maze_coord_of(&maze, walk->current);
    begin(request, maze.size.columns, maze.size.rows, scene);
    scene->focus = (struct point){player.column + 0.5f, player.row};
    const uint32_t area = maze.size.columns * maze.size.rows, first = player.level * area;
    for (int walls = 1; walls >= 0; walls--) /* walls drawn in one pass show no seams */
        for (uint32_t node = first; node < first + area; node++)
            if ((walk->tiles[node] & TILE_WALL) == walls)
                draw_tile(walk_symbol(walk, node, POSITION_VISIBLE), walk->tiles[node] & TILE_PATH,
                          corner_of(request, maze_coord_of(&maze, node)), scene);
    add_spots(request, scene);
}

/* A walk through a tiny maze, whose dots are the trail. */
void walk_draw_logo(const struct draw_request *request, struct scene *scene) {
    static const char *const rows[] = {"#########", "..#...#  ", "#.#.#.# #", "#...#@  #",
                                       "#########"};
    const uint32_t columns = strlen(rows[0]), row_count = COUNT_OF(rows);
    begin(request, columns, row_count, scene);
    for (uint32_t row = 0; row < row_count; row++)
        for (uint32_t column = 0; column < columns; column++) {
            const bool visited = rows[row][column] == '.';
            draw_tile(visited ? ' ' : rows[row][column], visited,
                      corner_of(request, (struct maze_coord){.column = column, .row = row}), scene);
        }
}

/* A run follows corners, and stops at a junction, at stairs, at a dead end and at the start. */
static int run_on(const void *state, int last_move) {
    const struct maze_walk *walk = state;
    const int back = last_move <= WEST ? (last_move + 2) % 4 : UP + DOWN - last_move;
    int moves[DIRECTIONS], exits = 0;
    const int count = maze_game.moves(walk, moves);
    for (int i = 0; i < count; i++)
        if (moves[i] != back)
            moves[exits++] = moves[i];
    return exits == 1 && moves[0] <= WEST && walk->current != walk->start ? moves[0] : NO_MOVE;
}

static int press(const void *state, struct key_press press) {
    const struct maze_walk *walk = state;
    int moves[DIRECTIONS];
    if (press.key == ' ' && walk->current == walk->start)
        return maze_game.moves(walk, moves) == 1 ? moves[0] : NO_MOVE;
    if (press.key == ' ' && press.last_move != NO_MOVE)
        return run_on(state, press.last_move);
    if (press.key <= ' ' || press.key > 'z')
        return NO_MOVE;
    return maze_game.parse_move((char[]){(char)press.key, '\0'});
}

static void describe(const void *state, int spot, struct text *out) {
    const struct maze_walk *walk = state;
    const struct maze maze = walk_maze(walk);
    (void)spot;
    text_printf(out, "Steps: %d\nShortest path: %d\n", walk->steps, walk->shortest);
    if (maze_game.turn(walk) == TURN_OVER) {
        text_add(out, walk->steps == walk->shortest ? "Not a step wasted!\n" : "");
        return;
    }
    if (walk->size.levels > 1)
        text_printf(out, "Level %u of %u\nThe end is on %u\n",
                    maze_coord_of(&maze, walk->current).level + 1, walk->size.levels,
                    maze_coord_of(&maze, walk->end).level + 1);
    text_add(out, "Exits: ");
    game_add_legal_moves(&maze_game, walk, out);
    const uint8_t tile = walk->tiles[walk->current];
    text_printf(out, "\n%s%s", tile & TILE_UP ? "Stairs: u goes up\n" : "",
                tile & TILE_DOWN ? "Stairs: d goes down\n" : "");
}

const struct puzzle_controls walk_controls = {
    .keys = "Arrows     take a step (also n, e, s and w)\n"
            "u d        go up or down the stairs\n"
            "Space      run to the next junction (also a click on a passage)\n"
            "Tab        make every step a run\n",
    .mode = "run",
    .press = press,
    .describe = describe,
    .run_on = run_on,
};
