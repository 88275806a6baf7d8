/* The search of alphabeta.c, for packed graphs. Cuts and hashes are cheap here, so a node makes its
 * children and looks them up before it searches any: enhanced transposition cutoffs (Plaat and
 * others, 1996). Their buckets are prefetched, so that the cache misses overlap. */
#include "games/dots/search/search.h"

/* Bounds on a value. */
struct range {
    int lower, upper;
};

struct child {
    struct packed_graph graph;
    struct dots_offer offer; /* made by the cut that led here */
    uint64_t key;
    int rank; /* the lowest is searched first */
};

/* A cut is settled once its bounds are on one side of the node's target. */
struct node {
    const struct packed_graph *graph;
    int target;
    struct range best;      /* of the best cut that is settled */
    struct child *children; /* of the cuts that have been made */
    struct child **open;    /* those that are not settled, in order of rank */
    int child_count, open_count;
};

static int parts_value(const struct packed_graph *graph) {
    struct chain_counts counts = {0};
    for (int i = 0; i < graph->part_count; i++) {
        const int part = graph->parts[i];
        if (part < DOTS_LONG_CHAIN) {
            counts.cuts[part]++;
        } else if (part >= PART_LOOP) {
            counts.loops++;
            counts.four_loops += part == PART_LOOP + 4;
        } else {
            counts.long_chains++;
            counts.three_chains += part == 3;
        }
    }
    return chains_value(&counts, graph->coins);
}

static struct range any_value(const struct packed_graph *graph) {
    return (struct range){.lower = -graph->coins, .upper = graph->coins};
}

/* What is known of a graph's value without a search. */
static inline struct range known_range(const struct dots_search *search,
                                       const struct packed_graph *graph, uint64_t key) {
    if (graph->joints == 0) {
        const int value = parts_value(graph);
        return (struct range){.lower = value, .upper = value};
    }
    const struct dots_entry *found = dots_probe(search, key);
    return found ? (struct range){.lower = found->lower, .upper = found->upper} : any_value(graph);
}

/* Settles a cut, if these bounds on the rest of the graph are enough. After a loony move the
 * opponent takes or double-deals, and so gets at least the mean of the two. */
static inline bool settle(struct node *node, struct dots_offer offer, struct range rest) {
    struct range cut = {.lower = -offer.coins - rest.upper, .upper = -offer.coins - rest.lower};
    if (offer.handout) {
        const int declined = 2 * offer.handout - offer.coins, mean = offer.handout - offer.coins;
        cut.lower = MIN(cut.lower, declined + rest.lower);
        cut.upper = MIN(cut.upper, declined + rest.upper);
        cut.upper = MIN(cut.upper, mean - ((mean ^ node->target) & 1));
    }
    if (cut.lower < node->target && cut.upper >= node->target)
        return false;
    node->best.lower = MAX(node->best.lower, cut.lower);
    node->best.upper = MAX(node->best.upper, cut.upper);
    return true;
}

static bool has_cutoff(const struct node *node) {
    return node->best.lower >= node->target;
}

static inline struct child *next_child(struct node *node) {
    struct child *child = &node->children[node->child_count];
    child->graph = *node->graph;
    return child;
}

/* Keeps the next child, unless its size alone settles the cut. */
static inline void keep_child(struct node *node, const struct child *child) {
    node->child_count += !settle(node, child->offer, any_value(&child->graph));
}

/* Whether an earlier port of the same joint has an equal chain to the ground, as in a corner. */
static bool is_repeated(const struct packed_graph *graph, int port) {
    const int earlier = port < PACKED_JOINTS ? port : port - PACKED_JOINTS;
    return (earlier != port) & (graph->links[port] == graph->links[earlier]) &
           (graph->strings[port] == graph->strings[earlier]);
}

static void cut_ports(struct node *node, uint64_t cuts) {
    for (; cuts; cuts &= cuts - 1) {
        const int port = __builtin_ctzll(cuts);
        if (is_repeated(node->graph, port))
            continue;
        struct child *child = next_child(node);
        child->offer = packed_cut_port(&child->graph, port);
        keep_child(node, child);
    }
}

enum { PART_KINDS = 3 }; /* short chains, long chains and loops */

/* Only the shortest part of each kind is worth opening. */
static void cut_parts(struct node *node) {
    const uint8_t *parts = node->graph->parts;
    int shortest[PART_KINDS] = {NO_CHAIN, NO_CHAIN, NO_CHAIN};
    for (int i = 0; i < node->graph->part_count; i++) {
        const int kind = (parts[i] >= DOTS_LONG_CHAIN) + (parts[i] >= PART_LOOP);
        if (shortest[kind] == NO_CHAIN || parts[i] < parts[shortest[kind]])
            shortest[kind] = i;
    }
    for (int kind = 0; kind < PART_KINDS; kind++)
        if (shortest[kind] != NO_CHAIN) {
            struct child *child = next_child(node);
            child->offer = packed_cut_part(&child->graph, shortest[kind]);
            keep_child(node, child);
        }
}

