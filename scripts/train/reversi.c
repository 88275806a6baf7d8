/* Learns a Reversi evaluation from scratch. Each round plays games with the current weights, and
 * then fits the weights to recent positions. Sums run in a fixed order, so the same options give
 * the same bytes on any machine. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/machine.h"
#include "cli/cli.h"
#include "scripts/train/train.h"

enum { TABLE_BYTES = 1 << 18 };

/* Learns from the later half of the samples so far. Returns the mean error. */
static float fit_recent(const struct model *model, void *state, struct self_play *play, int steps,
                        float progress) {
    const uint32_t recent = MIN(play->sample_count / 2, play->samples_kept);
    float total = 0;
    for (int step = 0; step < steps; step++) {
        const uint64_t index = play->sample_count - 1 - rng_below(&play->rng, recent);
        total +=
            model->learn(state, &play->samples[index % play->samples_kept], progress, &play->rng);
    }
    return total / (float)steps;
}

static void train(const struct model *model, uint64_t rounds, int games, uint64_t seed,
                  bool quiet) {
    struct reversi_table *table = check_allocation(reversi_table_new(TABLE_BYTES));
    struct self_play play = {.kernel = reversi_fastest_kernel(),
                             .searcher = {.weights = eval_init(), .table = table},
                             .rng = rng_stream(seed, 0),
                             .samples = check_allocation(machine_allocate_table(
                                 model->samples_kept * sizeof(struct sample))),
                             .samples_kept = model->samples_kept};
    void *state = model->create(&play);
    const void *weights = NULL;
    for (uint64_t round = 0; round < rounds; round++) {
        const float progress = (float)round / (float)rounds;
        for (int game = 0; game < games; game++) {
            reversi_table_reset(table, SIZE_MAX);
            self_play_game(&play, model->depth(progress));
        }
        const float error =
            fit_recent(model, state, &play, games * model->steps_per_game, progress);
        weights = model->round_weights(state);
        if (!quiet)
            cli_note("round %" PRIu64 " of %" PRIu64 ": mean error %.2f discs", round + 1, rounds,
                     error);
    }
    fwrite(weights, model->weights_size, 1, stdout);
    free(state);
    free(play.samples);
    free(table);
}

int main(int argc, char **argv) {
    uint64_t rounds = 0, games = 2000, seed = 1;
    const char *path = NULL;
    bool network = false, quiet = false;
    const struct cli_option options[] = {
        {0, "network", NULL, "train the network, not the pattern weights", cli_flag(&network)},
        {'n', "rounds", "N", "train for N rounds (default 500; 600 for the network)",
         cli_number(&rounds, 1, 100000)},
        {0, "games", "N", "play N games in a round (default 2000)", cli_number(&games, 1, 100000)},
        {'s', "seed", "SEED", "seed the self-play games (default 1)",
         cli_number(&seed, 0, UINT64_MAX)},
        {'q', "quiet", NULL, "do not report each round", cli_flag(&quiet)},
        cli_output_option(&path),
        {0},
    };
    const struct cli_tool tool = {NULL, "Learn the weights of a Reversi evaluation by self-play.",
                                  "reversi -o lib/games/reversi/search/weights.bin",
                                  .lacks_manual = true};
    cli_parse(argc, argv, &tool, options);
    cli_redirect(path);
    const struct model *model = network ? &network_model : &patterns_model;
    train(model, rounds ? rounds : model->rounds, (int)games, seed, quiet);
    return cli_finish();
}
