/* Cuts a stream into entries, each the lines of one maze. An entry ends at a blank line, before a
 * header, or at a seam, where one maze's bottom wall meets the next one's top wall. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/title.h"
#include "base/unicode.h"
#include "games/maze/format/text_grid.h"

enum { BYTES_MAX = 1100000000, ROWS_MAX = 50000000 };
enum { TITLES_MAX = 20, OPEN_ROWS_MAX = 1000, SEAM_TRIALS_MAX = 32 };

bool maze_is_given(const struct maze_dialect *dialect, char character) {
    return character > ' ' && ((dialect->wall && strchr(dialect->wall, character)) ||
                               (dialect->floor && strchr(dialect->floor, character)));
}

/* A spreadsheet saves an empty row as its separators, and a maze pasted from Markdown is fenced. */
static bool is_blank(const char *line, const struct maze_dialect *dialect) {
    const bool is_fence = *line == '`' && starts_with(line, "```") && !strchr(line + 3, '`');
    return (!line[strspn(line, " \t,;")] || is_fence) && !maze_is_given(dialect, *line);
}

/* Whether a line starts a format whose first line contains words. */
static bool is_header(const char *line) {
    if (*line >= '0' && *line <= '9') /* the quick answer for most rows of a list */
        return false;
    const char *at = line + (*line == '"');
    return *skip_space(line) == '{' || pbm_starts_at(line) || scan_phrase(&at, "type octile") ||
           scan_phrase(&at, "# shape:");
}

/* Words do not make a title of a header, a scenario, a maze in one line, or the user's own tiles.
 */
static bool is_data(const char *line, const void *context) {
    const char *at = line;
    while (*at && (maze_is_given(context, *at) || strchr(" *SEUDXudx", *at)))
        at++;
    return !*at || is_header(line) || maze_starts_costs(line) || maze_starts_json(line) ||
           maze_unread_format(line) || strstr(line, "#/#") ||
           (strstr(line, "[[") && strstr(line, "]]") && strstr(line, "],"));
}

bool maze_is_title(const char *line, const struct maze_dialect *dialect) {
    const struct title_rules rules = {
        .data_letters = "abdefgopsuwx", .min_letters = 3, .is_data = is_data, .context = dialect};
    return is_title_line(line, rules);
}

bool maze_is_filler(const char *line, const struct maze_dialect *dialect) {
    return is_blank(line, dialect) || maze_is_title(line, dialect);
}

/* How many more brackets a line of JSON opens than it closes. */
static int brackets_opened(const char *line) {
    int depth = 0;
    for (bool quoted = false; *line; line++) {
        if (*line == '\\' && line[1])
            line++;
        else if (*line == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*line == '[' || *line == '{') - (*line == ']' || *line == '}');
    }
    return depth;
}

/* A row that is all floor looks like the blank line after a maze. It is a row if the maze is not
 * closed yet, and either its spaces are all there or the start or the end is still to come. */
static bool is_floor_row(const struct text_grid *grid, const char *line) {
    const char *top = text_grid_row(grid, 0), *last = text_grid_row(grid, grid->count - 1);
    const char wall[] = {top[strspn(top, " *SAEB")], '\0'};
    const char tiles[] = {'#', ' ', '*', 'S', 'A', 'E', 'B', *wall, '\0'};
    const uint32_t width = text_grid_width(grid);
    if (grid->count > OPEN_ROWS_MAX || line[strspn(line, " ")] ||
        (grid->count > 1 && strspn(last, *wall ? wall : "#") == width))
        return false;
    bool start = false, end = false;
    for (size_t row = 0; row < grid->count; row++) {
        const char *text = text_grid_row(grid, row);
        start |= strpbrk(text, "SA") != NULL;
        end |= strpbrk(text, "EB") != NULL;
        if (text[strspn(text, tiles)])
            return false;
    }
    return start != end || (strlen(line) >= width && (grid->count == 1 || !start || *wall == '#'));
}

/* Whether a line could be a top or bottom wall: one character repeated, or the lines of a drawing,
 * with at most that many unmarked doors. */
