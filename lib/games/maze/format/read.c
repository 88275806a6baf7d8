/* Gathers the lines of one maze, and tells which form they are in. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/pbm.h"
#include "games/maze/format/text_grid.h"

enum {
    PAGE_BYTES_MAX = 1100000000,
    PAGE_ROWS_MAX = 50000000,
    TITLE_ROWS_MAX = 20,
    OPEN_ROWS_MAX = 1000
};

/* A spreadsheet saves an empty row as its separators, and a maze pasted from Markdown is fenced. */
static bool is_blank(const char *text) {
    return text[strspn(text, " \t,;")] == '\0' || starts_with(text, "```");
}

/* Whether a line has a word in it: three different letters in a row, not all of them tiles. */
static bool is_title(const char *text, const struct maze_spelling *spelling) {
    if (spelling->wall && strstr(text, spelling->wall) && isalpha((unsigned char)*spelling->wall))
        return false;
    if (starts_with(text, "sep="))
        return true;
    uint32_t letters = 0;
    for (bool foreign = false; *text; text++) {
        const int letter = tolower((unsigned char)*text);
        letters = islower(letter) ? letters | 1u << (letter - 'a') : 0;
        foreign = letters && (foreign || !strchr("abdefgopsuwx", letter));
        if (foreign && __builtin_popcount(letters) >= 3)
            return true;
    }
    return false;
}

static bool starts_json(const char *text) {
    text = skip_space(text);
    return *text == '{' || (*text == '[' && strchr("[\"", *skip_space(text + 1)));
}

/* Whether a line starts a form that has words of its own. */
static bool is_heading(const char *text) {
    const char *at = text + (*text == '"');
    return starts_json(text) || scan_phrase(&at, "type octile") || scan_phrase(&at, "# shape:");
}

