/* Cuts a stream into entries, each the lines of one maze. A blank line or a header always ends an
 * entry. Otherwise it may end at a seam, where a list stops or something new follows an outer wall.
 * The readers settle that: the entry is cut if the pieces on both sides read as separate mazes. */
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "games/maze/format/text_grid.h"

enum { BYTES_MAX = 1100000000, ROWS_MAX = 50000000 };
enum { TITLES_MAX = 20, OPEN_ROWS_MAX = 1000, SEAMS_MAX = 32, DOORS_MAX = 3 };

enum seam { SEAM_NONE, SEAM_AFTER_LIST, SEAM_AFTER_WALL };

struct entry {
    struct text_grid grid;
    size_t blanks;         /* dropped so far, one after each of the first rows */
    bool double_spaced;    /* every second line has been blank */
    bool has_start;        /* so the doors of a wall of # or % are marked */
    bool in_edges, in_num; /* the last piece is such a list, so far */
    enum seam seam;        /* the last seam, which is still to be tried */
    size_t seam_row;       /* the first row below that seam */
    size_t top;            /* the first row of the last piece, after its titles */
    size_t costs_end;      /* a layer of step costs runs at least to this row */
    int seam_count;
};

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
    if (grid->count > OPEN_ROWS_MAX || line[strspn(line, " ")])
        return false;
    const bool has_spaces = strlen(line) >= width;
    const bool is_closed = *last == *wall && strcspn(last, " ") == width;
    if (is_closed && (grid->count > 1 || !has_spaces))
        return false;
    bool start = false, end = false;
    for (size_t row = 0; row < grid->count; row++) {
        const char *text = text_grid_row(grid, row);
        start |= strpbrk(text, "SA") != NULL;
        end |= strpbrk(text, "EB") != NULL;
        if (text[strspn(text, tiles)])
            return false;
    }
    return start != end || (has_spaces && (grid->count == 1 || !start || *wall == '#'));
}

/* Whether a line could be a top or bottom wall: one character repeated, or the lines of a drawing,
 * with at most that many doors. Marks and the separators of fields do not count. */
static bool is_outer_wall(const char *line, int doors) {
    enum { BOX_DRAWING = 0x2500 >> 7 };
    const char *at = line + (*line == ' ');
    const int32_t first = *at == 'S' ? '#' : unicode_next(&(const char *){at});
    const char *ignored = first == '1' ? "SEAB,;\t " : "SEAB,;\t";
    int walls = 0, floors = 0;
    for (bool in_door = false; *at && doors >= 0;) {
        const int32_t code = (int8_t)*at > 0 ? *at++ : unicode_next(&at);
        if (code == ' ' ? first == '1' : code != first && code < 128 && strchr(ignored, code))
            continue;
        const bool is_wall = code != ' ' && (code == first || code >> 7 == BOX_DRAWING ||
                                             (code < 128 && strchr("+o-_|", code)));
        doors -= !is_wall && !in_door;
        in_door = !is_wall;
        walls += is_wall;
        floors += !is_wall;
    }
    return doors >= 0 && walls >= MAX(first == '_' ? 1 : 2, 2 * floors + 1);
}

static bool is_top_wall(const char *line, int doors) {
    return !strchr(line, '|') && is_outer_wall(line, doors);
}

bool maze_is_rule(const char *line, const char *wall, const struct maze_dialect *dialect) {
    const size_t length = strspn(line, "-=");
    return length >= 3 && !line[length] && (length != strlen(wall) || *wall == '+') &&
           *wall != *line && !maze_is_given(dialect, *line) && is_top_wall(wall, DOORS_MAX);
}

/* Whether a line is numbers, such as a size or a Sudoku, that cannot be the row below that wall. */
static bool is_numbers(const char *line, const char *wall) {
    return strspn(line, "0123456789.,") > 0 && strpbrk(line, "123456789") &&
           (*wall == '|' || !strchr(line, *wall));
}

/* Whether a line below a wall could start an entry: it is a wall too, numbers, or words. */
static bool may_start_entry(const char *line, const char *wall,
                            const struct maze_dialect *dialect) {
    if (is_top_wall(line, DOORS_MAX) || maze_starts_num(line))
        return true;
    if (*line == *wall && *line != '#')
        return false;
    return is_numbers(line, wall) || maze_is_edge(line) || maze_is_caption(line, wall, dialect) ||
           maze_unread_format(line);
}

