#include "core/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

enum { NODES_PER_CLOCK_CHECK = 4096 };

/* A depth-first search. Each ply keeps its state and its moves on top of two stacks. */
struct search {
    const struct game *game;
    struct deadline deadline;
    int player; /* the maximising player */
    char *states;
    int *moves;
    size_t move_capacity;
    uint64_t nodes;
    bool stopped, reached_horizon;
};

bool deadline_passed(const struct deadline *deadline) {
    if (deadline->stop && *deadline->stop)
        return true;
    if (deadline->checks_left && --*deadline->checks_left <= 0)
        return true;
    return deadline->at > 0 && machine_seconds() >= deadline->at;
}

static struct search search_begin(const struct game *game, const void *state, int player,
                                  int depth) {
    char *states = allocate(depth + 1, game->state_size);
    memcpy(states, state, game->state_size);
    return (struct search){.game = game, .player = player, .states = states};
}

static void search_end(struct search *search) {
    free(search->states);
    free(search->moves);
}

/* Pushes the state's legal moves at index `top` of the move stack, and returns their number. */
static int push_moves(struct search *search, const char *state, size_t top) {
    search->moves =
        reserve(search->moves, &search->move_capacity, top + search->game->max_moves, sizeof(int));
    return search->game->moves(state, search->moves + top);
}

/* Plays search->moves[index] on a copy of the state, so that nothing has to be undone (copy-make).
 * The copy goes in the next slot of the stack. */
static char *push_child(const struct search *search, char *state, size_t index) {
    char *child = memcpy(state + search->game->state_size, state, search->game->state_size);
    search->game->play(child, search->moves[index]);
    return child;
}

static uint64_t perft(struct search *search, char *state, size_t top, int depth) {
    if (depth == 0 || search->game->turn(state) == TURN_OVER)
        return 1;
    const int count = push_moves(search, state, top);
    if (depth == 1)
        return count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++)
        total += perft(search, push_child(search, state, top + i), top + count, depth - 1);
    return total;
}

uint64_t search_perft(const struct game *game, const void *state, int depth) {
    struct search search = search_begin(game, state, 1, depth);
    const uint64_t total = perft(&search, search.states, 0, depth);
    search_end(&search);
    return total;
}

/* Fail-hard alpha-beta (Knuth and Moore, 1975). Values are always search->player's: this is
 * minimax rather than negamax, because turns need not alternate. */
static int alpha_beta(struct search *search, char *state, size_t top, int depth, int alpha,
                      int beta) {
    const int turn = search->game->turn(state);
    if (++search->nodes % NODES_PER_CLOCK_CHECK == 0 && deadline_passed(&search->deadline))
        search->stopped = true;
    if (depth == 0 || turn == TURN_OVER) {
        search->reached_horizon |= turn != TURN_OVER;
        return game_lead(search->game, state, search->player);
    }
    const int count = push_moves(search, state, top);
    for (int i = 0; i < count && alpha < beta && !search->stopped; i++) {
        char *child = push_child(search, state, top + i);
        const int value = alpha_beta(search, child, top + count, depth - 1, alpha, beta);
        if (turn == search->player)
            alpha = MAX(alpha, value);
        else
            beta = MIN(beta, value);
    }
    return turn == search->player ? alpha : beta;
}

int choose_random(const struct game *game, const void *state, struct search_context *context) {
    int moves[game->max_moves];
    return moves[rng_below(context->rng, game->moves(state, moves))];
}

/* The first of the best among the root's `count` moves. */
static struct search_result search_root(struct search *search, int count, int depth) {
    struct search_result best = {.value = INT_MIN, .move = search->moves[0]};
    search->reached_horizon = false;
    for (int i = 0; i < count && !search->stopped; i++) {
        char *child = push_child(search, search->states, i);
        const int value = alpha_beta(search, child, count, depth - 1, best.value, INT_MAX);
        if (value > best.value)
            best = (struct search_result){.value = value, .move = search->moves[i]};
    }
    return best;
}

/* Shuffles the moves first, so that ties are broken at random. With a clock it uses iterative
 * deepening, and keeps the result of the last complete iteration. */
int choose_minimax(const struct game *game, const void *state, struct search_context *context) {
    struct search search = search_begin(game, state, game->turn(state), context->depth);
    search.deadline = context->deadline;
    const int count = push_moves(&search, state, 0);
    rng_shuffle(context->rng, search.moves, count, sizeof *search.moves);

    struct search_result best = {.move = search.moves[0]};
    int completed = 0;
    for (int depth = search.deadline.at > 0 ? 1 : context->depth; depth <= context->depth;
         depth++) {
        const struct search_result result = search_root(&search, count, depth);
        if (search.stopped)
            break;
        best = result;
        completed = depth;
        if (!search.reached_horizon)
            break;
    }
    if (context->reason && completed)
        text_printf(context->reason, "The best lead %d move%s ahead is %+d.", completed,
                    completed == 1 ? "" : "s", best.value);
    search_end(&search);
    return best.move;
}
