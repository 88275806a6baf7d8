/* The generalised SPRT on pentanomial results, as chess engines are tested. A hypothesis fixes only
 * the mean score, so its likelihood is that of the best-fitting distribution with that mean. Draws
 * and lopsided openings therefore need no model. */
#include "match/sprt.h"

#include <math.h>

/* Added to each count, so that a distribution with any mean exists. */
#define PSEUDOCOUNT 1e-3

enum { BISECTIONS = 50 };

static double score_of(int half_points) {
    return (double)half_points / (SPRT_PAIR_SCORES - 1);
}

/* The best fit divides each observed frequency by 1 + multiplier * (score - mean), where the
 * Lagrange multiplier is the root of a decreasing function. */
static double find_multiplier(const struct sprt *sprt, double mean) {
    double low = -1 / (1 - mean), high = 1 / mean;
    for (int step = 0; step < BISECTIONS; step++) {
        const double middle = (low + high) / 2;
        double excess = 0;
        for (int i = 0; i < SPRT_PAIR_SCORES; i++) {
            const double deviation = score_of(i) - mean;
            excess += ((double)sprt->pairs[i] + PSEUDOCOUNT) * deviation / (1 + middle * deviation);
        }
        if (excess > 0)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

/* Up to a constant that is the same for every lead. */
static double log_likelihood(const struct sprt *sprt, double elo) {
    const double mean = 1 / (1 + pow(10, -elo / 400));
    const double multiplier = find_multiplier(sprt, mean);
    double sum = 0;
    for (int i = 0; i < SPRT_PAIR_SCORES; i++)
        if (sprt->pairs[i])
            sum -= (double)sprt->pairs[i] * log1p(multiplier * (score_of(i) - mean));
    return sum;
}

double sprt_llr(const struct sprt *sprt) {
    return log_likelihood(sprt, sprt->elo1) - log_likelihood(sprt, sprt->elo0);
}

enum sprt_verdict sprt_verdict(const struct sprt *sprt) {
    const double llr = sprt_llr(sprt);
    if (llr >= SPRT_BOUND)
        return SPRT_ACCEPT_H1;
    return llr <= -SPRT_BOUND ? SPRT_ACCEPT_H0 : SPRT_UNDECIDED;
}
