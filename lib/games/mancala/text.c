/* Mancala positions as text: the one-line format and the diagram. */
#include "games/mancala/mancala.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

/* A row of pebble counts: in the one-line format, one side's pits and then its store. */
struct row {
    int counts[MANCALA_PITS_MAX + 1];
    int length;
};

static bool scan_count(const char **cursor, struct row *row, struct error *error) {
    uint64_t pebbles;
    if (!scan_number(cursor, MANCALA_PEBBLES_MAX, &pebbles))
        return fail(error, "expected 0 to %d pebbles at '%.20s'", MANCALA_PEBBLES_MAX, *cursor);
    if (row->length > MANCALA_PITS_MAX)
        return fail(error, "a side has more than the limit of %d pits", MANCALA_PITS_MAX);
    row->counts[row->length++] = (int)pebbles;
    return true;
}

/* `rest` is the text after the player to move, which may name the capture rule. */
static bool fill_board(struct mancala *out, const struct rules *rules, const struct row sides[2],
                       int player, const char *rest, struct error *error) {
    struct mancala board = {.pit_count = sides[0].length - 1, .side = player == 2};
    int total = 0;
    if (sides[0].length != sides[1].length)
        return fail(error, "player 1 has %d pits, but player 2 has %d", sides[0].length - 1,
                    sides[1].length - 1);
    if (sides[0].length < 2)
        return fail(error, "each side needs at least one pit and a store");
    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit < board.pit_count; pit++)
            board.pits[side][pit] = sides[side].counts[pit];
        board.stores[side] = sides[side].counts[board.pit_count];
        total += mancala_side_pebbles(&board, side) + board.stores[side];
    }
    if (total > MANCALA_PEBBLES_MAX)
        return fail(error, "%d pebbles are more than the limit of %d", total, MANCALA_PEBBLES_MAX);
    scan_phrase(&rest, ",");
    if (scan_phrase(&rest, "nonempty"))
        board.capture = MANCALA_CAPTURE_NONEMPTY;
    else if (!scan_phrase(&rest, "empty"))
        board.capture = rules->value[MANCALA_CAPTURE];
    rest = skip_space(rest);
    if (*rest)
        return fail(error, "only 'nonempty' may follow the player to move, not '%.20s'", rest);
    if (player == TURN_OVER && mancala_game.turn(&board) != TURN_OVER)
        return fail(error, "the diagram says that the game is over, but both sides have pebbles");
    *out = board;
    return true;
}

static bool read_line(struct mancala *board, const struct rules *rules, const char *text,
                      struct error *error) {
    struct row sides[2] = {0};
    uint64_t player;
    if (!strchr(text, '/'))
        return fail(error, "'%.30s' is not a Mancala position such as %s", text,
                    "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1");
    for (int side = 0; side < 2; side++) {
        do {
            if (!scan_count(&text, &sides[side], error))
                return false;
        } while (scan_phrase(&text, ","));
        if (side == 0 && !scan_phrase(&text, "/"))
            return fail(error, "expected ',' or '/' at '%.20s'", text);
    }
    if (!scan_number(&text, 2, &player) || player == 0)
        return fail(error, "the position must end with who moves: 1 or 2");
    return fill_board(board, rules, sides, (int)player, text, error);
}

/* A spreadsheet splits a position at its commas, and may save the cells in quotes, or separated by
 * tabs or semicolons. This puts the commas back, and drops empty cells at the end. */
static void join_cells(char *line) {
    const char *after_first = line + strspn(line, "\"");
    after_first += strspn(after_first, "0123456789");
    if (!*after_first || !strchr("\";\t", *after_first) || !strchr(line, '/'))
        return;
    char *out = line;
    for (const char *at = line; *at; at++)
        if (*at != '"')
            *out++ = strchr(";\t", *at) ? ',' : *at;
    while (out > line && out[-1] == ',')
        out--;
    *out = '\0';
}

