/* Line drawings, with +--+ or with underscores. Both become the block form. */
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

static bool all_rows_within(const struct page *page, const char *characters) {
    for (size_t row = 0; row < page->count; row++)
        if (strspn(page_text(page, row), characters) < page->rows[row].length)
            return false;
    return true;
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* A solid cell, as round a mask, is drawn |---|, in a row that has no posts. */
static bool has_posts(const char *row) {
    return strchr(row, '+') || (strchr(row, '-') && !strchr(row, '|'));
}

/* How many characters across and down it is from one post to the next. */
static struct size pitch_of(const struct page *page) {
    const uint32_t indent = page_indent(page);
    const char post = *skip_space(page_text(page, 0));
    struct size pitch = {0};
    for (size_t row = 0; row < page->count; row++) {
        const char *text = page_text(page, row);
        for (uint32_t x = indent; x < page->rows[row].length; x++)
            if (text[x] == '|' || (text[x] == post && row % 2 == 0))
                pitch.columns = common_divisor(x - indent, pitch.columns);
        if (has_posts(text))
            pitch.rows = common_divisor(row, pitch.rows);
    }
    /* In box drawing a straight wall hides its posts, so a lone corridor looks like one long cell.
     */
    const struct size usual = {4, 2};
    const bool is_one_cell =
        pitch.columns == page_width(page) - indent - 1 && pitch.rows == page->count - 1;
    if (page->has_box_drawing && is_one_cell && pitch.columns % usual.columns == 0 &&
        pitch.rows % usual.rows == 0)
        return usual;
    return pitch;
}

bool page_is_lines(const struct page *page) {
    const char *top = skip_space(page_text(page, 0));
    if (page->count < 3 || !*top || !strchr("+o.", *top) || top[strspn(top, "+o.- SEG*")])
        return false;
    const struct size pitch = pitch_of(page);
    return (*top == '+' || strchr(top, '-')) && pitch.columns > 1 && pitch.rows > 1;
}

static enum tile tile_of(uint8_t character) {
    switch (character) {
    case '-':
    case '|':
    case '_':
        return TILE_WALL;
    case 'S':
    case 's':
    case 'A':
        return TILE_START;
    case 'E':
    case 'e':
    case 'G':
    case 'g':
    case 'B':
        return TILE_END;
    default:
        return character == '*' ? TILE_WAY : TILE_FLOOR;
    }
}

/* Even tiles are the lines that the posts stand on, and odd ones all that lies between. */
static uint32_t tile_for(uint32_t character, uint32_t pitch) {
    return character / pitch * 2 + (character % pitch > 0);
}

static void raise_posts(struct maze *maze) {
    for (uint32_t row = 0; row < maze->size.rows; row += 2)
        for (uint32_t column = 0; column < maze->size.columns; column += 2)
            maze->tiles[row * maze->size.columns + column] = TILE_WALL;
}

static bool is_on_border(const struct maze *maze, uint32_t tile) {
    const struct position at = maze_position(maze, tile);
    return at.column % (maze->size.columns - 1) == 0 || at.row % (maze->size.rows - 1) == 0;
}

/* A way is often marked in its cells alone. This marks the passages between them too. */
static void join_marks(struct maze *maze) {
    const uint32_t columns = maze->size.columns;
    const enum tile on_way = TILE_WAY | TILE_START | TILE_END;
    uint8_t *tiles = maze->tiles;
    for (uint32_t tile = 1; tile < maze->places; tile += 2) /* every other tile is a passage */
        if (tiles[tile] & TILE_WAY && !is_on_border(maze, tile))
            return;
    for (uint32_t tile = 1; tile < maze->places; tile += 2) {
        if (tiles[tile] != TILE_FLOOR || is_on_border(maze, tile))
            continue;
        const uint32_t across = tile / columns % 2 ? 1 : columns;
        const uint8_t a = tiles[tile - across], b = tiles[tile + across];
        if (a & on_way && b & on_way && (a | b) & TILE_WAY)
            tiles[tile] = TILE_WAY;
    }
}

/* maze-show draws a way in bullets. */
static bool is_mark(const struct page *page, uint8_t character, bool any_mark) {
    return character >= 128 ? any_mark || strcmp(page->glyphs[character - 128], "•") == 0
                            : any_mark && character != ' ';
}

bool page_read_lines(struct page *page, bool any_mark, struct maze *maze, struct error *error) {
    page_outdent(page, page_indent(page));
    const struct size pitch = pitch_of(page);
    if (pitch.columns < 2 || pitch.rows < 2)
        return fail(error, "a line drawing has evenly spaced posts, as in +--+--+");
    if ((page->count - 1) % pitch.rows != 0)
        return page_fail(page, page->count - 1, error, "the drawing stops before its bottom wall");
    const struct size size = {tile_for(page_width(page) - 1, pitch.columns) + 1,
                              tile_for(page->count - 1, pitch.rows) + 1, 1};
    if (size.columns % 2 == 0)
        return fail(error, "a row of the drawing runs on past its last post");
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    any_mark = any_mark && !memchr(page->bytes.bytes, '*', page->bytes.length);
    for (size_t row = 0; row < page->count; row++) {
        uint8_t *tiles = maze->tiles + tile_for(row, pitch.rows) * size.columns;
        for (uint32_t x = 0; x < page->rows[row].length; x++) {
            const uint8_t character = page_at(page, x, row);
            enum tile tile = tile_of(character);
            if (tile == TILE_FLOOR && is_mark(page, character, any_mark))
                tile = TILE_WAY;
            uint8_t *at = &tiles[tile_for(x, pitch.columns)];
            if (tile != TILE_FLOOR && !(*at & (TILE_START | TILE_END)))
                *at = tile;
        }
    }
    raise_posts(maze);
    join_marks(maze);
    return page_note_ends(page, maze, error);
}

bool page_is_underscore(const struct page *page) {
    return page->count > 1 && !strchr(page_text(page, 0), '|') &&
           (strchr(page_text(page, 0), '_') || strchr(page_text(page, 1), '|')) &&
           all_rows_within(page, "_| .SE");
}

/* A cell takes two characters: the wall to its left, then the wall under it. */
bool page_read_underscore(struct page *page, struct maze *maze, struct error *error) {
    const uint32_t indent = page_indent(page);
    bool has_left_wall = false;
    for (size_t row = 1; row < page->count; row++)
        has_left_wall |= strchr("|SE", page_at(page, indent, row)) != NULL;
    page_outdent(page, indent - (indent > 0 && !has_left_wall));
    const struct size size = {page_width(page) | 1, 2 * page->count - 1, 1};
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    for (size_t row = 0; row < page->count; row++) {
        for (uint32_t x = 0; x < page->rows[row].length; x++) {
            const uint8_t character = page_at(page, x, row);
            if (x % 2 && character == '|')
                return page_fail(page, row, error, "the | in column %u is not between two cells",
                                 x + 1);
            if (x % 2 || (row > 0 && character != '_'))
                maze->tiles[(2 * row - !(x % 2)) * size.columns + x] = tile_of(character);
        }
    }
    raise_posts(maze);
    return page_note_ends(page, maze, error);
}