/* The seam between the entry's last row and the line. */
static enum seam seam_before(struct entry *entry, const char *line) {
    const struct text_grid *grid = &entry->grid;
    const char *last = text_grid_row(grid, grid->count - 1);
    if (entry->top + 1 == grid->count) {
        entry->in_edges = maze_is_edge(last) || (maze_is_header(last) && strchr(last, '#'));
        entry->in_num = maze_starts_num(last);
        entry->top += entry->seam && maze_is_title(last, &grid->dialect);
    }
    entry->has_start = entry->has_start || strpbrk(last, "SAP");
    const bool in_list = entry->in_edges || entry->in_num;
    entry->in_edges =
        entry->in_edges &&
        (maze_is_edge(line) || (strchr(line, '#') && maze_is_title(line, &grid->dialect)));
    entry->in_num = entry->in_num && maze_continues_num(line);
    if (entry->in_edges || entry->in_num || grid->count < MAX(entry->top + 2, entry->costs_end))
        return SEAM_NONE;
    if (in_list)
        return SEAM_AFTER_LIST;
    if (*line == '|' || (strchr(last, '|') && !strchr(last, '_'))) /* a row of a drawing's cells */
        return SEAM_NONE;
    const bool is_closed =
        is_outer_wall(last, entry->has_start && (*last == '#' || *last == '%') ? 0 : DOORS_MAX);
    return is_closed && may_start_entry(line, last, &grid->dialect) ? SEAM_AFTER_WALL : SEAM_NONE;
}

/* What some rows are when they are read alone. */
enum piece {
    PIECE_UNREADABLE,
    PIECE_PARTIAL,
    PIECE_TWO_GAPS, /* whole, unless a gap leads on to the next piece */
    PIECE_WHOLE,    /* marked with a start and an end, or a drawing */
};

static enum piece read_piece(const struct text_grid *grid, size_t first, size_t end,
                             struct maze *maze) {
    struct text_grid copy = text_grid_copy(grid, first, end);
    const bool readable = maze_read_grid(&copy, maze, &(struct error){0});
    const bool is_drawing = maze_fits_lines(&copy) || maze_fits_underscore(&copy);
    text_grid_free(&copy);
    if (!readable)
        return PIECE_UNREADABLE;
    if (is_drawing || (maze->start != MAZE_NONE && maze->end != MAZE_NONE))
        return PIECE_WHOLE;
    return maze_count_gaps(maze) == 2 ? PIECE_TWO_GAPS : PIECE_PARTIAL;
}

/* Whether an unmarked door in the bottom row of one maze meets a door in the top of the other. */
static bool doors_meet(const struct maze *above, const struct maze *below) {
    const uint8_t *bottom = above->tiles + above->node_count - above->size.columns;
    for (uint32_t x = 0; x < MIN(above->size.columns, below->size.columns); x++)
        if (!((bottom[x] | below->tiles[x]) & TILE_WALL) && !(bottom[x] && below->tiles[x]))
            return true;
    return false;
}

static bool is_thick_wall(const struct text_grid *grid, size_t row) {
    return row + 1 < grid->count && *text_grid_row(grid, row) == *text_grid_row(grid, row + 1) &&
           is_top_wall(text_grid_row(grid, row), 0) && is_top_wall(text_grid_row(grid, row + 1), 0);
}

/* Whether the last seam separates two mazes: both pieces are whole or, failing that, they do not
 * read as one, and a title or one whole piece vouches for the seam. So a damaged maze is reported
 * by itself. */
static bool seam_separates(const struct entry *entry) {
    const struct text_grid *grid = &entry->grid;
    const size_t seam = entry->seam_row;
    if (!entry->seam || entry->seam_count > SEAMS_MAX)
        return false;
    const char *last = text_grid_row(grid, seam - 1), *next = text_grid_row(grid, seam);
    const bool walls_meet = is_top_wall(next, DOORS_MAX);
    const bool walls_match = walls_meet && *last == *next;
    if (walls_match && (is_thick_wall(grid, seam - 2) || is_thick_wall(grid, seam)))
        return false; /* a row could belong to either maze */
    struct maze above = {0}, below = {0}, both = {0};
    const enum piece upper = read_piece(grid, 0, seam, &above);
    const enum piece lower = read_piece(grid, entry->top, grid->count, &below);
    const bool has_title = entry->top > seam && MIN(upper, lower) > PIECE_UNREADABLE;
    const bool is_fragment = seam < 3 || (walls_match && grid->count < seam + 3);
    const bool is_closed = entry->seam == SEAM_AFTER_WALL && !is_fragment;
    bool separate = false;
    if (maze_is_title(text_grid_row(grid, entry->top), &grid->dialect)) /* only titles follow */
        separate = upper > PIECE_UNREADABLE;
    else if (is_closed && upper == PIECE_WHOLE && is_numbers(next, last))
        separate = true;
    else if (MIN(upper, lower) >= PIECE_TWO_GAPS)
        separate = !walls_meet || above.size.rows != seam || !doors_meet(&above, &below);
    else if (is_closed && (has_title || MAX(upper, lower) == PIECE_WHOLE))
        separate = read_piece(grid, 0, grid->count, &both) == PIECE_UNREADABLE;
    maze_free(&above);
    maze_free(&below);
    maze_free(&both);
    return separate;
}

enum line_role { LINE_ROW, LINE_DROPPED, LINE_SEPARATES, LINE_STARTS_NEXT, LINE_AFTER_CUT };

