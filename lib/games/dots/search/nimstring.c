/* No one cuts a long strand in nimstring, so it may as well run to the ground. That parts a web
 * into far more regions than the lines part the board. */
#include "games/dots/search/nimstring.h"

#include "base/memory.h"

/* Keeps these entries apart from the others. */
#define NIMSTRING_KEYS UINT64_C(0x6E696D737472696E)

/* A region goes by the number of one of its joints. */
struct regions {
    uint16_t of[ENDS_MAX];    /* by joint */
    uint16_t moves[ENDS_MAX]; /* by region */
    uint16_t names[ENDS_MAX]; /* of those with several moves, the largest last */
    int count;
    int spare_moves; /* regions with one move, such as short chains: each has the value 1 */
};

static void find_regions(const struct web *web, struct regions *regions) {
    const struct strand *const end = web->strands + web->count;
    uint16_t *names = regions->names, *moves = regions->moves;
    web_regions(web, LONG_CHAIN, regions->of);
    regions->count = regions->spare_moves = 0;
    for (const struct strand *at = web->strands; at < end; at++)
        moves[regions->of[at->ends[1]]] = 0;
    for (const struct strand *at = web->strands; at < end; at++) {
        const int name = regions->of[at->ends[1]];
        if (is_loony(*at))
            continue;
        if (name == GROUND || ++moves[name] == 1) {
            regions->spare_moves++;
        } else if (moves[name] == 2) {
            regions->spare_moves--;
            names[regions->count++] = name;
        }
    }
    for (int i = 0, last = regions->count - 1; i < last; i++)
        if (moves[names[i]] > moves[names[last]]) {
            const int larger = names[i];
            names[i] = names[last], names[last] = larger;
        }
}

/* One region as a web of its own, in the room just past the whole. */
static struct web gather(const struct web *web, const struct regions *regions, int index) {
    struct web region = {web->strands + web->count};
    for (const struct strand *at = web->strands; at < region.strands; at++)
        for (int side = !is_loony(*at); side < 2; side++)
            if (regions->of[at->ends[side]] == regions->names[index])
                region.strands[region.count++] =
                    is_loony(*at) ? strand_between(GROUND, at->ends[side], LONG_CHAIN, 0) : *at;
    return region;
}

static bool has_value(struct analysis *analysis, const struct web *web, int value);

bool nim_cut_leaves(struct analysis *analysis, const struct web *web, int index, int value) {
    if (is_loony(web->strands[index]))
        return false;
    struct web rest = web_next(web);
    web_cut(&rest, index);
    return has_value(analysis, &rest, value);
}

/* A region's value is the least that no move leaves. The search gives up once it knows that the
 * value is over `most`, which saves most of the work (Lemoine and Viennot). */
static int region_value(struct analysis *analysis, const struct web *region, int most) {
    analysis_spend(analysis, 1 + region->count / 16);
    const uint64_t key = web_key(region, &analysis->labels) ^ NIMSTRING_KEYS;
    const uint64_t nodes = analysis->nodes;
    const struct entry *found = analysis_find(analysis, key);
    struct entry entry = found ? *found : (struct entry){key};
    while (!entry.settled && entry.excluded <= most && !analysis->stopped) {
        int i = 0;
        while (i < region->count && !analysis->stopped &&
               !nim_cut_leaves(analysis, region, i, entry.excluded))
            i++;
        entry.settled = i == region->count;
        entry.excluded += !entry.settled;
        analysis_keep(analysis, entry, nodes);
    }
    return entry.excluded;
}

static bool has_value(struct analysis *analysis, const struct web *web, int value) {
    struct regions regions;
    find_regions(web, &regions);
    value ^= regions.spare_moves % 2;
    for (int i = 0; i < regions.count && !analysis->stopped; i++) {
        const struct web region = gather(web, &regions, i);
        value ^= region_value(analysis, &region, i + 1 < regions.count ? REGION_MOVES_MAX : value);
    }
    return value == 0;
}

bool nim_solve(struct analysis *analysis, const struct web *web, int moves_max,
               struct nimstring *out) {
    struct regions regions;
    find_regions(web, &regions);
    if (regions.count &&
        regions.moves[regions.names[regions.count - 1]] > MIN(moves_max, REGION_MOVES_MAX))
        return false;
    out->count = regions.count + regions.spare_moves;
    out->sum = 0;
    for (int i = 0; i < out->count; i++) {
        out->values[i] = 1;
        if (i < regions.count) {
            const struct web region = gather(web, &regions, i);
            out->values[i] = region_value(analysis, &region, REGION_MOVES_MAX);
        }
        out->sum ^= out->values[i];
    }
    return !analysis->stopped;
}
