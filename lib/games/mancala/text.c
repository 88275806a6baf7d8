/* Mancala's two text forms. */
#include "games/mancala/mancala.h"

#include <ctype.h>
#include <string.h>

#include "base/parse.h"

/* The numbers of a position in the order of its one-line form, store last. */
struct counts {
    int holes[2][MANCALA_PITS_MAX + 1];
    int length[2];
};

static bool add_count(struct counts *counts, int side, const char **cursor, struct error *error) {
    uint64_t pebbles;
    if (!scan_number(cursor, MANCALA_PEBBLES_MAX, &pebbles))
        return fail(error, "expected from 0 to %d pebbles at '%.20s'", MANCALA_PEBBLES_MAX,
                    *cursor);
    if (counts->length[side] > MANCALA_PITS_MAX)
        return fail(error, "a side has more than the limit of %d pits", MANCALA_PITS_MAX);
    counts->holes[side][counts->length[side]++] = (int)pebbles;
    return true;
}

/* `rest` follows who moves, and may name the capture rule. */
static bool fill_board(struct mancala *out, const struct rules *rules, const struct counts *counts,
                       int player, const char *rest, struct error *error) {
    struct mancala board = {.pit_count = counts->length[0] - 1, .side = player == 2};
    int total = 0;
    if (counts->length[0] != counts->length[1])
        return fail(error, "player 1 has %d pits, but player 2 has %d", counts->length[0] - 1,
                    counts->length[1] - 1);
    if (counts->length[0] < 2)
        return fail(error, "each side needs at least one pit and a store");
    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit < board.pit_count; pit++)
            board.pits[side][pit] = counts->holes[side][pit];
        board.stores[side] = counts->holes[side][board.pit_count];
        total += mancala_side_pebbles(&board, side) + board.stores[side];
    }
    if (total > MANCALA_PEBBLES_MAX)
        return fail(error, "%d pebbles are more than the limit of %d", total, MANCALA_PEBBLES_MAX);
    scan_phrase(&rest, ",");
    board.capture = scan_phrase(&rest, "nonempty") ? CAPTURE_NONEMPTY
                    : scan_phrase(&rest, "empty")  ? CAPTURE_EMPTY
                                                   : rules->value[MANCALA_CAPTURE];
    if (*skip_space(rest))
        return fail(error, "'%.20s' follows who moves, where only 'nonempty' may",
                    skip_space(rest));
    if (player == TURN_OVER && mancala_game.turn(&board) != TURN_OVER)
        return fail(error, "the game is said to be over, but both sides have pebbles");
    *out = board;
    return true;
}

static bool read_line(struct mancala *board, const struct rules *rules, const char *text,
                      struct error *error) {
    struct counts counts = {0};
    uint64_t player;
    if (!strchr(text, '/'))
        return fail(error,
                    "'%.30s' is not a Mancala position such as "
                    "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1",
                    text);
    for (int side = 0; side < 2; side++) {
        do {
            if (!add_count(&counts, side, &text, error))
                return false;
        } while (scan_phrase(&text, ","));
        if (side == 0 && !scan_phrase(&text, "/"))
            return fail(error, "expected ',' or '/' at '%.20s'", text);
    }
    if (!scan_number(&text, 2, &player) || player == 0)
        return fail(error, "the position must end with who moves: 1 or 2");
    return fill_board(board, rules, &counts, (int)player, text, error);
}