static enum line_role classify_line(struct entry *entry, const char *line) {
    const struct text_grid *grid = &entry->grid;
    const bool blank = maze_is_blank(line, &grid->dialect);
    entry->double_spaced &= blank == (entry->blanks < grid->count);
    if (blank && (grid->count == 1 || !entry->double_spaced) && is_floor_row(grid, line))
        entry->double_spaced = false;
    else if (blank)
        return entry->double_spaced ? LINE_DROPPED : LINE_SEPARATES;
    const bool is_header = maze_is_header(line);
    if (is_header && maze_starts_costs(line))
        entry->costs_end = 2 * grid->count - entry->top;
    else if (is_header && !maze_is_given(&grid->dialect, *line))
        return LINE_STARTS_NEXT;
    const enum seam seam = seam_before(entry, line);
    if (!seam)
        return LINE_ROW;
    if (seam_separates(entry)) /* the piece below the previous seam is now complete */
        return LINE_AFTER_CUT;
    entry->seam = seam;
    entry->seam_row = entry->top = grid->count;
    entry->seam_count++;
    return LINE_ROW;
}

/* Returns the rows below the seam to the reader, as they are the next entry. */
static void give_back(struct reader *reader, struct entry *entry) {
    struct text rest = {0};
    for (size_t row = entry->seam_row; row < entry->grid.count; row++) {
        text_add(&rest, text_grid_row(&entry->grid, row));
        text_repeat(&rest, '\n', 1 + entry->double_spaced);
    }
    reader_push_back(reader, &rest, true);
    text_free(&rest);
    text_grid_truncate(&entry->grid, entry->seam_row);
}

/* Adds lines to an entry that has its first row. After a bad line, skips to the entry's end. */
static bool gather_rows(struct reader *reader, struct entry *entry, struct error *error) {
    struct text_grid *grid = &entry->grid;
    const bool is_json = maze_fits_json(grid);
    int depth = is_json ? brackets_opened(text_grid_row(grid, 0)) : 1;
    enum line_role role = LINE_ROW;
    bool ok = true;
    struct line line;
    for (enum read_status status; role < LINE_SEPARATES && depth > 0 &&
                                  (status = reader_line(reader, &line, error)) != READ_END;) {
        ok &= status == READ_OK;
        if (status == READ_OK && is_json)
            depth += brackets_opened(line.text);
        else if (status == READ_OK)
            role = classify_line(entry, line.text);
        if (ok && (grid->bytes.length > BYTES_MAX || grid->count > ROWS_MAX))
            ok = fail(error, "%s: the maze is larger than the limit of %d bytes, in %d lines",
                      reader_name(reader), BYTES_MAX, ROWS_MAX);
        entry->blanks += role == LINE_DROPPED;
        if (ok && role == LINE_ROW)
            text_grid_add_row(grid, line.text, line.length);
    }
    while (grid->count > 1 && grid->rows[grid->count - 1].length == 0)
        grid->count--;
    const bool is_cut = ok && (role == LINE_AFTER_CUT || seam_separates(entry));
    if (role > LINE_SEPARATES || (role == LINE_SEPARATES && is_cut))
        reader_unread(reader);
    if (is_cut)
        give_back(reader, entry);
    return ok;
}

static bool read_entry(struct reader *reader, const struct maze_dialect *dialect, struct line first,
                       struct maze *maze, struct error *error) {
    const uint64_t first_line = reader_line_number(reader);
    const bool has_ends = strpbrk(first.text, "SA") && strpbrk(first.text, "EB");
    struct entry entry = {.grid = {.dialect = *dialect, .source = reader},
                          .double_spaced = !has_ends && !maze_unread_format(first.text)};
    struct text_grid *grid = &entry.grid;
    text_grid_add_row(grid, first.text, first.length);
    bool ok = gather_rows(reader, &entry, error);
    if (ok && !(ok = maze_read_grid(grid, maze, error))) {
        const uint64_t row = grid->dropped_rows + grid->error_row;
        error_locate(error, reader_name(reader), first_line + row + MIN(row, entry.blanks));
    }
    text_grid_free(grid);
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
                                                : !maze_is_blank(line->text, dialect)))
            return status;
    }
    line->text = NULL;
    return READ_OK;
}

enum read_status maze_read(struct reader *reader, const struct maze_dialect *dialect,
                           struct maze *maze, struct error *error) {
    static const struct maze_dialect detect = {.format = MAZE_AUTO};
    dialect = dialect ? dialect : &detect;
    struct line line;
    const enum read_status status = find_entry(reader, dialect, &line, error);
    if (status != READ_OK)
        return status;
    *maze = (struct maze){0};
    const bool ok = !line.text || pbm_starts_at(line.text)
                        ? pbm_read(reader, line.text, dialect->format != MAZE_PIXELS, maze, error)
                        : read_entry(reader, dialect, line, maze, error);
    if (!ok)
        maze_free(maze);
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
