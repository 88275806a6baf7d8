#include "core/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

enum { NODES_BETWEEN_CLOCKS = 4096 };

/* A depth-first walk. Each level keeps its state and its moves at the top of two stacks. */
struct walk {
    const struct game *game;
    const struct deadline *deadline;
    int player;
    char *states;
    int *moves;
    size_t move_capacity;
    uint64_t nodes;
    bool stopped, reached_horizon;
};

bool deadline_passed(const struct deadline *deadline) {
    return (deadline->stop && *deadline->stop) ||
           (deadline->at > 0 && machine_seconds() >= deadline->at);
}

static struct walk walk_begin(const struct game *game, const void *state, int player, int depth) {
    static const struct deadline never = {0};
    struct walk walk = {game, &never, player, allocate(depth + 1, game->state_size)};
    memcpy(walk.states, state, game->state_size);
    return walk;
}

static void walk_end(struct walk *walk) {
    free(walk->states);
    free(walk->moves);
}

static int list_moves(struct walk *walk, const char *state, size_t first) {
    walk->moves =
        reserve(walk->moves, &walk->move_capacity, first + walk->game->max_moves, sizeof(int));
    return walk->game->moves(state, walk->moves + first);
}

static char *child_of(const struct walk *walk, char *state, int move) {
    char *child = memcpy(state + walk->game->state_size, state, walk->game->state_size);
    walk->game->play(child, move);
    return child;
}

static uint64_t count_sequences(struct walk *walk, char *state, size_t first, int depth) {
    if (depth == 0 || walk->game->turn(state) == TURN_OVER)
        return 1;
    const int count = list_moves(walk, state, first);
    if (depth == 1)
        return count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++)
        total += count_sequences(walk, child_of(walk, state, walk->moves[first + i]), first + count,
                                 depth - 1);
    return total;
}

uint64_t search_perft(const struct game *game, const void *state, int depth) {
    struct walk walk = walk_begin(game, state, 1, depth);
    const uint64_t total = count_sequences(&walk, walk.states, 0, depth);
    walk_end(&walk);
    return total;
}

/* Values are always walk->player's. Who moves is asked at each level, since turns need not
 * alternate. */
static int alpha_beta(struct walk *walk, char *state, size_t first, int depth, int low, int high) {
    const int turn = walk->game->turn(state);
    if (++walk->nodes % NODES_BETWEEN_CLOCKS == 0 && deadline_passed(walk->deadline))
        walk->stopped = true;
    if (depth == 0 || turn == TURN_OVER) {
        walk->reached_horizon |= turn != TURN_OVER;
        return game_lead(walk->game, state, walk->player);
    }
    const int count = list_moves(walk, state, first);
    for (int i = 0; i < count && low < high && !walk->stopped; i++) {
        const int value = alpha_beta(walk, child_of(walk, state, walk->moves[first + i]),
                                     first + count, depth - 1, low, high);
        if (turn == walk->player)
            low = MAX(low, value);
        else
            high = MIN(high, value);
    }
    return turn == walk->player ? low : high;
}

int search_lead(const struct game *game, const void *state, int player, int depth) {
    struct walk walk = walk_begin(game, state, player, depth);
    const int lead = alpha_beta(&walk, walk.states, 0, depth, INT_MIN, INT_MAX);
    walk_end(&walk);
    return lead;
}

int choose_random(const struct game *game, const void *state, struct search_context *thinking) {
    int moves[game->max_moves];
    return moves[rng_below(thinking->rng, game->moves(state, moves))];
}

/* The moves are shuffled first, so that the first of the best is a random one of them. */
static int choose_by_lead(const struct game *game, const void *state,
                          struct search_context *thinking, int depth) {
    struct walk walk = walk_begin(game, state, game->turn(state), depth);
    walk.deadline = &thinking->deadline;
    const int count = list_moves(&walk, state, 0);
    rng_shuffle(thinking->rng, walk.moves, count, sizeof *walk.moves);

    int choice = walk.moves[0], lead = 0, seen = 0;
    walk.reached_horizon = true;
    for (int ahead = thinking->deadline.at > 0 ? 1 : depth; ahead <= depth && walk.reached_horizon;
         ahead++) {
        int best = INT_MIN, best_move = choice;
        walk.reached_horizon = false;
        for (int i = 0; i < count && !walk.stopped; i++) {
            const int value = alpha_beta(&walk, child_of(&walk, walk.states, walk.moves[i]), count,
                                         ahead - 1, best, INT_MAX);
            if (value > best)
                best = value, best_move = walk.moves[i];
        }
        if (walk.stopped)
            break;
        choice = best_move, lead = best, seen = ahead;
    }
    if (thinking->reason && seen)
        text_printf(thinking->reason, "The best lead %d move%s ahead is %+d.", seen,
                    seen == 1 ? "" : "s", lead);
    walk_end(&walk);
    return choice;
}

int choose_greedy(const struct game *game, const void *state, struct search_context *thinking) {
    return choose_by_lead(game, state, thinking, 1);
}

int choose_minimax(const struct game *game, const void *state, struct search_context *thinking) {
    return choose_by_lead(game, state, thinking, thinking->depth);
}
