#include "core/analysis.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"

/* The limits of one of `shares` questions that must all be answered by `end`. */
static struct search_options share_of_clock(const struct analyst *analyst, double end, int shares) {
    struct search_options search = analyst->search;
    const double now = machine_seconds();
    search.deadline.at = analyst->seconds > 0 ? now + MAX(end - now, 0) / shares : 0;
    return search;
}

static struct search_options whole_clock(const struct analyst *analyst) {
    return share_of_clock(analyst, machine_seconds() + analyst->seconds, 1);
}

/* The value is `player`'s, whoever is to move. */
static struct search_result ask(const struct analyst *analyst, const void *state, int player,
                                struct search_options search) {
    const struct game *game = analyst->game;
    const struct solver *solver = game->solver;
    const int turn = game->turn(state);
    if (turn == TURN_OVER)
        return (struct search_result){solver->final_lead ? solver->final_lead(state, player)
                                                         : game_lead(game, state, player),
                                      NO_MOVE, true};
    struct search_result verdict = solver->solve(analyst->tables, state, &search);
    verdict.value = turn == player ? verdict.value : -verdict.value;
    return verdict;
}

static void add_value(int value, bool proven, struct text *out) {
    text_printf(out, "\t%s%d", proven ? "" : "~", value);
}

static void add_move(const struct game *game, int move, struct text *out) {
    text_add(out, move == NO_MOVE ? "\t-" : "\t");
    if (move != NO_MOVE)
        game_add_move(game, move, out);
}

static void add_verdict(const struct game *game, const void *state, struct search_result verdict,
                        struct text *out) {
    game->write(state, POSITION_LINE, out);
    add_value(verdict.value, verdict.proven, out);
    add_move(game, verdict.move, out);
    text_add_char(out, '\n');
}

void analyse_position(const struct analyst *analyst, const void *state, struct text *out) {
    const struct game *game = analyst->game;
    int player = game->turn(state);
    if (player == TURN_OVER)
        player = game->solver->mover ? game->solver->mover(state) : 1;
    add_verdict(game, state, ask(analyst, state, player, whole_clock(analyst)), out);
}

void analyse_moves(const struct analyst *analyst, const void *state, struct text *out) {
    const struct game *game = analyst->game;
    const double end = machine_seconds() + analyst->seconds;
    int moves[game->max_moves];
    const int count = game->moves(state, moves), player = game->turn(state);
    const bool passes = game_forced_pass(game, state) != NO_MOVE;
    struct search_result *verdicts = allocate(count, sizeof *verdicts);
    for (int i = 0; i < count; i++) {
        void *child = game_copy(game, state);
        game->play(child, moves[i]);
        struct search_options search = share_of_clock(analyst, end, count - i);
        /* As in the solvers, neither a pass nor a move that keeps the turn uses any depth. */
        search.depth -= search.depth > 1 && !passes && game->turn(child) != player;
        struct search_result verdict = ask(analyst, child, player, search);
        verdict.move = moves[i];
        free(child);
        int place = i; /* best first, and equals in the game's order */
        for (; place > 0 && verdicts[place - 1].value < verdict.value; place--)
            verdicts[place] = verdicts[place - 1];
        verdicts[place] = verdict;
    }
    for (int i = 0; i < count; i++)
        add_verdict(game, state, verdicts[i], out);
    if (count == 0)
        analyse_position(analyst, state, out);
    free(verdicts);
}

/* What the solver says of the position after a move, for player 1. */
static struct search_result ask_after(const struct analyst *analyst, const void *state, int move) {
    void *child = game_copy(analyst->game, state);
    analyst->game->play(child, move);
    const struct search_result verdict = ask(analyst, child, 1, whole_clock(analyst));
    free(child);
    return verdict;
}

/* One search for each position serves both the move into it and the move out of it. But estimates
 * lean towards one side of the turn, so a move is blamed only once its rival has been weighed from
 * the same side. */
void analyse_record(const struct analyst *analyst, const struct record *record, struct text *out) {
    const struct game *game = analyst->game;
    struct search_result before = ask(analyst, record->start, 1, whole_clock(analyst));
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        const struct search_result after = ask(analyst, walk.state, 1, whole_clock(analyst));
        const int player = game->turn(walk.before), sign = player == 1 ? 1 : -1;
        int lost = walk.move == before.move ? 0 : sign * (before.value - after.value);
        if (lost > 0 && !before.proven)
            lost = sign * (ask_after(analyst, walk.before, before.move).value - after.value);
        text_printf(out, "%zu\t%d", walk.played, player);
        add_move(game, walk.move, out);
        add_value(sign * after.value, after.proven, out);
        add_value(MAX(lost, 0), before.proven && after.proven, out);
        add_move(game, lost > 0 ? before.move : NO_MOVE, out);
        text_add_char(out, '\n');
        before = after;
    }
}
