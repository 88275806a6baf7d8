/* The lines of one maze's text, as the readers of its forms share them. */
#pragma once

#include "games/maze/format/format.h"

enum { PAGE_GLYPHS_MAX = 128 };

struct page {
    struct text bytes; /* each row, less its trailing spaces, and a NUL */
    struct page_row {
        uint32_t start, length;
    } * rows;
    size_t count, capacity;
    uint64_t first_line, blamed_line;
    /* After page_narrow, the byte 128 + i stands for glyphs[i], so that a byte is a column. */
    char glyphs[PAGE_GLYPHS_MAX][5];
    int glyph_count;
    bool has_box_drawing; /* which page_narrow turns into + - and | */
};

void page_add_row(struct page *page, const char *text, size_t length);
void page_drop_first_row(struct page *page);
void page_free(struct page *page);

static inline char *page_text(const struct page *page, size_t row) {
    return page->bytes.bytes + page->rows[row].start;
}

/* A space, past the end of the row. */
static inline uint8_t page_at(const struct page *page, size_t column, size_t row) {
    return column < page->rows[row].length ? page_text(page, row)[column] : ' ';
}

uint32_t page_width(const struct page *page);
uint32_t page_indent(const struct page *page); /* the spaces that all the rows begin with */
void page_outdent(struct page *page, uint32_t columns);

/* The byte that stands for the character at *cursor, which it steps past. */
uint8_t page_scan_glyph(struct page *page, const char **cursor);
void page_narrow(struct page *page);

/* Fails, and has the message name that row's line. */
#define page_fail(page, row, error, ...)                                                           \
    ((page)->blamed_line = (page)->first_line + (row), fail(error, __VA_ARGS__))

/* Each reader may rewrite the page. On failure the caller frees the maze. */
bool page_read_tiles(struct page *page, struct maze_spelling spelling, struct maze *maze,
                     struct error *error);
bool page_is_lines(const struct page *page);
bool page_read_lines(struct page *page, bool any_mark, struct maze *maze, struct error *error);
bool page_is_underscore(const struct page *page);
bool page_read_underscore(struct page *page, struct maze *maze, struct error *error);
bool page_is_edges(const struct page *page);
bool page_read_edges(struct page *page, struct maze *maze, struct error *error);
bool page_read_json(struct page *page, struct maze_spelling spelling, struct maze *maze,
                    struct error *error);

/* Turns rows of separated fields, if that is what they are, into rows of one character a tile. */
bool page_join_fields(struct page *page, struct error *error);

/* Sets the maze's start and first end from its tiles. Fails if two tiles are starts. */
bool page_note_ends(struct page *page, struct maze *maze, struct error *error);