static bool is_outer_wall(const char *line, int doors) {
    const char *at = line + (*line == ' ');
    const int32_t first = *at == 'S' ? '#' : unicode_next(&(const char *){at});
    int walls = 0, floors = 0;
    for (bool in_door = false; *at && doors >= 0;) {
        const int32_t code = (int8_t)*at > 0 ? *at++ : unicode_next(&at);
        const bool is_line = code < 128 ? strchr("+o-_|", code) != NULL : code >> 7 == 0x2500 >> 7;
        const bool is_wall = code != ' ' && (code == first || is_line);
        if (!is_wall && code < 128 && strchr(first == '1' ? "SEAB,; \t" : "SEAB,;\t", code))
            continue;
        doors -= !is_wall && !in_door;
        in_door = !is_wall;
        walls += is_wall;
        floors += !is_wall;
    }
    return doors >= 0 && walls >= MAX(2, 2 * floors + 1);
}

enum piece { PIECE_UNREADABLE, PIECE_PARTIAL, PIECE_WHOLE, PIECE_MARKED };

static enum piece try_piece(const struct text_grid *grid, size_t first, size_t end,
                            struct maze *maze) {
    struct text_grid copy = text_grid_copy(grid, first, end);
    struct error ignored;
    const bool readable = maze_read_grid(&copy, maze, &ignored);
    /* Two outer walls never meet within a drawing, so it needs no ends to be whole. */
    const bool is_drawing = maze_fits_lines(&copy) || maze_fits_underscore(&copy);
    text_grid_free(&copy);
    if (!readable)
        return maze->tiles && !memchr(maze->tiles, TILE_FLOOR, maze->node_count) ? PIECE_PARTIAL
                                                                                 : PIECE_UNREADABLE;
    if (maze->start != MAZE_NONE && maze->end != MAZE_NONE)
        return PIECE_MARKED;
    return is_drawing || maze_count_gaps(maze) == 2 ? PIECE_WHOLE : PIECE_PARTIAL;
}

/* Whether the rows before the seam are one maze, and the rows from it on are another. Beside
 * a maze with a start and an end, the other may be damaged, and is then reported by itself. */
static bool separates_mazes(const struct text_grid *grid, size_t seam, bool has_start) {
    struct maze above = {0}, below = {0};
    const enum piece upper = try_piece(grid, 0, seam, &above);
    size_t top = seam;
    while (top + 1 < grid->count && maze_is_title(text_grid_row(grid, top), &grid->dialect))
        top++;
    const enum piece lower = try_piece(grid, top, grid->count, &below);
    bool separate = MIN(upper, lower) >= PIECE_WHOLE;
    const bool has_tiles =
        separate && top == seam && maze_is_tiled(&above) && above.size.rows == seam;
    for (uint32_t x = 0; has_tiles && x < MIN(above.size.columns, below.size.columns); x++) {
        const uint8_t last = above.tiles[above.node_count - above.size.columns + x];
        separate &= (last | below.tiles[x]) & TILE_WALL || (last && below.tiles[x]);
    }
    maze_free(&above);
    maze_free(&below);
    const bool one_damaged =
        MIN(upper, lower) == PIECE_UNREADABLE && MAX(upper, lower) == PIECE_MARKED;
    return separate || (one_damaged && has_start && seam > 2 && grid->count - seam > 2);
}

/* What has been read of an entry. */
struct entry {
    struct text_grid *grid;
    uint64_t lines;     /* blank ones too */
    bool double_spaced; /* every second line has been blank */
    bool has_start;     /* so its doors are marked */
    size_t wall_rows;   /* how many of the last rows could be outer walls */
    size_t seam;        /* the first row of what may be the next maze; 0 for none */
    int trials;
};

static bool is_split(struct entry *entry) {
    const size_t seam = entry->seam;
    if (!seam || entry->grid->count < seam + 2 || entry->trials++ > SEAM_TRIALS_MAX ||
        !separates_mazes(entry->grid, seam, entry->has_start))
        entry->seam = 0;
    return entry->seam;
}

/* Whether a line cannot be the row below a wall row, but may start a list of numbers or a Sudoku.
 */
