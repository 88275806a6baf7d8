#include "games/sudoku/logic/logic.h"

#include <string.h>

#include "base/memory.h"
#include "games/sudoku/logic/technique.h"

enum { BEYOND_TECHNIQUES = 90 }; /* the least rating of a puzzle that no technique solves */

void sudoku_candidates_init(struct sudoku_candidates *candidates, const struct sudoku *grid) {
    const struct sudoku_geometry *geometry = sudoku_geometry(grid->side);
    candidates->grid = *grid;
    candidates->geometry = geometry;
    candidates->blanks = sudoku_blank_count(grid);
    uint32_t held[SUDOKU_UNITS_MAX] = {0};
    for (int unit = 0; unit < geometry->unit_count; unit++)
        for (int position = 0; position < grid->side; position++)
            held[unit] |= set_of(grid->cells[geometry->units[unit][position]]);
    memset(candidates->positions, 0, geometry->unit_count * sizeof candidates->positions[0]);
    for (int cell = 0; cell < geometry->cell_count; cell++) {
        const uint8_t *units = geometry->units_of[cell];
        const uint32_t seen =
            held[units[0]] | held[units[1]] | held[units[2]] | sudoku_ruled_out(grid, cell);
        candidates->digits[cell] = grid->cells[cell] ? 0 : (set_of(grid->side + 1) - 2) & ~seen;
        foreach (digit, candidates->digits[cell])
            for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
                candidates->positions[units[kind]][digit] |=
                    set_of(geometry->position_of[cell][kind]);
    }
}

void sudoku_candidates_remove(struct sudoku_candidates *candidates, int cell, int digit) {
    candidates->digits[cell] &= ~set_of(digit);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        candidates->positions[candidates->geometry->units_of[cell][kind]][digit] &=
            ~set_of(candidates->geometry->position_of[cell][kind]);
}

void sudoku_candidates_place(struct sudoku_candidates *candidates, int cell, int digit) {
    candidates->grid.cells[cell] = digit;
    candidates->blanks--;
    foreach (other, candidates->digits[cell])
        sudoku_candidates_remove(candidates, cell, other);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = candidates->geometry->units_of[cell][kind];
        foreach (position, candidates->positions[unit][digit])
            sudoku_candidates_remove(candidates, candidates->geometry->units[unit][position],
                                     digit);
    }
}

bool sudoku_next_step(const struct sudoku_candidates *candidates, uint64_t techniques,
                      struct sudoku_step *step, struct sudoku_explanation *explanation) {
    struct step_search search = {.candidates = candidates,
                                 .geometry = candidates->geometry,
                                 .side = candidates->grid.side,
                                 .digits = candidates->digits,
                                 .positions = candidates->positions,
                                 .units = candidates->geometry->units,
                                 .best = step,
                                 .explanation = explanation};
    for (int i = 0; sudoku_techniques[i].name && candidates->blanks; i++) {
        search.technique = &sudoku_techniques[i];
        if (!(techniques >> i & 1) || !search.technique->find(&search))
            continue;
        if (explanation)
            explain_conclusion(&search);
        return true;
    }
    return false;
}

void sudoku_take_step(struct sudoku_candidates *candidates, const struct sudoku_step *step) {
    if (step->placed.digit)
        sudoku_candidates_place(candidates, step->placed.cell, step->placed.digit);
    for (int i = 0; i < step->removed_count; i++)
        sudoku_candidates_remove(candidates, step->removed[i].cell, step->removed[i].digit);
}

struct sudoku_rating sudoku_rate(const struct sudoku *puzzle, int ceiling) {
    uint64_t techniques = 0;
    int untried = 0;
    for (; sudoku_techniques[untried].name && sudoku_techniques[untried].min <= ceiling; untried++)
        techniques |= (uint64_t)1 << untried;

    struct sudoku_rating rating = {.hardest = -1};
    struct sudoku_candidates candidates;
    sudoku_candidates_init(&candidates, puzzle);
    for (struct sudoku_step step; sudoku_next_step(&candidates, techniques, &step, NULL);) {
        sudoku_take_step(&candidates, &step);
        rating.used |= (uint64_t)1 << step.technique;
        if (step.rating > rating.tenths) {
            rating.tenths = step.rating;
            rating.hardest = step.technique;
        }
    }
    rating.finished = candidates.blanks == 0;
    const struct sudoku_technique *next = &sudoku_techniques[untried];
    if (!rating.finished)
        rating.tenths = MAX(rating.tenths, next->name ? next->min : BEYOND_TECHNIQUES);
    return rating;
}

const char *const sudoku_levels[] = {"easy", "medium", "hard", "expert", NULL};

struct sudoku_range sudoku_level_range(enum sudoku_level level) {
    static const struct sudoku_range ranges[] = {
        {0, 15}, {16, 29}, {30, 44}, {45, SUDOKU_RATING_MAX}};
    return ranges[level];
}

enum sudoku_level sudoku_level_of(int tenths) {
    enum sudoku_level level = SUDOKU_EASY;
    while (level < SUDOKU_EXPERT && tenths > sudoku_level_range(level).max)
        level++;
    return level;
}