bool maze_is_filler(const char *line, const struct maze_spelling *spelling) {
    return is_blank(line) || (!is_heading(line) && is_title(line, spelling));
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
static bool is_floor_row(const struct page *page, const char *line) {
    const char *last = page_text(page, page->count - 1);
    const uint32_t width = page_width(page);
    if (page->count > OPEN_ROWS_MAX || line[strspn(line, " ")] ||
        (*last == '#' && !strchr(last, ' ') && strlen(last) == width))
        return false;
    bool start = false, end = false, wall = false;
    for (size_t row = 0; row < page->count; row++) {
        const char *text = page_text(page, row);
        start |= strpbrk(text, "SA") != NULL;
        end |= strpbrk(text, "EB") != NULL;
        wall |= strchr(text, '#') != NULL;
        if (text[strspn(text, "# *SAEB")])
            return false;
    }
    return (start != end || strlen(line) >= width) && (wall || page->count == 1);
}

/* What has come so far, which tells whether a blank line ends the maze. */
struct gathering {
    bool is_json;
    int depth;          /* of its brackets */
    uint64_t lines;     /* blank ones too */
    bool double_spaced; /* every second line has been blank */
};

enum line_use { LINE_KEPT, LINE_DROPPED, LINE_ENDS_MAZE };

static enum line_use use_of(struct gathering *so_far, const struct page *page, const char *text) {
    if (so_far->is_json) {
        so_far->depth += brackets_opened(text);
        return LINE_KEPT;
    }
    const bool blank = is_blank(text);
    so_far->double_spaced &= blank == so_far->lines++ % 2;
    if (!blank)
        return LINE_KEPT;
    if (so_far->double_spaced && page->count > 1)
        return LINE_DROPPED;
    if (is_floor_row(page, text)) {
        so_far->double_spaced = false;
        return LINE_KEPT;
    }
    return so_far->double_spaced ? LINE_DROPPED : LINE_ENDS_MAZE;
}

/* Adds lines to a page that has its first. After a bad line, it goes on to the end of the maze. */
static bool gather(struct reader *reader, struct page *page, struct error *error) {
    const char *first = page_text(page, 0);
    struct gathering so_far = {starts_json(first), brackets_opened(first), 1,
                               !strpbrk(first, "SA") || !strpbrk(first, "EB")};
    bool good = true;
    struct line line;
    for (enum read_status status; (!so_far.is_json || so_far.depth > 0) &&
                                  (status = reader_line(reader, &line, error)) != READ_END;) {
        const enum line_use use =
            status == READ_OK ? use_of(&so_far, page, line.text) : LINE_DROPPED;
        if (use == LINE_ENDS_MAZE)
            break;
        good &= status == READ_OK;
        if (good && (page->bytes.length > PAGE_BYTES_MAX || page->count > PAGE_ROWS_MAX))
            good = fail(error, "%s: the maze is larger than the limit of %d bytes, in %d lines",
                        reader_name(reader), PAGE_BYTES_MAX, PAGE_ROWS_MAX);
        if (good && use == LINE_KEPT)
            page_add_row(page, line.text, line.length);
    }
    while (page->rows[page->count - 1].length == 0)
        page->count--;
    return good;
}

/* Reads `ROWS COLUMNS`, or MovingAI's four lines, from above the tiles. The size is 0 for none. */
static struct size take_header(struct page *page, struct maze_spelling *spelling) {
    uint64_t rows = 0, columns = 0;
    const char *at = page_text(page, 0);
    if (scan_phrase(&at, "type")) {
        spelling->form = MAZE_MOVINGAI;
        for (int i = 0; i < 4 && page->count > 1; i++, page_drop_first_row(page)) {
            at = page_text(page, 0);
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
        page->count == 1)
        return (struct size){0};
    page_drop_first_row(page);
    return (struct size){columns, rows};
}

static bool read_drawing_or_tiles(struct page *page, struct maze_spelling spelling,
                                  struct maze *maze, struct error *error) {
    const int form = spelling.form;
    const bool any = form == MAZE_ANY_FORM && !spelling.wall;
    page_narrow(page);
    if (form == MAZE_LINES || form == MAZE_MICROMOUSE || (any && page_is_lines(page)))
        return page_read_lines(page, spelling.any_mark, maze, error);
    if (form == MAZE_UNDERSCORE || (any && page_is_underscore(page)))
        return page_read_underscore(page, maze, error);
    if (any && page->has_box_drawing)
        return fail(error, "these lines do not draw square cells: give the maze's own file, or "
                           "read each character as a tile with --from block");
    return page_read_tiles(page, spelling, maze, error);
}

static bool read_page(struct page *page, struct maze_spelling spelling, struct maze *maze,
                      struct error *error) {
    const bool any = spelling.form == MAZE_ANY_FORM;
    if (spelling.form == MAZE_JSON || (any && starts_json(page_text(page, 0))))
        return page_read_json(page, spelling, maze, error);
    if (spelling.form == MAZE_EDGES || (any && page_is_edges(page)))
        return page_read_edges(page, maze, error);
    if (strstr(page_text(page, 0), ".map\t"))
        return fail(error, "this is a MovingAI scenario, not a maze: give it to maze-solve "
                           "--scenario, with its map");

    const struct size stated = take_header(page, &spelling);
    while (page->count > 1 && spelling.form != MAZE_MOVINGAI &&
           is_title(page_text(page, page->count - 1), &spelling))
        page->count--;
    if (!read_drawing_or_tiles(page, spelling, maze, error))
        return false;
    uint32_t walls = 0;
    while (walls < maze->places && maze->tiles[walls] & TILE_WALL)
        walls++;
    if (walls == maze->places)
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

/* Passes over blank lines and titles, up to a maze's first line or a binary PBM. */
static enum read_status find_maze(struct reader *reader, const struct maze_spelling *spelling,
                                  struct line *line, struct error *error) {
    const bool at_top = reader_line_number(reader) == 0;
    for (int titles = 0; !pbm_is_next(reader);) {
        const enum read_status status = reader_line(reader, line, error);
        if (status == READ_END && titles > 0 && at_top) {
            error_set(error, "%s: this is text, with no maze in it", reader_name(reader));
            return READ_BAD;
        }
        if (status != READ_OK || is_heading(line->text) || strstr(line->text, ".map\t"))
            return status;
        if (is_title(line->text, spelling) ? ++titles > TITLE_ROWS_MAX : !is_blank(line->text))
            return READ_OK;
    }
    line->text = NULL;
    return READ_OK;
}

enum read_status maze_read(struct reader *reader, const struct maze_spelling *spelling,
                           struct maze *maze, struct error *error) {
    const struct maze_spelling chosen =
        spelling ? *spelling : (struct maze_spelling){MAZE_ANY_FORM};
    struct line line;
    const enum read_status status = find_maze(reader, &chosen, &line, error);
    if (status != READ_OK)
        return status;
    if (!line.text || pbm_starts_at(line.text))
        return pbm_read(reader, line.text, chosen.form != MAZE_PIXELS, maze, error) ? READ_OK
                                                                                    : READ_BAD;

    struct page page = {.first_line = reader_line_number(reader)};
    page.blamed_line = page.first_line;
    page_add_row(&page, line.text, line.length);
    *maze = (struct maze){0};
    bool good = gather(reader, &page, error);
    if (good && !(good = read_page(&page, chosen, maze, error))) {
        error_locate(error, reader_name(reader), page.blamed_line);
        maze_free(maze);
    }
    page_free(&page);
    return good ? READ_OK : READ_BAD;
}
