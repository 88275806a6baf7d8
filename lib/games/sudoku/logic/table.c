/* The table of techniques, and lookup by name. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "games/sudoku/logic/technique.h"

/* Each row has the name, the family, the range of ratings, the smallest side and the function.
 *
 * The order and the ratings follow Sudoku Explainer, as extended by Sukaku Explainer. Small grids
 * never need some techniques: hidden singles in boxes solve every 4x4 puzzle; in a 6x6, the
 * complement of a large subset or fish is an easier one; and where three boxes span three lines,
 * direct claiming is direct pointing seen from the third box. */
const struct sudoku_technique sudoku_techniques[] = {
    {"last-digit", "singles", 10, 10, 4, find_last_digit},
    {"hidden-single", "singles", 12, 15, 4, find_hidden_single},
    {"direct-pointing", "intersections", 17, 17, 6, find_pointing, .is_direct = true},
    {"direct-claiming", "intersections", 19, 19, 12, find_claiming, .is_direct = true},
    {"direct-hidden-pair", "subsets", 20, 20, 6, find_hidden_subset, .size = 2, .is_direct = true},
    {"naked-single", "singles", 23, 23, 6, find_naked_single},
    {"direct-hidden-triple", "subsets", 25, 25, 6, find_hidden_subset, .size = 3,
     .is_direct = true},
    {"pointing", "intersections", 26, 26, 6, find_pointing},
    {"claiming", "intersections", 28, 28, 6, find_claiming},
    {"naked-pair", "subsets", 30, 30, 6, find_naked_subset, .size = 2},
    {"x-wing", "fish", 32, 32, 6, find_fish, .size = 2},
    {"hidden-pair", "subsets", 34, 34, 6, find_hidden_subset, .size = 2},
    {"naked-triple", "subsets", 36, 36, 6, find_naked_subset, .size = 3},
    {"swordfish", "fish", 38, 38, 6, find_fish, .size = 3},
    {"hidden-triple", "subsets", 40, 40, 9, find_hidden_subset, .size = 3},
    {"turbot-fish", "chains", 40, 43, 6, find_x_chain, .size = 2},
    {"xy-wing", "wings", 42, 42, 6, find_small_wing, .size = 2},
    {"xyz-wing", "wings", 44, 44, 6, find_small_wing, .size = 3},
    {"unique-rectangle", "uniqueness", 45, 48, 6, find_unique_loop, .size = 4},
    {"unique-loop", "uniqueness", 46, 53, 6, find_unique_loop, .size = 6},
    {"naked-quad", "subsets", 50, 50, 9, find_naked_subset, .size = 4},
    {"jellyfish", "fish", 52, 52, 9, find_fish, .size = 4},
    {"hidden-quad", "subsets", 54, 54, 9, find_hidden_subset, .size = 4},
    {"colouring", "chains", 54, 54, 6, find_colouring},
    {"x-chain", "chains", 54, 57, 6, find_x_chain, .size = 3},
    {"wxyz-wing", "wings", 55, 56, 6, find_large_wing, .size = 4},
    {"bivalue-grave", "uniqueness", 56, 61, 6, find_bug},
    {"long-x-chain", "chains", 58, 61, 6, find_x_chain, .size = 4},
    {"vwxyz-wing", "wings", 62, 64, 6, find_large_wing, .size = 5},
    {"uvwxyz-wing", "wings", 66, 66, 6, find_large_wing, .size = 6},
    {"x-cycle", "chains", 66, 72, 6, find_chain, .rules = CHAIN_UNITS},
    {"y-cycle", "chains", 66, 72, 6, find_chain, .rules = CHAIN_CELLS},
    {"alternating-chain", "chains", 70, 78, 6, find_chain, .rules = CHAIN_MIXED},
    {"tuvwxyz-wing", "wings", 75, 75, 9, find_large_wing, .size = 7},
    {"nishio", "forcing", 75, 84, 6, find_forcing, .rules = CHAIN_UNITS | CHAIN_DYNAMIC},
    {"forcing-chains", "forcing", 80, 90, 6, find_forcing, .rules = CHAIN_MIXED},
    {"forcing-net", "forcing", 85, 98, 6, find_forcing, .rules = CHAIN_MIXED | CHAIN_DYNAMIC},
    {0},
};

bool sudoku_can_rate(int side, int min, int max) {
    /* A hidden single rates 1.2 or 1.5, never between, and a 4x4 puzzle needs only the first. */
    const struct sudoku_technique *single = &sudoku_techniques[1];
    if (min > single->min && (max < single->max || side == single->min_side))
        return false;
    for (const struct sudoku_technique *technique = sudoku_techniques; technique->name; technique++)
        if (technique->min_side <= side && MAX(technique->min, min) <= MIN(technique->max, max))
            return true;
    return false;
}

/* Drops the differences between spellings: case, hyphens, a plural s, and the u of "colour". */
static struct sudoku_name normalise(const char *name) {
    struct sudoku_name normal;
    size_t length = 0;
    for (; *name && length < sizeof normal.text - 1; name++)
        if (isalnum((unsigned char)*name) && !(length > 0 && *name == 'u' && name[-1] == 'o'))
            normal.text[length++] = (char)tolower((unsigned char)*name);
    normal.text[length - (length > 0 && normal.text[length - 1] == 's')] = '\0';
    return normal;
}

static uint64_t techniques_named(const char *word) {
    const struct sudoku_name name = normalise(word);
    uint64_t techniques = 0;
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (strcmp(name.text, normalise(sudoku_techniques[i].name).text) == 0 ||
            strcmp(name.text, normalise(sudoku_techniques[i].family).text) == 0 ||
            strcmp(name.text, "all") == 0)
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
    for (char word[64]; scan_word(&text, ",", word, sizeof word);) {
        const bool without = starts_with(word, "no-");
        const uint64_t named = techniques_named(without ? word + strlen("no-") : word);
        if (!named)
            return refuse_technique(word, error);
        chosen = without ? chosen & ~named : chosen | named;
    }
    if (!chosen)
        return fail(error, "name at least one technique, such as singles");
    *techniques = chosen;
    return true;
}

uint64_t sudoku_valid_techniques(uint64_t techniques, uint64_t solutions) {
    if (solutions == 0)
        return 0;
    return solutions == 1 ? techniques : techniques & ~techniques_named("uniqueness");
}
