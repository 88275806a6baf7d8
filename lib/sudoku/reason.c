#include "sudoku/reason.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "sudoku/solve.h"
#include "sudoku/technique.h"

/* The order and the ratings follow Sudoku Explainer, as extended by Sukaku Explainer.
 * Small grids never need some: hidden singles in boxes solve every 4x4; in a 6x6, the rest of a
 * large subset or fish is an easier one; and where three boxes span three lines, direct claiming
 * is direct pointing seen from the third box. */
const struct sudoku_technique sudoku_techniques[] = {
    {"last-digit", "singles", 10, 10, 4, find_last_digit},
    {"hidden-single", "singles", 12, 15, 4, find_hidden_single},
    {"direct-pointing", "intersections", 17, 17, 6, find_direct_pointing},
    {"direct-claiming", "intersections", 19, 19, 12, find_direct_claiming},
    {"direct-hidden-pair", "subsets", 20, 20, 6, find_direct_subset, 2},
    {"naked-single", "singles", 23, 23, 6, find_naked_single},
    {"direct-hidden-triple", "subsets", 25, 25, 6, find_direct_subset, 3},
    {"pointing", "intersections", 26, 26, 6, find_pointing},
    {"claiming", "intersections", 28, 28, 6, find_claiming},
    {"naked-pair", "subsets", 30, 30, 6, find_naked_subset, 2},
    {"x-wing", "fish", 32, 32, 6, find_fish, 2},
    {"hidden-pair", "subsets", 34, 34, 6, find_hidden_subset, 2},
    {"naked-triple", "subsets", 36, 36, 6, find_naked_subset, 3},
    {"swordfish", "fish", 38, 38, 6, find_fish, 3},
    {"hidden-triple", "subsets", 40, 40, 9, find_hidden_subset, 3},
    {"turbot-fish", "chains", 40, 43, 6, find_linked_units, 2},
    {"xy-wing", "wings", 42, 42, 6, find_small_wing, 2},
    {"xyz-wing", "wings", 44, 44, 6, find_small_wing, 3},
    {"unique-rectangle", "uniqueness", 45, 48, 6, find_unique_loop, 4},
    {"unique-loop", "uniqueness", 46, 53, 6, find_unique_loop, 6},
    {"naked-quad", "subsets", 50, 50, 9, find_naked_subset, 4},
    {"jellyfish", "fish", 52, 52, 9, find_fish, 4},
    {"hidden-quad", "subsets", 54, 54, 9, find_hidden_subset, 4},
    {"colouring", "chains", 54, 54, 6, find_colouring},
    {"x-chain", "chains", 54, 57, 6, find_linked_units, 3},
    {"wxyz-wing", "wings", 55, 56, 6, find_large_wing, 4},
    {"bivalue-grave", "uniqueness", 56, 61, 6, find_grave},
    {"long-x-chain", "chains", 58, 61, 6, find_linked_units, 4},
    {"vwxyz-wing", "wings", 62, 64, 6, find_large_wing, 5},
    {"uvwxyz-wing", "wings", 66, 66, 6, find_large_wing, 6},
    {"x-cycle", "chains", 66, 72, 6, find_x_cycle},
    {"y-cycle", "chains", 66, 72, 6, find_y_cycle},
    {"alternating-chain", "chains", 70, 78, 6, find_alternating_chain},
    {"tuvwxyz-wing", "wings", 75, 75, 9, find_large_wing, 7},
    {"nishio", "forcing", 75, 84, 6, find_nishio},
    {"forcing-chains", "forcing", 80, 90, 6, find_forcing_chains},
    {"forcing-net", "forcing", 85, 98, 6, find_forcing_net},
    {0},
};

enum {
    BEYOND_TECHNIQUES = 90, /* the scale starts here for what the table cannot do */
    NAME_SIZE = 64,
};

bool sudoku_can_rate(int side, int least, int most) {
    /* A hidden single rates 1.2 or 1.5, never between, and a 4x4 puzzle needs only the first. */
    const struct sudoku_technique *single = &sudoku_techniques[1];
    if (least > single->least && (most < single->most || side == single->least_side))
        return false;
    for (const struct sudoku_technique *technique = sudoku_techniques; technique->name; technique++)
        if (technique->least_side <= side &&
            MAX(technique->least, least) <= MIN(technique->most, most))
            return true;
    return false;
}

/* Drops what people write either way: capitals, hyphens, a plural's s, and the u of colour. */
static void simplify(const char *name, char simple[static NAME_SIZE]) {
    size_t length = 0;
    for (; *name && length < NAME_SIZE - 1; name++)
        if (isalnum((unsigned char)*name) && !(length > 0 && *name == 'u' && name[-1] == 'o'))
            simple[length++] = (char)tolower((unsigned char)*name);
    simple[length - (length > 0 && simple[length - 1] == 's')] = '\0';
}

static bool same_name(const char *a, const char *b) {
    char simple_a[NAME_SIZE], simple_b[NAME_SIZE];
    simplify(a, simple_a);
    simplify(b, simple_b);
    return strcmp(simple_a, simple_b) == 0;
}

