/* The contract of a rulebook, for every game in the catalog and for the template. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "core/rulebook.h"
#include "games/catalog.h"
#include "games/example/example.h"

enum { CASES = 24, SEEDS = 8, DAMAGES = 10 };

static struct rule_case *pose(const struct game *game, const char *name, uint64_t seed) {
    const struct rules rules = rules_default(rulebook_settings(game));
    struct error error;
    size_t count = CASES;
    struct rule_case *cases =
        rulebook_pose(game, &rules, name, &(struct rng){seed}, &count, &error);
    assert_non_null(cases);
    assert_int_equal(count, CASES);
    return cases;
}

static void free_cases(struct rule_case *cases) {
    for (int i = 0; i < CASES; i++)
        rule_case_free(&cases[i]);
    free(cases);
}

/* Damages one byte of a line, or cuts the line there. */
static struct text damage(const struct text *line, struct rng *rng) {
    static const char bytes[] = "\0/ ,|+-19XA*[\t\xE2";
    struct text copy = {0};
    text_add(&copy, line->bytes);
    copy.bytes[rng_below(rng, copy.length)] = bytes[rng_below(rng, sizeof bytes - 1)];
    return copy;
}

/* A teacher's question and a student's answer may be anything. */
static void check_damaged(const struct game *game, const struct rules *rules,
                          const struct rule_case *asked, struct rng *rng) {
    struct rule_case other = {.question = damage(&asked->question, rng)};
    struct text answer = damage(&asked->answer, rng), shown = {0};
    struct error error;
    if (rulebook_answer(game, rules, &other, &error))
        asked = &other;
    if (!rulebook_judge(game, rules, asked, answer.bytes)) {
        rulebook_explain(game, rules, asked, answer.bytes, &shown);
        assert_non_null(strstr(shown.bytes, asked->answer.bytes));
        assert_non_null(strstr(shown.bytes, "Your line:"));
    }
    rule_case_free(&other);
    text_free(&answer);
    text_free(&shown);
}

static void check_rule(const struct game *game, const char *name) {
    const struct rules rules = rules_default(rulebook_settings(game));
    struct rule_case *cases = pose(game, name, 1);
    struct rng rng = {1};
    int like_first = 0;
    for (int i = 0; i < CASES; i++) {
        struct rule_case again = {0};
        struct error error;
        text_add(&again.question, cases[i].question.bytes);
        assert_true(rulebook_answer(game, &rules, &again, &error));
        assert_string_equal(again.answer.bytes, cases[i].answer.bytes);
        assert_false(rulebook_judge(game, &rules, &cases[i], ""));
        assert_true(i == 0 || cases[i - 1].size <= cases[i].size);
        for (int j = 0; j < i; j++)
            assert_string_not_equal(cases[j].question.bytes, cases[i].question.bytes);
        like_first += rulebook_judge(game, &rules, &cases[i], cases[0].answer.bytes);
        rule_case_free(&again);
        for (int j = 0; j < DAMAGES; j++)
            check_damaged(game, &rules, &cases[i], &rng);
    }
    assert_in_range(like_first, 1, CASES - 1);
    free_cases(cases);
}

static void check_rules(const struct game *game) {
    for (const struct rule *rule = rulebook_of(game)->rules; rule->name; rule++)
        check_rule(game, rule->name);
    check_rule(game, "all");
}

TEST(cases_differ_and_read_back_and_no_one_answer_passes_them_all) {
    for (const struct game *const *game = catalog_games; *game; game++)
        check_rules(*game);
    check_rules(&example_game);
}

/* These are the rarest cases of any rulebook. */
TEST(every_seed_has_reversi_passes_that_are_legal_and_forced) {
    const struct game *game = catalog_game("reversi");
    void *state = game_copy(game, NULL);
    for (int seed = 0; seed < SEEDS; seed++) {
        struct rule_case *cases = pose(game, "pass", seed);
        int legal = 0, forced = 0;
        for (int i = 0; i < CASES; i++) {
            struct error error;
            if (game->read(state, &(struct rules){0}, cases[i].answer.bytes, &error) !=
                READING_DONE)
                continue;
            legal += strstr(cases[i].question.bytes, "pass") != NULL;
            forced += game_forced_pass(game, state) != NO_MOVE;
        }
        assert_true(legal >= 2 && forced >= 2);
        free_cases(cases);
    }
    free(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_differ_and_read_back_and_no_one_answer_passes_them_all),
        cmocka_unit_test(every_seed_has_reversi_passes_that_are_legal_and_forced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
