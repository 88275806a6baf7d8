/* maze_write, and the formats that have one character for each tile. */
#include "games/maze/format/format.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char *const format_names[] = {MAZE_WRITTEN_NAMES};

static void write_json(const struct maze *maze, FILE *out);
static void write_pacman(const struct maze *maze, FILE *out);

/* A format has a function of its own, or a character for each kind of tile. */
static const struct writer {
    void (*write)(const struct maze *maze, FILE *out);
    char letters[6]; /* for wall, floor, start, end and path */
    char separator;
    bool needs_cells;
} writers[MAZE_FORMATS] = {
    [MAZE_BLOCK] = {.letters = "# SE*"},
    [MAZE_LINES] = {.needs_cells = true},
    [MAZE_UNDERSCORE] = {.write = maze_write_underscore, .needs_cells = true},
    [MAZE_MATRIX] = {.letters = "1000*", .separator = ' '},
    [MAZE_CSV] = {.letters = "10SE*", .separator = ','},
    [MAZE_CS50] = {.letters = "# AB*"},
    [MAZE_PACMAN] = {.write = write_pacman, .letters = "% P.*"},
    [MAZE_MICROMOUSE] = {.needs_cells = true},
    [MAZE_MOVINGAI] = {.letters = "@...."},
    [MAZE_PBM] = {.letters = "10000", .separator = ' '},
    [MAZE_NUM] = {.write = maze_write_num, .needs_cells = true},
    [MAZE_EDGES] = {.write = maze_write_edges},
    [MAZE_JSON] = {.write = write_json},
    [MAZE_DOT] = {.write = maze_write_dot},
    [MAZE_TMX] = {.write = maze_write_tmx},
};

static void make_palette(const char *letters, uint8_t palette[static TILE_KINDS]) {
    for (int tile = 0; tile < TILE_KINDS; tile++) {
        const int stairs = tile / TILE_UP % 4;
        if (tile & TILE_WALL)
            palette[tile] = letters[0];
        else if (stairs)
            palette[tile] = (tile & TILE_PATH ? " udx" : " UDX")[stairs];
        else if (tile & TILE_ENDPOINT)
            palette[tile] = letters[tile & TILE_START ? 2 : 3];
        else
            palette[tile] = letters[tile & TILE_PATH ? 4 : 1];
    }
}

void maze_block_palette(uint8_t palette[static TILE_KINDS]) {
    make_palette(writers[MAZE_BLOCK].letters, palette);
}

/* Writes a row with the user's wall and floor characters, each of which may be several bytes. */
static void write_custom_glyphs(const char *row, const struct maze_dialect *dialect, FILE *out) {
    for (; *row; row++) {
        if (*row == '#' && dialect->wall)
            fputs(dialect->wall, out);
        else if (*row == ' ' && dialect->floor)
            fputs(dialect->floor, out);
        else
            putc(*row, out);
    }
}

static void write_tiles(const struct maze *maze, const struct maze_dialect *dialect, FILE *out) {
    const struct writer *writer = &writers[dialect->format];
    const uint32_t columns = maze->size.columns, stride = writer->separator ? 2 : 1;
    const size_t length = (columns - 1) * (size_t)stride + 2;
    uint8_t palette[TILE_KINDS];
    make_palette(writer->letters, palette);
    char *row = memset(allocate(length + 1, 1), writer->separator, length);
    row[length - 1] = '\n';
    for (uint32_t line = 0; line < maze->size.rows * maze->size.levels; line++) {
        const uint8_t *tiles = maze->tiles + line * columns;
        if (line > 0 && line % maze->size.rows == 0)
            fputs("=\n", out);
        for (uint32_t x = 0; x < columns; x++)
            row[x * stride] = (char)palette[tiles[x]];
        if (dialect->format == MAZE_BLOCK && (dialect->wall || dialect->floor))
            write_custom_glyphs(row, dialect, out);
        else
            fwrite(row, 1, length, out);
    }
    free(row);
}

/* Walls up each door, and moves its mark to the tile inside. Returns false, with the job half done,
 * if the border has floor that is not such a door. */
