/* Line drawings, with +--+ or with underscores. Both are converted to the block format. */
#include <stdlib.h>
#include <string.h>

#include "games/maze/format/text_grid.h"
#include "games/maze/solve.h"

static uint32_t gcd(uint32_t a, uint32_t b) {
    return b ? gcd(b, a % b) : a;
}

/* A solid cell, such as one outside a mask, is drawn |---|, in a row that has no posts. */
static bool has_posts(const char *row) {
    return strchr(row, '+') || (strchr(row, '-') && !strchr(row, '|'));
}

/* How many characters across and down it is from one post to the next. */
static struct size pitch_of(const struct text_grid *grid) {
    const uint32_t indent = text_grid_indent(grid);
    const char post = *skip_space(text_grid_row(grid, 0));
    struct size pitch = {0};
    for (size_t row = 0; row < grid->count; row++) {
        const char *text = text_grid_row(grid, row);
        const char upright = row % 2 ? '|' : post;
        for (uint32_t x = indent; x < grid->rows[row].length; x++)
            if (text[x] == '|' || text[x] == upright)
                pitch.columns = gcd(x - indent, pitch.columns);
        if (has_posts(text) || (post == 'o' && text_grid_at(grid, indent, row) == 'o'))
            pitch.rows = gcd(row, pitch.rows);
    }
    /* In box drawing a straight wall hides its posts, so a lone corridor looks like one long cell.
     */
    const struct size usual = {4, 2};
    const bool is_one_cell =
        pitch.columns == text_grid_width(grid) - indent - 1 && pitch.rows == grid->count - 1;
    if (grid->has_box_drawing && is_one_cell && pitch.columns % usual.columns == 0 &&
        pitch.rows % usual.rows == 0)
        return usual;
    return pitch;
}

/* A wall of +--+--+ belongs to a line drawing, even if another row has slipped out of line. */
static bool is_drawn_wall(const char *row) {
    const size_t length = strlen(row), pitch = *row == '+' ? strspn(row + 1, "-") + 1 : 0;
    return pitch > 2 && length > 2 * pitch && memcmp(row, row + pitch, length - pitch) == 0;
}

bool maze_fits_lines(const struct text_grid *grid) {
    const char *top = skip_space(text_grid_row(grid, 0));
    if (grid->count < 3 || !*top || !strchr("+o.", *top) || top[strspn(top, "+o.- SEG*")])
        return false;
    if (is_drawn_wall(top) || is_drawn_wall(skip_space(text_grid_row(grid, grid->count - 1))))
        return true;
    const struct size pitch = pitch_of(grid);
    return (*top == '+' || strchr(top, '-')) && pitch.columns > 1 && pitch.rows > 1;
}

/* Whether each tile is drawn two characters wide, with a letter in the second. */
static bool is_double_width(const struct text_grid *grid) {
    bool has_letter = false;
    for (size_t row = 0; row < grid->count; row++) {
        for (uint32_t x = 0; x < grid->rows[row].length; x += 2) {
            const uint8_t left = text_grid_at(grid, x, row), right = text_grid_at(grid, x + 1, row);
            has_letter |= right == 'S';
            if (left != ' ' && (left != right || (left != '#' && left < 128)))
                return false;
            if (left == ' ' && right == '#')
                return false;
        }
    }
    return has_letter && (text_grid_has(grid, '#') || grid->glyph_count);
}

/* maze-show draws levels side by side, which as lines would be one level. */
static bool has_stairs(const struct text_grid *grid) {
    for (int i = 0; i < grid->glyph_count; i++)
        if (strstr("△▽◇▲▼◆", grid->glyphs[i].text))
            return true;
    return !grid->dialect.any_mark && ((text_grid_has(grid, 'U') && text_grid_has(grid, 'D')) ||
                                       (text_grid_has(grid, 'u') && text_grid_has(grid, 'd')));
}

/* maze-show's other drawings, which as tiles would be a different maze. */
bool maze_fits_picture(const struct text_grid *grid) {
    const size_t top = strspn(text_grid_row(grid, 0), " "), rows = grid->count;
    const size_t bottom = strspn(text_grid_row(grid, rows - 1), " ");
    const uint32_t width = top ? text_grid_width(grid) : 0;
    const bool is_weave = top && rows % 3 == 0 && text_grid_indent(grid) % 6 == 1 &&
                          text_grid_has(grid, '-') && text_grid_has(grid, '+');
    const bool is_circle = top > 1 && bottom > 1 && rows > 5 && width + 3 >= 2 * rows &&
                           width <= 2 * rows + 1 && !text_grid_indent(grid);
    return grid->has_box_drawing || is_weave || is_circle || is_double_width(grid);
}

bool maze_refuse_picture(struct text_grid *grid, struct maze *maze, struct error *error) {
    (void)grid, (void)maze;
    return fail(error,
                "these lines do not draw square cells on one level: give the maze's own file, or "
                "read each character as a tile with --from block");
}