static uint64_t techniques_called(const char *word) {
    uint64_t techniques = 0;
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (same_name(word, sudoku_techniques[i].name) ||
            same_name(word, sudoku_techniques[i].family) || same_name(word, "all"))
            techniques |= (uint64_t)1 << i;
    return techniques;
}

static bool refuse_technique(const char *word, struct error *error) {
    struct text names = {0};
    for (int i = 0; sudoku_techniques[i].name; i++)
        text_printf(&names, "%s%s", i ? ", " : "", sudoku_techniques[i].name);
    error_set(error,
              "there is no technique '%s': choose among the families singles, intersections, "
              "subsets, fish, wings, uniqueness, chains and forcing, or among %s",
              word, names.bytes);
    text_free(&names);
    return false;
}

bool sudoku_parse_techniques(const char *text, uint64_t *techniques, struct error *error) {
    uint64_t chosen = starts_with(text, "no-") ? SUDOKU_ALL_TECHNIQUES : 0;
    for (char word[NAME_SIZE]; scan_word(&text, ",", word, sizeof word);) {
        const bool without = starts_with(word, "no-");
        const uint64_t named = techniques_called(without ? word + strlen("no-") : word);
        if (!named)
            return refuse_technique(word, error);
        chosen = without ? chosen & ~named : chosen | named;
    }
    if (!chosen)
        return fail(error, "name at least one technique, such as singles");
    *techniques = chosen;
    return true;
}

uint64_t sudoku_without_uniqueness(uint64_t techniques) {
    return techniques & ~techniques_called("uniqueness");
}

bool sudoku_next_step(const struct sudoku_marks *marks, uint64_t techniques,
                      struct sudoku_step *step, struct sudoku_explanation *explanation) {
    struct sudoku_search search = {marks, marks->geometry, marks->grid.side, .step = step,
                                   .explanation = explanation};
    for (int i = 0; sudoku_techniques[i].name && marks->blanks; i++) {
        search.technique = &sudoku_techniques[i];
        if (!(techniques >> i & 1) || !search.technique->find(&search))
            continue;
        if (explanation)
            say_conclusion(&search);
        return true;
    }
    return false;
}

void sudoku_take_step(struct sudoku_marks *marks, const struct sudoku_step *step) {
    if (step->placed.digit)
        sudoku_marks_place(marks, step->placed.cell, step->placed.digit);
    for (int i = 0; i < step->removed_count; i++)
        sudoku_marks_remove(marks, step->removed[i].cell, step->removed[i].digit);
}

bool sudoku_hint(const struct sudoku *grid, struct sudoku_candidate *found,
                 struct sudoku_explanation *explanation, struct error *error) {
    const int solutions = sudoku_examine(grid, NULL, error);
    if (solutions == 0)
        return false;
    if (sudoku_filled_count(grid) == sudoku_cell_count(grid))
        return fail(error, "the grid is full");
    const uint64_t techniques =
        solutions == 1 ? SUDOKU_ALL_TECHNIQUES : sudoku_without_uniqueness(SUDOKU_ALL_TECHNIQUES);

    struct sudoku_marks marks;
    struct sudoku_step step = {0};
    struct sudoku_explanation one = {0};
    struct text lines = {0};
    sudoku_marks_begin(&marks, grid);
    while (!step.placed.digit && sudoku_next_step(&marks, techniques, &step, &one)) {
        text_printf(&lines, "%s%s", lines.length ? "\n" : "", one.words.bytes);
        sudoku_take_step(&marks, &step);
    }
    text_free(&one.words);
    if (!step.placed.digit) {
        text_free(&lines);
        return fail(error, "no technique fills a cell here");
    }
    *found = step.placed;
    text_free(&explanation->words);
    *explanation = one;
    explanation->words = lines;
    return true;
}

struct sudoku_rating sudoku_rate(const struct sudoku *puzzle, int ceiling) {
    uint64_t techniques = 0;
    int untried = 0;
    for (; sudoku_techniques[untried].name && sudoku_techniques[untried].least <= ceiling;
         untried++)
        techniques |= (uint64_t)1 << untried;

    struct sudoku_rating rating = {.hardest = -1};
    struct sudoku_marks marks;
    sudoku_marks_begin(&marks, puzzle);
    for (struct sudoku_step step; sudoku_next_step(&marks, techniques, &step, NULL);) {
        sudoku_take_step(&marks, &step);
        rating.used |= (uint64_t)1 << step.technique;
        if (step.rating > rating.tenths) {
            rating.tenths = step.rating;
            rating.hardest = step.technique;
        }
    }
    rating.finished = marks.blanks == 0;
    const struct sudoku_technique *next = &sudoku_techniques[untried];
    if (!rating.finished)
        rating.tenths = MAX(rating.tenths, next->name ? next->least : BEYOND_TECHNIQUES);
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
    while (level < SUDOKU_EXPERT && tenths > sudoku_level_range(level).most)
        level++;
    return level;
}
