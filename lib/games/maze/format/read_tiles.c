/* One character for each tile. The meaning of each character is inferred from which ones occur. */
#include <ctype.h>
#include <string.h>

#include "games/maze/check.h"
#include "games/maze/format/text_grid.h"

enum { UNKNOWN = 0xFF };

static const char usual_floors[] = " .0Oo_-", starts[] = "SsAP@2", ends[] = "EeBGF$3";

struct legend {
    uint32_t counts[256], on_border[256];
    uint8_t tiles[256]; /* what each character stands for */
    uint8_t wall;
};

static bool separates_levels(const struct text_grid *grid, size_t row) {
    return strcmp(text_grid_row(grid, row), "=") == 0;
}

static void count_characters(const struct text_grid *grid, struct legend *legend) {
    for (size_t row = 0; row < grid->count; row++) {
        const uint8_t *text = (const uint8_t *)text_grid_row(grid, row);
        const uint32_t length = separates_levels(grid, row) ? 0 : grid->rows[row].length;
        const uint32_t stride = row == 0 || row + 1 == grid->count || length < 2 ? 1 : length - 1;
        for (uint32_t x = 0; x < length; x++)
            legend->counts[text[x]]++;
        for (uint32_t x = 0; x < length; x += stride)
            legend->on_border[text[x]]++;
    }
}

/* Gives a meaning to each of the characters that has none yet. */
static void define(struct legend *legend, const char *characters, enum tile tile) {
    for (const uint8_t *at = (const uint8_t *)characters; *at; at++)
        if (legend->tiles[*at] == UNKNOWN)
            legend->tiles[*at] = tile;
}

static void define_first_present(struct legend *legend, const char *characters, enum tile tile) {
    while (*characters &&
           !(legend->counts[(int)*characters] && legend->tiles[(int)*characters] == UNKNOWN))
        characters++;
    define(legend, (char[]){*characters, 0}, tile);
}

/* '#' if it is there; else the commonest of the usual walls; else whatever lines the border. A
 * usual floor can be that wall only if there is another character for the floor. */
static uint8_t guess_wall(const struct legend *legend, bool any_mark) {
    uint8_t wall = '#';
    for (const char *at = "%@WwXx1"; *at && !legend->counts['#']; at++)
        if (legend->tiles[(int)*at] == UNKNOWN && legend->counts[(int)*at] > legend->counts[wall])
            wall = *at;
    int floors = 0;
    for (const char *at = usual_floors; *at; at++)
        floors += legend->counts[(int)*at] > 0;
    const uint32_t usual = legend->counts[wall];
    for (int c = '!'; c < 256 && usual < 2; c++)
        if (legend->on_border[c] > MAX(legend->on_border[wall], 1) && legend->tiles[c] == UNKNOWN &&
            !strchr(floors > 1 && !any_mark ? "SEABG" : ".0SEABG", c) &&
            (c != '*' || legend->on_border[c] > legend->on_border[' ']))
            wall = c;
    return wall;
}

/* A wall letter may be in either case, and the three line characters go together, as long as that
 * leaves a character for the floor. */
static void define_walls(struct legend *legend, uint8_t wall) {
    legend->wall = wall;
    const char either_case[] = {(char)tolower(wall), (char)toupper(wall), '\0'};
    const char *kin = strchr("+-|", wall) ? "+-|" : either_case;
    bool has_floor = false;
    for (int c = ' '; c < 256 && !has_floor; c++)
        has_floor = legend->counts[c] && !strchr(kin, c) && !strchr("SE", c);
    define(legend, has_floor && !strpbrk(kin, "SE") ? kin : (char[]){(char)wall, '\0'}, TILE_WALL);
}

/* If no usual floor character occurs, a single unassigned character must be the floor. */
static void guess_floor(struct legend *legend) {
    int left_over = 0, floor = 0;
    for (int c = 0; c < 256; c++) {
        if (legend->counts[c] && legend->tiles[c] == TILE_FLOOR)
            return;
        if (legend->counts[c] && legend->tiles[c] == UNKNOWN)
            left_over++, floor = c;
    }
    if (left_over == 1 && legend->counts[floor] > 1)
        legend->tiles[floor] = TILE_FLOOR;
}

/* An answer has one floor and one start, so other floors and a repeated start mark its path. */
static void define_marks(struct legend *legend, bool has_floor) {
    if (!has_floor)
        define_first_present(legend, usual_floors, TILE_FLOOR);
    define(legend, usual_floors + 1, TILE_PATH);
    for (const char *at = "sP@2e$3"; *at; at++)
        if (legend->counts[(int)*at] > 1)
            define(legend, (char[]){*at, 0}, TILE_PATH);
}

