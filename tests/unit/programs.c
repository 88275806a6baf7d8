#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "games/catalog.h"
#include "players/external/command.h"
#include "players/external/process.h"

static struct error error;

/* How the program's first move in Reversi ends. */
static enum ending first_move(struct program program) {
    const struct game *game = catalog_game("reversi");
    const struct rules rules = rules_default(game->settings);
    void *state = game_copy(game, NULL);
    game->init(state, &rules, NULL);
    struct player_factory *factory = player_factory_from_program("student", &program);
    const struct seat seat = {game, 1};
    struct player *player = factory->create(factory, &seat);
    int move;
    const enum ending ending = player->choose(player, &(struct turn){state, state}, &move, &error);
    if (ending != END_NORMAL)
        print_message("%s\n", error.cause);
    player->destroy(player);
    player_factory_free(factory);
    free(state);
    return ending;
}

static int make_folder(void **unused) {
    (void)unused;
    return !(make_folders("student", &error) && write_file("student/move", "d3\n", 3, &error) &&
             write_file("secret", "", 0, &error));
}

TEST(a_program_starts_in_its_folder) {
    assert_int_equal(first_move((struct program){"cat move", "student"}), END_NORMAL);
    assert_int_equal(first_move((struct program){"cat move", "absent"}), END_HOST_FAILURE);
}

TEST(the_limits_cover_all_that_a_program_starts) {
    const char *spinners = "for i in 1 2 3; do (while :; do :; done) & done; wait";
    const char *crowd = "for i in $(seq 70); do sleep 20 & done; wait";
    const enum ending spun = first_move((struct program){spinners, .cpu_seconds = 1});
    assert_int_equal(spun, END_TIMEOUT);
    assert_int_equal(first_move((struct program){crowd, .cpu_seconds = 5}), END_ERROR);
}

TEST(a_confined_program_has_a_copy_of_its_folder_and_little_else) {
    if (!program_can_confine(&error))
        skip();
    char *secret = realpath("secret", NULL);
    struct text command = {0};
    setenv("TEACHER_SECRET", "1", true);
    text_printf(&command,
                "! test -e '%s' && ! test -w /usr && ! test -w /submission && ! test -w / && "
                "! grep -qs TEACHER_SECRET /proc/[0-9]*/environ && "
                "grep -q 'CapEff:.0*$' /proc/self/status && "
                "! grep : /proc/net/dev | grep -qE 'eth|en|wl' && mv move moved && cat moved",
                secret);
    assert_int_equal(first_move((struct program){command.bytes, "student", true, 10}), END_NORMAL);
    assert_int_equal(access("student/move", F_OK), 0);
    assert_int_equal(first_move((struct program){"while :; do :; done", "student", true, 1}),
                     END_TIMEOUT);
    text_free(&command);
    free(secret);
}

static enum ending run_once(struct program program, struct command_run *run) {
    command_free(run);
    return command_run(&program, run, &error);
}

static void assert_cause(const char *expected) {
    if (!strstr(error.cause, expected))
        fail_msg("'%s' is not in '%s'", expected, error.cause);
}

TEST(a_command_gets_its_input_and_keeps_its_output_whatever_the_ending) {
    struct text large = {0};
    text_repeat(&large, 'x', 900000);
    struct command_run run = {large.bytes, large.length};
    assert_int_equal(run_once((struct program){"cat; cat >&2"}, &run), END_NORMAL);
    assert_string_equal(run.output.bytes, large.bytes);
    assert_int_equal(run_once((struct program){"echo unread"}, &run), END_NORMAL);
    assert_int_equal(run.status, 0);
    assert_int_equal(run_once((struct program){"echo 1; echo no >&2; exit 3"}, &run), END_ERROR);
    assert_string_equal(error.cause, "the program ended with status 3: no");
    assert_string_equal(run.output.bytes, "1\n");
    assert_int_equal(run_once((struct program){"echo 2; kill -SEGV $$"}, &run), END_ERROR);
    assert_int_equal(run.status, 128 + 11);
    const struct program spin = {"echo 3; while :; do :; done", .cpu_seconds = 1};
    assert_int_equal(run_once(spin, &run), END_TIMEOUT);
    assert_string_equal(run.output.bytes, "3\n");
    assert_int_equal(run_once((struct program){"seq 500000 >&2; exit 1"}, &run), END_ERROR);
    assert_cause("status 1: 500000");
    assert_true(run.errors.length < 20000 && strncmp(run.errors.bytes, "1\n2\n", 4) == 0);
    run.output_max = 6;
    assert_int_equal(run_once((struct program){"yes"}, &run), END_ERROR);
    assert_cause("more than the limit of 6 bytes");
    assert_string_equal(run.output.bytes, "y\ny\ny\n");
    command_free(&run);
    text_free(&large);
}

