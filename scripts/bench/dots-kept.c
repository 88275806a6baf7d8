/* dots-kept DOTS LINES POSITIONS: how many won positions expert keeps with its next line. Each is
 * a square board with this many random safe lines, and is judged by a search with no limit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/dots/search/search.h"

enum { TABLE_BYTES = 1 << 30 };

static int choose(const char *name, const struct dots *board, struct rng *rng) {
    const struct strategy *strategy = dots_strategies;
    while (strcmp(strategy->name, name) != 0)
        strategy++;
    struct search_context context = {.rng = rng, .level = strategy->level};
    const int move = strategy->choose(&dots_game, board, &context);
    free(context.memory);
    return move;
}

static bool graph_reaches(struct dots_search *search, const struct dots_graph *graph, int target) {
    dots_allow_nodes(search, UINT64_MAX);
    target = round_to_parity(graph, target);
    return dots_find_cut(search, graph, target, DOTS_FULL_DEPTH, NULL) != NO_CHAIN;
}

/* Whether the player to move can end with this lead, by taking what is offered or by declining. */
static bool reaches(struct dots_search *search, const struct dots *board, int lead) {
    struct dots_graph graph;
    const struct dots_offer offer = graph_from_board(board, search->stack, &graph).offer;
    const int needed = lead - dots_lead(board) - offer.coins;
    if (graph_reaches(search, &graph, needed))
        return true;
    return offer.handout && !graph_reaches(search, &graph, 1 - needed - 2 * offer.handout);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: dots-kept DOTS LINES POSITIONS\n", stderr);
        return 2;
    }
    const int dots = (int)strtol(argv[1], NULL, 10), lines = (int)strtol(argv[2], NULL, 10);
    const int positions = (int)strtol(argv[3], NULL, 10);
    struct dots_search *search = check_allocation(dots_solver.open(TABLE_BYTES));
    int won = 0, kept = 0;
    double total = 0, longest = 0;
    for (int i = 0; i < positions; i++) {
        struct rng rng = rng_stream(1, i);
        struct dots board;
        dots_clear(&board, dots, dots);
        for (int line = 0; line < lines; line++)
            dots_play(&board, choose("beginner", &board, &rng));
        dots_clear_table(search);
        if (!reaches(search, &board, 1))
            continue;
        const clock_t start = clock();
        const int move = choose("expert", &board, &rng), mover = board.mover;
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        total += seconds;
        longest = MAX(longest, seconds);
        dots_play(&board, move);
        won++;
        kept += board.mover == mover ? reaches(search, &board, 1) : !reaches(search, &board, 0);
    }
    printf("%dx%d after %d lines: expert keeps %d of %d won positions, in %.2f s each and %.2f s "
           "at most\n",
           dots, dots, lines, kept, won, total / MAX(won, 1), longest);
    free(search);
    return 0;
}
