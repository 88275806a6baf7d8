/* The generator "digs holes" in a random full grid: it removes each given whose removal leaves the
 * solution unique. If the result is too hard, givens are restored until it fits the request. If it
 * is too easy, the generator starts again. A request for more givens is met by digging less or, if
 * the puzzle must stay hard, by restoring those that do not make it easier. */
#include "games/sudoku/generate.h"

#include <string.h>

#include "base/memory.h"
#include "games/sudoku/solve/solve.h"

enum {
    MAX_CONFLICTS = 200, /* in a large grid, a given stays if its uniqueness test needs more */
    ORBIT_MAX = 8,
    WORK_BUDGET = 2000000,
    RARE_RATING = 30, /* restoring givens seldom brings in a technique of this rating or more */
};

/* Work is counted, not timed, so that a seed gives the same result on every machine. One unit is
 * about ten microseconds. Indexed by side: the cost of a dig, and a multiplier for rating. */
static const struct {
    int dig, rating;
} costs[] = {[4] = {50, 1},   [6] = {50, 4},    [9] = {12, 1},
             [12] = {300, 2}, [16] = {4000, 6}, [25] = {100000, 30}};

const char *const sudoku_symmetries[] = {"none",     "rotate180",   "rotate90", "mirror", "flip",
                                         "diagonal", "mirror-flip", "all",      NULL};

/* Cells that the symmetry maps onto each other. Either all of them are givens, or none is. */
struct orbit {
    int count;
    uint16_t cells[ORBIT_MAX];
};

/* Quads and jellyfish seldom occur unless a whole row, or a whole digit, has no givens. */
enum dig_bias { NO_BIAS, ROW_FIRST, DIGIT_FIRST };

struct generator {
    const struct sudoku_request *request;
    const struct sudoku_geometry *geometry;
    struct rng *rng;
    struct sudoku_range range;
    struct sudoku_range givens;
    int target;  /* the number of givens to aim for in this puzzle */
    int ceiling; /* techniques that rate above this need not be tried */
    enum dig_bias bias;
    int64_t work_left;
    struct sudoku solution;
    int orbit_count;
    struct orbit orbits[SUDOKU_CELLS_MAX];
};

/* Maps a cell by one of the eight symmetries of a square. In `image`, bit 0 mirrors, bit 1 flips
 * and bit 2 transposes. */
static int image_of(int side, int cell, int image) {
    const int column = image & 1 ? side - 1 - cell % side : cell % side;
    const int row = image & 2 ? side - 1 - cell / side : cell / side;
    return image & 4 ? column * side + row : row * side + column;
}

static void find_orbits(struct generator *gen) {
    /* Indexed by enum sudoku_symmetry: the set of images that must look the same. */
    static const uint8_t images[] = {0x01, 0x09, 0x69, 0x03, 0x05, 0x11, 0x0F, 0xFF};
    bool taken[SUDOKU_CELLS_MAX] = {0};
    for (int cell = 0; cell < gen->geometry->cell_count; cell++) {
        struct orbit orbit = {0};
        foreach (image, images[gen->request->symmetry]) {
            const int mapped = image_of(gen->geometry->side, cell, image);
            if (!taken[mapped])
                orbit.cells[orbit.count++] = mapped;
            taken[mapped] = true;
        }
        if (orbit.count)
            gen->orbits[gen->orbit_count++] = orbit;
    }
}

static void shuffled_numbers(struct rng *rng, uint8_t *numbers, int count) {
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    rng_shuffle(rng, numbers, count, 1);
}

/* A random order of rows or columns that keeps each band or stack of `size` lines together. */
static void shuffled_lines(struct rng *rng, uint8_t *lines, int side, int size) {
    uint8_t groups[SUDOKU_SIDE_MAX];
    shuffled_numbers(rng, groups, side / size);
    for (int line = 0; line < side; line++)
        lines[line] = groups[line / size] * size + line % size;
    for (int first = 0; first < side; first += size)
        rng_shuffle(rng, lines + first, size, 1);
}

/* The boxes on the diagonal share no unit, so they can be filled independently. The solver fills
 * the rest, and a final shuffle removes its bias. */
