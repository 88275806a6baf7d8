/* Learns the weights of the Reversi evaluation from nothing, by playing against itself.
 *
 * Each round plays games with the weights so far and solves their endings. A position's label
 * blends its own search with the label of the position after it (TD-lambda; Sutton, 1988), so
 * exact values flow back from the end. Gradient descent then fits the weights to recent labels.
 *
 * Only minimax values are taken from the engine, and sums run in a fixed order, so the same options
 * give the same bytes on any machine, however the engine orders its moves. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "cli/cli.h"
#include "games/reversi/search/engine.h"

enum {
    STEPS_PER_GAME = 150,
    SAMPLES_KEPT = 8000000,
    SOLVED_EMPTIES = 11,
    ONE_RANDOM_MOVE_IN = 20,
    TERMS = FEATURES + 3,
    BEYOND = SQUARES * DISC + 1,
};

static const float LAMBDA = 0.7f, FIRST_RATE = 0.0015f, LAST_RATE = 0.0001f;

struct sample {
    struct board board;
    float label; /* in discs */
};

/* A weight is the sum of a part for its phase and a part for all phases, through which a rare
 * pattern learns from wherever it was seen. */
struct trainer {
    float common[PHASE_WEIGHTS], by_phase[PHASES][PHASE_WEIGHTS];
    struct weights weights;
    struct sample samples[SAMPLES_KEPT];
    uint64_t sample_count;
    const struct engine *engine;
    struct searcher searcher;
    struct rng rng;
};

static bool never(struct searcher *searcher) {
    (void)searcher;
    return false;
}

/* The board's value in the weights' units; or, if that is `limit` or more, any such number. */
static int value_below(struct trainer *trainer, struct board board, int depth, int limit) {
    const int empties = count_squares(board_empties(board));
    if (empties >= SOLVED_EMPTIES)
        return trainer->engine->glance(&trainer->searcher, board, depth, -BEYOND, limit);
    int lower = -SQUARES, upper = limit / DISC;
    int value = trainer->engine->glance(&trainer->searcher, board, 0, -BEYOND, BEYOND) / DISC;
    for (value = limit == BEYOND ? value : upper; lower < upper;) {
        const int alpha = MAX(MIN(value, upper - 1), lower);
        value = trainer->engine->search(&trainer->searcher, board, empties, alpha);
        *(value > alpha ? &lower : &upper) = value;
        value -= value <= alpha;
    }
    return lower * DISC;
}

/* Tries the moves from the best-looking on; the first of the best is chosen. */
static int best_move(struct trainer *trainer, struct board board, int depth, int *best) {
    int order[SQUARES], count = 0, choice = PASS;
    for (uint64_t moves = board_moves(board); moves; moves &= moves - 1) {
        const struct board next = board_play(board, first_square(moves));
        const int looks = trainer->engine->glance(&trainer->searcher, next, 0, -BEYOND, BEYOND);
        const int key = (looks + BEYOND) * SQUARES + first_square(moves);
        int at = count++;
        for (; at > 0 && order[at - 1] > key; at--)
            order[at] = order[at - 1];
        order[at] = key;
    }
    *best = -BEYOND;
    for (int i = 0; i < count; i++) {
        const int move = order[i] % SQUARES;
        const int value = -value_below(trainer, board_play(board, move), depth - 1, -*best);
        if (value > *best)
            *best = value, choice = move;
    }
    return choice;
}

/* Plays the game out from here, keeps a sample of each position, and returns this one's label. The
 * first `random_moves` moves are random, and a few later ones, so that bad play is seen too. */
static float play_on(struct trainer *trainer, struct board board, int depth, int random_moves) {
    const uint64_t moves = board_moves(board);
    if (!moves)
        return board_moves(board_passed(board))
                   ? -play_on(trainer, board_passed(board), depth, random_moves)
                   : (float)board_final_lead(board);
    int value;
    const int best = best_move(trainer, board, depth, &value);
    const bool strays = random_moves > 0 || rng_below(&trainer->rng, ONE_RANDOM_MOVE_IN) == 0;
    const int move = strays ? random_square(moves, &trainer->rng) : best;
    const float later = -play_on(trainer, board_play(board, move), depth, random_moves - 1);
    float label = (float)value / DISC;
    if (move == best && count_squares(board_empties(board)) > SOLVED_EMPTIES)
        label += LAMBDA * (later - label);
    trainer->samples[trainer->sample_count++ % SAMPLES_KEPT] = (struct sample){board, label};
    return label;
}

/* Which weights add up to the board's evaluation. */
static void list_terms(struct board board, int terms[static TERMS]) {
    union features features;
    find_features(board, &features);
    for (int i = 0; i < FEATURES; i++)
        terms[i] = patterns[i / ROTATIONS].table + features.number[i];
    terms[FEATURES] = OWN_MOBILITY + count_squares(board_moves(board));
    terms[FEATURES + 1] = OTHER_MOBILITY + count_squares(board_moves(board_passed(board)));
    terms[FEATURES + 2] = EMPTY_COUNT + count_squares(board_empties(board));
}

