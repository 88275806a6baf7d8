/* A character for each tile. What the characters mean is worked out from which of them occur. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

enum { UNKNOWN = 0xFF };

static const char usual_floors[] = " .0Oo_-", starts[] = "SsAP@2", ends[] = "EeBGF$3";

struct legend {
    uint32_t counts[256], on_border[256];
    uint8_t tiles[256]; /* what each character stands for */
    uint8_t wall;
};

static bool parts_levels(const struct page *page, size_t row) {
    return strcmp(page_text(page, row), "=") == 0;
}

static void count_characters(const struct page *page, struct legend *legend) {
    uint32_t counts[4][256] = {0}; /* four tallies, so that a run of one character does not stall */
    for (size_t row = 0; row < page->count; row++) {
        const uint8_t *text = (const uint8_t *)page_text(page, row);
        const uint32_t length = parts_levels(page, row) ? 0 : page->rows[row].length;
        const uint32_t stride = row == 0 || row + 1 == page->count || length < 2 ? 1 : length - 1;
        for (uint32_t x = 0; x < length; x++)
            counts[x % 4][text[x]]++;
        for (uint32_t x = 0; x < length; x += stride)
            legend->on_border[text[x]]++;
    }
    for (int c = 0; c < 256; c++)
        legend->counts[c] = counts[0][c] + counts[1][c] + counts[2][c] + counts[3][c];
}

/* Gives a meaning to those of the characters that have none yet. */
static void define(struct legend *legend, const char *characters, enum tile tile) {
    for (const uint8_t *at = (const uint8_t *)characters; *at; at++)
        if (legend->tiles[*at] == UNKNOWN)
            legend->tiles[*at] = tile;
}

static void define_first_present(struct legend *legend, const char *characters, enum tile tile) {
    for (const uint8_t *at = (const uint8_t *)characters; *at; at++) {
        if (legend->counts[*at] && legend->tiles[*at] == UNKNOWN) {
            legend->tiles[*at] = tile;
            return;
        }
    }
}

static void define_given(struct legend *legend, struct page *page, const char *given,
                         enum tile tile) {
    while (given && *given)
        legend->tiles[page_scan_glyph(page, &given)] = tile;
}

/* '#' if it is there; else the commonest of the usual walls; else whatever lines the border. */
static uint8_t guess_wall(const struct legend *legend) {
    uint8_t wall = '#';
    for (const char *at = "%@WwXx1"; *at && !legend->counts['#']; at++)
        if (legend->tiles[(int)*at] == UNKNOWN && legend->counts[(int)*at] > legend->counts[wall])
            wall = *at;
    const uint32_t usual = legend->counts[wall];
    for (int c = '!'; c < 256 && usual < 2; c++)
        if (legend->tiles[c] == UNKNOWN && legend->on_border[c] > MAX(legend->on_border[wall], 1) &&
            !strchr(".0SEABG", c) && (c != '*' || legend->on_border[c] > legend->on_border[' ']))
            wall = c;
    return wall;
}

/* With no usual floor in sight, one character that is left over must be the floor. */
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

/* An answer has one floor and one start, so other floors, and a start that repeats, are its way. */
static void define_marks(struct legend *legend, bool has_floor) {
    if (!has_floor)
        define_first_present(legend, usual_floors, TILE_FLOOR);
    define(legend, usual_floors + 1, TILE_WAY);
    for (const char *at = "sP@2e$3"; *at; at++)
        if (legend->counts[(int)*at] > 1)
            define(legend, (char[]){*at, 0}, TILE_WAY);
}

static void make_legend(struct page *page, struct maze_spelling spelling, bool has_levels,
                        struct legend *legend) {
    memset(legend->tiles, UNKNOWN, sizeof legend->tiles);
    count_characters(page, legend);
    define_given(legend, page, spelling.floor, TILE_FLOOR);
    define_given(legend, page, spelling.wall, TILE_WALL);
    if (spelling.form == MAZE_MOVINGAI) {
        define(legend, "@OTW", TILE_WALL);
        define(legend, ".GS", TILE_FLOOR);
        return;
    }
    if (!spelling.wall) {
        legend->wall = guess_wall(legend);
        const char either_case[] = {(char)tolower(legend->wall), (char)toupper(legend->wall), '\0'};
        define(legend, strchr("+-|", legend->wall) ? "+-|" : either_case, TILE_WALL);
    }
    if (spelling.form == MAZE_PACMAN || (legend->wall == '%' && legend->counts['P'] &&
                                         !legend->counts['S'] && !legend->counts['E'])) {
        define(legend, ".", TILE_END);
        define(legend, "G1234", TILE_FLOOR); /* ghosts */
    }
    const bool any_mark = spelling.any_mark && !legend->counts['*'];
    if (any_mark)
        define_marks(legend, spelling.floor);
    define(legend, usual_floors, TILE_FLOOR);
    define(legend, "*+", TILE_WAY);
    define_first_present(legend, starts, TILE_START);
    define_first_present(legend, ends, TILE_END);
    for (int stairs = 0; has_levels && stairs < 3; stairs++) {
        define(legend, (char[]){"UDX"[stairs], 0}, (stairs + 1) * TILE_UP);
        define(legend, (char[]){"udx"[stairs], 0}, (stairs + 1) * TILE_UP | TILE_WAY);
    }
    for (int c = 1; c < 256 && spelling.form == MAZE_CS50; c++)
        define(legend, (char[]){c, 0}, TILE_WALL);
    guess_floor(legend);
    for (int c = '!'; c < 256 && any_mark; c++)
        define(legend, (char[]){c, 0}, TILE_WAY);
}

