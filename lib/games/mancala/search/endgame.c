/* Builds the database by retrograde analysis. A move either stores a pebble, and so leads to a
 * smaller total, or lowers the rank of the mover's side. So if both sides are taken in order of
 * rank, every move leads to a position whose value is already known.
 *
 * The index of that position is a sum of two terms, one from each side. Each side's terms are
 * computed once, and then serve against every arrangement of the other side. */
#include "games/mancala/search/endgame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"

enum { TILE = 64 }; /* sides that are taken together, so that their rows stay in the cache */

/* What a move does to the other side. SOWN + k adds a pebble to each of its first k pits. */
enum { SOWN = 0, CAPTURED = MANCALA_PITS_MAX + 1, EFFECTS = CAPTURED + MANCALA_PITS_MAX };

/* A move that passes the turn. */
struct move_term {
    uint32_t rank; /* of the mover's side afterwards */
    uint32_t effect;
};

struct side {
    uint64_t pits;
    uint32_t rank;
    uint32_t effects[EFFECTS]; /* the rows of what the other side's moves make of this one */
    uint32_t refusals;         /* the set of effects that are captures which the rules refuse */
    uint8_t lapping;           /* the set of pits that sow round to this side again */
    uint8_t plain_count, capture_count, extra_count;
    struct move_term plain[MANCALA_PITS_MAX];
    struct move_term captures[MANCALA_PITS_MAX][2]; /* as made, and as refused */
    uint32_t extra_rows[MANCALA_PITS_MAX];          /* after each move that earns another */
};

/* The two matrices with `few` pebbles on one side and `many` on the other. */
struct split {
    int few, many;
};

struct layer {
    struct mancala_endgame *endgame;
    const struct mancala_sowings *sowings;
    const struct deadline *deadline;
    int next_few;
    atomic_bool lacks_memory;
};

static void measure_next_layer(struct mancala_endgame *endgame) {
    const int total = endgame->pebbles + 1;
    endgame->next_size = UINT64_MAX;
    if (total > ENDGAME_PEBBLES_MAX)
        return;
    uint64_t end = endgame->size;
    for (int own = 0; own <= total; own++) {
        endgame->matrices[own][total - own] = (uint32_t)end;
        end += (uint64_t)endgame->side_counts[own] * endgame->side_counts[total - own];
    }
    if (end <= endgame->capacity)
        endgame->next_size = end - endgame->size;
}

void endgame_reset(struct mancala_endgame *endgame, int pit_count) {
    *endgame = (struct mancala_endgame){
        .values = endgame->values, .capacity = endgame->capacity, .size = 1};
    for (int n = 0; n <= ENDGAME_PEBBLES_MAX; n++)
        endgame->side_counts[n] = 1; /* so far, in one pit */
    for (int pit = 0; pit < pit_count - 1; pit++) {
        for (int n = 1; n <= ENDGAME_PEBBLES_MAX; n++) {
            endgame->binomials[pit][n] = endgame->side_counts[n - 1];
            endgame->side_counts[n] += endgame->side_counts[n - 1];
        }
    }
    measure_next_layer(endgame);
}

static void add_move(const struct layer *layer, struct side *side, int pit, int other_pebbles) {
    const struct mancala_endgame *endgame = layer->endgame;
    const struct mancala_sowing *sowing = &layer->sowings->of[packed_pit(side->pits, pit)][pit];
    const uint64_t after = (side->pits & ~(0xFFULL << 8 * pit)) + sowing->own;
    const struct move_term plain = {.rank = endgame_rank(endgame, after),
                                    .effect = SOWN + packed_sum(sowing->other)};
    if (sowing->extra_turn) {
        side->extra_rows[side->extra_count++] = endgame_row(endgame, after, other_pebbles);
    } else if (sowing->last >= 0 && packed_pit(after, sowing->last) == 1) {
        struct move_term *capture = side->captures[side->capture_count++];
        capture[0].rank = endgame_rank(endgame, after - (1ULL << 8 * sowing->last));
        capture[0].effect = CAPTURED + layer->sowings->pit_count - 1 - sowing->last;
        capture[1] = plain;
    } else {
        side->plain[side->plain_count++] = plain;
    }
}

static void describe_side(const struct layer *layer, struct side *side, int other_pebbles) {
    const struct mancala_endgame *endgame = layer->endgame;
    const int pit_count = layer->sowings->pit_count;
    uint64_t sown = side->pits;
    side->effects[SOWN] = endgame_row(endgame, side->pits, other_pebbles);
    for (int pit = 0; pit < pit_count; pit++) {
        const int pebbles = packed_pit(side->pits, pit);
        sown += 1ULL << 8 * pit;
        if (other_pebbles >= pit + 2) /* one more goes into the store */
            side->effects[SOWN + pit + 1] = endgame_row(endgame, sown, other_pebbles - pit - 2);
        side->effects[CAPTURED + pit] =
            endgame_row(endgame, side->pits & ~(0xFFULL << 8 * pit), other_pebbles - 1);
        if (pebbles == 0 && layer->sowings->capture == MANCALA_CAPTURE_NONEMPTY)
            side->refusals |= 1U << (CAPTURED + pit);

        if (pit + pebbles > 2 * pit_count)
            side->lapping |= 1U << pit;
        else if (pebbles > 0)
            add_move(layer, side, pit, other_pebbles);
    }
}

