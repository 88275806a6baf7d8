/* The forms that have a character for each tile. */
#include "games/maze/format/write.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char *const form_names[] = {MAZE_FORM_NAMES, "dot"};

/* Each form's wall, floor, start, end and way, and what it puts between two tiles. */
static const struct alphabet {
    char letters[6], separator;
} alphabets[MAZE_FORMS] = {
    [MAZE_BLOCK] = {"# SE*"},    [MAZE_MATRIX] = {"1000*", ' '}, [MAZE_CSV] = {"10SE*", ','},
    [MAZE_CS50] = {"# AB*"},     [MAZE_PACMAN] = {"% P.*"},      [MAZE_MOVINGAI] = {"@...."},
    [MAZE_PBM] = {"10000", ' '}, [MAZE_JSON] = {"# SE*"},
};

static void make_palette(const char *letters, uint8_t palette[static TILE_KINDS]) {
    for (int tile = 0; tile < TILE_KINDS; tile++) {
        const int stairs = tile / TILE_UP % 4;
        palette[tile] = tile & TILE_WALL    ? letters[0]
                        : stairs            ? (tile & TILE_WAY ? " udx" : " UDX")[stairs]
                        : tile & TILE_START ? letters[2]
                        : tile & TILE_END   ? letters[3]
                                            : letters[tile & TILE_WAY ? 4 : 1];
    }
}

void maze_block_palette(uint8_t palette[static TILE_KINDS]) {
    make_palette(alphabets[MAZE_BLOCK].letters, palette);
}

/* Writes a row in the user's own wall and floor, each of which may be several bytes. */
static void write_respelled(const char *row, const struct maze_spelling *spelling, FILE *out) {
    for (; *row; row++) {
        const char *glyph = *row == '#' ? spelling->wall : *row == ' ' ? spelling->floor : NULL;
        if (glyph)
            fputs(glyph, out);
        else
            putc(*row, out);
    }
}

static void write_tiles(const struct maze *maze, const struct maze_spelling *spelling, FILE *out) {
    const struct alphabet *alphabet = &alphabets[spelling->form];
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
        if (spelling->form == MAZE_BLOCK && (spelling->wall || spelling->floor))
            write_respelled(row, spelling, out);
        else
            fwrite(row, 1, length, out);
    }
    free(row);
}

static void write_pbm_header(const struct maze *maze, FILE *out) {
    fputs("P1\n", out);
    for (uint32_t place = maze_ends_are_gaps(maze) ? maze->places : 0; place < maze->places;
         place++)
        if (maze->tiles[place] & (TILE_START | TILE_END))
            fprintf(out, "# %s: %s\n", place == maze->start ? "start" : "end",
                    maze_place_name(maze, place).text);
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
    if (maze->start != NOWHERE && maze->end != NOWHERE)
        fprintf(out, " \"start\": [%s], \"end\": [%s],\n", maze_place_name(maze, maze->start).text,
                maze_place_name(maze, maze->end).text);
    fputs(deep ? " \"tiles\": [[" : " \"tiles\": [", out);
    for (uint32_t line = 0; line < size.rows * size.levels; line++) {
        fputs(line == 0 ? "\n  \"" : line % size.rows ? ",\n  \"" : "], [\n  \"", out);
        for (uint32_t x = 0; x < size.columns; x++)
            putc(palette[maze->tiles[line * size.columns + x]], out);
        putc('"', out);
    }
    fputs(deep ? "]]}\n" : "]}\n", out);
}

bool maze_form_holds(enum maze_form form, enum grid_shape shape, uint32_t levels,
                     struct error *error) {
    if (form == MAZE_ANY_FORM || form >= MAZE_EDGES)
        return true;
    if (shape != GRID_SQUARE)
        return fail(error, "the %s form cannot hold a %s maze: use edges, json or dot",
                    form_names[form], grid_shape_names[shape]);
    if (levels > 1 && form != MAZE_BLOCK && form != MAZE_CSV)
        return fail(error, "the %s form cannot hold levels: use block, csv, edges, json or dot",
                    form_names[form]);
    return true;
}

bool maze_write(const struct maze *maze, const struct maze_spelling *spelling, FILE *out,
                struct error *error) {
    struct maze_spelling chosen = spelling ? *spelling : (struct maze_spelling){MAZE_ANY_FORM};
    if (chosen.form == MAZE_ANY_FORM)
        chosen.form = maze_is_tiled(maze) ? MAZE_BLOCK : MAZE_EDGES;
    const int form = chosen.form;
    if (!maze_form_holds(form, maze->shape, maze->size.levels, error))
        return false;
    if ((form == MAZE_LINES || form == MAZE_UNDERSCORE || form == MAZE_MICROMOUSE) &&
        !maze_has_cells(maze))
        return fail(error,
                    "the %s form draws thin walls between cells, and these tiles do not "
                    "make cells: use block, csv or pbm",
                    form_names[form]);
    if (form == MAZE_PBM)
        write_pbm_header(maze, out);
    if (form == MAZE_MOVINGAI)
        fprintf(out, "type octile\nheight %u\nwidth %u\nmap\n", maze->size.rows,
                maze->size.columns);
    if (form == MAZE_JSON)
        (maze_is_tiled(maze) ? write_tiles_as_json : write_edges_as_json)(maze, out);
    else if (form == MAZE_LINES)
        write_lines(maze, out);
    else if (form == MAZE_UNDERSCORE)
        write_underscore(maze, out);
    else if (form == MAZE_MICROMOUSE)
        write_micromouse(maze, out);
    else if (form == MAZE_EDGES)
        write_edges(maze, out);
    else if (form == MAZE_DOT)
        write_dot(maze, out);
    else
        write_tiles(maze, &chosen, out);
    return true;
}