static void fill_solution(struct generator *gen) {
    const struct sudoku_geometry *geometry = gen->geometry;
    const int side = geometry->side, across = side / geometry->box_width;
    struct sudoku grid;
    do {
        grid = (struct sudoku){.side = side};
        for (int i = 0; i < across; i++) {
            uint8_t digits[SUDOKU_SIDE_MAX];
            shuffled_numbers(gen->rng, digits, side);
            for (int position = 0; position < side; position++)
                grid.cells[geometry->units[SUDOKU_BOX * side + i * across + i][position]] =
                    digits[position] + 1;
        }
    } while (!sudoku_solve(&grid, 1, &gen->solution));

    uint8_t rows[SUDOKU_SIDE_MAX], columns[SUDOKU_SIDE_MAX], digits[SUDOKU_SIDE_MAX];
    shuffled_lines(gen->rng, rows, side, geometry->box_height);
    shuffled_lines(gen->rng, columns, side, geometry->box_width);
    shuffled_numbers(gen->rng, digits, side);
    grid = gen->solution;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            gen->solution.cells[row * side + column] =
                digits[grid.cells[rows[row] * side + columns[column]] - 1] + 1;
}

static void set_orbit(const struct generator *gen, struct sudoku *puzzle, const struct orbit *orbit,
                      bool given) {
    for (int i = 0; i < orbit->count; i++)
        puzzle->cells[orbit->cells[i]] =
            given ? gen->solution.cells[orbit->cells[i]] : SUDOKU_BLANK;
}

/* Removes a given, and returns whether the solution is still unique. Looking for a solution with
 * another digit in that cell is faster than counting to 2. */
static bool remove_given(const struct generator *gen, struct sudoku *puzzle, int cell) {
    struct sudoku_search search = {.puzzle = puzzle,
                                   .banned = {.cell = cell, .digit = puzzle->cells[cell]},
                                   .limit = 1,
                                   .max_conflicts =
                                       gen->request->minimal ? UINT64_MAX : MAX_CONFLICTS};
    puzzle->cells[cell] = SUDOKU_BLANK;
    return sudoku_search(&search) == SUDOKU_NO;
}

/* Moves the orbits that touch one random row, or one random digit, to the front of the order. */
static void apply_bias(struct generator *gen) {
    const int side = gen->geometry->side, chosen = (int)rng_below(gen->rng, side);
    int front = 0;
    for (int i = 0; i < gen->orbit_count; i++) {
        const struct orbit orbit = gen->orbits[i];
        bool touches = false;
        for (int j = 0; j < orbit.count; j++) {
            const int row = orbit.cells[j] / side, digit = gen->solution.cells[orbit.cells[j]];
            touches |= chosen == (gen->bias == ROW_FIRST ? row : digit - 1);
        }
        if (touches) {
            gen->orbits[i] = gen->orbits[front];
            gen->orbits[front++] = orbit;
        }
    }
}

static int count_givens(const struct sudoku *puzzle) {
    return sudoku_cell_count(puzzle) - sudoku_blank_count(puzzle);
}

static void dig(struct generator *gen, struct sudoku *puzzle) {
    *puzzle = gen->solution;
    gen->work_left -= costs[puzzle->side].dig;
    rng_shuffle(gen->rng, gen->orbits, gen->orbit_count, sizeof *gen->orbits);
    if (gen->bias != NO_BIAS)
        apply_bias(gen);
    const bool may_be_easiest =
        gen->range.min <= sudoku_techniques[0].min && !gen->request->minimal;
    const int fewest = may_be_easiest ? gen->target : 0;
    for (int i = 0; i < gen->orbit_count; i++) {
        const struct orbit *orbit = &gen->orbits[i];
        if (fewest && count_givens(puzzle) - orbit->count < fewest)
            continue;
        int removed = 0;
        while (removed < orbit->count && remove_given(gen, puzzle, orbit->cells[removed]))
            removed++;
        if (removed < orbit->count)
            set_orbit(gen, puzzle, orbit, true);
    }
}

/* After digging no whole orbit can be removed, but a single cell of an orbit might be. */
static bool is_minimal(const struct generator *gen, const struct sudoku *puzzle) {
    for (int cell = 0; cell < gen->geometry->cell_count && gen->request->symmetry; cell++) {
        struct sudoku trial = *puzzle;
        if (trial.cells[cell] && remove_given(gen, &trial, cell))
            return false;
    }
    return true;
}

enum fit { FITS, TOO_HARD, TOO_EASY /* or lacks the required technique */ };

