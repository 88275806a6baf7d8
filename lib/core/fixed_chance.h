/* Lets a game of chance take its dice or its deck from a file, instead of from the seed. */
#pragma once

#include "core/game.h"

/* The characters that may separate dice or cards, when saved as CSV or printed as a list. */
#define LIST_SEPARATORS ",;\"'()[]{}"

/* Any hook may be NULL. */
struct fixed_chance {
    /* For --deal: sets the opening that a deck gives. */
    bool (*deal)(void *state, const struct rules *rules, const char *deck, struct error *error);
    /* For --dice: how many numbers from 1 to die_faces make one move of chance, and that move. */
    int dice, die_faces;
    int (*roll)(const int *faces);
    /* Whether the last move is taken back if the --dice file runs out in this state. */
    bool (*retracts_move)(const void *state);
};