static void make_legend(struct text_grid *grid, bool has_levels, struct legend *legend) {
    const struct maze_dialect dialect = grid->dialect;
    memset(legend->tiles, UNKNOWN, sizeof legend->tiles);
    count_characters(grid, legend);
    const bool any_mark = dialect.any_mark && !legend->counts['*'];
    for (const char *given = dialect.floor; given && *given;)
        legend->tiles[text_grid_scan_glyph(grid, &given)] = TILE_FLOOR;
    for (const char *given = dialect.wall; given && *given;)
        legend->tiles[text_grid_scan_glyph(grid, &given)] = TILE_WALL;
    if (dialect.format == MAZE_MOVINGAI) {
        define(legend, "@OTW", TILE_WALL);
        define(legend, ".GS", TILE_FLOOR);
        return;
    }
    if (!dialect.wall)
        define_walls(legend, guess_wall(legend, any_mark));
    if (dialect.format == MAZE_PACMAN || (legend->wall == '%' && legend->counts['P'] &&
                                          !legend->counts['S'] && !legend->counts['E'])) {
        define(legend, ".", TILE_END);
        define(legend, "G1234", TILE_FLOOR); /* ghosts */
    }
    if (any_mark)
        define_marks(legend, dialect.floor);
    define(legend, usual_floors, TILE_FLOOR);
    define(legend, "*+", TILE_PATH);
    define_first_present(legend, starts, TILE_START);
    define_first_present(legend, ends, TILE_END);
    if (dialect.has_player && legend->counts['@'] == 1)
        define(legend, "@", TILE_EXPLORED);
    for (int i = 0; has_levels && i < 6; i++)
        define(legend, (char[]){"UDXudx"[i], 0}, (i % 3 + 1) * TILE_UP | (i / 3) * TILE_PATH);
    for (int c = 1; c < 256 && dialect.format == MAZE_CS50; c++)
        define(legend, (char[]){c, 0}, TILE_WALL);
    guess_floor(legend);
    for (int c = '!'; c < 256 && any_mark; c++)
        define(legend, (char[]){c, 0}, TILE_PATH);
}

/* Whether the walls could just as well be the character that rings them. That reading must give a
 * connected maze of cells or, for a matrix, mostly floor. In a grid under 5x5, which may be a room
 * with a pillar, it must also have its ends. */
static bool may_be_inverted(const struct text_grid *grid, const struct legend *legend,
                            struct size size, uint8_t inner) {
    const uint8_t outer = text_grid_at(grid, 0, 0);
    const bool is_small = MIN(size.columns, size.rows) < 5;
    if (!legend->counts[inner] || legend->tiles[outer] == TILE_WALL || legend->on_border[inner] > 2)
        return false;
    if (inner == '1' && !is_small && legend->counts['1'] > (size.columns - 2) * (size.rows - 2) / 2)
        return true;
    const struct glyph wall = text_grid_glyph(grid, outer), floor = text_grid_glyph(grid, inner);
    struct text_grid copy = text_grid_copy(grid, 0, grid->count);
    struct maze inverse = {0};
    copy.dialect =
        (struct maze_dialect){.format = MAZE_BLOCK, .wall = wall.text, .floor = floor.text};
    const bool fits = maze_read_tiles(&copy, &inverse, &(struct error){0}) &&
                      maze_has_cells(&inverse) && maze_measure(&inverse).unreachable == 0 &&
                      (!is_small || maze_find_ends(&inverse, &(struct error){0}));
    maze_free(&inverse);
    text_grid_free(&copy);
    return fits;
}

/* Refuses a legend that is only one of two good guesses. */
static bool check_guess(const struct text_grid *grid, const struct legend *legend, struct size size,
                        struct error *error) {
    const uint32_t *counts = legend->counts;
    const uint8_t inner = counts[legend->wall] ? legend->wall : "*+"[!counts['*']];
    const struct glyph first = text_grid_glyph(grid, inner),
                       second = text_grid_glyph(grid, text_grid_at(grid, 0, 0));
    if (may_be_inverted(grid, legend, size, inner))
        return fail(error,
                    "the walls could be the %ss, or the %ss that ring them: say which with "
                    "--wall %s or --wall %s",
                    first.text, second.text, first.text, second.text);
    const bool has_pieces = strchr("XxWw*", inner) && counts[inner] &&
                            (counts['O'] || counts['o'] || counts['B'] > 1 || counts['b']);
    if (has_pieces && (counts['.'] || counts['-']) && !counts['S'] && !counts['A'])
        return fail(error,
                    "this looks like a board with two kinds of piece: if it is a maze, give "
                    "--wall '%s'",
                    first.text);
    return true;
}

