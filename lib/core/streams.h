/* The streams of a game's seed. Each use has its own, so that one player's choices never change
 * the dice or the other's luck. Users keep seeds, so these numbers stay. */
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
