#include "cmd/maze/show.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/animate.h"
#include "games/maze/bfs.h"
#include "games/maze/check.h"
#include "games/maze/draw/draw.h"
#include "games/maze/solve.h"

static int format_of(const struct maze_showing *showing) {
    return showing->output.dialect.format;
}

/* Draws the maze as it is marked: in the scene for a picture, and else on stdout. */
static bool draw(struct maze_showing *showing, const struct maze *maze, bool with_heat,
                 struct scene *scene, struct error *error) {
    if (format_of(showing) < MAZE_FORMATS)
        return maze_output_add(&showing->output, maze, error);
    const bool as_text = format_of(showing) < MAZE_SHEETS;
    struct render_style style = cli_sketch_style(stdout);
    uint32_t *distances = with_heat ? maze_distances(maze, maze->start) : NULL;
    const struct maze_view view = {as_text, as_text && !style.colour, distances,
                                   (float)showing->thickness, format_of(showing) == MAZE_ASCII};
    const bool ok = maze_draw(maze, &view, scene, error);
    free(distances);
    if (ok && as_text) {
        struct text text = {0};
        style.ascii = format_of(showing) == MAZE_ASCII;
        style.palette = showing->picture.style.palette;
        render_text(scene, &style, &text);
        maze_output_separate(&showing->output);
        text_write(&text, stdout);
        text_free(&text);
    }
    return ok;
}

/* Keeps a way that is marked already. If there is none to find, the maze is shown without. */
static void mark_solution(const struct maze_showing *showing, struct maze *maze) {
    struct maze_solution solution = {0};
    struct error error;
    if (maze_is_marked(maze))
        return;
    if (maze_solve(maze, MAZE_BFS, &solution, &error))
        maze_mark_path(maze, &solution.path);
    else
        maze_input_report(&showing->input, STATUS_NO, &error);
    free(solution.path.items);
}

static bool show_one(struct maze_showing *showing, struct maze *maze, struct scene scenes[static 2],
                     struct error *error) {
    const bool solved = showing->solution || showing->answers;
    if ((solved || (showing->heat && maze->start == MAZE_NONE)) && !maze_find_ends(maze, error))
        return false;
    if (showing->answers)
        maze_clear(maze, TILE_PATH);
    if (showing->answers && !draw(showing, maze, false, &scenes[0], error))
        return false;
    if (solved)
        mark_solution(showing, maze);
    if (!draw(showing, maze, showing->heat, &scenes[showing->answers], error))
        return false;
    char caption[32];
    snprintf(caption, sizeof caption, "Maze %" PRIu64, ++showing->count);
    if (format_of(showing) >= MAZE_SHEETS)
        picture_add(&showing->picture, &scenes[0], showing->answers ? &scenes[1] : NULL,
                    showing->numbered || showing->answers ? caption : NULL);
    return true;
}

static void begin(struct maze_showing *showing) {
    const int format = format_of(showing);
    if (showing->heat && format < MAZE_FORMATS)
        cli_usage_error("--heat needs a drawing: choose unicode, ascii, svg, png or pdf");
    if (format >= MAZE_SHEETS)
        picture_begin(&showing->picture, format - MAZE_SHEETS, showing->output.path);
    else if (showing->picture.style.title || showing->numbered)
        cli_usage_error("titles and numbers are for pictures: name one, as in -o sheet.pdf");
    else
        cli_redirect(showing->output.path);
}

void maze_show_all(struct maze_showing *showing) {
    struct maze maze = {0};
    struct scene scenes[2] = {0};
    struct error error;
    begin(showing);
    for (enum read_status status; (status = maze_input_next(&showing->input, &maze)) != READ_END;)
        if (status == READ_OK && !show_one(showing, &maze, scenes, &error))
            maze_input_report(&showing->input, STATUS_ERROR, &error);
    picture_end(&showing->picture);
    scene_free(&scenes[0]);
    scene_free(&scenes[1]);
}