/* An indent is margin, not floor, if a wall runs down from just after it. */
static void drop_margin(struct text_grid *grid) {
    const uint32_t indent = text_grid_indent(grid);
    const uint8_t corner = text_grid_at(grid, indent, 0);
    size_t gaps = 0;
    for (size_t row = 0; indent > 0 && row < grid->count; row++)
        gaps += text_grid_at(grid, indent, row) != corner && !separates_levels(grid, row);
    if (indent > 0 && corner != ' ' && gaps <= 2 &&
        corner == text_grid_at(grid, indent, grid->count - 1))
        text_grid_outdent(grid, indent);
}

static bool measure(struct text_grid *grid, struct size *size, struct error *error) {
    *size = (struct size){text_grid_width(grid), 0, 1};
    uint32_t rows = 0;
    for (size_t row = 0; row <= grid->count; row++) {
        if (row < grid->count && !separates_levels(grid, row)) {
            rows++;
            continue;
        }
        if (size->levels > 1 && rows != size->rows)
            return text_grid_fail(grid, row - 1, error, "level %u has %u rows, but level 1 has %u",
                                  size->levels, rows, size->rows);
        size->rows = rows;
        size->levels += row < grid->count;
        rows = 0;
    }
    return true;
}

static bool read_row(struct text_grid *grid, size_t row, const struct legend *legend,
                     uint32_t columns, uint8_t *tiles, struct error *error) {
    const uint8_t *text = (const uint8_t *)text_grid_row(grid, row);
    const uint32_t length = grid->rows[row].length;
    for (uint32_t x = 0; x < length; x++)
        tiles[x] = legend->tiles[text[x]];
    const uint8_t *unknown = memchr(tiles, UNKNOWN, length);
    if (unknown)
        return text_grid_fail(grid, row, error, "'%s' in column %td is neither wall nor floor: %s",
                              text_grid_glyph(grid, text[unknown - tiles]).text,
                              unknown - tiles + 1,
                              text[unknown - tiles] == '\t' ? "write spaces in place of tabs"
                                                            : "say which with --wall or --floor");
    /* Editors strip trailing spaces, and nothing else. */
    bool other_floor = false;
    for (const char *floor = usual_floors + 1; *floor && length < columns; floor++)
        other_floor |= legend->counts[(int)*floor] && legend->tiles[(int)*floor] == TILE_FLOOR;
    if (other_floor && !legend->counts[' '])
        return text_grid_fail(grid, row, error, "this row has %u tiles, but the longest has %u",
                              length, columns);
    memset(tiles + length, legend->tiles[' '] == TILE_WALL, columns - length);
    return true;
}

/* Each flight of stairs must have two ends, but a tile with a `hiding` flag may conceal one. */
static bool check_stairs(struct text_grid *grid, struct maze *maze, enum tile hiding,
                         struct error *error) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    for (uint32_t node = 0; maze->size.levels > 1 && node < maze->node_count; node++) {
        for (enum tile stairs = TILE_UP; stairs <= TILE_DOWN; stairs += TILE_UP) {
            const bool up = stairs == TILE_UP;
            const uint32_t other = up ? node + area : node - area, match = stairs ^ TILE_STAIRS;
            if (!(maze->tiles[node] & stairs))
                continue;
            if (other >= maze->node_count || !(maze->tiles[other] & (match | hiding)))
                return text_grid_fail(grid, node / maze->size.columns + node / area, error,
                                      "the stairs %s at %s meet no stairs %s", up ? "up" : "down",
                                      maze_node_name(maze, node).text, up ? "down" : "up");
            maze->tiles[other] |= match;
        }
    }
    return true;
}

bool maze_read_tiles(struct text_grid *grid, struct maze *maze, struct error *error) {
    struct legend legend = {0};
    struct size size;
    if (!text_grid_join_fields(grid, error))
        return false;
    if (grid->dialect.format != MAZE_BLOCK)
        drop_margin(grid);
    if (!measure(grid, &size, error) || !maze_create(maze, GRID_SQUARE, size, error))
        return false;
    make_legend(grid, size.levels > 1, &legend);
    if (!grid->dialect.wall && !grid->dialect.floor && !check_guess(grid, &legend, size, error))
        return false;
    uint8_t *tiles = maze->tiles;
    for (size_t row = 0; row < grid->count; row++) {
        if (separates_levels(grid, row))
            continue;
        if (!read_row(grid, row, &legend, size.columns, tiles, error))
            return false;
        tiles += size.columns;
    }
    const enum tile hiding = grid->dialect.has_player ? TILE_ENDPOINT | TILE_EXPLORED : 0;
    return maze_locate_ends(maze, error) && check_stairs(grid, maze, hiding, error);
}
