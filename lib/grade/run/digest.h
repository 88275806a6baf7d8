/* A digest of the moves of a match: a fixed number of hexadecimal digits for each game, in order.
 * All students get the same openings and seeds, so code that chooses alike has the same digest. */
#pragma once

#include "grade/rubric/test.h"

enum { DIGEST_DIGITS = 8, DIGEST_SAMPLE_GAMES = 10 };
enum { DIGEST_SAMPLE_SIZE = DIGEST_DIGITS * DIGEST_SAMPLE_GAMES + 1 };

void digest_add_game(struct text *digest, const struct record *record);

/* A budget gives slower code fewer games, so only the games that both digests have are compared. */
bool digests_agree(const char *first, const char *second);

/* Whether the student chose a move in this game and played it to its end. Without such a game, a
 * digest shows only that the code failed. */
bool digest_is_evidence(const struct trial_outcome *outcome);

/* Plays the first few games of a match, up to any fault, for their digest. */
void digest_sample(char sample[DIGEST_SAMPLE_SIZE], const struct test *match,
                   const struct student_code *code);
