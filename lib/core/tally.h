/* Wins, draws and losses, counted from one player's side. */
#pragma once

#include <stdint.h>

struct tally {
    uint64_t wins, draws, losses;
};

/* Counts one finished game for `player`. `winner` is 1, 2, or 0 for a draw. */
static inline void tally_count(struct tally *tally, int player, int winner) {
    if (winner == 0)
        tally->draws++;
    else if (winner == player)
        tally->wins++;
    else
        tally->losses++;
}

static inline void tally_add(struct tally *total, const struct tally *more) {
    total->wins += more->wins;
    total->draws += more->draws;
    total->losses += more->losses;
}

static inline uint64_t tally_games(const struct tally *tally) {
    return tally->wins + tally->draws + tally->losses;
}

/* One point for a win and half a point for a draw. */
static inline double tally_points(const struct tally *tally) {
    return (double)tally->wins + (double)tally->draws / 2;
}