static enum fit assess(struct generator *gen, const struct sudoku *puzzle) {
    const struct sudoku_request *request = gen->request;
    const struct sudoku_range range = gen->range;
    if (!request->rating.max && !request->techniques)
        return FITS;
    const struct sudoku_rating rating = sudoku_rate(puzzle, gen->ceiling);
    /* The time to rate a puzzle doubles with about every 0.8 on the scale. */
    gen->work_left -= costs[puzzle->side].rating << MIN(rating.tenths, gen->ceiling) / 8;

    const bool lacks_technique = request->techniques && !(request->techniques & rating.used);
    if (lacks_technique && range.min >= RARE_RATING)
        return TOO_EASY;
    if (rating.tenths > range.max || (!rating.finished && range.max < SUDOKU_RATING_MAX))
        return TOO_HARD;
    if (rating.tenths < range.min || lacks_technique)
        return TOO_EASY;
    return request->rating.max || request->techniques >> rating.hardest & 1 ? FITS : TOO_HARD;
}

/* Restores givens until the puzzle fits and has enough, skipping any that would make it too easy.
 */
static bool restore_givens(struct generator *gen, struct sudoku *puzzle, enum fit fit) {
    rng_shuffle(gen->rng, gen->orbits, gen->orbit_count, sizeof *gen->orbits);
    for (int i = 0; i < gen->orbit_count && gen->work_left > 0; i++) {
        const struct orbit *orbit = &gen->orbits[i];
        const int givens = count_givens(puzzle) + orbit->count;
        if (puzzle->cells[orbit->cells[0]] != SUDOKU_BLANK || givens > gen->givens.max)
            continue;
        set_orbit(gen, puzzle, orbit, true);
        const enum fit next = assess(gen, puzzle);
        if (next == FITS && givens >= gen->target)
            return true;
        if (next == TOO_EASY)
            set_orbit(gen, puzzle, orbit, false);
        else
            fit = next;
    }
    return fit == FITS && count_givens(puzzle) >= gen->givens.min;
}

static bool attempt(struct generator *gen, struct sudoku *puzzle) {
    fill_solution(gen);
    dig(gen, puzzle);
    const int givens = count_givens(puzzle);
    if (givens > gen->givens.max)
        return false;
    if (gen->request->minimal)
        return givens >= gen->givens.min && is_minimal(gen, puzzle) && assess(gen, puzzle) == FITS;
    const enum fit fit = assess(gen, puzzle);
    if (fit == FITS && givens >= gen->target)
        return true;
    return fit != TOO_EASY && restore_givens(gen, puzzle, fit);
}

static enum dig_bias bias_for(uint64_t techniques) {
    const struct sudoku_technique *easiest = &sudoku_techniques[__builtin_ctzll(techniques)];
    if (easiest->size == 4 && strcmp(easiest->family, "subsets") == 0)
        return ROW_FIRST;
    return easiest->size == 4 && strcmp(easiest->family, "fish") == 0 ? DIGIT_FIRST : NO_BIAS;
}

/* What it takes for a puzzle to need one of a set of techniques. */
struct requirement {
    struct sudoku_range rating;
    int ceiling; /* the lowest at which sudoku_rate tries them all */
    int min_side;
};

static struct requirement requirement_of(uint64_t techniques) {
    struct requirement needed = {.rating.min = SUDOKU_RATING_MAX, .min_side = SUDOKU_SIDE_MAX};
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (techniques >> i & 1) {
            needed.rating.min = MIN(needed.rating.min, sudoku_techniques[i].min);
            needed.rating.max = MAX(needed.rating.max, sudoku_techniques[i].max);
            needed.ceiling = sudoku_techniques[i].min;
            needed.min_side = MIN(needed.min_side, sudoku_techniques[i].min_side);
        }
    return needed;
}

