#include "unit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/options.h"

TEST(an_abbreviation_selects_the_oldest_option) {
    const char *seed = NULL, *series = NULL, *name = NULL;
    const struct cli_option options[] = {
        {0, "series", "N", "", cli_string(&series), .since = RELEASE_1_1},
        {0, "seed", "N", "", cli_string(&seed)},
        {0, "name", "TEXT", "", cli_string(&name)},
        {0},
    };
    char *words[] = {"tool", "file", "--se", "1", "--ser=2", "--n", "--s", "--", "--s=3", NULL};
    const struct cli_operands operands =
        cli_parse(9, words, &(struct cli_tool){.operands = "FILE..."}, options);
    assert_string_equal(seed, "1");
    assert_string_equal(series, "2");
    assert_string_equal(name, "--s");
    assert_int_equal(operands.count, 2);
    assert_string_equal(operands.words[1], "--s=3");
}

TEST(help_merges_groups_with_the_same_heading) {
    const struct cli_option rows[] = {
        {0, "a", NULL, "1", .heading = "Screen"},
        {0, "b", NULL, "2"},
        {0, "c", NULL, "3", .heading = "Screen"},
        {0},
    };
    char help[512] = "";
    FILE *capture = tmpfile();
    const int saved = dup(STDOUT_FILENO);
    fflush(stdout);
    dup2(fileno(capture), STDOUT_FILENO);
    help_write(&(struct cli_tool){.summary = "", .examples = ""}, rows);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    assert_true(pread(fileno(capture), help, sizeof help - 1, 0) > 0);
    fclose(capture);
    assert_non_null(strstr(help, "\nScreen:\n"
                                 "      --a                   1\n"
                                 "      --c                   3\n"
                                 "\nOther options:\n"
                                 "      --b                   2\n\nExamples"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_abbreviation_selects_the_oldest_option),
        cmocka_unit_test(help_merges_groups_with_the_same_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