/* Large tables are sparse, so their weights need longer steps. An empty pattern stays at 0: the
 * opening holds dozens of them, whose steps together would overshoot. */
static float pace(int term, int feature) {
    if (feature < FEATURES && term == patterns[feature / ROTATIONS].table)
        return 0;
    return term < ROW_2 ? 3 : term < DIAGONAL_8 ? 1 : 0.3f;
}

/* One step on the sample and its mirror image, which keeps the weights symmetric. */
static float learn(struct trainer *trainer, const struct sample *sample, float rate) {
    const struct board board = sample->board;
    float *by_phase = trainer->by_phase[phase_of(count_squares(board_empties(board)))];
    int terms[2 * TERMS];
    list_terms(board, terms);
    list_terms((struct board){__builtin_bswap64(board.own), __builtin_bswap64(board.other)},
               terms + TERMS);
    float error = sample->label;
    for (int i = 0; i < TERMS; i++)
        error -= trainer->common[terms[i]] + by_phase[terms[i]];
    for (int i = 0; i < 2 * TERMS; i++) {
        const float step = error * rate * pace(terms[i], i % TERMS);
        trainer->common[terms[i]] += step / 2;
        by_phase[terms[i]] += step;
    }
    return error < 0 ? -error : error;
}

static void round_weights(struct trainer *trainer) {
    for (int phase = 0; phase < PHASES; phase++)
        for (int i = 0; i < PHASE_WEIGHTS; i++) {
            const float weight = (trainer->common[i] + trainer->by_phase[phase][i]) * DISC;
            const int rounded = (int)(weight + (weight < 0 ? -0.5f : 0.5f));
            trainer->weights.of[phase][i] = (int8_t)MAX(MIN(rounded, INT8_MAX), -INT8_MAX);
        }
}

/* `progress` runs from 0 to 1: searches deepen and steps shorten. Returns the mean error. */
static float train_round(struct trainer *trainer, int games, float progress) {
    const int depth = progress < 0.6f ? 2 : 3;
    const float rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress) * (1 - progress);
    for (int game = 0; game < games; game++)
        play_on(trainer, OPENING_BOARD, depth, 2 + (int)rng_below(&trainer->rng, 14));

    const uint32_t recent = MIN(trainer->sample_count / 2, SAMPLES_KEPT);
    float total = 0;
    for (int step = 0; step < games * STEPS_PER_GAME; step++) {
        const uint64_t index = trainer->sample_count - 1 - rng_below(&trainer->rng, recent);
        total += learn(trainer, &trainer->samples[index % SAMPLES_KEPT], rate);
    }
    round_weights(trainer);
    return total / (float)(games * STEPS_PER_GAME);
}

int main(int argc, char **argv) {
    uint64_t rounds = 500, games = 2000, seed = 1;
    const char *path = NULL;
    bool quiet = false;
    const struct cli_option options[] = {
        {'n', "rounds", "N", "train for N rounds (default 500)", cli_number(&rounds, 1, 100000)},
        {0, "games", "N", "play N games in a round (default 2000)", cli_number(&games, 1, 100000)},
        {'s', "seed", "SEED", "play other games (default 1)", cli_number(&seed, 0, UINT64_MAX)},
        {'q', "quiet", NULL, "do not report each round", cli_flag(&quiet)},
        cli_output_option(&path),
        {0},
    };
    const struct cli_tool tool = {NULL, "Learn the weights of the Reversi evaluation by self-play.",
                                  "reversi -o lib/games/reversi/search/weights.bin",
                                  .lacks_manual = true};
    cli_parse(argc, argv, &tool, options);
    cli_redirect(path);

    struct trainer *trainer = allocate(1, sizeof *trainer);
    struct reversi_table *table = reversi_table_open(1 << 18);
    if (!table)
        memory_exhausted();
    reversi_prepare_patterns();
    reversi_table_reset(table, SIZE_MAX);
    trainer->engine = reversi_fastest_engine();
    trainer->searcher =
        (struct searcher){&trainer->weights, table, .caution = CAUTION_FULL, .must_stop = never};
    trainer->rng = rng_stream(seed, 0);
    for (uint64_t round = 0; round < rounds; round++) {
        const float error = train_round(trainer, (int)games, (float)round / (float)rounds);
        if (!quiet)
            cli_note("round %" PRIu64 " of %" PRIu64 ": mean error %.2f discs", round + 1, rounds,
                     error);
    }
    fwrite(&trainer->weights, sizeof trainer->weights, 1, stdout);
    free(table);
    free(trainer);
    return cli_finish();
}
