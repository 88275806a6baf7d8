/* Cuts a stream into entries, each the lines of one maze. An entry ends at a blank line or a
 * header. */
#include <stdlib.h>
#include <string.h>

#include "base/title.h"
#include "games/maze/format/text_grid.h"

enum { BYTES_MAX = 1100000000, ROWS_MAX = 50000000 };
enum { TITLES_MAX = 20, OPEN_ROWS_MAX = 1000 };

bool maze_is_given(const struct maze_dialect *dialect, char character) {
    return character > ' ' && ((dialect->wall && strchr(dialect->wall, character)) ||
                               (dialect->floor && strchr(dialect->floor, character)));
}

/* A spreadsheet saves an empty row as its separators, and a maze pasted from Markdown is fenced. */
static bool is_blank(const char *line, const struct maze_dialect *dialect) {
    return (!line[strspn(line, " \t,;")] || starts_with(line, "```")) &&
           !maze_is_given(dialect, *line);
}

/* Whether a line starts a format whose first line contains words. */
static bool is_header(const char *line) {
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
    return !*at || is_header(line) || maze_starts_json(line) || strstr(line, ".map\t") ||
           strstr(line, "#/#") || (strstr(line, "[[") && strstr(line, "]]") && strstr(line, "],"));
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

/* What has been read of an entry. */
struct entry {
    struct text_grid *grid;
    uint64_t lines;     /* blank ones too */
    bool double_spaced; /* every second line has been blank */
};

enum line_role { LINE_ROW, LINE_DROPPED, LINE_SEPARATES, LINE_STARTS_NEXT };

static enum line_role classify_line(struct entry *entry, const char *line) {
    const struct text_grid *grid = entry->grid;
    const bool blank = is_blank(line, &grid->dialect);
    entry->double_spaced &= blank == entry->lines++ % 2;
    if (blank && (grid->count == 1 || !entry->double_spaced) && is_floor_row(grid, line))
        entry->double_spaced = false;
    else if (blank)
        return entry->double_spaced ? LINE_DROPPED : LINE_SEPARATES;
    return is_header(line) && !maze_is_given(&grid->dialect, *line) ? LINE_STARTS_NEXT : LINE_ROW;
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
    if (role == LINE_STARTS_NEXT)
        reader_unread(reader);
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
    }
    if (!ok)
        maze_free(maze);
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
