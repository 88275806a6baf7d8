/* A puzzle is dug out of a random full grid, a given at a time, for as long as it keeps one
 * solution. If it is too hard, givens go back until it fits; if too easy, another is dug. */
#include "games/sudoku/generate.h"

#include <string.h>

#include "base/memory.h"
#include "games/sudoku/solve/solve.h"

enum {
    DEAD_ENDS = 200, /* that a search may meet in a large grid, before the given just stays */
    ORBIT_MAX = 8,
    USUAL_WORK = 2000000,
    FIRST_PATTERN = 30, /* techniques from this rating up are too scarce to meet by easing alone */
};

/* Work is counted, not timed, so that a seed ends the same way on every machine. A unit is some
 * ten microseconds. By side: what a dig costs, and how many times dearer a rating is. */
static const struct {
    int dig, rating;
} costs[] = {[4] = {50, 1},   [6] = {50, 4},    [9] = {12, 1},
             [12] = {300, 2}, [16] = {4000, 6}, [25] = {100000, 30}};

const char *const sudoku_symmetries[] = {"none",     "rotate180",   "rotate90", "mirror", "flip",
                                         "diagonal", "mirror-flip", "all",      NULL};

/* Cells that the symmetry ties together: all are given, or none. */
struct orbit {
    int count;
    uint16_t cells[ORBIT_MAX];
};

/* The largest patterns seldom occur unless a whole row, or a whole digit, has no givens. */
enum room { NO_ROOM, ROOM_IN_ROW, ROOM_IN_DIGIT };

struct workshop {
    const struct sudoku_request *request;
    const struct sudoku_geometry *geometry;
    struct rng *rng;
    struct sudoku_range range;
    int ceiling; /* no harder step need be looked for */
    enum room room;
    int64_t work_left;
    struct sudoku solution;
    int orbit_count;
    struct orbit orbits[SUDOKU_CELLS_MAX];
};

/* A square has eight images. In an image's number, 1 mirrors it, 2 flips it and 4 transposes it. */
static int image_of(int side, int cell, int image) {
    const int column = image & 1 ? side - 1 - cell % side : cell % side;
    const int row = image & 2 ? side - 1 - cell / side : cell / side;
    return image & 4 ? column * side + row : row * side + column;
}

static void find_orbits(struct workshop *shop) {
    /* By symmetry: a bit for each image that must look the same. */
    static const uint8_t images[] = {0x01, 0x09, 0x69, 0x03, 0x05, 0x11, 0x0F, 0xFF};
    bool taken[SUDOKU_CELLS_MAX] = {0};
    shop->orbit_count = 0;
    for (int cell = 0; cell < shop->geometry->cell_count; cell++) {
        struct orbit orbit = {0};
        foreach (image, images[shop->request->symmetry]) {
            const int twin = image_of(shop->geometry->side, cell, image);
            if (!taken[twin])
                orbit.cells[orbit.count++] = twin;
            taken[twin] = true;
        }
        if (orbit.count)
            shop->orbits[shop->orbit_count++] = orbit;
    }
}

static void shuffled_numbers(struct rng *rng, uint8_t *numbers, int count) {
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    rng_shuffle(rng, numbers, count, 1);
}

/* An order for rows or columns that keeps each group of `size` together. */
static void shuffled_lines(struct rng *rng, uint8_t *lines, int side, int size) {
    uint8_t groups[SUDOKU_SIDE_MAX];
    shuffled_numbers(rng, groups, side / size);
    for (int line = 0; line < side; line++)
        lines[line] = groups[line / size] * size + line % size;
    for (int first = 0; first < side; first += size)
        rng_shuffle(rng, lines + first, size, 1);
}

/* The boxes down the diagonal share no unit, so any digits will do there; the solver fills in the
 * rest, and a shuffle hides its habits. */
static void fill_solution(struct workshop *shop) {
    const struct sudoku_geometry *geometry = shop->geometry;
    const int side = geometry->side, across = side / geometry->box_width;
    struct sudoku grid;
    do {
        grid = (struct sudoku){.side = side};
        for (int i = 0; i < across; i++) {
            uint8_t digits[SUDOKU_SIDE_MAX];
            shuffled_numbers(shop->rng, digits, side);
            for (int seat = 0; seat < side; seat++)
                grid.cells[geometry->units[SUDOKU_BOX * side + i * across + i][seat]] =
                    digits[seat] + 1;
        }
    } while (!sudoku_solve(&grid, 1, &grid));

    uint8_t rows[SUDOKU_SIDE_MAX], columns[SUDOKU_SIDE_MAX], digits[SUDOKU_SIDE_MAX];
    shuffled_lines(shop->rng, rows, side, geometry->box_height);
    shuffled_lines(shop->rng, columns, side, geometry->box_width);
    shuffled_numbers(shop->rng, digits, side);
    shop->solution = grid;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            shop->solution.cells[row * side + column] =
                digits[grid.cells[rows[row] * side + columns[column]] - 1] + 1;
}

