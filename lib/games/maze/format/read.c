/* Collects the lines of one maze, and detects their format. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/title.h"
#include "games/maze/format/pbm.h"
#include "games/maze/format/text_grid.h"

enum {
    TEXT_GRID_BYTES_MAX = 1100000000,
    TEXT_GRID_ROWS_MAX = 50000000,
    TITLE_ROWS_MAX = 20,
    OPEN_ROWS_MAX = 1000
};

/* A spreadsheet saves an empty row as its separators, and a maze pasted from Markdown is fenced. */
static bool is_blank(const char *text) {
    return text[strspn(text, " \t,;")] == '\0' || starts_with(text, "```");
}

/* A title contains a word: a run of three different letters that are not all tiles. */
static bool is_title(const char *text, const struct maze_dialect *dialect) {
    if (dialect->wall && strstr(text, dialect->wall) && isalpha((unsigned char)*dialect->wall))
        return false;
    return is_title_line(text,
                         (struct title_rules){.data_letters = "abdefgopsuwx", .min_letters = 3});
}

static bool starts_json(const char *text) {
    text = skip_space(text);
    return *text == '{' || (*text == '[' && strchr("[\"", *skip_space(text + 1)));
}

/* Whether a line starts a format whose header contains words. */
static bool is_format_header(const char *text) {
    const char *at = text + (*text == '"');
    return starts_json(text) || scan_phrase(&at, "type octile") || scan_phrase(&at, "# shape:");
}

bool maze_is_filler(const char *line, const struct maze_dialect *dialect) {
    return is_blank(line) || (!is_format_header(line) && is_title(line, dialect));
}