/* Distributes `pebbles` more over the pits from `pit` on, in every way. */
static void list_sides(const struct layer *layer, struct side *sides, uint64_t pits, int pit,
                       int pebbles, int other_pebbles) {
    if (pit < layer->sowings->pit_count - 1) {
        for (uint64_t here = 0; here <= (uint64_t)pebbles; here++)
            list_sides(layer, sides, pits + (here << 8 * pit), pit + 1, pebbles - (int)here,
                       other_pebbles);
        return;
    }
    pits += (uint64_t)pebbles << 8 * pit;
    const uint32_t rank = endgame_rank(layer->endgame, pits);
    sides[rank] = (struct side){.pits = pits, .rank = rank};
    describe_side(layer, &sides[rank], other_pebbles);
}

static int best_lapping_move(const struct layer *layer, const struct side *own,
                             const struct side *other) {
    const struct mancala_packed board = {.own = own->pits, .other = other->pits};
    int best = 0;
    for (uint32_t pits = own->lapping; pits; pits &= pits - 1) {
        struct mancala_successor move;
        packed_play(layer->sowings, board, __builtin_ctz(pits), &move);
        const int next = *endgame_entry(layer->endgame, move.board);
        best = MAX(best, successor_collects(&move, packed_total(board), next));
    }
    return best;
}

/* The positions that follow are soon needed too, and are too many streams for the processor to
 * notice. */
static inline int load_ahead(const uint8_t *value) {
    __builtin_prefetch(value + 64);
    return *value;
}

/* When the turn passes, the mover collects whatever the opponent does not. */
static inline __attribute__((always_inline)) void solve_position(const struct layer *layer,
                                                                 uint8_t *values, int total,
                                                                 const struct side *own,
                                                                 const struct side *other) {
    int least = total;
    for (int i = 0; i < own->plain_count; i++) {
        const int next =
            load_ahead(values + other->effects[own->plain[i].effect] + own->plain[i].rank);
        least = MIN(least, next);
    }
    for (int i = 0; i < own->capture_count; i++) {
        const struct move_term *move = own->captures[i];
        move += other->refusals >> move->effect & 1;
        const int next = load_ahead(values + other->effects[move->effect] + move->rank);
        least = MIN(least, next);
    }
    int best = total - least;
    for (int i = 0; i < own->extra_count; i++) {
        const int next = load_ahead(values + own->extra_rows[i] + other->rank);
        best = MAX(best, 1 + next);
    }
    if (own->lapping) {
        const int lapping = best_lapping_move(layer, own, other);
        best = MAX(best, lapping);
    }
    values[own->effects[SOWN] + other->rank] = (uint8_t)best;
}

static void fill_split(void *context, void *job) {
    struct layer *layer = context;
    const struct split *split = job;
    uint8_t *values = layer->endgame->values;
    const int total = split->few + split->many;
    const uint32_t sparse_count = layer->endgame->side_counts[split->few];
    const uint32_t crowded_count = layer->endgame->side_counts[split->many];
    struct side *sparse = calloc((size_t)sparse_count + crowded_count, sizeof *sparse);
    if (!sparse) {
        layer->lacks_memory = true;
        return;
    }
    struct side *crowded = sparse + sparse_count;
    list_sides(layer, sparse, 0, 0, split->few, split->many);
    list_sides(layer, crowded, 0, 0, split->many, split->few);
    for (uint32_t tile = 0; tile < sparse_count && !deadline_passed(layer->deadline);
         tile += TILE) {
        for (uint32_t i = 0; i < crowded_count; i++) {
            /* An even split is one matrix, in which each pair of sides is needed only once. */
            const uint32_t end = MIN(tile + TILE, split->few < split->many ? sparse_count : i + 1);
            for (uint32_t j = tile; j < end; j++) {
                solve_position(layer, values, total, &crowded[i], &sparse[j]);
                solve_position(layer, values, total, &sparse[j], &crowded[i]);
            }
        }
    }
    free(sparse);
}

/* The largest come first, so that the threads finish together. */
static bool next_split(void *context, void *job) {
    struct layer *layer = context;
    const int few = layer->next_few--;
    *(struct split *)job = (struct split){.few = few, .many = layer->endgame->pebbles + 1 - few};
    return few > 0;
}

static bool finish_split(void *context, void *job) {
    (void)context, (void)job;
    return true;
}

void endgame_grow(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                  const struct deadline *deadline, int threads) {
    const int total = endgame->pebbles + 1;
    /* With one side empty the game is over, and the other side keeps its pebbles. */
    memset(endgame->values + endgame->matrices[0][total], 0, endgame->side_counts[total]);
    memset(endgame->values + endgame->matrices[total][0], total, endgame->side_counts[total]);
    struct layer layer = {
        .endgame = endgame, .sowings = sowings, .deadline = deadline, .next_few = total / 2};
    pool_run(&(struct pipeline){.job_size = sizeof(struct split),
                                .context = &layer,
                                .produce = next_split,
                                .work = fill_split,
                                .consume = finish_split},
             threads);
    if (layer.lacks_memory)
        endgame->next_size = UINT64_MAX;
    if (layer.lacks_memory || deadline_passed(deadline))
        return;
    endgame->pebbles = total;
    endgame->size += endgame->next_size;
    measure_next_layer(endgame);
}
