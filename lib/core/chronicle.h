/* What a game of chance adds to its rules: fixed dice or decks, an account of play for people, and
 * figures over many games. */
#pragma once

#include "base/reader.h"
#include "core/game.h"

enum { TALLIES_MAX = 12 };

/* What may part dice or cards in a file, as a spreadsheet saves them or a program prints a list. */
#define LIST_SEPARATORS ",;\"'()[]{}"

/* Each hook may be NULL. */
struct chronicle {
    /* For --deal: the opening that a deck gives. */
    bool (*deal)(void *state, const struct rules *rules, const char *deck, struct error *error);
    /* For --dice: how many numbers from 1 to die_faces make one move of chance, and that move. */
    int dice, die_faces;
    int (*roll)(const int *faces);

    /* Adds a line for each thing worth telling that the move led to. With no move and no state
     * before, it tells what led to the opening. */
    void (*narrate)(const void *before, int move, const void *after, struct text *out);
    /* Adds the `detail` of a finished game, if it has one. */
    void (*conclude)(const void *start, const int *moves, size_t count, struct text *out);

    /* Adds one game to the sums, and writes the sums as `key: value` lines. */
    void (*tally)(const void *start, const int *moves, size_t count, int64_t sums[TALLIES_MAX]);
    void (*summarise)(const int64_t sums[TALLIES_MAX], struct text *out);
};
