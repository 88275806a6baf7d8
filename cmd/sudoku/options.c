#include "cmd/sudoku/options.h"

#include <ctype.h>

#include "base/memory.h"
#include "cli/cli.h"

static bool read_side(const struct cli_value *value, const char *text, struct error *error) {
    return sudoku_parse_side(text, value->target, error);
}

static bool read_techniques(const struct cli_value *value, const char *text, struct error *error) {
    return sudoku_parse_techniques(text, value->target, error);
}

static bool scan_rating(const char **cursor, int *tenths) {
    uint64_t whole;
    if (!scan_number(cursor, 99, &whole))
        return false;
    *tenths = (int)whole * 10;
    if (**cursor == '.' && isdigit((unsigned char)(*cursor)[1])) {
        *tenths += (*cursor)[1] - '0';
        *cursor += 2;
    }
    return true;
}

static bool read_range(const struct cli_value *value, const char *text, struct error *error) {
    struct sudoku_range range = {0, SUDOKU_RATING_MAX};
    const char *cursor = text;
    bool numbered = scan_rating(&cursor, &range.min);
    if (scan_phrase(&cursor, "-") || scan_phrase(&cursor, "..") || scan_phrase(&cursor, ":"))
        numbered |= scan_rating(&cursor, &range.max);
    else if (!scan_phrase(&cursor, "+"))
        range.max = range.min;
    range.max = MIN(range.max, SUDOKU_RATING_MAX);
    if (!numbered || *skip_space(cursor) || range.min > range.max || range.max == 0)
        return fail(error, "'%s' is not a range within 1.0 to 11.9, such as 3.2-4.4, 7- or 5.6",
                    text);
    *(struct sudoku_range *)value->target = range;
    return true;
}

struct cli_value cli_sudoku_side(int *side) {
    return (struct cli_value){read_side, side};
}

struct cli_option cli_sudoku_size_option(int *side) {
    return (struct cli_option){'z', "size", "SIDE", "read only puzzles of this size",
                               cli_sudoku_side(side)};
}

struct cli_value cli_sudoku_techniques(uint64_t *techniques) {
    return (struct cli_value){read_techniques, techniques};
}

struct cli_value cli_sudoku_range(struct sudoku_range *range) {
    return (struct cli_value){read_range, range};
}
