/* The forms that have a character for each tile. */
#include "games/maze/format/write.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char *const format_names[] = {MAZE_FORMAT_NAMES, "dot"};

/* Each form's wall, floor, start, end and way, and what it puts between two tiles. */
static const struct alphabet {
    char letters[6], separator;
} alphabets[MAZE_FORMATS] = {
    [MAZE_BLOCK] = {"# SE*"},    [MAZE_MATRIX] = {"1000*", ' '}, [MAZE_CSV] = {"10SE*", ','},
    [MAZE_CS50] = {"# AB*"},     [MAZE_PACMAN] = {"% P.*"},      [MAZE_MOVINGAI] = {"@...."},
    [MAZE_PBM] = {"10000", ' '}, [MAZE_JSON] = {"# SE*"},
};

static void make_palette(const char *letters, uint8_t palette[static TILE_KINDS]) {
    for (int tile = 0; tile < TILE_KINDS; tile++) {
        const int stairs = tile / TILE_UP % 4;
        palette[tile] = tile & TILE_WALL    ? letters[0]
                        : stairs            ? (tile & TILE_PATH ? " udx" : " UDX")[stairs]
                        : tile & TILE_START ? letters[2]
                        : tile & TILE_END   ? letters[3]
                                            : letters[tile & TILE_PATH ? 4 : 1];
    }
}

void maze_block_palette(uint8_t palette[static TILE_KINDS]) {
    make_palette(alphabets[MAZE_BLOCK].letters, palette);
}

/* Writes a row in the user's own wall and floor, each of which may be several bytes. */
static void write_custom_glyphs(const char *row, const struct maze_dialect *dialect, FILE *out) {
    for (; *row; row++) {
        const char *glyph = *row == '#' ? dialect->wall : *row == ' ' ? dialect->floor : NULL;
        if (glyph)
            fputs(glyph, out);
        else
            putc(*row, out);
    }
}

static void write_tiles(const struct maze *maze, const struct maze_dialect *dialect, FILE *out) {
    const struct alphabet *alphabet = &alphabets[dialect->format];
    const uint32_t columns = maze->size.columns, stride = alphabet->separator ? 2 : 1;
    const size_t length = (columns - 1) * (size_t)stride + 2;
    uint8_t palette[TILE_KINDS];
    make_palette(alphabet->letters, palette);
    char *row = memset(allocate(length + 1, 1), alphabet->separator, length);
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

static void write_pbm_header(const struct maze *maze, FILE *out) {
    fputs("P1\n", out);
    for (uint32_t node = maze_ends_are_gaps(maze) ? maze->node_count : 0; node < maze->node_count;
         node++)
        if (maze->tiles[node] & (TILE_START | TILE_END))
            fprintf(out, "# %s: %s\n", node == maze->start ? "start" : "end",
                    maze_node_name(maze, node).text);
    fprintf(out, "%u %u\n", maze->size.columns, maze->size.rows);
}

/* Nothing in a row needs escaping, and a row to a line keeps the maze plain to see. */
static void write_tiles_as_json(const struct maze *maze, FILE *out) {
    const struct size size = maze->size;
    const bool deep = size.levels > 1;
    uint8_t palette[TILE_KINDS];
    maze_block_palette(palette);
    fprintf(out, "{\"shape\": \"square\", \"columns\": %u, \"rows\": %u, \"levels\": %u,\n",
            size.columns, size.rows, size.levels);
    if (maze->start != MAZE_NONE && maze->end != MAZE_NONE)
        fprintf(out, " \"start\": [%s], \"end\": [%s],\n", maze_node_name(maze, maze->start).text,
                maze_node_name(maze, maze->end).text);
    fputs(deep ? " \"tiles\": [[" : " \"tiles\": [", out);
    for (uint32_t line = 0; line < size.rows * size.levels; line++) {
        fputs(line == 0 ? "\n  \"" : line % size.rows ? ",\n  \"" : "], [\n  \"", out);
        for (uint32_t x = 0; x < size.columns; x++)
            putc(palette[maze->tiles[line * size.columns + x]], out);
        putc('"', out);
    }
    fputs(deep ? "]]}\n" : "]}\n", out);
}

bool maze_format_supports(enum maze_format format, enum grid_shape shape, uint32_t levels,
                          struct error *error) {
    if (format == MAZE_AUTO || format >= MAZE_EDGES)
        return true;
    if (shape != GRID_SQUARE)
        return fail(error, "the %s form cannot hold a %s maze: use edges, json or dot",
                    format_names[format], grid_shape_names[shape]);
    if (levels > 1 && format != MAZE_BLOCK && format != MAZE_CSV)
        return fail(error, "the %s form cannot hold levels: use block, csv, edges, json or dot",
                    format_names[format]);
    return true;
}

bool maze_write(const struct maze *maze, const struct maze_dialect *dialect, FILE *out,
                struct error *error) {
    struct maze_dialect chosen = dialect ? *dialect : (struct maze_dialect){MAZE_AUTO};
    if (chosen.format == MAZE_AUTO)
        chosen.format = maze_is_tiled(maze) ? MAZE_BLOCK : MAZE_EDGES;
    const int format = chosen.format;
    if (!maze_format_supports(format, maze->shape, maze->size.levels, error))
        return false;
    if ((format == MAZE_LINES || format == MAZE_UNDERSCORE || format == MAZE_MICROMOUSE) &&
        !maze_has_cells(maze))
        return fail(error,
                    "the %s form draws thin walls between cells, and these tiles do not "
                    "make cells: use block, csv or pbm",
                    format_names[format]);
    if (format == MAZE_PBM)
        write_pbm_header(maze, out);
    if (format == MAZE_MOVINGAI)
        fprintf(out, "type octile\nheight %u\nwidth %u\nmap\n", maze->size.rows,
                maze->size.columns);
    if (format == MAZE_JSON)
        (maze_is_tiled(maze) ? write_tiles_as_json : maze_write_edges_json)(maze, out);
    else if (format == MAZE_LINES)
        maze_write_lines(maze, out);
    else if (format == MAZE_UNDERSCORE)
        maze_write_underscore(maze, out);
    else if (format == MAZE_MICROMOUSE)
        maze_write_micromouse(maze, out);
    else if (format == MAZE_EDGES)
        maze_write_edges(maze, out);
    else if (format == MAZE_DOT)
        maze_write_dot(maze, out);
    else
        write_tiles(maze, &chosen, out);
    return true;
}