static void shuffle_orbits(struct workshop *shop) {
    rng_shuffle(shop->rng, shop->orbits, shop->orbit_count, sizeof *shop->orbits);
}

static bool is_given(const struct sudoku *puzzle, const struct orbit *orbit) {
    return puzzle->cells[orbit->cells[0]] != SUDOKU_BLANK;
}

static void give(const struct workshop *shop, struct sudoku *puzzle, const struct orbit *orbit,
                 bool given) {
    for (int i = 0; i < orbit->count; i++)
        puzzle->cells[orbit->cells[i]] =
            given ? shop->solution.cells[orbit->cells[i]] : SUDOKU_BLANK;
}

/* Takes a given out, and says whether the puzzle still has one solution. */
static bool take_out(const struct workshop *shop, struct sudoku *puzzle, int cell) {
    const uint64_t effort = shop->request->minimal ? UINT64_MAX : DEAD_ENDS;
    puzzle->cells[cell] = SUDOKU_BLANK;
    return sudoku_solvable_without(puzzle, cell, shop->solution.cells[cell], effort) == SUDOKU_NO;
}

static void bring_room_forward(struct workshop *shop) {
    const int side = shop->geometry->side, chosen = (int)rng_below(shop->rng, side);
    int front = 0;
    for (int i = 0; i < shop->orbit_count; i++) {
        const struct orbit orbit = shop->orbits[i];
        bool in_room = false;
        for (int j = 0; j < orbit.count; j++)
            in_room |=
                chosen == (shop->room == ROOM_IN_ROW ? orbit.cells[j] / side
                                                     : shop->solution.cells[orbit.cells[j]] - 1);
        if (in_room) {
            shop->orbits[i] = shop->orbits[front];
            shop->orbits[front++] = orbit;
        }
    }
}

static void dig(struct workshop *shop, struct sudoku *puzzle) {
    *puzzle = shop->solution;
    shop->work_left -= costs[puzzle->side].dig;
    shuffle_orbits(shop);
    if (shop->room)
        bring_room_forward(shop);
    for (const struct orbit *orbit = shop->orbits; orbit < shop->orbits + shop->orbit_count;
         orbit++) {
        int taken = 0;
        while (taken < orbit->count && take_out(shop, puzzle, orbit->cells[taken]))
            taken++;
        if (taken < orbit->count)
            give(shop, puzzle, orbit, true);
    }
}

/* Digging leaves no orbit to spare, but one of an orbit's cells may be. */
static bool is_minimal(const struct workshop *shop, const struct sudoku *puzzle) {
    for (int cell = 0; cell < shop->geometry->cell_count && shop->request->symmetry; cell++) {
        struct sudoku trial = *puzzle;
        if (trial.cells[cell] && take_out(shop, &trial, cell))
            return false;
    }
    return true;
}

enum fit { FITS, TOO_HARD, OTHERWISE };

static enum fit judge(struct workshop *shop, const struct sudoku *puzzle) {
    const struct sudoku_request *request = shop->request;
    const struct sudoku_range range = shop->range;
    if (!request->rating.most && !request->techniques)
        return FITS;
    const struct sudoku_rating rating = sudoku_rate(puzzle, shop->ceiling);
    /* The time to rate a puzzle doubles with about every 0.8 on the scale. */
    shop->work_left -= costs[puzzle->side].rating << MIN(rating.tenths, shop->ceiling) / 8;

    const bool lacks_technique = request->techniques && !(request->techniques & rating.used);
    if (lacks_technique && range.least >= FIRST_PATTERN)
        return OTHERWISE;
    if (rating.tenths > range.most || (!rating.finished && range.most < SUDOKU_RATING_MAX))
        return TOO_HARD;
    if (rating.tenths < range.least || lacks_technique)
        return OTHERWISE;
    return request->rating.most || request->techniques >> rating.hardest & 1 ? FITS : TOO_HARD;
}

/* Puts givens back, but none that makes the puzzle too easy. */
static bool ease(struct workshop *shop, struct sudoku *puzzle) {
    shuffle_orbits(shop);
    for (int i = 0; i < shop->orbit_count && shop->work_left > 0; i++) {
        if (is_given(puzzle, &shop->orbits[i]))
            continue;
        give(shop, puzzle, &shop->orbits[i], true);
        const enum fit fit = judge(shop, puzzle);
        if (fit == FITS)
            return true;
        if (fit == OTHERWISE)
            give(shop, puzzle, &shop->orbits[i], false);
    }
    return false;
}

