#include "core/analysis.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"

void *analyser_open_tables(const struct game *game, uint64_t *megabytes) {
    for (*megabytes = game->solver->table_megabytes;; *megabytes /= 2) {
        void *tables = game->solver->open(*megabytes << 20);
        if (tables || *megabytes <= 1)
            return tables;
    }
}

/* The options for one of `shares` searches that must all finish by the time `end`. */
static struct search_options share_of_clock(const struct analyser *analyser, double end,
                                            int shares) {
    struct search_options options = analyser->search;
    const double now = machine_seconds();
    options.deadline.at = analyser->seconds > 0 ? now + MAX(end - now, 0) / shares : 0;
    return options;
}

static struct search_options whole_clock(const struct analyser *analyser) {
    return share_of_clock(analyser, machine_seconds() + analyser->seconds, 1);
}

/* Returns the value for `player`, whoever is to move. */
static struct search_result solve_for(const struct analyser *analyser, const void *state,
                                      int player, struct search_options options) {
    const struct game *game = analyser->game;
    const struct solver *solver = game->solver;
    const int turn = game->turn(state);
    if (turn == TURN_OVER) {
        const int lead =
            solver->final_lead ? solver->final_lead(state, player) : game_lead(game, state, player);
        return (struct search_result){.value = lead, .move = NO_MOVE, .proven = true};
    }
    struct search_result result = solver->solve(analyser->tables, state, &options);
    result.value = turn == player ? result.value : -result.value;
    return result;
}

struct search_result analyse_move(const struct analyser *analyser, const void *state, int move) {
    void *child = game_copy(analyser->game, state);
    analyser->game->play(child, move);
    const struct search_result result =
        solve_for(analyser, child, analyser->game->turn(state), whole_clock(analyser));
    free(child);
    return result;
}

static void add_value(int value, bool proven, struct text *out) {
    text_printf(out, "\t%s%d", proven ? "" : "~", value);
}

static void add_move(const struct game *game, int move, struct text *out) {
    text_add(out, move == NO_MOVE ? "\t-" : "\t");
    if (move != NO_MOVE)
        game_add_move(game, move, out);
}

static void add_result(const struct game *game, const void *state, struct search_result result,
                       struct text *out) {
    game->write(state, POSITION_LINE, out);
    add_value(result.value, result.proven, out);
    add_move(game, result.move, out);
    text_add_char(out, '\n');
}

struct search_result analyse_state(const struct analyser *analyser, const void *state) {
    const struct game *game = analyser->game;
    int player = game->turn(state);
    if (player == TURN_OVER)
        player = game->solver->mover ? game->solver->mover(state) : 1;
    return solve_for(analyser, state, player, whole_clock(analyser));
}

void analyse_position(const struct analyser *analyser, const void *state, struct text *out) {
    add_result(analyser->game, state, analyse_state(analyser, state), out);
}

void analyse_moves(const struct analyser *analyser, const void *state, struct text *out) {
    const struct game *game = analyser->game;
    const double end = machine_seconds() + analyser->seconds;
    int moves[game->max_moves];
    const int count = game->moves(state, moves), player = game->turn(state);
    const bool passes = game_forced_pass(game, state) != NO_MOVE;
    struct search_result *results = allocate(count, sizeof *results);
    for (int i = 0; i < count; i++) {
        void *child = game_copy(game, state);
        game->play(child, moves[i]);
        struct search_options options = share_of_clock(analyser, end, count - i);
        /* As in the solvers, neither a pass nor a move that keeps the turn uses any depth. */
        if (options.depth > 1 && !passes && game->turn(child) != player)
            options.depth--;
        struct search_result result = solve_for(analyser, child, player, options);
        result.move = moves[i];
        free(child);
        int place = i; /* a stable insertion sort, best first */
        for (; place > 0 && results[place - 1].value < result.value; place--)
            results[place] = results[place - 1];
        results[place] = result;
    }
    for (int i = 0; i < count; i++)
        add_result(game, state, results[i], out);
    if (count == 0)
        analyse_position(analyser, state, out);
    free(results);
}

/* One search of each position serves both the move into it and the move out of it. Estimates are
 * biased by who is to move (the odd-even effect), so before a move is called a mistake, the
 * position after the better move is searched too, and the two are compared like for like. */
struct move_loss *analyse_record(const struct analyser *analyser, const struct record *record,
                                 struct text *out) {
    const struct game *game = analyser->game;
    struct move_loss *losses = allocate(record->move_count, sizeof *losses);
    struct search_result before = solve_for(analyser, record->start, 1, whole_clock(analyser));
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        const struct search_result after =
            solve_for(analyser, walk.state, 1, whole_clock(analyser));
        const int player = game->turn(walk.before), sign = player == 1 ? 1 : -1;
        int lost = walk.move == before.move ? 0 : sign * (before.value - after.value);
        if (lost > 0 && !before.proven)
            lost = analyse_move(analyser, walk.before, before.move).value - sign * after.value;
        const struct move_loss loss = {.value = sign * after.value,
                                       .lost = MAX(lost, 0),
                                       .better = lost > 0 ? before.move : NO_MOVE,
                                       .proven = before.proven && after.proven};
        losses[walk.played - 1] = loss;
        text_printf(out, "%zu\t%d", walk.played, player);
        add_move(game, walk.move, out);
        add_value(loss.value, after.proven, out);
        add_value(loss.lost, loss.proven, out);
        add_move(game, loss.better, out);
        text_add_char(out, '\n');
        before = after;
    }
    return losses;
}
