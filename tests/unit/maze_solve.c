#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/check.h"
#include "games/maze/generate/generate.h"
#include "games/maze/solve.h"
#include "games/maze/task.h"

enum { FAR = 1 << 20 };

/* Bellman-Ford: relaxes every edge until nothing changes. Slow, and unlike any of the solvers. */
static int slow_length(const struct maze *maze) {
    int *steps = allocate(maze->node_count, sizeof *steps), best = FAR;
    for (uint32_t node = 0; node < maze->node_count; node++)
        steps[node] = node == maze->start ? 0 : FAR;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t node = 0; node < maze->node_count; node++) {
            uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
            for (int i = maze_neighbours(maze, node, adjacent); i--;) {
                changed |= steps[node] + 1 < steps[adjacent[i]];
                steps[adjacent[i]] = MIN(steps[adjacent[i]], steps[node] + 1);
            }
            best = maze->tiles[node] & TILE_END ? MIN(best, steps[node]) : best;
        }
    }
    free(steps);
    return best;
}

static void try_every_solver(struct maze *maze, bool perfect) {
    const int length = slow_length(maze);
    for (int solver = MAZE_BFS; solver <= MAZE_TREMAUX; solver++) {
        struct nodes order = {0};
        struct maze_solution solution = {.order = &order};
        struct error error;
        if (maze_solve(maze, solver, &solution, &error)) {
            const struct maze_verdict verdict = maze_judge_path(maze, &solution.path);
            assert_true(verdict.legal && verdict.arrives);
            assert_int_equal(verdict.shortest, (int)verdict.length == length);
            if (perfect || solver == MAZE_BFS || solver == MAZE_ASTAR || solver == MAZE_DEAD_END)
                assert_int_equal(verdict.length, length);
            assert_in_range(solution.explored, solution.path.count, maze->node_count);
            maze_mark_path(maze, &solution.path);
            const struct maze_verdict marks = maze_judge_marks(maze);
            assert_true(marks.legal && marks.arrives && marks.length == verdict.length);
        } else if (length == FAR) {
            assert_non_null(strstr(error.cause, "there is no path"));
        } else {
            assert_true(solver == MAZE_WALL_FOLLOWER && !perfect);
            assert_non_null(strstr(error.cause, "the wall follower failed"));
        }
        assert_int_equal(order.count, solution.explored);
        free(order.items);
        free(solution.path.items);
    }
}

static struct maze random_tiles(struct rng *rng) {
    struct maze maze;
    struct error error;
    const struct size size = {1 + rng_below(rng, 9), 1 + rng_below(rng, 9), 1};
    assert_true(maze_create(&maze, GRID_SQUARE, size, &error));
    const uint32_t density = rng_below(rng, 6);
    for (uint32_t node = 0; node < maze.node_count; node++)
        maze.tiles[node] = rng_below(rng, 10) < density;
    maze_set_start(&maze, rng_below(rng, maze.node_count));
    for (int ends = 1 + rng_below(rng, 3); ends--;)
        maze_add_end(&maze, rng_below(rng, maze.node_count));
    return maze;
}

TEST(solvers_agree_on_rooms_loops_and_several_ends) {
    struct rng rng = {1};
    for (int i = 0; i < 3000; i++) {
        struct maze maze = random_tiles(&rng);
        try_every_solver(&maze, maze_measure(&maze).perfect && maze.start == maze.end);
        maze_free(&maze);
    }
}

TEST(solvers_agree_on_every_shape) {
    for (int i = 0; i < 200; i++) {
        const int shape = i % 5 % 4;
        const struct maze_recipe recipe = {
            {7, 7, i % 5 == 4 ? 3 : 1}, i % 7, shape, i % 3, .braid = i % 2 * 0.7};
        struct maze maze;
        struct error error;
        assert_true(maze_generate(&recipe, i, &maze, NULL, &error));
        try_every_solver(&maze, recipe.braid == 0);
        maze_free(&maze);
    }
}

/* Loops are edges - nodes + components. The components here come from label propagation. */
TEST(stats_count_loops_and_unreachable_cells) {
    struct rng rng = {2};
    for (int round = 0; round < 2000; round++) {
        struct maze maze = random_tiles(&rng);
        uint32_t labels[81], adjacent[MAZE_NEIGHBOURS_MAX];
        int loops_twice = 0, unreachable = 0;
        for (uint32_t node = 0; node < maze.node_count; node++)
            labels[node] = node;
        for (uint32_t i = 0; i < maze.node_count * maze.node_count; i++)
            for (int k = maze_neighbours(&maze, i % maze.node_count, adjacent); k--;)
                labels[i % maze.node_count] = MIN(labels[i % maze.node_count], labels[adjacent[k]]);
        for (uint32_t node = 0; node < maze.node_count; node++) {
            if (maze.tiles[node] & TILE_WALL)
                continue;
            loops_twice += maze_neighbours(&maze, node, adjacent) - 2 * (labels[node] != node);
            unreachable += labels[node] != labels[maze.start];
        }
        const struct maze_stats stats = maze_measure(&maze);
        assert_int_equal(stats.loops, loops_twice / 2);
        assert_int_equal(stats.perfect, loops_twice == 0 && unreachable == 0);
        if (!maze_has_cells(&maze))
            assert_int_equal(stats.unreachable, unreachable);
        maze_free(&maze);
    }
}

TEST(the_task_distinguishes_correct_from_shortest) {
    struct text question = {0};
    struct error error;
    const struct task *task = &maze_solve_task;
    assert_true(task->read("#####/#S E#/#   #/#####", &question, &error));
    const struct answer best = {(int32_t[]){7, 8, 9}, 3},
                        long_path = {(int32_t[]){7, 12, 13, 8, 9}, 5};
    assert_true(task->judge(question.bytes, &best, &error));
    assert_true(task->is_best(question.bytes, &best, &error));
    assert_true(task->judge(question.bytes, &long_path, &error));
    assert_false(task->is_best(question.bytes, &long_path, &error));
    const struct answer wrong[] = {{NULL, 0},
                                   {(int32_t[]){7, 9}, 2},
                                   {(int32_t[]){8, 9}, 2},
                                   {(int32_t[]){7, 8}, 2},
                                   {(int32_t[]){7, 2, 3, 4, 9}, 5},
                                   {(int32_t[]){7, INT32_MIN, 9}, 3}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(task->judge(question.bytes, &wrong[i], &error));
    text_free(&question);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_agree_on_rooms_loops_and_several_ends),
        cmocka_unit_test(solvers_agree_on_every_shape),
        cmocka_unit_test(stats_count_loops_and_unreachable_cells),
        cmocka_unit_test(the_task_distinguishes_correct_from_shortest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
