#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/picture.h"
#include "cmd/maze/files.h"
#include "games/maze/draw/draw.h"

static const struct cli_tool tool = {
    .operands = "[FILE...]",
    .summary = "Draw mazes as text or pictures, or convert them to another format.",
    .examples = "maze-gen --shape hex 15x8 | maze-show --solution\n"
                "maze-gen 60x40 | maze-show --heat -o heat.png\n"
                "maze-gen -n 4 15 | maze-show --title Friday --answers -o sheet.pdf"};

enum { FORMAT_UNICODE = MAZE_FORMATS, FORMAT_ASCII, FIRST_PICTURE_FORMAT };
static const char *const formats[] = {MAZE_WRITTEN_NAMES, "unicode", "ascii", PICTURE_FORMATS,
                                      NULL};

static struct maze_input input;
static struct maze_output output;
static struct picture picture = {.style.max_per_page = 4};
static bool with_solution, with_heat, with_answers, numbered;
static double thickness;

/* Draws the maze with its marks. A picture goes into the scene, and text goes to stdout. */
static bool draw(const struct maze *maze, bool heat, struct scene *scene, struct error *error) {
    const int format = output.dialect.format;
    if (format < MAZE_FORMATS)
        return maze_output_add(&output, maze, error);
    struct render_style style = cli_text_style(stdout);
    style.ascii = format == FORMAT_ASCII;
    style.palette = picture.style.palette;
    const bool as_text = format < FIRST_PICTURE_FORMAT;
    uint32_t *distances = heat ? maze_costs_from_start(maze) : NULL;
    const struct maze_view view = {.as_text = as_text,
                                   .heat_as_digits = as_text && !style.colour,
                                   .distances = distances,
                                   .thickness = (float)thickness,
                                   .with_posts = style.ascii};
    const bool ok = maze_draw(maze, &view, scene, error);
    free(distances);
    if (ok && as_text) {
        struct text text = {0};
        render_text(scene, &style, &text);
        maze_output_separate();
        text_write(&text, stdout);
        text_free(&text);
    }
    return ok;
}

/* A maze that has no solution is reported, and then drawn without one. */
static void mark_solution(struct maze *maze) {
    struct maze_solution solution = {0};
    struct error error;
    if (maze_solve(maze, maze_best_solver(maze), &solution, &error))
        maze_mark_path(maze, &solution.path);
    else
        maze_input_report(&input, STATUS_NO, &error);
    free(solution.path.items);
}

/* With --answers, scenes[0] is the puzzle and scenes[1] is its key. */
static bool show(struct maze *maze, struct scene scenes[static 2], struct error *error) {
    static uint64_t shown;
    const bool solved = with_solution || with_answers;
    if ((solved || (with_heat && maze->start == MAZE_NONE)) && !maze_find_ends(maze, error))
        return false;
    if (with_answers) {
        maze_clear(maze, TILE_PATH);
        if (!draw(maze, false, &scenes[0], error))
            return false;
    }
    if (solved && !maze_is_marked(maze))
        mark_solution(maze);
    if (!draw(maze, with_heat, &scenes[with_answers], error))
        return false;
    char caption[32];
    snprintf(caption, sizeof caption, "Maze %" PRIu64, ++shown);
    if (output.dialect.format >= FIRST_PICTURE_FORMAT)
        picture_add(&picture, &scenes[0], with_answers ? &scenes[1] : NULL,
                    numbered || with_answers ? caption : NULL);
    return true;
}

static void begin_output(void) {
    const bool ascii = !output.path && isatty(STDOUT_FILENO) && cli_text_style(stdout).ascii;
    maze_output_resolve(&output, formats, ascii ? FORMAT_ASCII : FORMAT_UNICODE);
    const int format = output.dialect.format;
    if (with_heat && format < MAZE_FORMATS)
        cli_usage_error("--heat needs a drawing: choose unicode, ascii, svg, png or pdf");
    with_answers |= picture.key_path != NULL;
    if (format < FIRST_PICTURE_FORMAT)
        picture_refuse_options(&picture);
    if (format >= FIRST_PICTURE_FORMAT)
        picture_begin(&picture, format - FIRST_PICTURE_FORMAT, output.path);
    else if (picture.style.title || numbered)
        cli_usage_error("--title and --numbered need a picture, as in -o sheet.pdf");
    else
        maze_output_redirect(&output);
}

int main(int argc, char **argv) {
    const struct cli_option options[] = {
        {0, "solution", NULL, "draw a shortest path", cli_flag(&with_solution)},
        {0, "heat", NULL, "colour the maze by distance from the start", cli_flag(&with_heat)},
        {0, "answers", NULL, "add an answer key", cli_flag(&with_answers)},
        maze_output_options(&output, formats, true),
        cli_heading("Picture options"),
        {0, "numbered", NULL, "number the mazes", cli_flag(&numbered)},
        {0, "thickness", "SHARE", "wall thickness, as a fraction of a cell (default 0.12)",
         cli_decimal(&thickness, 0.01, 0.6)},
        picture_options(&picture),
        maze_input_options(&input),
        {0},
    };
    input.files.files = cli_parse(argc, argv, &tool, options);
    begin_output();
    struct maze maze = {0};
    struct scene scenes[2] = {0};
    struct error error;
    for (enum read_status status; (status = maze_input_next(&input, &maze)) != READ_END;)
        if (status == READ_OK && !show(&maze, scenes, &error))
            maze_input_report(&input, STATUS_ERROR, &error);
    picture_end(&picture);
    scene_free(&scenes[0]);
    scene_free(&scenes[1]);
    return cli_finish();
}