/* Refuses a request that is known to be impossible. */
static bool check_ratings(const struct sudoku_request *request, struct sudoku_range range,
                          struct requirement needed, struct error *error) {
    const int side = request->side;
    if (side < needed.min_side)
        return fail(error, "no %dx%d puzzle needs that technique: choose a size of %d or more",
                    side, side, needed.min_side);
    if (!sudoku_can_rate(SUDOKU_SIDE_MAX, range.min, range.max))
        return fail(error, "no technique rates from %.1f to %.1f: see gamebox-techniques(7)",
                    range.min / 10.0, range.max / 10.0);
    if (!sudoku_can_rate(side, range.min, range.max))
        return fail(error, "no %dx%d puzzle rates from %.1f to %.1f: choose a larger size", side,
                    side, range.min / 10.0, range.max / 10.0);
    if (needed.rating.min > range.max)
        return fail(error,
                    "a puzzle that needs that technique rates %.1f or more, not %.1f or less",
                    needed.rating.min / 10.0, range.max / 10.0);
    if (request->minimal && side == SUDOKU_SIDE_MAX)
        return fail(error, "proving a 25x25 puzzle minimal would take too long: choose 16 or less");
    return true;
}

/* The smallest proper puzzles are known up to 9x9 (McGuire, Tugemann and Civario, 2012). Any puzzle
 * needs all but one of the digits. */
static bool check_givens(const struct generator *gen, struct error *error) {
    static const uint8_t known_fewest[SUDOKU_SIDE_MAX + 1] = {[4] = 4, [6] = 8, [9] = 17};
    const int side = gen->geometry->side, cells = gen->geometry->cell_count;
    const int fewest = MAX(known_fewest[side], side - 1);
    if (gen->givens.max < fewest || gen->givens.min >= cells)
        return fail(error,
                    "a %dx%d puzzle with one solution has at least %d givens, and at most %d", side,
                    side, fewest, cells - 1);
    bool is_sum[SUDOKU_CELLS_MAX + 1] = {true}; /* of the sizes of some orbits */
    for (int i = 0; i < gen->orbit_count; i++)
        for (int sum = cells; sum >= gen->orbits[i].count; sum--)
            is_sum[sum] |= is_sum[sum - gen->orbits[i].count];
    for (int sum = gen->givens.min; sum <= MIN(gen->givens.max, cells - 1); sum++)
        if (is_sum[sum])
            return true;
    return fail(error, "no pattern with that symmetry has that many givens: widen the range");
}

/* Sets the range of acceptable ratings, the givens, the rating ceiling and the bias. */
static bool plan(struct generator *gen, struct error *error) {
    const struct sudoku_request *request = gen->request;
    const int cells = gen->geometry->cell_count;
    const struct requirement needed =
        requirement_of(request->techniques ? request->techniques : SUDOKU_ALL_TECHNIQUES);
    struct sudoku_range range = request->rating.max ? request->rating : needed.rating;
    if (!check_ratings(request, range, needed, error))
        return false;
    range.min = MAX(range.min, needed.rating.min);
    gen->range = range;
    gen->givens = request->givens;
    gen->givens.max = request->givens.max ? MIN(request->givens.max, cells - 1) : cells - 1;
    find_orbits(gen);
    if ((request->givens.min || request->givens.max) && !check_givens(gen, error))
        return false;
    gen->bias = request->techniques ? bias_for(request->techniques) : NO_BIAS;
    if (!request->rating.max)
        gen->ceiling = needed.ceiling;
    else if (range.max < SUDOKU_RATING_MAX)
        gen->ceiling = range.max;
    else
        gen->ceiling = MAX(range.min - 1, request->techniques ? needed.ceiling : 0);
    return true;
}

bool sudoku_check_request(const struct sudoku_request *request, struct error *error) {
    struct generator gen = {.request = request, .geometry = sudoku_geometry(request->side)};
    return plan(&gen, error);
}

bool sudoku_generate(const struct sudoku_request *request, struct rng *rng, struct sudoku *puzzle,
                     struct error *error) {
    struct generator gen = {.request = request,
                            .geometry = sudoku_geometry(request->side),
                            .rng = rng,
                            .work_left = (int64_t)MAX(request->patience, 1) * WORK_BUDGET};
    if (!plan(&gen, error))
        return false;
    gen.target = gen.givens.min;
    if (request->givens.min && request->givens.max)
        gen.target += rng_below(rng, gen.givens.max - gen.givens.min + 1);
    const uint64_t max_attempts = request->max_attempts ? request->max_attempts : UINT64_MAX;
    for (uint64_t i = 0; i < max_attempts && gen.work_left > 0; i++)
        if (attempt(&gen, puzzle))
            return true;
    return fail(error, "no such %dx%d puzzle was found: there are few, or none", request->side,
                request->side);
}