static bool is_foreign(const char *line, const char *wall_row) {
    uint64_t edge[2];
    if (isdigit((uint8_t)*wall_row) || maze_scan_edge(line, edge))
        return false; /* a list may have rows, or comments, that look like walls */
    const char *digits = strlen(line) == strlen(wall_row) ? "456789" : "123456789";
    const bool is_numbers = strspn(line, "0123456789.,") > 0 && strpbrk(line, digits);
    return (is_numbers || starts_with(line, "┏")) && (*wall_row == '|' || !strchr(line, *wall_row));
}

enum line_role { LINE_ROW, LINE_DROPPED, LINE_SEPARATES, LINE_STARTS_NEXT, LINE_STARTS_COSTS };

static enum line_role classify_line(struct entry *entry, const char *line) {
    if (maze_starts_costs(line))
        return LINE_STARTS_COSTS;
    if (entry->has_start && !entry->double_spaced && *line == '#' && strchr(line, ' ') &&
        !strchr(line, ':')) {
        entry->wall_rows = 0; /* the quick answer for most rows of the block format */
        return LINE_ROW;
    }
    const struct text_grid *grid = entry->grid;
    const char *last = text_grid_row(grid, grid->count - 1);
    const bool blank = is_blank(line, &grid->dialect);
    uint64_t edge[2];
    entry->double_spaced &= blank == entry->lines++ % 2;
    if (blank && (grid->count == 1 || !entry->double_spaced) && is_floor_row(grid, line))
        entry->double_spaced = false;
    else if (blank)
        return entry->double_spaced ? LINE_DROPPED : LINE_SEPARATES;
    if (is_header(line) && !maze_is_given(&grid->dialect, *line))
        return LINE_STARTS_NEXT;
    if (*line == '0' && maze_starts_num(line) && maze_fits_num(grid) && strtoul(last, NULL, 10) > 1)
        return LINE_STARTS_NEXT;
    const bool closed = entry->wall_rows && grid->count > 2 && *line != *last;
    const bool is_caption = closed && maze_is_title(line, &grid->dialect);
    if (closed && entry->has_start && (is_caption || maze_scan_edge(line, edge)))
        return LINE_STARTS_NEXT;
    if (closed && is_foreign(line, last))
        return LINE_STARTS_NEXT;

    /* A seam is two wall rows, a wall row and a title, or the row after a list. Three wall rows
     * leave the boundary unclear. */
    entry->has_start |= strchr(last, 'S') != NULL;
    entry->wall_rows =
        is_outer_wall(line, entry->has_start && *line == '#' ? 0 : 3) ? entry->wall_rows + 1 : 0;
    if (entry->wall_rows == 3 && entry->seam == grid->count - 1)
        entry->seam = 0;
    const bool is_seam = isdigit((uint8_t)*last) && maze_fits_num(grid)
                             ? !isdigit((uint8_t)*line)
                             : is_caption || entry->wall_rows == 2 ||
                                   (entry->wall_rows == 1 && maze_scan_edge(last, edge));
    if (is_seam && grid->count > 1 && !maze_scan_edge(line, edge)) {
        if (is_split(entry))
            return LINE_STARTS_NEXT;
        entry->seam = grid->count;
    }
    return LINE_ROW;
}

/* Returns the rows from the seam on to the reader, as they are the next entry. */
static void give_back(struct reader *reader, struct text_grid *grid, size_t seam) {
    struct text rest = {0};
    for (size_t row = seam; row < grid->count; row++)
        text_printf(&rest, "%s\n", text_grid_row(grid, row));
    reader_push_back(reader, &rest, true);
    text_free(&rest);
    grid->count = seam;
}

