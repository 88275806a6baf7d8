#include "games/dots/search/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

enum { CACHE_LINE = 64, BUCKET = CACHE_LINE / sizeof(struct entry), FIRST_BUCKETS = 1024 };
enum { NODES_BETWEEN_LOOKS = 2048 };
static const double SECONDS_BETWEEN_REPORTS = 0.2;

struct analysis *analysis_open(size_t table_bytes, int strands) {
    /* Each web is smaller than its parent, but for a few copies. A line of nimstring regions, which
     * are never large, holds two webs a move, and each long strand twice. */
    const size_t room = DOTS_LINES_MAX + strands * (strands / 2 + 4 * REGION_MOVES_MAX + 16);
    const size_t buckets = MIN(MAX(table_bytes / CACHE_LINE, 1), UINT32_MAX);
    struct analysis *analysis =
        calloc(1, sizeof *analysis + (buckets + 1) * CACHE_LINE + room * sizeof(struct strand));
    if (!analysis)
        return NULL;
    char *table = (char *)(analysis + 1);
    analysis->entries = (struct entry *)(table + -(uintptr_t)table % CACHE_LINE);
    analysis->room = (struct strand *)(analysis->entries + buckets * BUCKET);
    analysis->buckets_max = buckets;
    analysis_forget(analysis);
    return analysis;
}

void analysis_forget(struct analysis *analysis) {
    analysis->buckets = analysis->buckets_max;
    while (analysis->buckets >= 2 * FIRST_BUCKETS)
        analysis->buckets /= 2;
    analysis->filled = 0;
    memset(analysis->entries, 0, analysis->buckets * CACHE_LINE);
    memset(analysis->history, 0, sizeof analysis->history);
}

void analysis_allow(struct analysis *analysis, uint64_t nodes) {
    analysis->node_limit = analysis->nodes + MIN(nodes, UINT64_MAX - analysis->nodes);
    analysis->next_look = analysis->nodes;
    analysis->stopped = false;
}

static void look_up_from_work(struct analysis *analysis) {
    analysis->next_look = MIN(analysis->nodes + NODES_BETWEEN_LOOKS, analysis->node_limit);
    analysis->stopped |=
        analysis->nodes >= analysis->node_limit || deadline_passed(&analysis->deadline);
    if (analysis->progress && machine_seconds() >= analysis->next_progress) {
        analysis->next_progress = machine_seconds() + SECONDS_BETWEEN_REPORTS;
        analysis->progress(&analysis->so_far, analysis->nodes);
    }
}

bool analysis_spend(struct analysis *analysis, int nodes) {
    analysis->nodes += nodes;
    if (analysis->nodes >= analysis->next_look)
        look_up_from_work(analysis);
    return !analysis->stopped;
}

static struct entry *bucket_of(const struct analysis *analysis, uint64_t key) {
    return analysis->entries + BUCKET * ((key >> 32) * analysis->buckets >> 32);
}

const struct entry *analysis_find(const struct analysis *analysis, uint64_t key) {
    const struct entry *bucket = bucket_of(analysis, key);
    for (int i = 0; i < BUCKET; i++)
        if (bucket[i].key == key && bucket[i].effort)
            return &bucket[i];
    return NULL;
}

/* An entry takes its own place, or else that of the one quickest to work out again. */
static void place(struct analysis *analysis, struct entry entry) {
    struct entry *bucket = bucket_of(analysis, entry.key), *spot = bucket;
    for (struct entry *at = bucket; at < bucket + BUCKET; at++) {
        if (at->key == entry.key) {
            entry.effort = MAX(entry.effort, at->effort);
            spot = at;
            break;
        }
        if (at->effort < spot->effort)
            spot = at;
    }
    analysis->filled += spot->effort == 0;
    *spot = entry;
}

/* Bucket i splits into 2i and 2i + 1, so going from the top overwrites nothing. */
static void double_table(struct analysis *analysis) {
    analysis->filled = 0;
    analysis->buckets *= 2;
    for (size_t i = analysis->buckets / 2; i-- > 0;) {
        struct entry old[BUCKET];
        memcpy(old, analysis->entries + i * BUCKET, sizeof old);
        memset(analysis->entries + 2 * i * BUCKET, 0, 2 * sizeof old);
        for (int j = 0; j < BUCKET && old[j].effort; j++)
            place(analysis, old[j]);
    }
}

void analysis_keep(struct analysis *analysis, struct entry entry, uint64_t since) {
    if (analysis->stopped)
        return;
    if (analysis->filled > analysis->buckets * BUCKET / 2 &&
        2 * analysis->buckets <= analysis->buckets_max)
        double_table(analysis);
    entry.effort = doublings(analysis->nodes - since);
    place(analysis, entry);
}