/* Move ordering, by weights tuned on node counts: few coins given, and few joints left, of which
 * few have four strings. Ties stay in the order made, because trying the same cuts first everywhere
 * leads to more transpositions. */
static int rank_of(const struct child *child) {
    const struct packed_graph *graph = &child->graph;
    const int crossings = __builtin_popcount(packed_crossings(graph));
    return 4 * child->offer.coins + 8 * graph->joints + crossings - 2 * graph->safe_lines;
}

/* The safe lines that remove the most joints. They are searched first everywhere, so their children
 * are the likeliest to be in the table. */
static uint64_t likeliest_cuts(const struct packed_graph *graph) {
    const uint32_t forks = ~packed_crossings(graph); /* these merge when they lose a string */
    uint64_t one_joint = 0, two_joints = 0;
    for (uint64_t cuts = graph->safe_cuts; cuts; cuts &= cuts - 1) {
        const int port = __builtin_ctzll(cuts), far = graph->links[port];
        const uint64_t merges = forks >> port_joint(port) & 1;
        const uint64_t far_merges = forks >> port_joint(far) & (far != PORT_GROUND);
        one_joint |= (merges | far_merges) << port;
        two_joints |= (merges & far_merges) << port;
    }
    return two_joints ? two_joints : one_joint;
}

static struct range search_packed(struct dots_search *search, const struct packed_graph *graph,
                                  uint64_t key, int target);

/* The cut must reach the target both if the opponent double-deals and if it takes everything. */
static void search_child(struct dots_search *search, struct node *node, const struct child *child) {
    const struct dots_offer offer = child->offer;
    struct range rest = any_value(&child->graph);
    if (offer.handout) {
        const int least = node->target + offer.coins - 2 * offer.handout;
        rest = search_packed(search, &child->graph, child->key, least);
        if (settle(node, offer, rest))
            return;
    }
    const int too_much = 2 - node->target - offer.coins;
    const struct range found = search_packed(search, &child->graph, child->key, too_much);
    rest.lower = MAX(rest.lower, found.lower);
    rest.upper = MIN(rest.upper, found.upper);
    settle(node, offer, rest);
}

/* Settles what the table can of the children from `first` on, and ranks the others. */
static void probe_children(const struct dots_search *search, struct node *node, int first) {
    struct child *const end = node->children + node->child_count;
    for (struct child *child = node->children + first; child < end; child++) {
        child->key = search->packed_hash(&child->graph);
        __builtin_prefetch(dots_bucket(search, child->key));
    }
    for (struct child *child = node->children + first; child < end; child++) {
        if (settle(node, child->offer, known_range(search, &child->graph, child->key)))
            continue;
        child->rank = rank_of(child);
        int place = node->open_count++;
        for (; place > 0 && node->open[place - 1]->rank > child->rank; place--)
            node->open[place] = node->open[place - 1];
        node->open[place] = child;
    }
}

static void probe_cuts(const struct dots_search *search, struct node *node, uint64_t cuts) {
    const int first = node->child_count;
    cut_ports(node, cuts);
    probe_children(search, node, first);
}

/* Searches the open children until one reaches the target, and empties the lists. */
static void search_children(struct dots_search *search, struct node *node) {
    dots_count_nodes(search, 1 + node->child_count / 8);
    for (int i = 0; i < node->open_count && !has_cutoff(node) && !search->stopped; i++)
        search_child(search, node, node->open[i]);
    node->child_count = node->open_count = 0;
}

/* Fail-soft: returns bounds on the value that are on one side of the target. Move generation is
 * staged: the likeliest safe lines, the other safe lines, and last the sacrifices. */
static struct range search_packed(struct dots_search *search, const struct packed_graph *graph,
                                  uint64_t key, int target) {
    struct range known = known_range(search, graph, key);
    if (target <= known.lower || target > known.upper)
        return known;
    const uint64_t nodes = search->nodes;
    const int most_children = __builtin_popcountll(graph->cuts) + PART_KINDS;
    struct child children[most_children], *open[most_children];
    struct node node = {.graph = graph,
                        .target = target,
                        .best = {.lower = known.lower, .upper = known.lower},
                        .children = children,
                        .open = open};
    if (graph->safe_lines > 0) {
        const uint64_t likeliest = likeliest_cuts(graph);
        probe_cuts(search, &node, likeliest);
        if (!has_cutoff(&node))
            probe_cuts(search, &node, graph->safe_cuts & ~likeliest);
        search_children(search, &node);
    }
    if (!has_cutoff(&node)) {
        cut_ports(&node, graph->cuts & ~graph->safe_cuts);
        cut_parts(&node);
        probe_children(search, &node, 0);
        search_children(search, &node);
    }
    known.lower = node.best.lower;
    if (!has_cutoff(&node))
        known.upper = node.best.upper;
    const struct dots_entry entry = {
        .key = key, .lower = known.lower, .upper = known.upper, .depth = DOTS_FULL_DEPTH};
    dots_store(search, entry, nodes);
    return known;
}

bool packed_reaches(struct dots_search *search, const struct packed_graph *graph, int target) {
    return search_packed(search, graph, search->packed_hash(graph), target).lower >= target;
}
