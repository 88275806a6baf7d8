#include "games/dots/search/loops.h"

#include <limits.h>

#include "base/memory.h"

enum { CYCLES_MAX = 24 }; /* more would take too long to pack, so they are all counted */
#define LOOP_KEYS UINT64_C(0x6C6F6F7073) /* keeps these entries apart from the others */

static bool touches(struct strand strand, int joint) {
    return strand.ends[0] == joint || strand.ends[1] == joint;
}

/* Cuts away what runs to the ground, and takes out and counts the loops that this leaves. */
static int strip(struct web *web) {
    int loops = 0;
    for (int i = 0; i < web->count; i++) {
        const struct strand strand = web->strands[i];
        if (strand.ends[0] >= FIRST_JOINT)
            continue;
        loops += strand_is_loop(strand);
        web_cut(web, i);
        i = strand_has_joint(strand) ? -1 : i - 1; /* a joint may have joined earlier strands */
    }
    for (int i = 0; i < web->count; i++)
        web->strands[i].coins = LONG_CHAIN;
    return loops;
}

/* How many cycles can be had with no joint in two of them. Uses the web up. */
static int most_loops(struct analysis *analysis, struct web *web) {
    uint16_t regions[ENDS_MAX];
    const int loose = strip(web), cycles = web_regions(web, INT_MAX, regions);
    if (cycles == 0 || cycles > CYCLES_MAX || !analysis_spend(analysis, 1))
        return loose + cycles;
    const uint64_t key = web_key(web, &analysis->labels) ^ LOOP_KEYS, nodes = analysis->nodes;
    const struct entry *found = analysis_find(analysis, key);
    if (found)
        return loose + found->high;

    /* Some strand at each joint is in none of the cycles. Least joint first, so that the same
     * webs are met again. */
    int joint = ENDS_MAX, most = 0;
    for (int i = 0; i < web->count; i++)
        joint = MIN(joint, web->strands[i].ends[0]);
    for (int i = 0; i < web->count; i++)
        if (touches(web->strands[i], joint)) {
            struct web rest = web_next(web);
            web_cut(&rest, i);
            const int loops = most_loops(analysis, &rest);
            most = MAX(most, loops);
        }
    analysis_keep(analysis, (struct entry){key, .high = most}, nodes);
    return loose + most;
}

/* However the joints come apart, the number of chains is the same. The last thing opened is taken
 * whole, which saves at least 4. */
int loony_ceiling(struct analysis *analysis, const struct web *web) {
    struct web copy = web_next(web);
    const int controlled = web->coins - 4 * web_turns(web) + 4;
    const int lead = controlled > 0 ? controlled - 8 * most_loops(analysis, &copy) : 0;
    return -possible_value(web, MAX(lead, 0));
}
