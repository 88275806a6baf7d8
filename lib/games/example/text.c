/* Positions as text. The one-line format is the nine marks, such as XX.OO...., and the diagram is
 * the same marks in three rows. */
#include "games/example/example.h"

#include <string.h>

#include "base/parse.h"

static const char marks[] = ".XO"; /* indexed by owner */

/* Nothing is hidden from the players, so POSITION_VISIBLE is the same as POSITION_DIAGRAM. */
void example_write(const void *state, enum position_format format, struct text *out) {
    const struct example_board *board = state;
    for (int square = 0; square < EXAMPLE_SQUARES; square++) {
        text_add_char(out, marks[board->owners[square]]);
        if (format != POSITION_LINE)
            text_add_char(out, (square + 1) % EXAMPLE_SIDE ? ' ' : '\n');
    }
}

/* Ignoring white space lets one loop read both formats. A diagram arrives as its first line, then
 * its first two lines, and so on, for as long as the result is READING_MORE. */
enum reading example_read(void *state, const struct rules *rules, const char *text,
                          struct error *error) {
    struct example_board board = {0};
    int counts[3] = {0}; /* by owner */
    (void)rules;
    error_set(error, "a position is %d marks, each X, O or a dot", EXAMPLE_SQUARES);
    for (int square = 0; square < EXAMPLE_SQUARES; square++) {
        text = skip_space(text);
        if (!*text)
            return READING_MORE;
        const char *mark = strchr(marks, *text++);
        if (!mark) /* a line that does not even start as a board may be a file's title */
            return square == 0 ? READING_UNRECOGNISED : READING_BAD;
        board.owners[square] = mark - marks;
        counts[mark - marks]++;
    }
    if (*skip_space(text))
        return READING_BAD;
    /* The text comes from users, so refuse positions that the rules cannot handle. */
    if (counts[1] != counts[2] && counts[1] != counts[2] + 1) {
        error_set(error, "X moves first, so there must be as many X as O, or one more");
        return READING_BAD;
    }
    *(struct example_board *)state = board;
    return READING_DONE;
}
