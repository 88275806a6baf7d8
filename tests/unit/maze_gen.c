#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/check.h"
#include "games/maze/format/format.h"
#include "games/maze/generate/mask.h"
#include "games/maze/solve.h"
#include "games/maze/task.h"

static struct maze generate(struct maze_recipe recipe, uint64_t seed) {
    struct maze maze;
    struct error error;
    if (!maze_generate(&recipe, seed, &maze, NULL, &error))
        fail_msg("%s", error.cause);
    return maze;
}

/* Shares no code with stats.c: removing leaves one at a time reduces a tree to a single node. */
static bool prunes_to_one_node(const struct maze *maze) {
    int *exits = allocate(maze->node_count, sizeof *exits);
    uint32_t left = 0, adjacent[MAZE_NEIGHBOURS_MAX];
    for (uint32_t node = 0; node < maze->node_count; node++) {
        if (!(maze->tiles[node] & TILE_WALL)) {
            exits[node] = maze_neighbours(maze, node, adjacent);
            left++;
        }
    }
    for (uint32_t first = 0; first < maze->node_count; first++) {
        for (uint32_t leaf = first; exits[leaf] == 1; left--) {
            int i = 0;
            for (maze_neighbours(maze, leaf, adjacent); exits[adjacent[i]] == 0;)
                i++;
            exits[leaf] = 0;
            exits[leaf = adjacent[i]]--;
        }
    }
    free(exits);
    return left == 1;
}

static const struct size sizes[] = {{1, 1, 1}, {1, 7, 1}, {7, 1, 1},   {2, 2, 1},  {3, 3, 1},
                                    {9, 4, 1}, {5, 8, 1}, {13, 13, 1}, {65, 3, 1}, {1, 1, 5},
                                    {4, 1, 3}, {1, 3, 2}, {4, 3, 3}};

TEST(neighbours_are_mutual_and_share_one_edge) {
    for (int shape = GRID_SQUARE; shape <= GRID_WEAVE; shape++) {
        struct grid grid = grid_make(shape, (struct size){13, 13, shape == GRID_SQUARE ? 3 : 1});
        if (shape == GRID_WEAVE)
            grid_add_bridges(&grid, &(struct rng){1});
        for (uint32_t cell = 0; cell < grid.cells; cell++) {
            struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
            for (int i = grid_neighbours(&grid, cell, adjacent); i--;) {
                const uint32_t edge = adjacent[i].edge;
                assert_int_equal(grid_edge_between(&grid, adjacent[i].cell, cell), edge);
                assert_int_equal(edge / EDGE_SLOTS + grid_edge_target(&grid, edge),
                                 cell + adjacent[i].cell);
            }
        }
        free(grid.kinds);
    }
}

TEST(every_combination_that_is_allowed_makes_perfect_mazes) {
    int made = 0;
    for (int choice = 0; choice < MAZE_ALGORITHMS * 4 * 3; choice++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const struct maze_recipe recipe = {sizes[i], choice / 12, choice / 3 % 4, choice % 3};
            struct error error;
            if (!maze_recipe_check(&recipe, false, &error))
                continue;
            struct maze maze = generate(recipe, ++made);
            const struct maze_stats stats = maze_measure(&maze);
            assert_true(prunes_to_one_node(&maze));
            assert_true(stats.perfect);
            assert_int_equal(stats.cells, grid_count_cells(recipe.shape, recipe.size));
            assert_int_not_equal(maze_shortest_length(&maze), MAZE_NONE);
            maze_free(&maze);
        }
    }
    /* 11 algorithms in 13 square sizes, 10 in 9 hex and 4 circles, 7 in 9 weaves; 3 kinds of ends.
     */
    assert_int_equal(made, (11 * 13 + 10 * (9 + 4) + 7 * 9) * 3);
}

TEST(a_mask_is_filled_exactly) {
    const struct maze picture = {.size = {3, 4, 1},
                                 .tiles = (uint8_t[12]){1, 1, 1, 1, 0, 1, 1, 1, 1, 0, 1, 0}};
    for (int choice = 0; choice < 7 * 4; choice++) {
        struct maze_recipe recipe = {{15, 20, 1}, choice / 4, choice % 4, choice % 3};
        struct error error;
        if (recipe.shape == GRID_CIRCLE)
            recipe.shape = GRID_SQUARE, recipe.size.levels = 2;
        assert_true(mask_fit(&picture, false, &recipe, &error));
        struct maze maze = generate(recipe, choice);
        assert_true(prunes_to_one_node(&maze));
        assert_int_equal(maze_measure(&maze).cells, 9 * 25 * recipe.size.levels);
        maze_free(&maze);
        free((void *)recipe.mask);
    }
}

