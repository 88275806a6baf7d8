#include "unit.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record.h"
#include "games/catalog.h"
#include "players/factory.h"
#include "players/lua/run.h"
#include "players/lua/sandbox.h"
#include "players/sandbox/arena.h"

static struct error error;

static struct script script_of(const char *name, const char *source) {
    struct script script = {0};
    script_add_file(&script, name, source, strlen(source));
    return script;
}

static void assert_written(const struct value *value, const char *expected) {
    struct text text = {0};
    value_write(value, &text);
    assert_string_equal(text.bytes, expected);
    text_free(&text);
}

static enum ending call_source(const char *source, struct script_call *call) {
    struct script script = script_of("p.lua", source);
    const enum ending ending =
        run_call(&(struct script_run){&script, DEFAULT_LIMITS}, call, &error);
    script_free(&script);
    return ending;
}

TEST(a_call_takes_and_returns_plain_data) {
    struct script_call first = {"f"};
    assert_int_equal(call_source("function f() return {3, 2.5, {true}, x = 'a\"\\0', [0] = -1 / 0} "
                                 "end",
                                 &first),
                     END_NORMAL);
    assert_written(&first.values[0],
                   "{3, 2.5, {true}, [0] = -math.huge, [\"x\"] = \"a\\\"\\x00\"}");

    struct script_call second = {"g", .arguments = first.values, .argument_count = 2};
    assert_int_equal(
        call_source("return {g = function(t, u) return t, math.type(t[1]), u end}", &second),
        END_NORMAL);
    assert_int_equal(value_compare(&first.values[0], &second.values[0]), 0);
    assert_int_not_equal(value_compare(&first.values[0], &second.values[1]), 0);
    assert_written(&second.values[1], "\"integer\"");
    assert_written(&second.values[2], "nil");
    call_free(&first);
    call_free(&second);

    const char *const not_plain[] = {"function f() return print end",
                                     "function f() local t = {} t[1] = t return t end",
                                     "function f() return ('x'):rep(2000000) end"};
    for (size_t i = 0; i < COUNT_OF(not_plain); i++)
        assert_int_equal(call_source(not_plain[i], &first), END_ILLEGAL);
    assert_int_equal(call_source("function g() end", &first), END_ERROR);
}

TEST(a_stopped_player_does_not_lose_and_can_be_asked_again) {
    const struct game *game = catalog_game("reversi");
    struct record record = {0};
    const struct rules rules = rules_default(game->settings);
    record_begin(&record, game, &rules, NULL, 1);
    struct script script = script_of("p.lua", "function move(game)\n"
                                              "  while game:turn() == 1 do end return 'c3' end");
    struct player_factory *factory = player_factory_from_script("p", &script);
    atomic_bool stop = true;
    const struct seat seat = {game, 1, .limits = {INT64_MAX, .megabytes = 1}, .stop = &stop};
    struct player *player = factory->create(factory, &seat);
    const struct turn turn = {record.state};
    int move;
    assert_int_equal(player->choose(player, &turn, &move, &error), END_UNFINISHED);
    stop = false;
    record_play(&record, game_parse_move(game, "d3"));
    assert_int_equal(player->choose(player, &turn, &move, &error), END_NORMAL);
    assert_int_equal(move, game_parse_move(game, "c3"));
    player->destroy(player);
    player_factory_free(factory);
    script_free(&script);
    record_free(&record);
}

TEST(a_call_counts_the_plays_on_every_copy) {
    const struct game *game = catalog_game("reversi");
    const struct rules rules = rules_default(game->settings);
    void *state = game_copy(game, NULL);
    game->init(state, &rules, NULL);
    struct script_call call = {"count", game, state,
                               .arguments = &(struct value){VALUE_NUMBER, .number = 3},
                               .argument_count = 1};
    assert_int_equal(call_source("function count(game, depth)\n"
                                 "  local sum = depth == 0 and 1 or 0\n"
                                 "  for _, m in ipairs(depth > 0 and game:moves() or {}) do\n"
                                 "    local copy = game:copy() copy:play(m)\n"
                                 "    sum = sum + count(copy, depth - 1)\n"
                                 "  end return sum end",
                                 &call),
                     END_NORMAL);
    assert_written(&call.values[0], "56");
    assert_int_equal(call.calls, 4 + 12 + 56);
    call_free(&call);
    free(state);
}