/* How many more brackets a line of JSON opens than it closes. */
static int brackets_opened(const char *text) {
    int depth = 0;
    for (bool quoted = false; *text; text++) {
        if (*text == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    }
    return depth;
}

/* A row that is all floor looks like the blank line after a maze. It is taken for a row if the maze
 * is open at the bottom so far, and either its spaces are all there or the start or end is to come.
 */
static bool is_floor_row(const struct text_grid *grid, const char *line) {
    const char *last = text_grid_row(grid, grid->count - 1);
    const uint32_t width = text_grid_width(grid);
    if (grid->count > OPEN_ROWS_MAX || line[strspn(line, " ")] ||
        (*last == '#' && !strchr(last, ' ') && strlen(last) == width))
        return false;
    bool start = false, end = false, wall = false;
    for (size_t row = 0; row < grid->count; row++) {
        const char *text = text_grid_row(grid, row);
        start |= strpbrk(text, "SA") != NULL;
        end |= strpbrk(text, "EB") != NULL;
        wall |= strchr(text, '#') != NULL;
        if (text[strspn(text, "# *SAEB")])
            return false;
    }
    return (start != end || strlen(line) >= width) && (wall || grid->count == 1);
}

/* What has been read so far, which decides whether a blank line ends the maze. */
struct block_state {
    bool is_json;
    int depth;          /* of its brackets */
    uint64_t lines;     /* blank ones too */
    bool double_spaced; /* every second line has been blank */
};

enum line_action { LINE_KEPT, LINE_DROPPED, LINE_ENDS_MAZE };

static enum line_action classify_line(struct block_state *state, const struct text_grid *grid,
                                      const char *text) {
    if (state->is_json) {
        state->depth += brackets_opened(text);
        return LINE_KEPT;
    }
    const bool blank = is_blank(text);
    state->double_spaced &= blank == state->lines++ % 2;
    if (!blank)
        return LINE_KEPT;
    if (state->double_spaced && grid->count > 1)
        return LINE_DROPPED;
    if (is_floor_row(grid, text)) {
        state->double_spaced = false;
        return LINE_KEPT;
    }
    return state->double_spaced ? LINE_DROPPED : LINE_ENDS_MAZE;
}

/* Adds lines to a grid that has its first row. After a bad line, skips to the end of the maze. */
static bool read_block(struct reader *reader, struct text_grid *grid, struct error *error) {
    const char *first = text_grid_row(grid, 0);
    struct block_state state = {.is_json = starts_json(first),
                                .depth = brackets_opened(first),
                                .lines = 1,
                                .double_spaced = !strpbrk(first, "SA") || !strpbrk(first, "EB")};
    bool ok = true;
    struct line line;
    for (enum read_status status; (!state.is_json || state.depth > 0) &&
                                  (status = reader_line(reader, &line, error)) != READ_END;) {
        const enum line_action action =
            status == READ_OK ? classify_line(&state, grid, line.text) : LINE_DROPPED;
        if (action == LINE_ENDS_MAZE)
            break;
        ok &= status == READ_OK;
        if (ok && (grid->bytes.length > TEXT_GRID_BYTES_MAX || grid->count > TEXT_GRID_ROWS_MAX))
            ok = fail(error, "%s: the maze is larger than the limit of %d bytes, in %d lines",
                      reader_name(reader), TEXT_GRID_BYTES_MAX, TEXT_GRID_ROWS_MAX);
        if (ok && action == LINE_KEPT)
            text_grid_add_row(grid, line.text, line.length);
    }
    while (grid->rows[grid->count - 1].length == 0)
        grid->count--;
    return ok;
}

/* Reads `ROWS COLUMNS`, or MovingAI's four lines, from above the tiles. The size is 0 for none. */
static struct size take_header(struct text_grid *grid, struct maze_dialect *dialect) {
    uint64_t rows = 0, columns = 0;
    const char *at = text_grid_row(grid, 0);
    if (scan_phrase(&at, "type")) {
        dialect->format = MAZE_MOVINGAI;
        for (int i = 0; i < 4 && grid->count > 1; i++, text_grid_drop_first_row(grid)) {
            at = text_grid_row(grid, 0);
            if (scan_phrase(&at, "height"))
                scan_number(&at, UINT32_MAX, &rows);
            else if (scan_phrase(&at, "width"))
                scan_number(&at, UINT32_MAX, &columns);
        }
        return (struct size){columns, rows};
    }
    if (!scan_number(&at, UINT32_MAX, &rows))
        return (struct size){0};
    at += strspn(at, " \t,;x");
    if (!scan_number(&at, UINT32_MAX, &columns) || !is_blank(at) || MAX(rows, columns) < 2 ||
        grid->count == 1)
        return (struct size){0};
    text_grid_drop_first_row(grid);
    return (struct size){columns, rows};
}

static bool read_drawing_or_tiles(struct text_grid *grid, struct maze_dialect dialect,
                                  struct maze *maze, struct error *error) {
    const int format = dialect.format;
    const bool any = format == MAZE_AUTO && !dialect.wall;
    text_grid_intern_glyphs(grid);
    if (format == MAZE_LINES || format == MAZE_MICROMOUSE || (any && maze_is_lines(grid)))
        return maze_read_lines(grid, dialect.any_mark, maze, error);
    if (format == MAZE_UNDERSCORE || (any && maze_is_underscore(grid)))
        return maze_read_underscore(grid, maze, error);
    if (any && grid->has_box_drawing)
        return fail(error, "these lines do not draw square cells: give the maze's own file, or "
                           "read each character as a tile with --from block");
    return maze_read_tiles(grid, dialect, maze, error);
}

static bool read_grid(struct text_grid *grid, struct maze_dialect dialect, struct maze *maze,
                      struct error *error) {
    const bool any = dialect.format == MAZE_AUTO;
    if (dialect.format == MAZE_JSON || (any && starts_json(text_grid_row(grid, 0))))
        return maze_read_json(grid, dialect, maze, error);
    if (dialect.format == MAZE_EDGES || (any && maze_is_edges(grid)))
        return maze_read_edges(grid, maze, error);
    if (strstr(text_grid_row(grid, 0), ".map\t"))
        return fail(error, "this is a MovingAI scenario, not a maze: give it to maze-solve "
                           "--scenario, with its map");

    const struct size stated = take_header(grid, &dialect);
    while (grid->count > 1 && dialect.format != MAZE_MOVINGAI &&
           is_title(text_grid_row(grid, grid->count - 1), &dialect))
        grid->count--;
    if (!read_drawing_or_tiles(grid, dialect, maze, error))
        return false;
    uint32_t walls = 0;
    while (walls < maze->node_count && maze->tiles[walls] & TILE_WALL)
        walls++;
    if (walls == maze->node_count)
        return fail(error, "this is all wall, with no floor, so it is not a maze");
    const struct size size = maze->size;
    for (uint32_t scale = 1; scale <= 2; scale++) { /* a header counts tiles or cells */
        const uint32_t a = size.columns / scale, b = size.rows / scale;
        if (stated.rows == 0 || (stated.columns == a && stated.rows == b) ||
            (stated.columns == b && stated.rows == a))
            return true;
    }
    return fail(error, "the header gives %u rows of %u tiles, but %u rows of %u follow",
                stated.rows, stated.columns, size.rows, size.columns);
}

/* Skips blank lines and titles, up to a maze's first line or a binary PBM. */
static enum read_status find_maze(struct reader *reader, const struct maze_dialect *dialect,
                                  struct line *line, struct error *error) {
    const bool at_top = reader_line_number(reader) == 0;
    for (int titles = 0; !pbm_is_next(reader);) {
        const enum read_status status = reader_line(reader, line, error);
        if (status == READ_END && titles > 0 && at_top) {
            error_set(error, "%s: this is text, with no maze in it", reader_name(reader));
            return READ_BAD;
        }
        if (status != READ_OK || is_format_header(line->text) || strstr(line->text, ".map\t"))
            return status;
        if (is_title(line->text, dialect) ? ++titles > TITLE_ROWS_MAX : !is_blank(line->text))
            return READ_OK;
    }
    line->text = NULL;
    return READ_OK;
}

enum read_status maze_read(struct reader *reader, const struct maze_dialect *dialect,
                           struct maze *maze, struct error *error) {
    const struct maze_dialect chosen =
        dialect ? *dialect : (struct maze_dialect){.format = MAZE_AUTO};
    struct line line;
    const enum read_status status = find_maze(reader, &chosen, &line, error);
    if (status != READ_OK)
        return status;
    if (!line.text || pbm_starts_at(line.text))
        return pbm_read(reader, line.text, chosen.format != MAZE_PIXELS, maze, error) ? READ_OK
                                                                                      : READ_BAD;

    struct text_grid grid = {.first_line = reader_line_number(reader)};
    grid.error_line = grid.first_line;
    text_grid_add_row(&grid, line.text, line.length);
    *maze = (struct maze){0};
    bool ok = read_block(reader, &grid, error);
    if (ok && !(ok = read_grid(&grid, chosen, maze, error))) {
        error_locate(error, reader_name(reader), grid.error_line);
        maze_free(maze);
    }
    text_grid_free(&grid);
    return ok ? READ_OK : READ_BAD;
}

bool maze_read_string(const char *text, const struct maze_dialect *dialect, struct maze *maze,
                      struct error *error) {
    char *lines = duplicate_string(text);
    for (char *at = strchr(text, '\n') ? NULL : lines; at && (at = strchr(at, '/'));)
        *at = '\n';
    struct reader *reader = reader_from_bytes("maze", lines, strlen(lines));
    const enum read_status status = maze_read(reader, dialect, maze, error);
    reader_close(reader);
    free(lines);
    return status == READ_END ? fail(error, "there is no maze") : status == READ_OK;
}
