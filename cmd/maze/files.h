/* How the maze tools read their mazes and write them. */
#pragma once

#include "cli/cli.h"
#include "games/maze/format/format.h"

/* Start one as {0}; set `files` after cli_parse. */
struct maze_input {
    struct cli_inputs files;
    struct maze_dialect dialect;
    const char *start, *ends[16]; /* as the user wrote them */
    size_t end_count;
    struct cli_option rows[6];
    uint64_t line_number; /* where the last maze began */
};

/* --from, --wall, --floor, --start and --end. */
struct cli_option maze_input_options(struct maze_input *input);

/* Frees the maze and reads the next, with --start and --end applied. What is bad is complained of,
 * and is READ_BAD. */
enum read_status maze_input_next(struct maze_input *input, struct maze *maze);

/* Notes the error, naming the last maze's file and line, and raises the status. */
void maze_input_report(const struct maze_input *input, enum cli_status status, struct error *error);

/* Start one as {0}. */
struct maze_output {
    struct maze_dialect dialect;
    const char *path;
    struct cli_option rows[5];
    uint64_t count;
};

/* -f, -o, and the two options that respell the block form. The formats begin with MAZE_FORMAT_NAMES
 * and "dot". A tool that also reads mazes calls those two --write-wall and --write-floor. */
struct cli_option maze_output_options(struct maze_output *output, const char *const *formats,
                                      bool also_reads);

/* Where there was no -f, takes the format from the name of the file, or else `otherwise`. */
void maze_output_resolve(struct maze_output *output, const char *const *formats, int otherwise);

/* Writes a blank line on stdout, except the first time. */
void maze_output_separate(struct maze_output *output);
bool maze_output_add(struct maze_output *output, const struct maze *maze, struct error *error);
