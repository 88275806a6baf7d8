#include "unit.h"

#include <math.h>

#include "games/catalog.h"
#include "match/ratings.h"
#include "match/sprt.h"

static void add_game(struct crosstable *table, int first, int second, int winner, uint64_t seed) {
    struct record record = {
        .game = catalog_game("mancala"), .has_seed = true, .seed = seed, .winner = winner};
    struct error error;
    text_printf(&record.players[0], "%d", first);
    text_printf(&record.players[1], "%d", second);
    assert_true(crosstable_add(table, &record, &error));
    text_free(&record.players[0]);
    text_free(&record.players[1]);
}

static bool beats(struct rng *rng, double lead) {
    return rng_below(rng, 1000000) < 1000000 / (1 + pow(10, -lead / 400));
}

static int percent_within_margin(const double *truth, int players, int openings) {
    enum { PLAYERS_MAX = 4, TRIALS = 300 };
    struct rng rng = {.state = 1};
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct crosstable table = {0};
        struct rating ratings[PLAYERS_MAX];
        for (int game = 0; game < openings * players * players; game++) {
            const int a = game / players % players, b = game % players;
            if (a < b) {
                add_game(&table, a, b, beats(&rng, truth[a] - truth[b]) ? 1 : 2, game);
                add_game(&table, b, a, beats(&rng, truth[b] - truth[a]) ? 1 : 2, game);
            }
        }
        ratings_fit(&table, ratings);
        for (int i = 0; i < players; i++)
            covered += fabs(ratings[i].elo - truth[ratings[i].index]) <= ratings[i].margin;
        crosstable_free(&table);
    }
    return 100 * covered / (TRIALS * players);
}

TEST(margins_have_95_percent_coverage) {
    assert_in_range(percent_within_margin((double[]){200, 50, -100, -150}, 4, 30), 92, 97);
}

TEST(margins_of_short_matches_are_wide_enough) {
    for (int openings = 1; openings <= 5; openings++)
        assert_in_range(percent_within_margin((double[]){100, -100}, 2, openings), 93, 100);
}

/* The margin of 200 openings, each of which is won by the side that the seed picks. */
static double margin_when_openings_decide(bool paired) {
    struct crosstable table = {0};
    struct rating ratings[2];
    for (int seed = 0; seed < 200; seed++) {
        add_game(&table, 0, 1, 1 + seed % 2, seed);
        add_game(&table, 1, 0, 1 + seed % 2, paired ? seed : seed + 1000);
    }
    ratings_fit(&table, ratings);
    crosstable_free(&table);
    assert_true(fabs(ratings[0].elo) < 1e-6);
    return ratings[0].margin;
}

TEST(pairing_removes_the_variance_of_openings) {
    assert_true(margin_when_openings_decide(true) < margin_when_openings_decide(false) / 10);
}

TEST(a_ladder_of_perfect_scores_has_finite_ratings_in_order) {
    enum { PLAYERS = 30 };
    struct crosstable table = {0};
    struct rating ratings[PLAYERS];
    for (int game = 0; game < 1000 * (PLAYERS - 1); game++)
        add_game(&table, game / 1000, game / 1000 + 1, 1, game);
    ratings_fit(&table, ratings);
    for (int i = 1; i < PLAYERS; i++) {
        assert_int_equal(ratings[i].index, i);
        assert_true(ratings[i].elo < ratings[i - 1].elo - 300);
        assert_true(isfinite(ratings[i].margin) && ratings[i].margin > 100);
    }
    crosstable_free(&table);
}

TEST(the_margin_of_a_lead_has_95_percent_coverage) {
    static const double truth[] = {150, 0, -150};
    struct rng rng = {.state = 2};
    int covered = 0;
    for (int trial = 0; trial < 500; trial++) {
        struct crosstable table = {0};
        struct rating ratings[3];
        for (int game = 0; game < 3 * 60; game++) {
            const int a = game % 3, b = (a + 1) % 3;
            add_game(&table, a, b, beats(&rng, truth[a] - truth[b]) ? 1 : 2, game);
        }
        ratings_fit(&table, ratings);
        for (int i = 0; i < 2; i++) {
            const double lead = truth[ratings[i].index] - truth[ratings[i + 1].index];
            covered += fabs(ratings[i].lead - lead) <= ratings[i].lead_margin;
        }
        crosstable_free(&table);
    }
    assert_in_range(covered, 925, 975);
}

/* The half points of one game: a draw one time in five, and otherwise whatever makes the mean. */
static int half_points(struct rng *rng, double mean) {
    const double luck = rng_below(rng, 1000000) / 1e6;
    return luck < 0.2 ? 1 : 2 * (luck < 0.2 + mean - 0.1);
}

/* In tenths of a percent. Each opening moves `bias` of a point to the side that starts. */
static int rate_of_verdict(enum sprt_verdict wanted, double true_elo, double bias) {
    enum { TESTS = 1000 };
    const double mean = 1 / (1 + pow(10, -true_elo / 400));
    struct rng rng = {.state = 3};
    int count = 0;
    for (int test = 0; test < TESTS; test++) {
        struct sprt sprt = {.elo0 = 0, .elo1 = 50};
        enum sprt_verdict verdict;
        while ((verdict = sprt_verdict(&sprt)) == SPRT_UNDECIDED)
            sprt.pairs[half_points(&rng, mean + bias) + half_points(&rng, mean - bias)]++;
        count += verdict == wanted;
    }
    print_message("true lead %g, bias %g: wrong in %d of %d tests\n", true_elo, bias, count, TESTS);
    return 1000 * count / TESTS;
}

TEST(sprt_errs_about_one_time_in_twenty_either_way) {
    for (int i = 0; i < 2; i++) {
        assert_in_range(rate_of_verdict(SPRT_ACCEPT_H1, 0, 0.3 * i), 25, 65);
        assert_in_range(rate_of_verdict(SPRT_ACCEPT_H0, 50, 0.3 * i), 25, 65);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(margins_have_95_percent_coverage),
        cmocka_unit_test(margins_of_short_matches_are_wide_enough),
        cmocka_unit_test(pairing_removes_the_variance_of_openings),
        cmocka_unit_test(a_ladder_of_perfect_scores_has_finite_ratings_in_order),
        cmocka_unit_test(the_margin_of_a_lead_has_95_percent_coverage),
        cmocka_unit_test(sprt_errs_about_one_time_in_twenty_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
