/* What the maze tools share: their input and output options, and animation. */
#pragma once

#include "cli/animate.h"
#include "cli/cli.h"
#include "games/maze/format/format.h"
#include "games/maze/solve.h"

struct maze_input {
    struct cli_inputs files; /* the tool sets these after cli_parse */
    struct maze_dialect dialect;
    const char *start, *ends[16]; /* as the user wrote them */
    size_t end_count;
    struct cli_option rows[7];
    uint64_t line_number; /* where the last maze began */
};

/* Initializes the input, and returns the rows for --start, --end, --from, --wall and --floor. */
struct cli_option maze_input_options(struct maze_input *input);
/* Frees the maze and reads the next, applying --start and --end. Reports any READ_BAD itself. */
enum read_status maze_input_next(struct maze_input *input, struct maze *maze);
/* Prints the error with the last maze's file and line, and raises the exit status. */
void maze_input_report(const struct maze_input *input, enum cli_status status, struct error *error);

struct maze_output {
    struct maze_dialect dialect;
    const char *path;
    struct cli_option rows[6];
    bool has_warned; /* that the format loses a start or an end */
};

/* Initializes the output, and returns the rows for -f, -o, --wall and --floor. The last two are
 * --write-wall and --write-floor in a tool that also reads. `formats` follows enum maze_format. */
struct cli_option maze_output_options(struct maze_output *output, const char *const *formats,
                                      bool also_reads);
/* Without -f, takes the format from the output file's extension, or else uses `fallback`. */
void maze_output_resolve(struct maze_output *output, const char *const *formats, int fallback);
void maze_output_redirect(const struct maze_output *output); /* only mazes may replace the input */
/* Begins an item: writes a blank line, unless it is the first of its file. Returns whether it is.
 */
bool maze_output_separate(void);
bool maze_output_add(struct maze_output *output, const struct maze *maze, struct error *error);
/* The same, to a file that has only this maze. */
bool maze_output_write(struct maze_output *output, const struct maze *maze, FILE *out,
                       struct error *error);

/* animate.c: --animate replays the work, ending on the finished maze. Check the size first; it is
 * in nodes. */
bool maze_can_animate(enum grid_shape shape, struct size size, struct error *error);
/* The passages are pairs of nodes, in the order that they were carved. */
void maze_animate_carving(struct animation *animation, const struct maze *maze,
                          const struct nodes *passages);
void maze_animate_search(struct animation *animation, struct maze *maze,
                         const struct maze_solution *solution);