/* Listing the passages disables the fast path of recurse, and storing a maze disables streaming. */
TEST(fast_paths_make_the_same_mazes_as_plain_ones) {
    uint8_t palette[TILE_KINDS];
    maze_block_palette(palette);
    for (size_t choice = 0; choice < MAZE_ALGORITHMS * COUNT_OF(sizes); choice++) {
        const struct maze_recipe recipe = {sizes[choice / MAZE_ALGORITHMS],
                                           choice % MAZE_ALGORITHMS, .ends = choice % 2};
        struct maze maze;
        struct nodes passages = {0};
        struct error error;
        char *fast, *plain;
        size_t fast_length, plain_length;
        FILE *fast_out = open_memstream(&fast, &fast_length);
        FILE *plain_out = open_memstream(&plain, &plain_length);
        assert_true(maze_generate_block(&recipe, choice, palette, fast_out, &error));
        assert_true(maze_generate(&recipe, choice, &maze, &passages, &error));
        assert_true(maze_write(&maze, NULL, plain_out, &error));
        fclose(fast_out);
        fclose(plain_out);
        assert_string_equal(fast, plain);
        assert_int_equal(passages.count / 2, grid_count_cells(GRID_SQUARE, recipe.size) - 1);
        free(fast);
        free(plain);
        free(passages.items);
        maze_free(&maze);
    }
}

/* Per thousand cells, as measured by other programs at 500x500. One maze varies by about 1. */
TEST(each_algorithm_has_its_known_share_of_dead_ends) {
    static const int known[MAZE_ALGORITHMS] = {100, 306, 358, 294, 294, 93,
                                               276, 289, 278, 250, 269};
    for (int algorithm = 0; algorithm < MAZE_ALGORITHMS; algorithm++) {
        struct maze maze = generate((struct maze_recipe){{400, 400, 1}, algorithm}, 1);
        const struct maze_stats stats = maze_measure(&maze);
        assert_in_range(stats.dead_ends * 1000 / stats.cells, known[algorithm] - 3,
                        known[algorithm] + 3);
        maze_free(&maze);
    }
}

/* Over the 192 mazes of 3x3, each expected 100 times. */
static int chi_square(enum maze_algorithm algorithm) {
    int counts[1 << 12] = {0}, sum = 0, kinds = 0;
    for (int i = 0; i < 19200; i++) {
        struct maze maze =
            generate((struct maze_recipe){{3, 3, 1}, algorithm}, rng_item_seed(7, i));
        int walls = 0;
        for (int y = 1; y < 6; y++)
            for (int x = 1 + y % 2; x < 6; x += 2)
                walls = walls * 2 + (maze.tiles[y * 7 + x] & TILE_WALL);
        kinds += counts[walls]++ == 0;
        maze_free(&maze);
    }
    assert_int_equal(kinds, 192);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        sum += counts[i] ? (counts[i] - 100) * (counts[i] - 100) : 0;
    return sum / 100;
}

TEST(the_random_walks_are_uniform_and_union_find_is_not) {
    assert_in_range(chi_square(MAZE_WILSON), 130, 256);
    assert_in_range(chi_square(MAZE_ALDOUS_BRODER), 130, 256);
    assert_in_range(chi_square(MAZE_UNION_FIND), 500, 950);
}

TEST(braiding_opens_its_share_of_the_dead_ends) {
    for (int shape = GRID_SQUARE; shape <= GRID_WEAVE; shape++) {
        struct maze_recipe recipe = {{30, 30, 1}, MAZE_PRIM, shape};
        struct maze plain = generate(recipe, 5);
        for (int quarters = 1; quarters <= 4; quarters++) {
            recipe.braid = quarters / 4.0;
            struct maze braided = generate(recipe, 5);
            const int left = maze_measure(&plain).dead_ends * (4 - quarters) / 4;
            assert_in_range(maze_measure(&braided).dead_ends, MAX(left - 2, 0),
                            left ? left + 2 : 0);
            assert_false(prunes_to_one_node(&braided));
            assert_false(maze_measure(&braided).perfect);
            maze_free(&braided);
        }
        maze_free(&plain);
    }
}