static const uint8_t tile_of[256] = {
    ['-'] = TILE_WALL,  ['|'] = TILE_WALL,  ['_'] = TILE_WALL, ['S'] = TILE_START,
    ['s'] = TILE_START, ['A'] = TILE_START, ['E'] = TILE_END,  ['e'] = TILE_END,
    ['G'] = TILE_END,   ['g'] = TILE_END,   ['B'] = TILE_END,  ['*'] = TILE_PATH};

/* Even tiles are the lines that the posts stand on, and odd ones all that lies between. */
static uint32_t tile_for(uint32_t character, uint32_t pitch) {
    return character / pitch * 2 + (character % pitch > 0);
}

static void add_posts(struct maze *maze) {
    for (uint32_t row = 0; row < maze->size.rows; row += 2)
        for (uint32_t column = 0; column < maze->size.columns; column += 2)
            maze->tiles[row * maze->size.columns + column] = TILE_WALL;
}

static bool is_on_border(const struct maze *maze, uint32_t tile) {
    const struct maze_coord at = maze_coord_of(maze, tile);
    return at.column % (maze->size.columns - 1) == 0 || at.row % (maze->size.rows - 1) == 0;
}

/* Searches from each unmarked opening in the border, and stops at the start and the ends. */
static void search_from_border(const struct maze *maze, struct bfs *bfs) {
    for (uint32_t node = 0; node < maze->node_count; node++)
        bfs->labels[node] = maze->tiles[node] & TILE_ENDPOINT ? BFS_BLOCKED : 0;
    for (uint32_t row = 0, columns = maze->size.columns; row < maze->size.rows; row++) {
        const uint32_t stride = row == 0 || row + 1 == maze->size.rows ? 1 : columns - 1;
        for (uint32_t node = row * columns; node < (row + 1) * columns; node += stride)
            if (!bfs->labels[node] && !(maze->tiles[node] & TILE_WALL))
                bfs_run(bfs, maze, node);
    }
}

/* Whether the cells that a search missed can lie outside a mask, where no wall is drawn. */
static bool rest_is_outside(const struct maze *maze, const uint8_t *labels) {
    const struct size cells = {maze->size.columns / 2, maze->size.rows / 2, 1};
    for (uint32_t cell = 0; cell < cells.columns * cells.rows; cell++) {
        const uint32_t node = maze_tile_of_cell(cells, cell);
        for (int side = NORTH; side <= WEST && !(labels[node] % BFS_BLOCKED); side++) {
            const uint32_t wall = maze_tile_beside(maze->size.columns, node, side);
            if (maze->tiles[wall] & TILE_WALL & ~maze->tiles[node] &&
                (is_on_border(maze, wall) || !(labels[2 * wall - node] % BFS_BLOCKED)))
                return false;
        }
    }
    return true;
}

/* A drawing of a masked maze shows the cells outside the mask as floor. They are the floor that is
 * open to the border, but cut off from the start except through a marked door, and any holes.
 * Returns false if there are signs of a mask, but its outline is not certain. */
static bool fill_outside(struct maze *maze, bool may_have_holes, bool lacks_outer_post) {
    struct bfs bfs = {.labels = allocate(maze->node_count, 1)};
    search_from_border(maze, &bfs);
    const bool is_open = bfs.explored > 0;
    bool is_masked = false;
    if (is_open || may_have_holes) {
        for (uint32_t node = 0; node < maze->node_count; node++)
            bfs.labels[node] = bfs.labels[node] % BFS_BLOCKED ? BFS_BLOCKED : 0;
        bfs_run(&bfs, maze, maze->start);
        const bool fits = bfs.labels[maze->end] && rest_is_outside(maze, bfs.labels);
        for (uint32_t node = 0; fits && node < maze->node_count; node++) {
            const bool is_outside = !(maze->tiles[node] & (TILE_WALL | TILE_ENDPOINT)) &
                                    !(bfs.labels[node] % BFS_BLOCKED);
            is_masked |= is_outside;
            maze->tiles[node] = is_outside ? TILE_WALL : maze->tiles[node];
        }
    }
    free(bfs.labels);
    return is_masked ? is_open : !(is_open && lacks_outer_post);
}

/* A table, such as a Sudoku in its frame, has text in its cells and hardly any passages. */
static bool has_few_passages(const struct maze *maze) {
    uint32_t passages = 0;
    for (uint32_t node = 1; node < maze->node_count; node += 2)
        passages += !(maze->tiles[node] & TILE_WALL);
    return 2 * passages < (maze->size.columns / 2) * (maze->size.rows / 2);
}

