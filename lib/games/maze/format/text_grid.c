#include "games/maze/format/text_grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

void text_grid_trim_row(struct text_grid *grid, size_t row, const char *characters) {
    char *text = text_grid_row(grid, row);
    while (grid->rows[row].length && strchr(characters, text[grid->rows[row].length - 1]))
        grid->rows[row].length--;
    text[grid->rows[row].length] = '\0';
}

void text_grid_add_row(struct text_grid *grid, const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    grid->rows = reserve(grid->rows, &grid->capacity, grid->count + 1, sizeof *grid->rows);
    grid->rows[grid->count++] = (struct text_grid_row){grid->bytes.length, length};
    char *row = text_extend(&grid->bytes, length + 1);
    memcpy(row, text, length);
    row[length] = '\0';
}

void text_grid_drop_first_row(struct text_grid *grid) {
    memmove(grid->rows, grid->rows + 1, --grid->count * sizeof *grid->rows);
    grid->dropped_rows++;
}

void text_grid_truncate(struct text_grid *grid, size_t count) {
    if (count < grid->count)
        text_truncate(&grid->bytes, grid->rows[count].start);
    grid->count = count;
}

struct text_grid text_grid_copy(const struct text_grid *grid, size_t first, size_t end) {
    struct text_grid copy = {.dialect = grid->dialect, .glyph_count = grid->glyph_count};
    memcpy(copy.glyphs, grid->glyphs, sizeof copy.glyphs);
    for (size_t row = first; row < end; row++)
        text_grid_add_row(&copy, text_grid_row(grid, row), grid->rows[row].length);
    return copy;
}

void text_grid_free(struct text_grid *grid) {
    text_free(&grid->bytes);
    free(grid->rows);
}

bool text_grid_has(const struct text_grid *grid, char character) {
    return memchr(grid->bytes.bytes, character, grid->bytes.length);
}

uint32_t text_grid_width(const struct text_grid *grid) {
    uint32_t width = 0;
    for (size_t row = 0; row < grid->count; row++)
        width = MAX(width, grid->rows[row].length);
    return width;
}

uint32_t text_grid_indent(const struct text_grid *grid) {
    size_t indent = text_grid_width(grid);
    for (size_t row = 0; row < grid->count && indent > 0; row++)
        if (grid->rows[row].length > 0)
            indent = MIN(indent, strspn(text_grid_row(grid, row), " \t"));
    return indent;
}

void text_grid_outdent(struct text_grid *grid, uint32_t columns) {
    for (size_t row = 0; row < grid->count; row++) {
        const uint32_t cut = MIN(columns, grid->rows[row].length);
        grid->rows[row].start += cut;
        grid->rows[row].length -= cut;
    }
}

uint8_t text_grid_scan_glyph(struct text_grid *grid, const char **cursor) {
    const char *start = *cursor;
    if ((int8_t)*start >= 0)
        return *(*cursor)++;
    const int32_t code = unicode_next(cursor);
    const size_t length = *cursor - start;
    if (**cursor == '\xEF' && starts_with(*cursor, "\uFE0F")) /* the variation selector for emoji */
        unicode_next(cursor);
    if (code >= 0x2500 && code <= 0x257F) { /* box drawing is read as its ASCII equivalent */
        grid->has_box_drawing = true;
        if (code == U'─' || code == U'━' || code == U'═')
            return '-';
        return code == U'│' || code == U'┃' || code == U'║' ? '|' : '+';
    }
    struct glyph glyph = {0};
    memcpy(glyph.text, start, length);
    int index = 0;
    while (index < grid->glyph_count && memcmp(&grid->glyphs[index], &glyph, sizeof glyph) != 0)
        index++;
    if (index == TEXT_GRID_GLYPHS_MAX)
        return '?';
    grid->glyphs[index] = glyph;
    grid->glyph_count = MAX(grid->glyph_count, index + 1);
    return 128 + index;
}

static bool is_ascii(const struct text *text) {
    uint64_t all = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= text->length; at += sizeof word)
        all |= *(uint64_t *)memcpy(&word, text->bytes + at, sizeof word);
    for (; at < text->length; at++)
        all |= (uint8_t)text->bytes[at];
    return !(all & 0x8080808080808080);
}

void text_grid_intern_glyphs(struct text_grid *grid) {
    if (is_ascii(&grid->bytes))
        return;
    for (size_t row = 0; row < grid->count; row++) {
        char *out = text_grid_row(grid, row);
        for (const char *at = out; *at;)
            *out++ = (char)text_grid_scan_glyph(grid, &at);
        *out = '\0';
        grid->rows[row].length = out - text_grid_row(grid, row);
    }
}

/* The first node from `from` on that is exactly that tile, or MAZE_NONE. */
static uint32_t find_tile(const struct maze *maze, uint32_t from, enum tile tile) {
    const uint8_t *found = memchr(maze->tiles + from, tile, maze->node_count - from);
    return found ? found - maze->tiles : MAZE_NONE;
}

bool maze_locate_ends(struct maze *maze, struct error *error) {
    maze->start = find_tile(maze, 0, TILE_START);
    maze->end = find_tile(maze, 0, TILE_END);
    const uint32_t second = find_tile(maze, maze->start + 1, TILE_START);
    if (second != MAZE_NONE)
        return fail(error,
                    "the maze has two starts, at %s and %s; if these are two mazes, put "
                    "a blank line between them",
                    maze_node_name(maze, maze->start).text, maze_node_name(maze, second).text);
    for (uint32_t node = 0; node < maze->node_count; node++)
        if (!(maze->tiles[node] & TILE_WALL))
            return true;
    return fail(error, "this is all wall, with no floor, so it is not a maze");
}