/* The diagram's three rows that start with a bar: player 2's pits, both stores, player 1's pits. */
static bool read_rows(struct counts *counts, const char *const rows[3], struct error *error) {
    struct counts found[3] = {0};
    for (int row = 0; row < 3; row++)
        for (const char *at = rows[row]; *(at += strspn(at, "|+- \t")) && *at != '\n';)
            if (!add_count(&found[row], 0, &at, error))
                return false;
    if (found[1].length[0] != 2 || found[0].length[0] > MANCALA_PITS_MAX ||
        found[2].length[0] > MANCALA_PITS_MAX)
        return fail(error, "the diagram needs two stores, and at most %d pits a side",
                    MANCALA_PITS_MAX);
    for (int i = 0; i < found[2].length[0]; i++)
        counts->holes[0][counts->length[0]++] = found[2].holes[0][i];
    for (int i = found[0].length[0] - 1; i >= 0; i--)
        counts->holes[1][counts->length[1]++] = found[0].holes[0][i];
    counts->holes[0][counts->length[0]++] = found[1].holes[0][1];
    counts->holes[1][counts->length[1]++] = found[1].holes[0][0];
    return true;
}

static enum reading read_diagram(struct mancala *board, const struct rules *rules, const char *text,
                                 struct error *error) {
    const char *rows[3];
    struct counts counts = {0};
    int row_count = 0, player;
    for (; *(text = skip_space(text)); text += strcspn(text, "\n")) {
        if (row_count == 3 && game_scan_turn(&text, &player))
            return read_rows(&counts, rows, error) &&
                           fill_board(board, rules, &counts, player, text, error)
                       ? READING_DONE
                       : READING_BAD;
        if (*text == '|' && row_count < 3) {
            rows[row_count++] = text;
        } else if (*text != '+' && !isdigit((unsigned char)*text)) {
            error_set(error, "this line is no part of a Mancala diagram");
            return READING_BAD;
        }
    }
    error_set(error,
              "the diagram needs three rows of pebbles, then 'player 1 to move' or the like");
    return READING_MORE;
}

enum reading mancala_read(void *state, const struct rules *rules, const char *text,
                          struct error *error) {
    const char *after_numbers = text + strspn(text, " \t0123456789");
    if (*skip_space(text) == '+' || scan_phrase(&after_numbers, "player 2"))
        return read_diagram(state, rules, text, error);
    return read_line(state, rules, text, error) ? READING_DONE : READING_BAD;
}

static void write_line(const struct mancala *board, struct text *out) {
    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit < board->pit_count; pit++)
            text_printf(out, "%d,", board->pits[side][pit]);
        text_printf(out, "%d%c", board->stores[side], side ? ' ' : '/');
    }
    text_printf(out, "%d%s", board->side + 1,
                board->capture == CAPTURE_NONEMPTY ? " nonempty" : "");
}

static void write_rule(int boxes, struct text *out) {
    for (; boxes > 0; boxes--)
        text_add(out, "+----");
    text_add_char(out, '+');
}

/* Player 2 sits across the board, so that side runs from right to left. */
static void write_side(const struct mancala *board, int side, bool labels, struct text *out) {
    text_add(out, labels ? "     " : "|    ");
    for (int i = 0; i < board->pit_count; i++) {
        const int pit = side ? board->pit_count - 1 - i : i;
        text_printf(out, "%c%3d ", labels ? ' ' : '|', labels ? pit + 1 : board->pits[side][pit]);
    }
    if (labels)
        text_printf(out, " player %d\n", side + 1);
    else
        text_add(out, "|    |\n");
}

static void write_diagram(const struct mancala *board, struct text *out) {
    write_side(board, 1, true, out);
    write_rule(board->pit_count + 2, out);
    text_add_char(out, '\n');
    write_side(board, 1, false, out);
    text_printf(out, "|%3d ", board->stores[1]);
    write_rule(board->pit_count, out);
    text_printf(out, "%3d |\n", board->stores[0]);
    write_side(board, 0, false, out);
    write_rule(board->pit_count + 2, out);
    text_add_char(out, '\n');
    write_side(board, 0, true, out);
    game_add_turn(mancala_game.turn(board), out);
    if (board->capture == CAPTURE_NONEMPTY) {
        text_cut(out, out->length - 1);
        text_add(out, ", nonempty\n");
    }
}

void mancala_write(const void *state, enum position_format form, struct text *out) {
    if (form == POSITION_LINE)
        write_line(state, out);
    else
        write_diagram(state, out);
}
