#include "games/dots/search/graph.h"

#include <string.h>

#include "base/memory.h"

enum { COLOURING_ROUNDS = 2 };

static struct strand remove_strand(struct web *web, int index) {
    const struct strand strand = web->strands[index];
    web->strands[index] = web->strands[--web->count];
    return strand;
}

static int far_end(struct strand strand, int end) {
    return strand.ends[0] + strand.ends[1] - end;
}

/* A joint has lost a string or two. With two left it is a joint no more, and with one it falls,
 * along with its last strand. Returns how many coins fell. */
static int loosen(struct web *web, int joint) {
    int held[5], count = 0;
    if (joint < FIRST_JOINT)
        return 0;
    /* With no branches: a place is written over until an end that is held keeps it. */
    for (int i = 0; i < web->count; i++) {
        held[count] = i;
        count += web->strands[i].ends[0] == joint;
        held[count] = i;
        count += web->strands[i].ends[1] == joint;
    }
    if (count == 1) {
        const struct strand stem = remove_strand(web, held[0]);
        return 1 + stem.coins + loosen(web, far_end(stem, joint));
    }
    if (count == 2) {
        struct strand *first = &web->strands[held[0]];
        if (held[0] == held[1]) {
            *first = strand_between(NO_END, NO_END, first->coins + 1, first->line);
        } else {
            const struct strand second = remove_strand(web, held[1]);
            *first = strand_between(far_end(*first, joint), far_end(second, joint),
                                    first->coins + 1 + second.coins, first->line);
        }
    }
    return 0;
}

/* Two coins are cut apart, the hard-hearted handout, so that only a long strand can be declined. */
struct offer web_cut(struct web *web, int index) {
    const struct strand cut = remove_strand(web, index);
    int coins = cut.coins + loosen(web, cut.ends[0]);
    if (cut.ends[1] != cut.ends[0])
        coins += loosen(web, cut.ends[1]);
    web->coins -= coins;
    return (struct offer){coins, strand_is_loop(cut) ? 4 : coins >= LONG_CHAIN ? 2 : 0};
}

struct web web_next(const struct web *web) {
    struct strand *room = web->strands + web->count;
    memcpy(room, web->strands, web->count * sizeof *room);
    return (struct web){room, web->count, web->coins};
}

void web_count_strings(const struct web *web, uint8_t strings[static ENDS_MAX]) {
    memset(strings, 0, ENDS_MAX);
    for (int i = 0; i < web->count; i++)
        strings[web->strands[i].ends[0]]++, strings[web->strands[i].ends[1]]++;
    strings[GROUND] = strings[NO_END] = 0;
}

int web_turns(const struct web *web) {
    int strings = 0;
    for (int i = 0; i < web->count; i++)
        strings += web->strands[i].coins + !strand_is_loop(web->strands[i]);
    return strings - web->coins;
}

static uint32_t blend(uint32_t colour, uint32_t coins) {
    const uint32_t product = (colour + coins * 0x632BE5AB) * 0x9E3779B1;
    return product ^ product >> 15;
}

/* Each round colours a joint by its strands and the colours at their far ends, so that a colour
 * tells what the web looks like from there (Weisfeiler and Leman). */
static uint32_t *colour_joints(const struct web *web, const uint16_t *joints, int joint_count,
                               struct labels *labels) {
    uint32_t *old = labels->colours[0], *new = labels->colours[1];
    for (int i = 0; i < joint_count; i++)
        old[joints[i]] = 1;
    for (int round = 0; round < COLOURING_ROUNDS; round++) {
        old[GROUND] = 2;
        for (int i = 0; i < joint_count; i++)
            new[joints[i]] = old[joints[i]];
        for (const struct strand *at = web->strands; at < web->strands + web->count; at++) {
            new[at->ends[0]] += blend(old[at->ends[1]], at->coins);
            new[at->ends[1]] += blend(old[at->ends[0]], at->coins);
        }
        uint32_t *const spare = old;
        old = new, new = spare;
    }
    return old;
}

static int list_joints(const struct web *web, uint16_t *joints, bool *listed) {
    int count = 0;
    listed[GROUND] = listed[NO_END] = true;
    for (int i = 0; i < web->count; i++)
        for (int side = 0; side < 2; side++) {
            const int end = joints[count] = web->strands[i].ends[side];
            count += !listed[end];
            listed[end] = true;
        }
    for (int i = 0; i < count; i++)
        listed[joints[i]] = false;
    return count;
}

/* Colours alone could make two shapes look alike. Giving every joint a label of its own, chosen by
 * its colour, cannot: the labelled strands spell out the whole web. */
uint64_t web_key(const struct web *web, struct labels *labels) {
    uint16_t joints[ENDS_MAX];
    const int joint_count = list_joints(web, joints, labels->taken);
    uint32_t *label = colour_joints(web, joints, joint_count, labels);
    label[GROUND] = GROUND, label[NO_END] = NO_END;
    for (int i = 0; i < joint_count; i++) {
        uint32_t choice = label[joints[i]] % LABELS;
        while (labels->taken[choice])
            choice = (choice + 1) % LABELS;
        labels->taken[label[joints[i]] = choice] = true;
    }
    uint64_t key = 0;
    for (const struct strand *at = web->strands; at < web->strands + web->count; at++) {
        const uint64_t one = label[at->ends[0]], other = label[at->ends[1]];
        key += mix64(MIN(one, other) << 32 | MAX(one, other) << 16 | (at->coins + 1));
    }
    for (int i = 0; i < joint_count; i++)
        labels->taken[label[joints[i]]] = false;
    return key;
}

static int find_region(uint16_t *regions, int joint) {
    while (regions[joint] != joint)
        joint = regions[joint] = regions[regions[joint]];
    return joint;
}

int web_regions(const struct web *web, int limit, uint16_t regions[static ENDS_MAX]) {
    const struct strand *const end = web->strands + web->count;
    int cycles = 0;
    for (const struct strand *at = web->strands; at < end; at++)
        regions[at->ends[0]] = at->ends[0], regions[at->ends[1]] = at->ends[1];
    for (const struct strand *at = web->strands; at < end; at++) {
        if (at->ends[0] == GROUND || at->coins >= limit)
            continue;
        const int one = find_region(regions, at->ends[0]);
        const int other = find_region(regions, at->ends[1]);
        cycles += one == other;
        regions[one] = other;
    }
    for (const struct strand *at = web->strands; at < end; at++)
        for (int side = 0; side < 2; side++)
            regions[at->ends[side]] = find_region(regions, at->ends[side]);
    return cycles;
}
