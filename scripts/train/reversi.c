/* Learns the weights of the Reversi evaluation from scratch, by self-play.
 *
 * Each round plays games with the current weights and solves their endgames. A position's label
 * blends its own search value with the next position's label (TD-lambda; Sutton, 1988), so
 * exact values flow back from the end. Gradient descent then fits the weights to recent labels.
 *
 * Only minimax values are taken from the search, and sums run in a fixed order, so the same options
 * give the same bytes on any machine, however the search orders its moves. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "cli/cli.h"
#include "games/reversi/search/search.h"

enum {
    STEPS_PER_GAME = 150,
    SAMPLES_KEPT = 8000000,
    SOLVED_EMPTIES = 11,
    ONE_RANDOM_MOVE_IN = 20,
    TERMS = EVAL_FEATURES + 3,
};

static const float LAMBDA = 0.7f, FIRST_RATE = 0.0015f, LAST_RATE = 0.0001f;

struct sample {
    struct bitboard board;
    float label; /* in discs */
};

/* A weight is the sum of a part for its phase and a part common to all phases, so that a rare
 * pattern learns from every phase in which it was seen. */
struct trainer {
    float common[WEIGHTS_PER_PHASE], by_phase[EVAL_PHASES][WEIGHTS_PER_PHASE];
    struct eval_weights weights;
    struct sample samples[SAMPLES_KEPT];
    uint64_t sample_count;
    const struct reversi_kernel *kernel;
    struct reversi_searcher searcher;
    struct rng rng;
};

/* The board's value in evaluation units if it is below `limit`, or else any number from `limit` up.
 */
static int value_below(struct trainer *trainer, struct bitboard board, int depth, int limit) {
    const int empties = count_squares(bitboard_empties(board));
    if (empties >= SOLVED_EMPTIES)
        return trainer->kernel->shallow_search(&trainer->searcher, board, depth, -EVAL_INFINITE,
                                               limit);
    int lower = -REVERSI_SQUARES, upper = limit / EVAL_DISC;
    int value = trainer->kernel->shallow_search(&trainer->searcher, board, 0, -EVAL_INFINITE,
                                                EVAL_INFINITE) /
                EVAL_DISC;
    for (value = limit == EVAL_INFINITE ? value : upper; lower < upper;) {
        const int alpha = MAX(MIN(value, upper - 1), lower);
        const int low = alpha * EVAL_DISC;
        value =
            trainer->kernel->search(&trainer->searcher, board, empties, low, low + 1) / EVAL_DISC;
        if (value > alpha)
            lower = value;
        else
            upper = value--;
    }
    return lower * EVAL_DISC;
}

/* Searches the moves in order of their static evaluation, and returns the first best move. */
static int best_move(struct trainer *trainer, struct bitboard board, int depth, int *best) {
    int order[REVERSI_SQUARES], count = 0, choice = REVERSI_PASS;
    for (uint64_t moves = bitboard_moves(board); moves; moves &= moves - 1) {
        const struct bitboard next = bitboard_play(board, first_square(moves));
        const int eval = trainer->kernel->shallow_search(&trainer->searcher, next, 0,
                                                         -EVAL_INFINITE, EVAL_INFINITE);
        const int key = (eval + EVAL_INFINITE) * REVERSI_SQUARES + first_square(moves);
        int at = count++;
        for (; at > 0 && order[at - 1] > key; at--)
            order[at] = order[at - 1];
        order[at] = key;
    }
    *best = -EVAL_INFINITE;
    for (int i = 0; i < count; i++) {
        const int move = order[i] % REVERSI_SQUARES;
        const int value = -value_below(trainer, bitboard_play(board, move), depth - 1, -*best);
        if (value > *best) {
            *best = value;
            choice = move;
        }
    }
    return choice;
}

/* Plays the game to its end, stores a sample of each position, and returns this one's label. The
 * first `random_moves` moves are random, and a few later ones, so that bad play is seen too. */
