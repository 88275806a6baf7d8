#include "games/maze/format/text_grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void page_add_row(struct page *page, const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    page->rows = reserve(page->rows, &page->capacity, page->count + 1, sizeof *page->rows);
    page->rows[page->count++] = (struct page_row){page->bytes.length, length};
    text_add_bytes(&page->bytes, text, length);
    text_add_char(&page->bytes, '\0');
}

void page_drop_first_row(struct page *page) {
    memmove(page->rows, page->rows + 1, --page->count * sizeof *page->rows);
    page->first_line++;
}

void page_free(struct page *page) {
    text_free(&page->bytes);
    free(page->rows);
}

uint32_t page_width(const struct page *page) {
    uint32_t width = 0;
    for (size_t row = 0; row < page->count; row++)
        width = MAX(width, page->rows[row].length);
    return width;
}

uint32_t page_indent(const struct page *page) {
    size_t indent = page_width(page);
    for (size_t row = 0; row < page->count && indent > 0; row++)
        if (page->rows[row].length > 0)
            indent = MIN(indent, strspn(page_text(page, row), " \t"));
    return indent;
}

void page_outdent(struct page *page, uint32_t columns) {
    for (size_t row = 0; row < page->count; row++) {
        const uint32_t cut = MIN(columns, page->rows[row].length);
        page->rows[row].start += cut;
        page->rows[row].length -= cut;
    }
}

/* Box-drawing characters are U+2500 to U+257F. They read as their ASCII likenesses. */
static uint8_t box_drawing_likeness(const char *glyph) {
    if (!starts_with(glyph, "\xE2\x94") && !starts_with(glyph, "\xE2\x95"))
        return 0;
    return strstr("─━═", glyph) ? '-' : strstr("│┃║", glyph) ? '|' : '+';
}

uint8_t page_scan_glyph(struct page *page, const char **cursor) {
    char glyph[5] = {*(*cursor)++};
    if ((uint8_t)glyph[0] < 0x80)
        return glyph[0];
    for (int i = 1; i < 4 && ((uint8_t)glyph[0] << i & 0x80) && (**cursor & 0xC0) == 0x80; i++)
        glyph[i] = *(*cursor)++;
    if (starts_with(*cursor, "\xEF\xB8\x8F")) /* asks for the look of an emoji */
        *cursor += 3;
    const uint8_t likeness = box_drawing_likeness(glyph);
    page->has_box_drawing |= likeness != 0;
    if (likeness)
        return likeness;
    int index = 0;
    while (index < page->glyph_count && memcmp(page->glyphs[index], glyph, sizeof glyph) != 0)
        index++;
    if (index == PAGE_GLYPHS_MAX)
        return '?';
    memcpy(page->glyphs[index], glyph, sizeof glyph);
    page->glyph_count = MAX(page->glyph_count, index + 1);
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

void page_narrow(struct page *page) {
    if (is_ascii(&page->bytes))
        return;
    for (size_t row = 0; row < page->count; row++) {
        char *out = page_text(page, row);
        for (const char *at = out; *at;)
            *out++ = (char)page_scan_glyph(page, &at);
        *out = '\0';
        page->rows[row].length = out - page_text(page, row);
    }
}

bool page_note_ends(struct page *page, struct maze *maze, struct error *error) {
    for (uint32_t place = 0; place < maze->places; place++) {
        if (!(maze->tiles[place] & (TILE_START | TILE_END)))
            continue;
        if (maze->tiles[place] & TILE_END)
            maze_add_end(maze, place);
        else if (maze->start == NOWHERE)
            maze_set_start(maze, place);
        else
            return page_fail(page, 0, error,
                             "the maze has two starts, at %s and %s; if these are two mazes, put "
                             "a blank line between them",
                             maze_place_name(maze, maze->start).text,
                             maze_place_name(maze, place).text);
    }
    return true;
}
