#include "games/maze/format/text_grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void text_grid_add_row(struct text_grid *grid, const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    grid->rows = reserve(grid->rows, &grid->capacity, grid->count + 1, sizeof *grid->rows);
    grid->rows[grid->count++] = (struct text_grid_row){grid->bytes.length, length};
    text_add_bytes(&grid->bytes, text, length);
    text_add_char(&grid->bytes, '\0');
}

void text_grid_drop_first_row(struct text_grid *grid) {
    memmove(grid->rows, grid->rows + 1, --grid->count * sizeof *grid->rows);
    grid->first_line++;
}

void text_grid_free(struct text_grid *grid) {
    text_free(&grid->bytes);
    free(grid->rows);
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

/* Box-drawing characters are U+2500 to U+257F. They read as their ASCII likenesses. */
static uint8_t box_drawing_to_ascii(const char *glyph) {
    if (!starts_with(glyph, "\xE2\x94") && !starts_with(glyph, "\xE2\x95"))
        return 0;
    return strstr("─━═", glyph) ? '-' : strstr("│┃║", glyph) ? '|' : '+';
}

uint8_t text_grid_scan_glyph(struct text_grid *grid, const char **cursor) {
    char glyph[5] = {*(*cursor)++};
    if ((uint8_t)glyph[0] < 0x80)
        return glyph[0];
    for (int i = 1; i < 4 && ((uint8_t)glyph[0] << i & 0x80) && (**cursor & 0xC0) == 0x80; i++)
        glyph[i] = *(*cursor)++;
    if (starts_with(*cursor, "\xEF\xB8\x8F")) /* asks for the look of an emoji */
        *cursor += 3;
    const uint8_t ascii = box_drawing_to_ascii(glyph);
    grid->has_box_drawing |= ascii != 0;
    if (ascii)
        return ascii;
    int index = 0;
    while (index < grid->glyph_count && memcmp(grid->glyphs[index], glyph, sizeof glyph) != 0)
        index++;
    if (index == TEXT_GRID_GLYPHS_MAX)
        return '?';
    memcpy(grid->glyphs[index], glyph, sizeof glyph);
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

bool text_grid_locate_ends(struct text_grid *grid, struct maze *maze, struct error *error) {
    for (uint32_t node = 0; node < maze->node_count; node++) {
        if (!(maze->tiles[node] & (TILE_START | TILE_END)))
            continue;
        if (maze->tiles[node] & TILE_END)
            maze_add_end(maze, node);
        else if (maze->start == MAZE_NONE)
            maze_set_start(maze, node);
        else
            return text_grid_fail(
                grid, 0, error,
                "the maze has two starts, at %s and %s; if these are two mazes, put "
                "a blank line between them",
                maze_node_name(maze, maze->start).text, maze_node_name(maze, node).text);
    }
    return true;
}