static float self_play(struct trainer *trainer, struct bitboard board, int depth,
                       int random_moves) {
    const uint64_t moves = bitboard_moves(board);
    if (!moves)
        return bitboard_moves(bitboard_pass(board))
                   ? -self_play(trainer, bitboard_pass(board), depth, random_moves)
                   : (float)bitboard_final_lead(board);
    int value;
    const int best = best_move(trainer, board, depth, &value);
    const bool explores = random_moves > 0 || rng_below(&trainer->rng, ONE_RANDOM_MOVE_IN) == 0;
    const int move = explores ? random_square(moves, &trainer->rng) : best;
    const float later = -self_play(trainer, bitboard_play(board, move), depth, random_moves - 1);
    float label = (float)value / EVAL_DISC;
    if (move == best && count_squares(bitboard_empties(board)) > SOLVED_EMPTIES)
        label += LAMBDA * (later - label);
    trainer->samples[trainer->sample_count++ % SAMPLES_KEPT] =
        (struct sample){.board = board, .label = label};
    return label;
}

/* Which weights add up to the board's evaluation. */
static void list_terms(struct bitboard board, int terms[static TERMS]) {
    union eval_features features;
    eval_find_features(board, &features);
    for (int i = 0; i < EVAL_FEATURES; i++)
        terms[i] = eval_patterns[i / EVAL_ROTATIONS].table + features.index[i];
    terms[EVAL_FEATURES] = WEIGHTS_OWN_MOBILITY + count_squares(bitboard_moves(board));
    terms[EVAL_FEATURES + 1] =
        WEIGHTS_OTHER_MOBILITY + count_squares(bitboard_moves(bitboard_pass(board)));
    terms[EVAL_FEATURES + 2] = WEIGHTS_EMPTY_COUNT + count_squares(bitboard_empties(board));
}

/* Large tables are sparse, so their weights need longer steps. An empty pattern stays at 0: the
 * opening holds dozens of them, whose steps together would overshoot. */
static float step_scale(int term, int feature) {
    if (feature < EVAL_FEATURES && term == eval_patterns[feature / EVAL_ROTATIONS].table)
        return 0;
    if (term < WEIGHTS_ROW_2)
        return 3;
    return term < WEIGHTS_DIAGONAL_8 ? 1 : 0.3f;
}

/* One gradient step on the sample and its mirror image, which keeps the weights symmetric. */
static float learn(struct trainer *trainer, const struct sample *sample, float rate) {
    const struct bitboard board = sample->board;
    float *by_phase = trainer->by_phase[eval_phase(count_squares(bitboard_empties(board)))];
    int terms[2 * TERMS];
    list_terms(board, terms);
    list_terms((struct bitboard){.own = __builtin_bswap64(board.own),
                                 .other = __builtin_bswap64(board.other)},
               terms + TERMS);
    float error = sample->label;
    for (int i = 0; i < TERMS; i++)
        error -= trainer->common[terms[i]] + by_phase[terms[i]];
    for (int i = 0; i < 2 * TERMS; i++) {
        const float step = error * rate * step_scale(terms[i], i % TERMS);
        trainer->common[terms[i]] += step / 2;
        by_phase[terms[i]] += step;
    }
    return error < 0 ? -error : error;
}

static void round_weights(struct trainer *trainer) {
    for (int phase = 0; phase < EVAL_PHASES; phase++)
        for (int i = 0; i < WEIGHTS_PER_PHASE; i++) {
            const float weight = (trainer->common[i] + trainer->by_phase[phase][i]) * EVAL_DISC;
            const int rounded = (int)(weight + (weight < 0 ? -0.5f : 0.5f));
            trainer->weights.of[phase][i] = (int8_t)MAX(MIN(rounded, INT8_MAX), -INT8_MAX);
        }
}

/* `progress` runs from 0 to 1: searches deepen and steps shorten. Returns the mean error. */
static float train_round(struct trainer *trainer, int games, float progress) {
    const int depth = progress < 0.6f ? 2 : 3;
    const float rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress) * (1 - progress);
    for (int game = 0; game < games; game++)
        self_play(trainer, BITBOARD_OPENING, depth, 2 + (int)rng_below(&trainer->rng, 14));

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
        {'s', "seed", "SEED", "seed the self-play games (default 1)",
         cli_number(&seed, 0, UINT64_MAX)},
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
    struct reversi_table *table = check_allocation(reversi_table_new(1 << 18));
    eval_init();
    trainer->kernel = reversi_fastest_kernel();
    trainer->searcher = (struct reversi_searcher){
        .weights = &trainer->weights, .table = table, .selectivity = SELECTIVITY_EXACT};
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
