#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/output.h"
#include "games/catalog.h"
#include "players/factory.h"

/* How the program's first move in Reversi ends. */
static enum ending first_move(struct program program) {
    const struct game *game = catalog_game("reversi");
    const struct rules rules = rules_default(game->settings);
    void *state = game_copy(game, NULL);
    game->init(state, &rules, NULL);
    struct player_factory *factory = player_factory_from_program("student", &program);
    const struct seat seat = {game, 1};
    struct player *player = factory->create(factory, &seat);
    struct error error;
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
    struct error error;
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
    struct error error;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_starts_in_its_folder),
        cmocka_unit_test(the_limits_cover_all_that_a_program_starts),
        cmocka_unit_test(a_confined_program_has_a_copy_of_its_folder_and_little_else),
    };
    return cmocka_run_group_tests(tests, make_folder, NULL);
}
