#include "game/analysis.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"

/* The value is `player`'s, whoever is to move. The question gets a share of the clock, and looks
 * `nearer` moves less far ahead. */
static struct verdict ask(const struct analyst *analyst, const void *state, int player, int shares,
                          int nearer) {
    const struct game *game = analyst->game;
    const struct solver *solver = game->solver;
    const int turn = game->turn(state);
    if (turn == TURN_OVER)
        return (struct verdict){solver->final_lead ? solver->final_lead(state, player)
                                                   : game_lead(game, state, player),
                                NO_MOVE, true};
    struct search search = analyst->search;
    search.deadline.at = analyst->seconds > 0 ? machine_seconds() + analyst->seconds / shares : 0;
    search.depth = search.depth ? MAX(search.depth - nearer, 1) : 0;
    struct verdict verdict = solver->solve(analyst->tables, state, &search);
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

static void add_verdict(const struct game *game, const void *state, struct verdict verdict,
                        struct text *out) {
    game->write(state, FORM_LINE, out);
    add_value(verdict.value, verdict.proven, out);
    add_move(game, verdict.move, out);
    text_add_char(out, '\n');
}

void analyse_position(const struct analyst *analyst, const void *state, struct text *out) {
    const struct game *game = analyst->game;
    int player = game->turn(state);
    if (player == TURN_OVER)
        player = game->solver->mover ? game->solver->mover(state) : 1;
    add_verdict(game, state, ask(analyst, state, player, 1, 0), out);
}

void analyse_moves(const struct analyst *analyst, const void *state, struct text *out) {
    const struct game *game = analyst->game;
    int moves[MOVES_MAX];
    const int count = game->moves(state, moves);
    struct verdict *verdicts = allocate(count, sizeof *verdicts);
    for (int i = 0; i < count; i++) {
        void *child = game_copy(game, state);
        game->play(child, moves[i]);
        struct verdict verdict = ask(analyst, child, game->turn(state), count, 1);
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

/* One search for each position serves both the move into it and the move out of it. */
void analyse_record(const struct analyst *analyst, const struct record *record, struct text *out) {
    const struct game *game = analyst->game;
    struct verdict before = ask(analyst, record->start, 1, 1, 0);
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        const struct verdict after = ask(analyst, walk.state, 1, 1, 0);
        const int player = game->turn(walk.before), sign = player == 1 ? 1 : -1;
        const int lost = walk.move == before.move ? 0 : MAX(0, sign * (before.value - after.value));
        text_printf(out, "%zu\t%d", walk.played, player);
        add_move(game, walk.move, out);
        add_value(sign * after.value, after.proven, out);
        add_value(lost, before.proven && after.proven, out);
        add_move(game, lost ? before.move : NO_MOVE, out);
        text_add_char(out, '\n');
        before = after;
    }
}
