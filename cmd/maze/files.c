#include "cmd/maze/files.h"

#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "cli/file_names.h"

enum { OUTPUT_BUFFER = 1 << 16 };

static bool add_end(const struct cli_value *value, const char *text, struct error *error) {
    struct maze_input *input = value->target;
    if (input->end_count == COUNT_OF(input->ends))
        return fail(error, "the limit is %zu ends", COUNT_OF(input->ends));
    input->ends[input->end_count++] = text;
    return true;
}

struct cli_option maze_input_options(struct maze_input *input) {
    static const char *const formats[] = {MAZE_FORMAT_NAMES, "pixels", NULL};
    struct maze_dialect *dialect = &input->dialect;
    *input = (struct maze_input){
        .dialect.format = MAZE_AUTO,
        .rows = {
            cli_heading("Input options"),
            {0, "start", "COLUMN,ROW", "start at this tile, from 1 at the top left",
             cli_string(&input->start)},
            {0, "end", "COLUMN,ROW", "end at this tile; if repeated, at the nearest",
             (struct cli_value){.parse = add_end, .target = input}},
            {0, "from", "FORMAT", "read only this format", cli_choice(&dialect->format, formats)},
            {0, "wall", "CHARACTERS", "read these as wall", cli_string(&dialect->wall)},
            {0, "floor", "CHARACTERS", "read these as floor", cli_string(&dialect->floor)},
        }};
    return cli_include(input->rows);
}

static bool override_ends(const struct maze_input *input, struct maze *maze, struct error *error) {
    uint32_t node;
    if (input->start && !maze_parse_node(maze, input->start, &node, error))
        return fail(error, "--start: %s", error->cause);
    if (input->start)
        maze_set_start(maze, node);
    if (input->end_count)
        maze_clear(maze, TILE_END);
    for (size_t i = 0; i < input->end_count; i++) {
        if (!maze_parse_node(maze, input->ends[i], &node, error))
            return fail(error, "--end: %s", error->cause);
        maze_add_end(maze, node);
    }
    return true;
}

/* An empty file is an error, since its producer may have failed. */
enum read_status maze_input_next(struct maze_input *input, struct maze *maze) {
    struct error error;
    enum read_status status = READ_END;
    maze_free(maze);
    for (bool just_opened = false; status == READ_END; just_opened = true) {
        struct reader *reader = just_opened ? cli_next_input(&input->files) : input->files.reader;
        if (ferror(stdout) || (just_opened && !reader))
            return READ_END;
        if (!reader)
            continue;
        input->line_number = reader_line_number(reader) + 1;
        status = maze_read(reader, &input->dialect, maze, &error);
        if (status == READ_END && just_opened) {
            error_set(&error, "%s: there is no maze in it", reader_name(reader));
            status = READ_BAD;
        }
    }
    if (status == READ_BAD)
        cli_error(&error);
    if (status != READ_OK || override_ends(input, maze, &error))
        return status;
    maze_input_report(input, STATUS_ERROR, &error);
    return READ_BAD;
}

void maze_input_report(const struct maze_input *input, enum cli_status status,
                       struct error *error) {
    error_locate(error, reader_name(input->files.reader), input->line_number);
    cli_note("%s", error->cause);
    cli_raise_status(status);
}

/* Accepts one printable character that has no other meaning in the block format. */
static bool parse_glyph(const struct cli_value *value, const char *text, struct error *error) {
    struct text escaped = {0};
    text_add_printable(&escaped, text, strlen(text), "");
    const bool is_one_character = escaped.length == unicode_char_length(text);
    text_free(&escaped);
    if (!is_one_character || strchr("SEUDudx=", *text))
        return fail(error, "give one character other than S, E, = or a letter for stairs");
    *(const char **)value->target = text;
    return true;
}

struct cli_option maze_output_options(struct maze_output *output, const char *const *formats,
                                      bool also_reads) {
    struct maze_dialect *dialect = &output->dialect;
    *output = (struct maze_output){
        .dialect.format = MAZE_AUTO,
        .rows = {
            cli_heading("Output options"),
            {'f', "format", "FORMAT", "write this format", cli_choice(&dialect->format, formats)},
            cli_output_option(&output->path),
            {0, also_reads ? "write-wall" : "wall", "CHARACTER", "write this in place of #",
             (struct cli_value){.parse = parse_glyph, .target = &dialect->wall}},
            {0, also_reads ? "write-floor" : "floor", "CHARACTER", "write this in place of space",
             (struct cli_value){.parse = parse_glyph, .target = &dialect->floor}},
        }};
    return cli_include(output->rows);
}

void maze_output_resolve(struct maze_output *output, const char *const *formats, int fallback) {
    static const char *const extensions[] = {"lay", "map", "gv", "txt", NULL};
    static const int their_formats[] = {MAZE_PACMAN, MAZE_MOVINGAI, MAZE_DOT, MAZE_AUTO};
    static char buffer[OUTPUT_BUFFER];
    struct maze_dialect *dialect = &output->dialect;
    const bool custom_glyphs = dialect->wall || dialect->floor;
    if (dialect->format == MAZE_AUTO) {
        if (output->path && ends_with(output->path, ".scen"))
            cli_usage_error(
                "a scenario goes with a map: use maze-gen -o maze.map --scenario maze.scen");
        const int other = file_name_extension(output->path, extensions);
        if (file_name_extension(output->path, formats) < 0)
            file_name_refuse_picture(output->path, "maze-show");
        fallback = custom_glyphs ? MAZE_BLOCK : fallback;
        dialect->format =
            file_name_format(output->path, formats, other >= 0 ? their_formats[other] : fallback);
    }
    if (custom_glyphs && dialect->format > MAZE_BLOCK)
        cli_usage_error("only the block format can be written with other characters");
    if (strcmp(dialect->wall ? dialect->wall : "#", dialect->floor ? dialect->floor : " ") == 0)
        cli_usage_error("wall and floor must be different characters");
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

void maze_output_redirect(const struct maze_output *output) {
    const bool is_read_back = output->dialect.format < MAZE_READ_WRITE_FORMATS;
    (is_read_back ? cli_redirect : cli_redirect_report)(output->path);
}

bool maze_output_separate(void) {
    const bool is_first = cli_begin_item();
    fputs(is_first ? "" : "\n", stdout);
    return is_first;
}

bool maze_output_add(struct maze_output *output, const struct maze *maze, struct error *error) {
    if (!maze_format_supports(&output->dialect, maze->shape, maze->size.levels, error))
        return false;
    if (maze->costs && !maze_format_supports_costs(output->dialect.format, error))
        return false;
    if (!maze_output_separate() && output->dialect.format == MAZE_TMX)
        return fail(error,
                    "a TMX file holds one map: put %%d in the name, as in -o 'maze-%%d.tmx'");
    return maze_output_write(output, maze, stdout, error);
}

bool maze_output_write(struct maze_output *output, const struct maze *maze, FILE *out,
                       struct error *error) {
    if (!maze_write(maze, &output->dialect, out, error))
        return false;
    if (!output->has_warned && maze_format_moves_ends(output->dialect.format, maze)) {
        cli_note("this format cannot mark the start at %s and the end at %s: a reader will take %s",
                 maze_node_name(maze, maze->start).text, maze_node_name(maze, maze->end).text,
                 output->dialect.format == MAZE_NUM
                     ? "the bottom left cell and the centre"
                     : "the gaps in the outer wall, in reading order");
        output->has_warned = true;
    }
    return true;
}