/* Adds lines to a grid that has its first row. After a bad line, skips to the end of the entry. */
static bool read_entry(struct reader *reader, struct text_grid *grid, struct error *error) {
    const char *first = text_grid_row(grid, 0);
    const bool is_json = maze_fits_json(grid);
    int depth = is_json ? brackets_opened(first) : 1;
    struct entry entry = {
        .grid = grid, .lines = 1, .double_spaced = !strpbrk(first, "SA") || !strpbrk(first, "EB")};
    enum line_role role = LINE_ROW;
    bool ok = true;
    struct line line;
    for (enum read_status status; role < LINE_SEPARATES && depth > 0 &&
                                  (status = reader_line(reader, &line, error)) != READ_END;) {
        ok &= status == READ_OK;
        if (status == READ_OK && is_json)
            depth += brackets_opened(line.text);
        else if (status == READ_OK)
            role = classify_line(&entry, line.text);
        if (ok && (grid->bytes.length > BYTES_MAX || grid->count > ROWS_MAX))
            ok = fail(error, "%s: the maze is larger than the limit of %d bytes, in %d lines",
                      reader_name(reader), BYTES_MAX, ROWS_MAX);
        if (ok && role == LINE_ROW)
            text_grid_add_row(grid, line.text, line.length);
    }
    while (grid->count > 1 && grid->rows[grid->count - 1].length == 0)
        grid->count--;
    const bool split = ok && is_split(&entry);
    grid->has_costs = role == LINE_STARTS_COSTS && !split;
    if (role >= LINE_STARTS_NEXT || (role == LINE_SEPARATES && split))
        reader_unread(reader);
    if (split)
        give_back(reader, grid, entry.seam);
    return ok;
}

/* Skips blank lines and titles, up to a maze's first line. Before a binary PBM, the text is NULL.
 */
static enum read_status find_entry(struct reader *reader, const struct maze_dialect *dialect,
                                   struct line *line, struct error *error) {
    const bool at_top = reader_line_number(reader) == 0;
    for (int titles = 0; !pbm_is_next(reader);) {
        const enum read_status status = reader_line(reader, line, error);
        if (status == READ_END && titles > 0 && at_top) {
            error_set(error, "%s: this is text, with no maze in it", reader_name(reader));
            return READ_BAD;
        }
        if (status != READ_OK ||
            (maze_is_title(line->text, dialect) ? ++titles > TITLES_MAX
                                                : !is_blank(line->text, dialect)))
            return status;
    }
    line->text = NULL;
    return READ_OK;
}

enum read_status maze_read(struct reader *reader, const struct maze_dialect *dialect,
                           struct maze *maze, struct error *error) {
    struct text_grid grid = {.dialect =
                                 dialect ? *dialect : (struct maze_dialect){.format = MAZE_AUTO},
                             .source = reader};
    struct line line;
    const enum read_status status = find_entry(reader, &grid.dialect, &line, error);
    if (status != READ_OK)
        return status;
    *maze = (struct maze){0};
    bool ok;
    if (!line.text || pbm_starts_at(line.text)) {
        ok = pbm_read(reader, line.text, grid.dialect.format != MAZE_PIXELS, maze, error);
    } else {
        grid.first_line = reader_line_number(reader);
        text_grid_add_row(&grid, line.text, line.length);
        ok = read_entry(reader, &grid, error);
        if (ok && !(ok = maze_read_grid(&grid, maze, error)))
            error_locate(error, reader_name(reader), grid.first_line + grid.error_row);
        if (ok && grid.has_costs)
            ok = maze_read_costs(reader, maze, error);
        else if (grid.has_costs) /* a bad maze is reported once, so its costs are skipped */
            for (size_t row = 0; row <= grid.count; row++)
                reader_line(reader, &line, &(struct error){0});
    }
    if (!ok)
        maze_free(maze);
    text_grid_free(&grid);
    return ok ? READ_OK : READ_BAD;
}

bool maze_read_string(const char *text, const struct maze_dialect *dialect, struct maze *maze,
                      struct error *error) {
    char *lines = duplicate_string(text);
    const bool is_one_line = !strchr(text, '\n');
    for (char *at = lines; is_one_line && (at = strchr(at, '/'));)
        *at = '\n';
    struct reader *reader = reader_from_bytes("maze", lines, strlen(lines));
    const enum read_status status = maze_read(reader, dialect, maze, error);
    reader_close(reader);
    free(lines);
    return status == READ_END ? fail(error, "there is no maze") : status == READ_OK;
}