/* Most matrices have 1 for wall. One that is ringed with 0 and full of 1 may well have 0. */
static bool may_be_inverted(const struct legend *legend, struct size size) {
    return legend->wall == '1' && size.columns > 4 && size.rows > 4 &&
           legend->on_border['1'] <= 2 &&
           legend->counts['1'] > (size.columns - 2) * (size.rows - 2) / 2;
}

/* An indent is margin, not floor, if a wall runs down from just after it. */
static void drop_margin(struct page *page) {
    const uint32_t indent = page_indent(page);
    const uint8_t corner = page_at(page, indent, 0);
    size_t gaps = 0;
    for (size_t row = 0; indent > 0 && row < page->count; row++)
        gaps += page_at(page, indent, row) != corner && !parts_levels(page, row);
    if (indent > 0 && corner != ' ' && gaps <= 2 &&
        corner == page_at(page, indent, page->count - 1))
        page_outdent(page, indent);
}

static bool measure(struct page *page, struct size *size, struct error *error) {
    *size = (struct size){page_width(page), 0, 1};
    uint32_t rows = 0;
    for (size_t row = 0; row <= page->count; row++) {
        if (row < page->count && !parts_levels(page, row)) {
            rows++;
            continue;
        }
        if (size->levels > 1 && rows != size->rows)
            return page_fail(page, row - 1, error, "level %u has %u rows, but level 1 has %u",
                             size->levels, rows, size->rows);
        size->rows = rows;
        size->levels += row < page->count;
        rows = 0;
    }
    return true;
}

static bool read_row(struct page *page, size_t row, const struct legend *legend, uint32_t columns,
                     uint8_t *tiles, struct error *error) {
    const uint8_t *text = (const uint8_t *)page_text(page, row);
    const uint32_t length = page->rows[row].length;
    for (uint32_t x = 0; x < length; x++)
        tiles[x] = legend->tiles[text[x]];
    const uint8_t *unknown = memchr(tiles, UNKNOWN, length);
    if (unknown) {
        const uint8_t character = text[unknown - tiles];
        return page_fail(page, row, error, "'%s' in column %td is neither wall nor floor: %s",
                         character < 128 ? (char[]){character, 0} : page->glyphs[character - 128],
                         unknown - tiles + 1,
                         character == '\t' ? "write spaces in place of tabs"
                                           : "say which with --wall or --floor");
    }
    /* Editors strip trailing spaces, and nothing else. */
    bool other_floor = false;
    for (const char *floor = usual_floors + 1; *floor && length < columns; floor++)
        other_floor |= legend->counts[(int)*floor] && legend->tiles[(int)*floor] == TILE_FLOOR;
    if (other_floor && !legend->counts[' '])
        return page_fail(page, row, error, "this row has %u tiles, but the longest has %u", length,
                         columns);
    memset(tiles + length, legend->tiles[' '] == TILE_WALL, columns - length);
    return true;
}

static bool check_stairs(struct page *page, const struct maze *maze, struct error *error) {
    const uint32_t area = maze->size.columns * maze->size.rows;
    for (uint32_t place = 0; maze->size.levels > 1 && place < maze->places; place++) {
        const uint8_t tile = maze->tiles[place];
        const bool up = tile & TILE_UP &&
                        (place + area >= maze->places || !(maze->tiles[place + area] & TILE_DOWN));
        const bool down =
            tile & TILE_DOWN && (place < area || !(maze->tiles[place - area] & TILE_UP));
        if (up || down)
            return page_fail(page, place / maze->size.columns + maze_position(maze, place).level,
                             error, "the stairs %s at %s meet no stairs %s", up ? "up" : "down",
                             maze_place_name(maze, place).text, up ? "down" : "up");
    }
    return true;
}

bool page_read_tiles(struct page *page, struct maze_spelling spelling, struct maze *maze,
                     struct error *error) {
    struct legend legend = {0};
    struct size size;
    const bool may_have_fields = spelling.form != MAZE_BLOCK &&
                                 !(spelling.wall && strpbrk(spelling.wall, ",; ")) &&
                                 !(spelling.floor && strpbrk(spelling.floor, ",;"));
    if (may_have_fields && !page_join_fields(page, error))
        return false;
    if (spelling.form != MAZE_BLOCK)
        drop_margin(page);
    if (!measure(page, &size, error) || !maze_create(maze, GRID_SQUARE, size, error))
        return false;
    make_legend(page, spelling, size.levels > 1, &legend);
    if (may_be_inverted(&legend, size))
        return fail(error, "the walls could be the 1s, or the 0s that ring them: say which with "
                           "--wall 1 or --wall 0");
    uint8_t *tiles = maze->tiles;
    for (size_t row = 0; row < page->count; row++) {
        if (parts_levels(page, row))
            continue;
        if (!read_row(page, row, &legend, size.columns, tiles, error))
            return false;
        tiles += size.columns;
    }
    return check_stairs(page, maze, error) && page_note_ends(page, maze, error);
}