TEST(a_build_keeps_its_products_and_no_link) {
    if (!program_can_confine(&error))
        skip();
    assert_true(make_folders("built", &error));
    struct command_run run = {0};
    struct program build = {"echo making; mkdir out; echo 'echo made' >out/é; chmod +x out/é; "
                            "ln -s out/é link; ln -s /absent dangling # a comment",
                            "built", true, 10};
    assert_int_equal(command_build(&build, &run, &error), END_NORMAL);
    assert_non_null(strstr(run.errors.bytes, "making\n"));
    assert_int_equal(
        run_once((struct program){"out/é && ! test -L link && ./link", "built", true}, &run),
        END_NORMAL);
    assert_string_equal(run.output.bytes, "made\nmade\n");
    command_free(&run);
    build.command = "touch half; echo 'p.c:1:2: error: bad'; exit 1";
    assert_int_equal(command_build(&build, &run, &error), END_ERROR);
    assert_string_equal(error.cause, "the build ended with status 1: p.c:1:2: error: bad");
    assert_int_not_equal(access("built/half", F_OK), 0);
    command_free(&run);
}

TEST(the_error_line_is_the_one_that_names_the_error) {
    const char *cases[][2] = {
        {"p.c: In function 'main':\np.c:1:5: warning: unused\np.c:2:3: error: 'x' undeclared\n"
         "    2 |   x = 1;\n      |   ^~~~\np.c:3:1: error: later\nmake: *** [all] Error 1\n",
         "p.c:2:3: error: 'x' undeclared"},
        {"P.java:3: error: ';' expected\nint x\n     ^\n1 error\nerror: compilation failed\n",
         "P.java:3: error: ';' expected"},
        {"p.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1\n",
         "p.c:(.text+0x5): undefined reference to `f'"},
        {"Exception in thread \"main\" java.lang.Error: no\n\tat P.main(P.java:2)\n",
         "Exception in thread \"main\" java.lang.Error: no"},
        {"Traceback:\n  File \"p.py\"\n    1/0\n    ~^~\nKeyError: 1\n\nValueError: two\nlines\n",
         "ValueError: two"},
        {"p.js:1\nnull.x\n     ^\n\nTypeError: null\n    at main\n\nNode.js v18\n",
         "TypeError: null"},
        {"lua: p.lua:1: boom\nstack traceback:\n\t[C]: in ?\n", "lua: p.lua:1: boom"},
        {"something failed\n~~~~^\n", "something failed"},
        {"\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text line = {0};
        process_add_error_line(cases[i][0], &line);
        assert_string_equal(text_string(&line), cases[i][1]);
        text_free(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_starts_in_its_folder),
        cmocka_unit_test(the_limits_cover_all_that_a_program_starts),
        cmocka_unit_test(a_confined_program_has_a_copy_of_its_folder_and_little_else),
        cmocka_unit_test(a_command_gets_its_input_and_keeps_its_output_whatever_the_ending),
        cmocka_unit_test(a_build_keeps_its_products_and_no_link),
        cmocka_unit_test(the_error_line_is_the_one_that_names_the_error),
    };
    return cmocka_run_group_tests(tests, make_folder, NULL);
}