static int straight_cells(enum maze_algorithm algorithm, enum maze_texture texture) {
    struct maze maze =
        generate((struct maze_recipe){{50, 50, 1},
                                      algorithm,
                                      .texture = texture,
                                      .newest = algorithm == MAZE_GROWING_TREE ? 0.9 : 0},
                 2);
    int count = 0;
    for (int cell = 0; cell < 2500; cell++) {
        const uint8_t *tile = maze.tiles + (cell / 50 * 2 + 1) * 101 + cell % 50 * 2 + 1;
        count += tile[-1] == tile[1] && tile[-101] == tile[101] && tile[1] != tile[101];
    }
    maze_free(&maze);
    return count;
}

TEST(a_texture_makes_runs_straight_or_twisty) {
    const enum maze_algorithm textured[] = {MAZE_RECURSE, MAZE_HUNT_AND_KILL, MAZE_GROWING_TREE};
    for (size_t i = 0; i < COUNT_OF(textured); i++) {
        const int even = straight_cells(textured[i], TEXTURE_EVEN);
        assert_in_range(straight_cells(textured[i], TEXTURE_STRAIGHT), even * 5 / 4, 2500);
        assert_in_range(straight_cells(textured[i], TEXTURE_TWISTY), 0, even * 4 / 5);
    }
}

static bool is_on_rim(uint32_t tile) {
    const uint32_t x = tile % 15, y = tile / 15;
    return x % 2 && y % 2 && (x == 1 || x == 13 || y == 1 || y == 9);
}

TEST(far_ends_are_the_furthest_two_doors) {
    for (int seed = 0; seed < 40; seed++) {
        struct maze maze = generate(
            (struct maze_recipe){{7, 5, 1}, seed % 3, .ends = ENDS_FAR, .braid = seed % 2}, seed);
        uint32_t longest = 0;
        for (uint32_t a = 0; a < maze.node_count; a++) {
            uint32_t *distances = is_on_rim(a) ? maze_distances(&maze, a) : NULL;
            for (uint32_t b = 0; distances && b < maze.node_count; b++)
                longest = MAX(longest, is_on_rim(b) ? distances[b] : 0);
            free(distances);
        }
        assert_int_equal(maze_shortest_length(&maze), longest + 2);
        maze_free(&maze);
    }
}

static bool judge_links(int32_t *links, size_t count, struct error *error) {
    struct text question = {0};
    assert_true(maze_gen_task.read("2x2", &question, error));
    const bool right = maze_gen_task.judge(question.bytes, &(struct answer){links, count}, error);
    text_free(&question);
    return right;
}

TEST(the_task_accepts_only_a_perfect_maze) {
    struct error error;
    assert_true(judge_links((int32_t[]){1, 2, 4, 2, 3, 4, 2, 1}, 8, &error));
    assert_false(judge_links((int32_t[]){1, 2, 2, 4}, 4, &error));
    assert_non_null(strstr(error.cause, "0 loops, and 1 of its 4 cells"));
    assert_false(judge_links((int32_t[]){1, 2, 2, 4, 4, 3, 3, 1}, 8, &error));
    assert_non_null(strstr(error.cause, "1 loop,"));
    assert_false(judge_links((int32_t[]){1, 2, 2, 3, 3, 4}, 6, &error));
    assert_non_null(strstr(error.cause, "not neighbours"));
    assert_false(judge_links((int32_t[]){INT32_MIN, 1}, 2, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_are_mutual_and_share_one_edge),
        cmocka_unit_test(every_combination_that_is_allowed_makes_perfect_mazes),
        cmocka_unit_test(a_mask_is_filled_exactly),
        cmocka_unit_test(fast_paths_make_the_same_mazes_as_plain_ones),
        cmocka_unit_test(each_algorithm_has_its_known_share_of_dead_ends),
        cmocka_unit_test(the_random_walks_are_uniform_and_union_find_is_not),
        cmocka_unit_test(braiding_opens_its_share_of_the_dead_ends),
        cmocka_unit_test(a_texture_makes_runs_straight_or_twisty),
        cmocka_unit_test(far_ends_are_the_furthest_two_doors),
        cmocka_unit_test(the_task_accepts_only_a_perfect_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
