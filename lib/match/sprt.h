/* A sequential probability ratio test (SPRT) of one player's lead over another. */
#pragma once

#include <stdint.h>

/* A pair of games on one opening is worth 0, 1/2, 1, 3/2 or 2 points. */
enum { SPRT_PAIR_SCORES = 5 };

enum sprt_verdict { SPRT_UNDECIDED, SPRT_ACCEPT_H0, SPRT_ACCEPT_H1 };

struct sprt {
    double elo0, elo1;                /* the lead under the hypotheses H0 and H1; elo0 < elo1 */
    uint64_t pairs[SPRT_PAIR_SCORES]; /* how many pairs won each number of half points */
};

/* ln(0.95 / 0.05): with this bound, each of the two wrong verdicts has a probability of 5%. */
#define SPRT_BOUND 2.9444389791664403

/* The log-likelihood ratio of H1 to H0. The test ends when it passes SPRT_BOUND either way. */
double sprt_llr(const struct sprt *sprt);
enum sprt_verdict sprt_verdict(const struct sprt *sprt);
