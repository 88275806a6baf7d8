#include "games/dots/reasons.h"

#include "games/dots/search/chains.h"

enum { VALUES_SHOWN = 8 };

void explain_free_box(const struct dots *board, struct capture capture, struct text *out) {
    if (!out)
        return;
    struct dots after = *board;
    dots_play(&after, capture.take);
    const bool closes_two = dots_boxes_left(board) - dots_boxes_left(&after) == 2;
    text_add(out, closes_two ? "Takes two boxes" : "Takes a box");
    text_add(out, capture.offer.handout ? ", and keeps the choice of double-dealing."
                                        : ": there is no double-dealing move to weigh.");
}

static void add_proof(int lead, bool exact, struct text *out) {
    text_printf(out, " Best play ends %s%+d.", exact ? "" : "no worse than ", lead);
}

static void add_nim_sum(const struct nimstring *nimstring, struct text *out) {
    if (nimstring->count == 0) {
        text_add(out, " Only loony moves are left.");
    } else if (nimstring->count == 1) {
        text_printf(out, " The one region in play has the nimstring value %d.", nimstring->sum);
    } else {
        text_printf(out, " The nimstring values of the %d regions,", nimstring->count);
        for (int i = 0; i < nimstring->count && i < VALUES_SHOWN; i++)
            text_printf(out, " %d", nimstring->values[i]);
        text_printf(out, "%s, have the nim-sum %d.", nimstring->count > VALUES_SHOWN ? " ..." : "",
                    nimstring->sum);
    }
}

void explain_offer(struct offer offer, const struct plan *plan, int lead, struct text *out) {
    if (!out)
        return;
    if (plan->value < -offer.handout)
        text_printf(out, "Double-deals: gives away the last %s to keep control.",
                    offer.handout == 2 ? "two boxes of the chain" : "four boxes of the loop");
    else
        text_printf(out, "Takes all: double-dealing would gain no more than the %d boxes it costs.",
                    offer.handout);
    if (plan->grounds == BY_PROOF)
        add_proof(lead + offer_value(offer, plan->value), true, out);
    else if (plan->grounds == BY_NIMSTRING)
        add_nim_sum(&plan->nimstring, out);
}

static void add_move(const struct web *web, int cut, struct text *out) {
    const struct strand strand = web->strands[cut];
    const struct census census = take_census(web);
    const bool sacrifice = census.cuts[0] > 0;
    if (is_loony(strand))
        text_printf(out, "Opens a %s of %d, a loony move%s.",
                    strand_is_loop(strand) ? "loop" : "chain", strand.coins,
                    census_is_loony(&census) ? ", as is every move left" : "");
    else if (strand.coins == 0)
        text_add(out, "Plays a safe line.");
    else if (strand.coins == 1)
        text_add(out, sacrifice ? "Sacrifices a box." : "Gives away one box.");
    else
        text_printf(out, "%s two boxes by a hard-hearted handout, which cannot be declined.",
                    sacrifice ? "Sacrifices" : "Gives away");
}

/* Strings less coins falls by one with each turn, unless it opens a loop. So the number of long
 * chains settles how many other turns there are, and who has the last of them. */
static void add_long_chain_rule(const struct web *web, struct text *out) {
    text_printf(out,
                " By the long chain rule, control needs an %s number of long chains from here.",
                web_turns(web) % 2 ? "even" : "odd");
}

void explain_cut(const struct web *web, const struct plan *plan, int lead, struct text *out) {
    if (!out)
        return;
    const struct census census = take_census(web);
    add_move(web, plan->cut, out);
    if (plan->grounds == BY_NIMSTRING && !census_is_loony(&census)) {
        add_nim_sum(&plan->nimstring, out);
        text_add(out, plan->nimstring.sum ? " This move leaves 0, which wins control."
                                          : " So the other player can win control.");
    } else if (census_is_loony(&census) && census.jointed == 0) {
        text_printf(out, " The controlled value of %d long chain%s and %d loop%s is %d.",
                    census.chains, census.chains == 1 ? "" : "s", census.loops,
                    census.loops == 1 ? "" : "s", controlled_value(&census, web->coins));
    } else if (plan->grounds == BY_SAMPLING && !census_is_loony(&census)) {
        add_long_chain_rule(web, out);
    }
    if (plan->grounds == BY_PROOF || plan->grounds == BY_BOUND)
        add_proof(lead + plan->value, plan->grounds == BY_PROOF, out);
}
