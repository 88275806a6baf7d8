/* How a game of chance takes its dice or its deck from a file, in place of the seed. */
#pragma once

#include "core/game.h"

/* What may separate dice or cards, as a spreadsheet saves them or a program prints a list. */
#define LIST_SEPARATORS ",;\"'()[]{}"

/* Either hook may be NULL. */
struct fixed_chance {
    /* For --deal: the opening that a deck gives. */
    bool (*deal)(void *state, const struct rules *rules, const char *deck, struct error *error);
    /* For --dice: how many numbers from 1 to die_faces make one move of chance, and that move. */
    int dice, die_faces;
    int (*roll)(const int *faces);
    /* Whether the last move is taken back if the --dice file runs out in this state. */
    bool (*retracts_move)(const void *state);
};
