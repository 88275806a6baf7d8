/* Tells the lines around a maze, which are skipped, from the lines that are data. */
#include <ctype.h>
#include <string.h>

#include "base/title.h"
#include "games/maze/format/text_grid.h"

bool maze_is_given(const struct maze_dialect *dialect, char character) {
    return character > ' ' && ((dialect->wall && strchr(dialect->wall, character)) ||
                               (dialect->floor && strchr(dialect->floor, character)));
}

/* A spreadsheet saves an empty row as its separators, and a maze pasted from Markdown is fenced. */
bool maze_is_blank(const char *line, const struct maze_dialect *dialect) {
    const bool is_fence = *line == '`' && starts_with(line, "```") && !strchr(line + 3, '`');
    return (!line[strspn(line, " \t,;")] || is_fence) && !maze_is_given(dialect, *line);
}

bool maze_is_header(const char *line) {
    if (!strpbrk(line, "{Pp")) /* the quick answer for nearly every row */
        return false;
    const char *at = line + (*line == '"');
    return *skip_space(line) == '{' || pbm_starts_at(line) || scan_phrase(&at, "type octile") ||
           scan_phrase(&at, "# shape:") || maze_starts_costs(line);
}

/* Whether a line holds another game's board or cards: a long run of several kinds of symbol. */
static bool has_position(const char *line) {
    enum { POSITION_MIN = 64 };
    for (size_t run; *line; line += MAX(run, 1)) {
        run = strspn(line, "0123456789.,/*-XOACDHJKQST");
        if (run >= POSITION_MIN && strspn(line, (char[]){*line, '\0'}) < run)
            return true;
    }
    return false;
}

/* Whether a line starts and ends like a row of a matrix, whatever word has strayed into it. */
static bool is_matrix_row(const char *line) {
    return (*line == '0' || *line == '1') && line[1] && strchr(",;\t", line[1]) &&
           strchr("01", line[strlen(line) - 1]);
}

/* Words do not make a title of the user's own tiles, or of what starts any format. */
static bool is_data(const char *line, const void *context) {
    const char *at = line;
    while (*at && (maze_is_given(context, *at) || strchr(" *SEUDXudx", *at)))
        at++;
    return !*at || maze_is_header(line) || maze_starts_json(line) || maze_unread_format(line) ||
           has_position(line) || is_matrix_row(line) || strstr(line, "#/#") ||
           (strstr(line, "[[") && strstr(line, "]]") && strstr(line, "],"));
}

bool maze_is_title(const char *line, const struct maze_dialect *dialect) {
    const struct title_rules rules = {
        .data_letters = "abdefgopsuwx", .min_letters = 3, .is_data = is_data, .context = dialect};
    return line[strspn(line, "# +-_|%01,")] && is_title_line(line, rules); /* quick for a wall */
}

bool maze_is_caption(const char *line, const char *above, const struct maze_dialect *dialect) {
    const bool is_like_row =
        strlen(line) == strlen(above) && *line == *above && !isalpha((unsigned char)*line);
    return (!is_like_row && maze_is_title(line, dialect)) || maze_is_rule(line, above, dialect);
}

bool maze_is_filler(const char *line, const struct maze_dialect *dialect) {
    return maze_is_blank(line, dialect) || maze_is_title(line, dialect);
}