static bool close_doors(struct maze *maze) {
    const uint32_t right = maze->size.columns - 1, bottom = maze->size.rows - 1;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const struct maze_coord at = maze_coord_of(maze, node);
        const bool on_side = at.column == 0 || at.column == right,
                   on_end = at.row == 0 || at.row == bottom;
        if (maze->tiles[node] & TILE_WALL || !(on_side || on_end))
            continue;
        if (right < 2 || bottom < 2 || (on_side && on_end))
            return false;
        const struct maze_coord inside = {.column = MIN(MAX(at.column, 1), right - 1),
                                          .row = MIN(MAX(at.row, 1), bottom - 1)};
        uint8_t *tile = &maze->tiles[maze_tile_at(maze, inside)];
        if (*tile & TILE_WALL || (*tile & TILE_ENDPOINT && maze->tiles[node] & TILE_ENDPOINT))
            return false;
        *tile |= maze->tiles[node] & TILE_ENDPOINT;
        maze->tiles[node] = TILE_WALL;
    }
    return true;
}

/* Berkeley's Pacman never checks for the edge of a layout, so the border must be closed. If it
 * cannot be closed where it is, a new wall goes round it. */
static void write_pacman(const struct maze *maze, FILE *out) {
    struct maze copy = *maze;
    copy.tiles = duplicate(maze->tiles, maze->node_count);
    maze_find_ends(&copy, &(struct error){0});
    struct maze closed = copy;
    closed.tiles = duplicate(copy.tiles, copy.node_count);
    if (!close_doors(&closed)) {
        const uint32_t columns = copy.size.columns;
        closed.size.columns += 2;
        closed.size.rows += 2;
        const size_t area = (size_t)closed.size.columns * closed.size.rows;
        free(closed.tiles);
        closed.tiles = memset(allocate(area, 1), TILE_WALL, area);
        for (size_t row = 0; row < copy.size.rows; row++)
            memcpy(closed.tiles + (row + 1) * (columns + 2) + 1, copy.tiles + row * columns,
                   columns);
    }
    write_tiles(&closed, &(struct maze_dialect){.format = MAZE_PACMAN}, out);
    free(closed.tiles);
    free(copy.tiles);
}

static void write_pbm_header(const struct maze *maze, FILE *out) {
    fputs("P1\n", out);
    const bool implied = maze_ends_are_gaps(maze);
    for (uint32_t node = 0; !implied && node < maze->node_count; node++)
        if (maze->tiles[node] & TILE_ENDPOINT)
            fprintf(out, "# %s: %s\n", node == maze->start ? "start" : "end",
                    maze_node_name(maze, node).text);
    fprintf(out, "%u %u\n", maze->size.columns, maze->size.rows);
}

/* Writes the tiles or, with no palette, their step costs. */
static void write_json_rows(const struct maze *maze, const uint8_t *palette, FILE *out) {
    const struct size size = maze->size;
    fputs(size.levels > 1 ? "[[" : "[", out);
    for (uint32_t line = 0; line < size.rows * size.levels; line++) {
        if (line > 0)
            fputs(line % size.rows ? "," : "], [", out);
        fputs("\n  \"", out);
        for (uint32_t node = line * size.columns; node < (line + 1) * size.columns; node++)
            putc(palette ? palette[maze->tiles[node]] : maze_cost_symbol(maze, node), out);
        putc('"', out);
    }
    fputs(size.levels > 1 ? "]]" : "]", out);
}

/* Written directly: no tile needs escaping, and one row to a line keeps the maze readable. */
static void write_json(const struct maze *maze, FILE *out) {
    if (!maze_is_tiled(maze)) {
        maze_write_edges_json(maze, out);
        return;
    }
    const struct size size = maze->size;
    uint8_t palette[TILE_KINDS];
    maze_block_palette(palette);
    fprintf(out, "{\"shape\": \"square\", \"columns\": %u, \"rows\": %u, \"levels\": %u,\n",
            size.columns, size.rows, size.levels);
    if (maze->start != MAZE_NONE && maze->end != MAZE_NONE)
        fprintf(out, " \"start\": [%s], \"end\": [%s],\n", maze_node_name(maze, maze->start).text,
                maze_node_name(maze, maze->end).text);
    fputs(" \"tiles\": ", out);
    write_json_rows(maze, palette, out);
    if (maze->costs) {
        fputs(",\n \"step_costs\": ", out);
        write_json_rows(maze, NULL, out);
    }
    fputs("}\n", out);
}