/* Reads the diagram's lines that start with a bar: player 2's pits, the stores, player 1's pits. */
static bool read_bar_lines(const char *const lines[3], struct row sides[2], struct error *error) {
    struct row top = {0}, stores = {0}, *const rows[] = {&top, &stores, &sides[0]};
    for (int i = 0; i < 3; i++)
        for (const char *at = lines[i]; *(at += strspn(at, "|+- \t")) && *at != '\n';)
            if (!scan_count(&at, rows[i], error))
                return false;
    if (stores.length != 2 || MAX(top.length, sides[0].length) > MANCALA_PITS_MAX)
        return fail(error, "a diagram needs two stores and at most %d pits a side",
                    MANCALA_PITS_MAX);
    while (top.length > 0)
        sides[1].counts[sides[1].length++] = top.counts[--top.length];
    for (int side = 0; side < 2; side++)
        sides[side].counts[sides[side].length++] = stores.counts[!side];
    return true;
}

static enum reading read_diagram(struct mancala *board, const struct rules *rules, const char *text,
                                 struct error *error) {
    const char *bar_lines[3];
    struct row sides[2] = {0};
    int count = 0, player;
    for (; *(text = skip_space(text)); text += strcspn(text, "\n")) {
        if (count == 3 && game_scan_turn(&text, &player)) {
            if (!read_bar_lines(bar_lines, sides, error))
                return READING_BAD;
            return fill_board(board, rules, sides, player, text, error) ? READING_DONE
                                                                        : READING_BAD;
        }
        if (*text == '|' && count < 3) {
            bar_lines[count++] = text;
        } else if (*text != '+' && !isdigit((unsigned char)*text)) {
            error_set(error, "this line is not part of a Mancala diagram");
            return READING_BAD;
        }
    }
    error_set(error, "a diagram needs three rows of pebbles, then a line like 'player 1 to move'");
    return READING_MORE;
}

enum reading mancala_read(void *state, const struct rules *rules, const char *text,
                          struct error *error) {
    const char *after_numbers = text + strspn(text, " \t0123456789");
    if (*skip_space(text) == '+' || scan_phrase(&after_numbers, "player 2"))
        return read_diagram(state, rules, text, error);
    char *line = duplicate_string(text);
    join_cells(line);
    const bool is_valid = read_line(state, rules, line, error);
    free(line);
    if (is_valid)
        return READING_DONE;
    return strpbrk(text, "/|=") ? READING_BAD : READING_UNRECOGNISED;
}

static void write_line(const struct mancala *board, struct text *out) {
    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit < board->pit_count; pit++)
            text_printf(out, "%d,", board->pits[side][pit]);
        text_printf(out, "%d%c", board->stores[side], side ? ' ' : '/');
    }
    text_printf(out, "%d%s", board->side + 1,
                board->capture == MANCALA_CAPTURE_NONEMPTY ? " nonempty" : "");
}

static void write_border(int boxes, struct text *out) {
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
    write_border(board->pit_count + 2, out);
    text_add_char(out, '\n');
    write_side(board, 1, false, out);
    text_printf(out, "|%3d ", board->stores[1]);
    write_border(board->pit_count, out);
    text_printf(out, "%3d |\n", board->stores[0]);
    write_side(board, 0, false, out);
    write_border(board->pit_count + 2, out);
    text_add_char(out, '\n');
    write_side(board, 0, true, out);
    game_add_turn(mancala_game.turn(board), out);
    if (board->capture == MANCALA_CAPTURE_NONEMPTY) {
        text_truncate(out, out->length - 1);
        text_add(out, ", nonempty\n");
    }
}

void mancala_write(const void *state, enum position_format format, struct text *out) {
    if (format == POSITION_LINE)
        write_line(state, out);
    else
        write_diagram(state, out);
}

void mancala_write_hint(const void *state, int move, const char *reason, struct text *out) {
    const struct mancala *board = state;
    const int pebbles = board->pits[board->side][move - 1];
    text_printf(out, "Sow the %d pebble%s in pit %d. %s", pebbles, pebbles == 1 ? "" : "s", move,
                reason);
}