bool maze_read_lines(struct text_grid *grid, struct maze *maze, struct error *error) {
    const bool detects = grid->dialect.format == MAZE_AUTO;
    if (detects && has_stairs(grid))
        return maze_refuse_picture(grid, maze, error);
    text_grid_outdent(grid, text_grid_indent(grid));
    const struct size pitch = pitch_of(grid);
    if (pitch.columns < 2 || pitch.rows < 2)
        return fail(error, "a line drawing has evenly spaced posts and walls, as in +--+--+: line "
                           "up its rows, or read each character as a tile with --from block");
    if ((grid->count - 1) % pitch.rows != 0)
        return text_grid_fail(grid, grid->count - 1, error,
                              "the drawing stops before its bottom wall");
    const uint32_t width = text_grid_width(grid);
    const struct size size = {tile_for(width - 1, pitch.columns) + 1,
                              tile_for(grid->count - 1, pitch.rows) + 1, 1};
    if (size.columns % 2 == 0)
        return fail(error, "a row of the drawing runs on past its last post");
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    const bool any_mark = grid->dialect.any_mark && !text_grid_has(grid, '*');
    bool lacks_post = false, lacks_outer_post = false, has_marked_passage = false, has_text = false;
    for (size_t row = 0; row < grid->count; row++) {
        const uint32_t first = tile_for(row, pitch.rows) * size.columns;
        const bool is_post_row = row % pitch.rows == 0;
        for (uint32_t x = 0; is_post_row && x < width; x += pitch.columns) {
            const uint8_t post = text_grid_at(grid, x, row);
            if (post != '+' && post < 128 && !tile_of[post] && !any_mark && !strchr(" o.", post))
                return text_grid_fail(grid, row, error, "the '%c' in column %u is not a post", post,
                                      x + 1);
            lacks_post |= post == ' ';
            lacks_outer_post |=
                post == ' ' && is_on_border(maze, first + tile_for(x, pitch.columns));
        }
        const uint8_t *text = (const uint8_t *)text_grid_row(grid, row);
        for (uint32_t x = 0; text[x]; x++) {
            if (text[x] == ' ' || (is_post_row && x % pitch.columns == 0))
                continue;
            const uint32_t node = first + tile_for(x, pitch.columns);
            enum tile tile = tile_of[text[x]];
            if (tile == TILE_FLOOR &&
                (any_mark || !strcmp(text_grid_glyph(grid, text[x]).text, "•")))
                tile = TILE_PATH;
            if (tile != TILE_FLOOR && !(maze->tiles[node] & TILE_ENDPOINT))
                maze->tiles[node] = tile;
            has_text |= tile == TILE_FLOOR;
            if (tile == TILE_PATH && node % 2 && !is_on_border(maze, node))
                has_marked_passage = true;
        }
    }
    add_posts(maze);
    if (!has_marked_passage)
        maze_connect_marks(maze);
    if (!maze_locate_ends(maze, error))
        return false;
    if (detects && has_text && has_few_passages(maze))
        return fail(error, "this is a table or a game's board, not a maze");
    /* Where the start is in a cell, as in a contest's maze, cells that are cut off are usual. */
    const bool may_have_holes = detects && maze->start % 2 && (lacks_post || grid->has_box_drawing);
    if (maze->start == MAZE_NONE || maze->end == MAZE_NONE ||
        fill_outside(maze, may_have_holes, detects && lacks_outer_post))
        return true;
    return fail(error, "some cells may be outside a mask, and the drawing does not show which: "
                       "give the maze's own file, or read them as cells with --from lines");
}

bool maze_fits_underscore(const struct text_grid *grid) {
    const char *top = text_grid_row(grid, 0);
    for (size_t row = 0; row < grid->count; row++)
        if (strspn(text_grid_row(grid, row), "_| .SE") < grid->rows[row].length)
            return false;
    return grid->count > 1 && !strchr(top, '|') &&
           (text_grid_has(grid, '|') || (grid->count == 2 && strchr(top, '_')));
}

/* A cell takes two characters: the wall to its left, then the wall under it. */
bool maze_read_underscore(struct text_grid *grid, struct maze *maze, struct error *error) {
    const uint32_t indent = text_grid_indent(grid);
    bool has_left_wall = false;
    for (size_t row = 1; row < grid->count; row++)
        has_left_wall |= strchr("|SE", text_grid_at(grid, indent, row)) != NULL;
    text_grid_outdent(grid, indent - (indent > 0 && !has_left_wall));
    const struct size size = {text_grid_width(grid) | 1, 2 * grid->count - 1, 1};
    if (!maze_create(maze, GRID_SQUARE, size, error))
        return false;
    for (size_t row = 0; row < grid->count; row++) {
        for (uint32_t x = 0; x < grid->rows[row].length; x++) {
            const uint8_t character = text_grid_at(grid, x, row);
            if (x % 2 && character == '|')
                return text_grid_fail(grid, row, error,
                                      "the | in column %u is not between two cells", x + 1);
            if (x % 2 || (row > 0 && character != '_'))
                maze->tiles[(2 * row - !(x % 2)) * size.columns + x] = tile_of[character];
        }
    }
    add_posts(maze);
    return maze_locate_ends(maze, error);
}