TEST(corrupt_packed_values_are_rejected) {
    struct script_call call = {"f"};
    struct text packed = {0};
    struct rng rng = {1};
    assert_int_equal(call_source("function f() return {1, 'two', {x = {}}} end", &call),
                     END_NORMAL);
    value_pack(&call.values[0], &packed);
    for (size_t length = 0; length < packed.length; length++) {
        char *bytes = duplicate(packed.bytes, packed.length);
        const char *at = bytes;
        struct value value;
        assert_false(value_unpack(&at, bytes + length, &value));
        bytes[length] = (char)rng_next(&rng);
        at = bytes;
        if (value_unpack(&at, bytes + packed.length, &value))
            assert_true(at <= bytes + packed.length);
        value_free(&value);
        free(bytes);
    }
    text_free(&packed);
    call_free(&call);
}

TEST(a_script_holds_its_modules_and_shows_the_line_at_fault) {
    struct script script = script_of("p.lua", "function f() return require('lib.Util') end");
    const char *util = "local a = 1\r\nerror('oops')\r\n";
    script_add_file(&script, "lib/util.lua", util, strlen(util));
    script_add_file(&script, "junk.lua", "\0\1\2", 3);
    struct text line = {0};
    assert_int_equal(
        run_call(&(struct script_run){&script, DEFAULT_LIMITS}, &(struct script_call){"f"}, &error),
        END_ERROR);
    assert_string_equal(
        error.cause,
        "lib/Util.lua:2: oops\n  at lib/Util.lua:2, in (top level)\n  called from p.lua:1, in f");
    assert_true(script_add_error_line(&script, error.cause, &line));
    assert_string_equal(line.bytes, "error('oops')");
    assert_false(script_add_error_line(&script, "p.lua: no line", &line));
    text_free(&line);
    script_free(&script);
}

/* Generates a question, runs the script on it, and judges any answer. */
static enum ending try_task(struct script script, const char *name, const char *recipe,
                            bool *right) {
    const struct task *task = catalog_task(name);
    struct text question = {0};
    struct answer answer = {0};
    assert_true(task->pose(recipe, &(struct rng){1}, &question, &error));
    const enum ending ending =
        run_task(&(struct script_run){&script, DEFAULT_LIMITS}, task, &question, &answer, &error);
    *right = ending == END_NORMAL && task->judge(question.bytes, &answer, &error) &&
             (!task->is_best || task->is_best(question.bytes, &answer, &error));
    free(answer.numbers);
    text_free(&question);
    script_free(&script);
    return ending;
}

TEST(the_examples_answer_their_tasks) {
    const char *const tasks[][2] = {
        {"sudoku-solve", "hard"}, {"maze-solve", "40x30"}, {"maze-gen", "40x30"}};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        struct text path = {0};
        struct script script = {0};
        bool right;
        text_printf(&path, "%s/scripts/players/%s.lua", getenv("ROOT"), tasks[i][0]);
        assert_true(script_read(&script, path.bytes, &error));
        assert_int_equal(try_task(script, tasks[i][0], tasks[i][1], &right), END_NORMAL);
        assert_true(right);
        text_free(&path);
    }
}

