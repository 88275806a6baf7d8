/* The random streams derived from a game's seed. Each use has its own, so that one player's choices
 * never affect chance or the other player. Users keep seeds, so these numbers must not change. */
#pragma once

enum stream {
    STREAM_DEAL,
    STREAM_PLAYER1,
    STREAM_PLAYER2,
    STREAM_DICE,
    STREAM_OPENING,
    STREAM_RESAMPLE1,
    STREAM_RESAMPLE2,
};
