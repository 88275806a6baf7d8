#include "games/maze/format/text_grid.h"

#include <ctype.h>
#include <string.h>

struct source {
    struct reader *reader;
    const char *at;       /* what is left of the line; NULL in a binary file */
    struct text comments; /* one a line */
};

static bool has_magic(const char *text, char digit) {
    return toupper((unsigned char)text[0]) == 'P' && text[1] == digit &&
           (!text[2] || text[2] == '#' || isspace((unsigned char)text[2]));
}

bool pbm_is_next(struct reader *reader) {
    const char *bytes;
    return reader_peek(reader, 1, &bytes) > 0 && *bytes == 'P' &&
           reader_peek(reader, 3, &bytes) >= 3 && has_magic(bytes, '4');
}

bool pbm_starts_at(const char *line) {
    return has_magic(skip_space(line), '1');
}

static int next_byte(struct source *source) {
    const char *bytes;
    if (!source->at) {
        if (reader_peek(source->reader, 1, &bytes) == 0)
            return EOF;
        reader_skip(source->reader, 1, 0);
        return (uint8_t)*bytes;
    }
    if (*source->at)
        return (uint8_t)*source->at++;
    struct line line;
    struct error ignored;
    source->at = "";
    if (reader_line(source->reader, &line, &ignored) != READ_OK)
        return EOF;
    source->at = line.text;
    return '\n';
}

/* The next byte that is neither white space nor in a comment. */
static int next_token_byte(struct source *source) {
    enum { COMMENTS_MAX = 4096 };
    for (bool in_comment = false;;) {
        const int byte = next_byte(source);
        if (byte == EOF || (!in_comment && byte != '#' && !isspace(byte)))
            return byte;
        if (in_comment && source->comments.length < COMMENTS_MAX)
            text_add_char(&source->comments, byte);
        in_comment = byte == '#' || (in_comment && byte != '\n');
    }
}

static uint32_t next_number(struct source *source) {
    uint64_t number = 0;
    for (int byte = next_token_byte(source); isdigit(byte); byte = next_byte(source))
        number = MIN(number * 10 + (byte - '0'), UINT32_MAX);
    return number;
}

static bool read_pixels(struct source *source, struct maze *maze, struct error *error) {
    int byte = 0;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const uint32_t bit = source->at ? 0 : node % maze->size.columns % 8;
        if (bit == 0)
            byte = source->at ? next_token_byte(source) : next_byte(source);
        if (byte == EOF)
            return fail(error, "the picture stops after %u of its %u pixels", node,
                        maze->node_count);
        if (source->at && byte != '0' && byte != '1')
            return fail(error, "a pixel is 0 or 1, not '%c'", byte);
        maze->tiles[node] = (source->at ? byte : byte >> (7 - bit)) & TILE_WALL;
    }
    return !source->at || !*skip_space(source->at) ||
           fail(error, "the picture has more than the %u pixels of its size", maze->node_count);
}

static bool is_made_of_squares(const struct maze *maze, uint32_t side) {
    const uint32_t columns = maze->size.columns;
    bool fits = columns % side == 0 && maze->size.rows % side == 0;
    for (uint32_t y = 0; fits && y < maze->size.rows; y++)
        for (uint32_t x = 0; x < columns; x++)
            fits &= maze->tiles[y * columns + x] ==
                    maze->tiles[(y - y % side) * columns + x - x % side];
    return fits;
}

static void shrink_to_tiles(struct maze *maze) {
    const struct size was = maze->size;
    uint32_t side = MAX(MIN(was.columns, was.rows) / 3, 1);
    while (side > 1 && !is_made_of_squares(maze, side))
        side--;
    if (side <= 1)
        return;
    maze->size = (struct size){was.columns / side, was.rows / side, 1};
    maze->node_count = 0;
    for (uint32_t y = 0; y < was.rows; y += side)
        for (uint32_t x = 0; x < was.columns; x += side)
            maze->tiles[maze->node_count++] = maze->tiles[y * was.columns + x];
}

/* Comments such as "# start: 1,2" store the ends, which a bitmap cannot show. */
static bool read_ends(const char *comments, struct maze *maze, struct error *error) {
    for (char word[40]; scan_word(&comments, "", word, sizeof word);) {
        const bool is_start = strcmp(word, "start:") == 0;
        uint32_t node;
        if ((!is_start && strcmp(word, "end:") != 0) ||
            !scan_word(&comments, "", word, sizeof word) || !strchr(word, ','))
            continue;
        if (!maze_parse_node(maze, word, &node, error))
            return false;
        (is_start ? maze_set_start : maze_add_end)(maze, node);
    }
    return true;
}

static bool read_bitmap(struct source *source, struct maze *maze, struct error *error) {
    struct size size = {.columns = next_number(source), .levels = 1};
    size.rows = next_number(source);
    if (size.rows == 0)
        return fail(error, "a PBM gives its width and height after P1 or P4");
    if (!maze_create(maze, GRID_SQUARE, size, error) || !read_pixels(source, maze, error))
        return false;
    return read_ends(text_string(&source->comments), maze, error);
}

bool pbm_read(struct reader *reader, const char *line, bool shrink, struct maze *maze,
              struct error *error) {
    struct source source = {.reader = reader, .at = line ? skip_space(line) + 2 : NULL};
    if (!line)
        reader_skip(reader, 2, 1);
    const bool ok = read_bitmap(&source, maze, error);
    if (ok && shrink && maze->start == MAZE_NONE && maze->end == MAZE_NONE)
        shrink_to_tiles(maze);
    if (!ok)
        reader_locate_error(reader, error);
    /* A broken picture runs to a blank line or, if it is binary, to the end of the file. */
    for (int byte = 0; !ok && byte != EOF && !(line && byte == '\n' && !*source.at);)
        byte = next_byte(&source);
    text_free(&source.comments);
    return ok;
}