TEST(an_answer_of_the_wrong_shape_says_what_it_was) {
    const char *const cases[][2] = {
        {"function solve(g) end", "nil, not a table"},
        {"function solve(g) g[2][2] = 'x' return g end", "a list that holds 'x' where an integer"},
        {"function solve(g) g[9] = 1 return g end", "a list that holds 1 where a row"},
        {"function solve(g) g[3][10] = 1 return g end", "rows of different lengths"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool right;
        assert_int_equal(try_task(script_of("p.lua", cases[i][0]), "sudoku-solve", "easy", &right),
                         END_ILLEGAL);
        assert_true(starts_with(error.cause, "p.lua:1: solve returned "));
        assert_non_null(strstr(error.cause, cases[i][1]));
    }
}

TEST(a_withheld_method_raises_an_error) {
    struct script script = script_of("p.lua", "function solve(m) m:start() m:neighbours(1) end");
    bool right;
    script.withheld = duplicate_string("goal,neighbours");
    assert_int_equal(try_task(script, "maze-solve", "4x3", &right), END_ERROR);
    assert_string_equal(
        error.cause, "p.lua:1: this assignment withholds maze:neighbours\n  at p.lua:1, in solve");
    script = script_of("p.lua", "function solve(m) end");
    script.withheld = duplicate_string("gaol");
    assert_int_equal(try_task(script, "maze-solve", "4x3", &right), END_HOST_FAILURE);
    assert_true(starts_with(error.cause, "cannot withhold maze:gaol: choose "));
}

TEST(the_fingerprint_names_the_release_and_repeats) {
    struct text first = {0}, second = {0};
    assert_true(sandbox_fingerprint(&first, &error) && sandbox_fingerprint(&second, &error));
    print_message("%s\n", first.bytes);
    assert_true(starts_with(first.bytes, "Lua 5.4."));
    assert_string_equal(first.bytes, second.bytes);
    text_free(&first);
    text_free(&second);
}

static void *plain_allocator(void *context, void *block, size_t old_size, size_t size) {
    (void)context, (void)old_size;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

static __attribute__((noinline)) lua_State *new_state_at(size_t depth) {
    volatile char padding[depth];
    padding[0] = 0;
    lua_State *lua = hash_seed_new_state(plain_allocator, &error);
    (void)padding[0];
    return lua;
}

/* About one stack address in 7,000 gives two probes the same seed. */
TEST(the_hash_seed_is_found_at_any_stack_address) {
    for (size_t depth = 16; depth <= 512 << 10; depth += 16) {
        lua_State *lua = new_state_at(depth);
        assert_non_null(lua);
        lua_close(lua);
    }
}

TEST(a_judged_run_distinguishes_wrong_from_malformed) {
    const struct task *task = catalog_task("sudoku-solve");
    const char *const sources[] = {"function solve(grid) return grid end", "function solve() end"};
    struct text question = {0};
    assert_true(task->pose("easy", &(struct rng){1}, &question, &error));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct script script = script_of("p.lua", sources[i]);
        struct script_run run = {.script = &script, .limits = DEFAULT_LIMITS};
        struct answer answer;
        assert_int_equal(run_and_judge(&run, task, &question, &answer, &error), END_ILLEGAL);
        assert_int_equal(run.is_wrong, i == 0);
        free(answer.numbers);
        script_free(&script);
    }
    text_free(&question);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_takes_and_returns_plain_data),
        cmocka_unit_test(a_stopped_player_does_not_lose_and_can_be_asked_again),
        cmocka_unit_test(a_call_counts_the_plays_on_every_copy),
        cmocka_unit_test(corrupt_packed_values_are_rejected),
        cmocka_unit_test(a_script_holds_its_modules_and_shows_the_line_at_fault),
        cmocka_unit_test(the_examples_answer_their_tasks),
        cmocka_unit_test(an_answer_of_the_wrong_shape_says_what_it_was),
        cmocka_unit_test(a_withheld_method_raises_an_error),
        cmocka_unit_test(the_fingerprint_names_the_release_and_repeats),
        cmocka_unit_test(the_hash_seed_is_found_at_any_stack_address),
        cmocka_unit_test(a_judged_run_distinguishes_wrong_from_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
