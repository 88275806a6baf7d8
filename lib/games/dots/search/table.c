#include "games/dots/search/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/machine.h"

enum { CACHE_LINE = DOTS_BUCKET_ENTRIES * sizeof(struct dots_entry), FIRST_BUCKETS = 1024 };
enum { NODES_BETWEEN_POLLS = 2048 };

struct dots_search *dots_search_new(size_t table_bytes, int chains) {
    /* Each graph is smaller than its parent, apart from a few copies. A nimstring search, whose
     * regions are never large, pushes two graphs per move, with each long chain in them twice. */
    const size_t stack = DOTS_LINES_MAX + chains * (chains / 2 + 4 * NIMSTRING_MOVES_MAX + 16);
    const size_t buckets = MIN(MAX(table_bytes / CACHE_LINE, 1), UINT32_MAX);
    const size_t bytes =
        sizeof(struct dots_search) + (buckets + 1) * CACHE_LINE + stack * sizeof(struct dots_chain);
    struct dots_search *search = machine_allocate_table(bytes);
    if (!search)
        return NULL;
    char *table = (char *)(search + 1);
    search->entries = (struct dots_entry *)(table + -(uintptr_t)table % CACHE_LINE);
    search->stack = (struct dots_chain *)(search->entries + buckets * DOTS_BUCKET_ENTRIES);
    search->buckets_max = buckets;
    dots_clear_table(search);
    return search;
}

void dots_clear_table(struct dots_search *search) {
    search->buckets = search->buckets_max;
    while (search->buckets >= 2 * FIRST_BUCKETS)
        search->buckets /= 2;
    search->filled = 0;
    memset(search->entries, 0, search->buckets * CACHE_LINE);
    memset(search->history, 0, sizeof search->history);
}

void dots_allow_nodes(struct dots_search *search, uint64_t nodes) {
    search->node_limit = search->nodes + MIN(nodes, UINT64_MAX - search->nodes);
    search->next_poll = search->nodes;
    search->stopped = false;
}

bool dots_count_nodes(struct dots_search *search, int nodes) {
    search->nodes += nodes;
    if (search->nodes >= search->next_poll) {
        search->next_poll = MIN(search->nodes + NODES_BETWEEN_POLLS, search->node_limit);
        search->stopped |=
            search->nodes >= search->node_limit || deadline_passed(&search->deadline);
        if (search->progress)
            search->progress(&search->so_far, search->nodes);
    }
    return !search->stopped;
}

/* Replaces the entry with the same key, or else the entry that took the least work. */
static void insert(struct dots_search *search, struct dots_entry entry) {
    struct dots_entry *bucket = dots_bucket(search, entry.key), *victim = bucket;
    for (struct dots_entry *at = bucket; at < bucket + DOTS_BUCKET_ENTRIES; at++) {
        if (at->key == entry.key) {
            entry.work = MAX(entry.work, at->work);
            victim = at;
            break;
        }
        if (at->work < victim->work)
            victim = at;
    }
    search->filled += victim->work == 0;
    *victim = entry;
}

/* Bucket i splits into 2i and 2i + 1, so working downwards overwrites nothing. */
static void double_table(struct dots_search *search) {
    search->filled = 0;
    search->buckets *= 2;
    for (size_t i = search->buckets / 2; i-- > 0;) {
        struct dots_entry old[DOTS_BUCKET_ENTRIES];
        memcpy(old, search->entries + i * DOTS_BUCKET_ENTRIES, sizeof old);
        memset(search->entries + 2 * i * DOTS_BUCKET_ENTRIES, 0, 2 * sizeof old);
        for (int j = 0; j < DOTS_BUCKET_ENTRIES && old[j].work; j++)
            insert(search, old[j]);
    }
}

void dots_store(struct dots_search *search, struct dots_entry entry, uint64_t since) {
    if (search->stopped)
        return;
    if (search->filled > search->buckets * DOTS_BUCKET_ENTRIES / 2 &&
        2 * search->buckets <= search->buckets_max)
        double_table(search);
    entry.work = bit_length(search->nodes - since);
    insert(search, entry);
}
