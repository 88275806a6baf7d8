#include <unistd.h>

#include "cli/animate.h"
#include "cmd/maze/show.h"

static const struct cli_tool tool = {
    "[FILE...]", "Draw mazes as text or pictures, or write them in another form.",
    "maze-gen --shape hex 15x8 | maze-show --solution\n"
    "maze-gen 60x40 | maze-show --heat -o heat.png\n"
    "maze-gen -n 4 15 | maze-show --title Friday --answers -o sheet.pdf"};

static const char *const formats[] = {MAZE_FORMAT_NAMES, "dot", MAZE_DRAWN_NAMES, NULL};

int main(int argc, char **argv) {
    struct maze_showing showing = {.picture.style.most_per_page = 4};
    const struct cli_option options[] = {
        maze_output_options(&showing.output, formats, true),
        {0, "solution", NULL, "draw a shortest way", cli_flag(&showing.solution)},
        {0, "heat", NULL, "colour each place by how far it is from the start",
         cli_flag(&showing.heat)},
        {0, "answers", NULL, "add an answer key", cli_flag(&showing.answers)},
        {0, "numbered", NULL, "number the mazes", cli_flag(&showing.numbered)},
        {0, "thickness", "SHARE", "make walls this share of a cell thick (default 0.12)",
         cli_decimal(&showing.thickness, 0.01, 0.6)},
        picture_options(&showing.picture),
        maze_input_options(&showing.input),
        {0},
    };
    showing.input.files.files = cli_parse(argc, argv, &tool, options);
    const bool ascii =
        !showing.output.path && isatty(STDOUT_FILENO) && cli_sketch_style(stdout).ascii;
    maze_output_resolve(&showing.output, formats, ascii ? MAZE_ASCII : MAZE_UNICODE);
    maze_show_all(&showing);
    return cli_finish();
}