static bool writes_glyph(const struct maze_dialect *dialect, const char *glyphs) {
    return (dialect->wall && strpbrk(dialect->wall, glyphs)) ||
           (dialect->floor && strpbrk(dialect->floor, glyphs));
}

bool maze_format_supports(const struct maze_dialect *dialect, enum grid_shape shape,
                          uint32_t levels, struct error *error) {
    const int format = dialect->format;
    if (levels > 1 && writes_glyph(dialect, "X") &&
        (levels > 2 || !dialect->wall || *dialect->wall != 'X'))
        return fail(error, "X means stairs in a maze with levels: choose another character");
    if (format == MAZE_AUTO || (format >= MAZE_EDGES && format != MAZE_TMX))
        return true;
    if (shape != GRID_SQUARE)
        return fail(error, "the %s format cannot hold a %s maze: use edges, json or dot",
                    format_names[format], grid_shape_names[shape]);
    if (levels > 1 && format != MAZE_BLOCK && format != MAZE_CSV && format != MAZE_TMX)
        return fail(error,
                    "the %s format cannot hold levels: use block, csv, edges, json, dot or tmx",
                    format_names[format]);
    return true;
}

bool maze_format_supports_costs(int format, struct error *error) {
    if (format == MAZE_AUTO || format == MAZE_BLOCK || format == MAZE_JSON)
        return true;
    return fail(error, "the %s format cannot hold step costs: use block or json",
                format_names[format]);
}

bool maze_format_moves_ends(int format, const struct maze *maze) {
    if (!maze_is_tiled(maze) || maze->start == MAZE_NONE || maze->end == MAZE_NONE)
        return false;
    if (format == MAZE_NUM) {
        struct maze mouse = *maze;
        mouse.tiles = duplicate(maze->tiles, maze->node_count);
        maze_clear(&mouse, TILE_ENDPOINT);
        maze_mark_mouse_ends(&mouse);
        const bool moved = memcmp(mouse.tiles, maze->tiles, maze->node_count) != 0;
        free(mouse.tiles);
        return moved;
    }
    const bool on_stairs = (maze->tiles[maze->start] | maze->tiles[maze->end]) & TILE_STAIRS;
    const bool in_cell = maze->start % 2 == 0 || maze->end % 2 == 0;
    const bool unmarked = format == MAZE_MATRIX || format == MAZE_MOVINGAI ||
                          (format == MAZE_UNDERSCORE && in_cell) ||
                          (on_stairs && format != MAZE_EDGES && format < MAZE_READ_WRITE_FORMATS);
    return unmarked && maze_count_gaps(maze) == 2 && !maze_ends_are_gaps(maze);
}

bool maze_write(const struct maze *maze, const struct maze_dialect *dialect, FILE *out,
                struct error *error) {
    struct maze_dialect chosen = dialect ? *dialect : (struct maze_dialect){.format = MAZE_AUTO};
    if (chosen.format == MAZE_AUTO)
        chosen.format = maze_is_tiled(maze) ? MAZE_BLOCK : MAZE_EDGES;
    const int format = chosen.format;
    if (!maze_format_supports(&chosen, maze->shape, maze->size.levels, error))
        return false;
    if (maze->costs && !maze_format_supports_costs(format, error))
        return false;
    if (writes_glyph(&chosen, "*") && maze_is_marked(maze))
        return fail(error, "* marks the path: choose another character");
    if (writers[format].needs_cells && !maze_has_cells(maze))
        return fail(error, "this format draws thin walls between cells, and these tiles do not "
                           "form cells: use block, csv or pbm");
    if (format == MAZE_PBM)
        write_pbm_header(maze, out);
    if (format == MAZE_MOVINGAI)
        fprintf(out, "type octile\nheight %u\nwidth %u\nmap\n", maze->size.rows,
                maze->size.columns);
    if (format == MAZE_LINES || format == MAZE_MICROMOUSE)
        maze_write_lines(maze, format == MAZE_MICROMOUSE, out);
    else if (writers[format].write)
        writers[format].write(maze, out);
    else
        write_tiles(maze, &chosen, out);
    if (maze->costs && format == MAZE_BLOCK)
        maze_write_costs(maze, out);
    return true;
}
