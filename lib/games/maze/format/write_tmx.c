/* A map for the Tiled editor: a layer of tiles for each level, and objects for the start and ends.
 */
#include "games/maze/format/format.h"

enum { SIDE = 16 }; /* of a tile, in pixels */
enum kind { FLOOR, WALL, PATH, START, END, STAIRS_UP, STAIRS_DOWN, STAIRS_BOTH, KINDS };

/* Each tile is a 16x16 PNG of one colour, in base64, so that the map is one file. The images differ
 * only in their palettes. Tiled shows embedded images of single tiles, but not of a whole set. */
static const char png_start[] = "iVBORw0KGgoAAAANSUhEUgAAABAAAAAQAQMAAAAlPW0iAAAAA1BMVE";
static const char png_end[] = "AAAADElEQVR42mNgIA0AAAAwAAEodEl9AAAAAElFTkSuQmCC";
static const struct {
    const char *name, *palette;
} kinds[KINDS] = {
    {"floor", "X///+nxBvI"}, {"wall", "U0UIzareLJ"},    {"path", "XwtCinoo1M"},
    {"start", "UunluG0nnY"}, {"end", "XWRUWlxnoH"},     {"up", "V8xOj71tTu"},
    {"down", "WgeMgMW9nG"},  {"up-down", "WQkJDbJ5x0"},
};

static enum kind kind_of(uint8_t tile) {
    if (tile & TILE_WALL)
        return WALL;
    if (tile & TILE_STAIRS)
        return STAIRS_UP + (tile & TILE_STAIRS) / TILE_UP - 1;
    if (tile & TILE_ENDPOINT)
        return tile & TILE_START ? START : END;
    return tile & TILE_PATH ? PATH : FLOOR;
}

static void write_tileset(FILE *out) {
    fprintf(out,
            " <tileset firstgid=\"1\" name=\"maze\" tilewidth=\"%d\" tileheight=\"%d\" "
            "tilecount=\"%d\" columns=\"0\">\n",
            SIDE, SIDE, KINDS);
    for (int kind = 0; kind < KINDS; kind++)
        fprintf(out,
                "  <tile id=\"%d\" type=\"%s\"><image format=\"png\" width=\"%d\" height=\"%d\">"
                "<data encoding=\"base64\">%s%s%s</data></image></tile>\n",
                kind, kinds[kind].name, SIDE, SIDE, png_start, kinds[kind].palette, png_end);
    fputs(" </tileset>\n", out);
}

static void write_level(const struct maze *maze, uint32_t level, FILE *out) {
    const uint32_t columns = maze->size.columns, area = columns * maze->size.rows;
    fprintf(out, " <layer id=\"%u\" name=\"Level %u\" width=\"%u\" height=\"%u\" visible=\"%d\">\n",
            level + 1, level + 1, columns, maze->size.rows, level == 0);
    fputs("  <data encoding=\"csv\">", out);
    for (uint32_t i = 0; i < area; i++) {
        fputs(i ? "," : "", out);
        fputs(i % columns ? "" : "\n", out);
        putc('1' + (int)kind_of(maze->tiles[level * area + i]), out);
    }
    fputs("\n</data>\n </layer>\n", out);
}

static void write_ends(const struct maze *maze, FILE *out) {
    fprintf(out, " <objectgroup id=\"%u\" name=\"Ends\">\n", maze->size.levels + 1);
    for (uint32_t node = 0, id = 1; node < maze->node_count; node++) {
        if (!(maze->tiles[node] & TILE_ENDPOINT))
            continue;
        const struct maze_coord at = maze_coord_of(maze, node);
        fprintf(out,
                "  <object id=\"%u\" name=\"%s\" x=\"%.0f\" y=\"%.0f\" width=\"%d\" height=\"%d\">"
                "<properties><property name=\"level\" type=\"int\" "
                "value=\"%u\"/></properties></object>\n",
                id++, node == maze->start ? "start" : "end", (double)at.column * SIDE,
                (double)at.row * SIDE, SIDE, SIDE, at.level + 1);
    }
    fputs(" </objectgroup>\n", out);
}

void maze_write_tmx(const struct maze *maze, FILE *out) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    fprintf(out,
            "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
            "width=\"%u\" height=\"%u\" tilewidth=\"%d\" tileheight=\"%d\">\n",
            maze->size.columns, maze->size.rows, SIDE, SIDE);
    write_tileset(out);
    for (uint32_t level = 0; level < maze->size.levels; level++)
        write_level(maze, level, out);
    write_ends(maze, out);
    fputs("</map>\n", out);
}
