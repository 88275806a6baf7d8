#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "games/maze/check.h"
#include "games/maze/draw/draw.h"
#include "games/maze/format/format.h"
#include "games/maze/generate/generate.h"
#include "games/maze/solve.h"

/* NULL if the format cannot represent the maze. */
static char *text_of(const struct maze *maze, enum maze_format format) {
    char *text;
    size_t length;
    struct error error;
    FILE *out = open_memstream(&text, &length);
    const bool written = maze_write(maze, &(struct maze_dialect){format}, out, &error);
    fclose(out);
    if (written)
        return text;
    assert_int_equal(length, 0);
    free(text);
    return NULL;
}

static bool read_text(const char *text, struct maze *maze, struct error *error) {
    struct reader *reader = reader_from_bytes("text", text, strlen(text));
    const bool ok = maze_read(reader, NULL, maze, error) == READ_OK;
    reader_close(reader);
    return ok;
}

static void mark_solution(struct maze *maze) {
    struct maze_solution solution = {0};
    struct error error;
    maze_solve(maze, MAZE_BFS, &solution, &error);
    maze_mark_path(maze, &solution.path);
    free(solution.path.items);
}

static struct maze sample(struct rng *rng, bool solved) {
    struct maze_recipe recipe = {{1 + rng_below(rng, 6), 1, 1}, rng_below(rng, 3)};
    struct maze maze;
    struct error error;
    recipe.shape = rng_below(rng, 2) ? GRID_SQUARE : rng_below(rng, 4);
    recipe.size.rows = recipe.shape == GRID_CIRCLE ? recipe.size.columns : 1 + rng_below(rng, 6);
    recipe.size.levels += recipe.shape == GRID_SQUARE && rng_below(rng, 4) == 0;
    recipe.ends = rng_below(rng, 3);
    recipe.braid = rng_below(rng, 2);
    assert_true(maze_generate(&recipe, rng_next(rng), &maze, NULL, &error));
    if (solved)
        mark_solution(&maze);
    return maze;
}

static void strip_trailing_spaces(char *text) {
    char *out = text;
    for (const char *at = text; *at; *out++ = *at++)
        while (*at == '\n' && out > text && out[-1] == ' ')
            out--;
    *out = '\0';
}

/* Micromouse, .num and Pacman close the doors; a matrix and MovingAI do not say which is which. */
TEST(every_format_reads_back_the_same) {
    struct rng rng = {1};
    for (int round = 0; round < 6000; round++) {
        const int format = round % MAZE_READ_WRITE_FORMATS;
        const bool keeps_path =
            format != MAZE_UNDERSCORE && format != MAZE_PBM && format != MAZE_MOVINGAI;
        struct maze maze = sample(&rng, keeps_path && rng_below(&rng, 2)), copy = {0};
        struct error error;
        char *text = text_of(&maze, format);
        const bool loses_ends =
            (format == MAZE_MATRIX || format == MAZE_MOVINGAI) && !maze_ends_are_gaps(&maze);
        if (text && !loses_ends && format != MAZE_MICROMOUSE && format != MAZE_NUM &&
            format != MAZE_PACMAN) {
            strip_trailing_spaces(text);
            if (!read_text(text, &copy, &error) || !maze_find_ends(&copy, &error))
                fail_msg("%s%s", text, error.cause);
            char *expected = text_of(&maze, MAZE_AUTO), *got = text_of(&copy, MAZE_AUTO);
            if (strcmp(expected, got) != 0)
                fail_msg("%sread back from\n%sas\n%s", expected, text, got);
            free(expected);
            free(got);
        }
        free(text);
        maze_free(&maze);
        maze_free(&copy);
    }
}

/* Whatever characters a maze is written with, a reader that is not told them finds the same walls,
 * or refuses. One that is told them finds the same maze. */
TEST(any_wall_and_floor_read_back_the_same_or_are_refused) {
    int refused = 0, accepted = 0, wrong = 0;
    for (char wall[2] = "!"; *wall <= '~'; wall[0]++) {
        for (char floor[2] = " "; *floor <= '~'; floor[0]++) {
            if (*wall == *floor || strpbrk(wall, "SEUDudx=") || strpbrk(floor, "SEUDudx="))
                continue;
            const struct maze_recipe recipe = {.size = {4, 3, 1}};
            const struct maze_dialect dialect = {
                .format = MAZE_BLOCK, .wall = wall, .floor = floor};
            struct maze maze, copy = {0};
            struct error error;
            char text[100] = "";
            assert_true(maze_generate(&recipe, *wall * 128 + *floor, &maze, NULL, &error));
            FILE *out = fmemopen(text, sizeof text, "w");
            assert_true(maze_write(&maze, &dialect, out, &error));
            fclose(out);
            for (int told = 0; told < 2; told++) {
                const bool ok = maze_read_string(text, told ? &dialect : NULL, &copy, &error) &&
                                maze_find_ends(&copy, &error);
                if (ok)
                    maze_clear(&copy, TILE_PATH);
                if (ok ? copy.node_count != maze.node_count ||
                             memcmp(copy.tiles, maze.tiles, maze.node_count) != 0
                       : told)
                    wrong += printf("misread %s: wall %s, floor %s\n",
                                    told ? "with options" : "unaided", wall, floor) > 0;
                (*(ok ? &accepted : &refused))++;
                maze_free(&copy);
            }
            maze_free(&maze);
        }
    }
    assert_int_equal(wrong, 0);
    assert_true(accepted > 4 * refused);
}

static void damage(char *text, struct rng *rng) {
    static const char likely[] = "# \n\nSE*UDX=01239+-|_,[]{}\":x\t\xE2\x94";
    for (int changes = 1 + rng_below(rng, 3); changes-- && *text;) {
        char *at = text + rng_below(rng, strlen(text));
        const int kind = rng_below(rng, 8);
        if (kind == 0)
            *at = '\0';
        else if (kind == 1)
            memmove(at, at + 1, strlen(at));
        else
            *at = likely[rng_below(rng, sizeof likely - 1)];
    }
}

/* Any maze that is read must be valid input for every other function. */
TEST(damaged_files_are_refused_or_make_sense) {
    struct rng rng = {2};
    struct scene scene = {0};
    int refused = 0, accepted = 0;
    for (int round = 0; round < 8000; round++) {
        struct maze maze = sample(&rng, round % 5 == 0);
        struct error error;
        char *text = text_of(&maze, round % MAZE_READ_WRITE_FORMATS);
        maze_free(&maze);
        if (!text)
            continue;
        damage(text, &rng);
        error_set(&error, "text"); /* as it stays if nothing is left to read */
        if (read_text(text, &maze, &error)) {
            accepted++;
            const struct maze_stats stats = maze_measure(&maze);
            assert_true(stats.unreachable <= stats.cells && stats.cells <= maze.node_count);
            if (maze_find_ends(&maze, &error))
                mark_solution(&maze);
            free(text_of(&maze, rng_below(&rng, MAZE_FORMATS)));
            maze_draw(&maze, &(struct maze_view){round % 2}, &scene, &error);
        } else {
            refused++;
            assert_memory_equal(error.cause, "text", 4);
        }
        maze_free(&maze);
        free(text);
    }
    scene_free(&scene);
    assert_true(refused > 1000 && accepted > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_back_the_same),
        cmocka_unit_test(any_wall_and_floor_read_back_the_same_or_are_refused),
        cmocka_unit_test(damaged_files_are_refused_or_make_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
