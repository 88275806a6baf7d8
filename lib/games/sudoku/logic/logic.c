#include "games/sudoku/logic/logic.h"

#include "base/memory.h"
#include "games/sudoku/logic/technique.h"
#include "games/sudoku/solve/solve.h"

enum { BEYOND_TECHNIQUES = 90 }; /* the least rating of a puzzle that no technique solves */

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

bool sudoku_hint(const struct sudoku *grid, struct sudoku_candidate *found,
                 struct sudoku_explanation *explanation, struct error *error) {
    const int solutions = sudoku_solve_unique(grid, NULL, error);
    if (solutions == 0)
        return false;
    if (sudoku_blank_count(grid) == 0)
        return fail(error, "the grid is full");
    const uint64_t techniques =
        solutions == 1 ? SUDOKU_ALL_TECHNIQUES : sudoku_without_uniqueness(SUDOKU_ALL_TECHNIQUES);

    struct sudoku_candidates candidates;
    struct sudoku_step step = {0};
    struct sudoku_explanation latest = {0};
    struct text lines = {0};
    sudoku_candidates_init(&candidates, grid);
    while (!step.placed.digit && sudoku_next_step(&candidates, techniques, &step, &latest)) {
        text_printf(&lines, "%s%s", lines.length ? "\n" : "", latest.text.bytes);
        sudoku_take_step(&candidates, &step);
    }
    text_free(&latest.text);
    if (!step.placed.digit) {
        text_free(&lines);
        return fail(error, "no technique fills a cell here");
    }
    *found = step.placed;
    text_free(&explanation->text);
    *explanation = latest;
    explanation->text = lines;
    return true;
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