static bool try_once(struct workshop *shop, struct sudoku *puzzle) {
    fill_solution(shop);
    dig(shop, puzzle);
    if (shop->request->minimal)
        return is_minimal(shop, puzzle) && judge(shop, puzzle) == FITS;
    const enum fit fit = judge(shop, puzzle);
    return fit == FITS || (fit == TOO_HARD && ease(shop, puzzle));
}

static enum room room_for(uint64_t techniques) {
    const struct sudoku_technique *easiest = &sudoku_techniques[__builtin_ctzll(techniques)];
    if (easiest->size == 4 && strcmp(easiest->family, "subsets") == 0)
        return ROOM_IN_ROW;
    return easiest->size == 4 && strcmp(easiest->family, "fish") == 0 ? ROOM_IN_DIGIT : NO_ROOM;
}

/* The ratings of these techniques' steps, and the ceiling that lets them all be tried. */
static struct sudoku_range range_of(uint64_t techniques, int *ceiling) {
    struct sudoku_range range = {SUDOKU_RATING_MAX, 0};
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (techniques >> i & 1) {
            range.least = MIN(range.least, sudoku_techniques[i].least);
            range.most = MAX(range.most, sudoku_techniques[i].most);
            *ceiling = sudoku_techniques[i].least;
        }
    return range;
}

static int least_side_for(uint64_t techniques) {
    int side = SUDOKU_SIDE_MAX;
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (techniques >> i & 1)
            side = MIN(side, sudoku_techniques[i].least_side);
    return side;
}

/* Refuses what is plainly impossible. `needed` is the range of the techniques that were asked. */
static bool check_request(const struct sudoku_request *request, struct sudoku_range range,
                          struct sudoku_range needed, struct error *error) {
    const int side = request->side, least_side = least_side_for(request->techniques);
    if (request->techniques && side < least_side)
        return fail(error, "no %dx%d puzzle needs that technique: choose a size of %d or more",
                    side, side, least_side);
    if (!sudoku_can_rate(SUDOKU_SIDE_MAX, range.least, range.most))
        return fail(error, "no technique rates from %.1f to %.1f: see gamebox-techniques(7)",
                    range.least / 10.0, range.most / 10.0);
    if (!sudoku_can_rate(side, range.least, range.most))
        return fail(error, "no %dx%d puzzle rates from %.1f to %.1f: choose a larger size", side,
                    side, range.least / 10.0, range.most / 10.0);
    if (needed.least > range.most)
        return fail(error,
                    "a puzzle that needs that technique rates %.1f or more, not %.1f or less",
                    needed.least / 10.0, range.most / 10.0);
    if (request->minimal && side == SUDOKU_SIDE_MAX)
        return fail(error, "proving a 25x25 puzzle minimal would take too long: choose 16 or less");
    return true;
}

/* Works out which ratings will do. */
static bool plan(struct workshop *shop, struct error *error) {
    const struct sudoku_request *request = shop->request;
    int ceiling = 0;
    const struct sudoku_range needed =
        range_of(request->techniques ? request->techniques : SUDOKU_ALL_TECHNIQUES, &ceiling);
    struct sudoku_range range = request->rating.most ? request->rating : needed;
    if (!check_request(request, range, needed, error))
        return false;
    range.least = MAX(range.least, needed.least);
    shop->range = range;
    shop->room = request->techniques ? room_for(request->techniques) : NO_ROOM;
    if (!request->rating.most)
        shop->ceiling = ceiling;
    else if (range.most < SUDOKU_RATING_MAX)
        shop->ceiling = range.most;
    else
        shop->ceiling = MAX(range.least - 1, request->techniques ? ceiling : 0);
    return true;
}

bool sudoku_generate(const struct sudoku_request *request, struct rng *rng, struct sudoku *puzzle,
                     struct error *error) {
    struct workshop shop;
    shop.request = request;
    shop.rng = rng;
    if (!sudoku_check_side(request->side, error) || !plan(&shop, error))
        return false;
    shop.geometry = sudoku_geometry(request->side);
    find_orbits(&shop);

    shop.work_left = (int64_t)MAX(request->patience, 1) * USUAL_WORK;
    for (uint64_t try = 0; shop.work_left > 0 && (!request->tries || try < request->tries); try++)
        if (try_once(&shop, puzzle))
            return true;
    return fail(error, "no such %dx%d puzzle turned up: there are few, or none", request->side,
                request->side);
}
