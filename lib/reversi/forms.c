/* Positions as text: the .obf line, the diagram, and transcripts of moves from the opening. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "reversi/reversi.h"
#include "reversi/state.h"

static const char marks[] = "-XO"; /* by owner */
static const char columns[] = "a b c d e f g h";

void reversi_name_move(int move, char name[static MOVE_NAME_MAX]) {
    if (move == PASS)
        memcpy(name, "pass", sizeof "pass");
    else
        name[0] = (char)('a' + move % SIDE), name[1] = (char)('1' + move / SIDE), name[2] = '\0';
}

/* The square whose name starts the text, or NO_MOVE. */
static int square_at(const char *text) {
    const int column = (text[0] | ('a' - 'A')) - 'a';
    if (column < 0 || column >= SIDE || text[1] < '1' || text[1] > '8')
        return NO_MOVE;
    return (text[1] - '1') * SIDE + column;
}

int reversi_parse_move(const char *name) {
    const int square = square_at(name);
    if (square != NO_MOVE)
        return name[2] ? NO_MOVE : square;
    return strcasecmp(name, "pass") == 0 ? PASS : NO_MOVE;
}

void reversi_write(const void *state, enum form form, struct text *out) {
    const struct reversi *position = state;
    if (form == FORM_LINE) {
        for (int square = 0; square < SQUARES; square++)
            text_add_char(out, marks[reversi_owner(position, square)]);
        text_printf(out, " %c", marks[position->mover]);
        return;
    }
    text_printf(out, "  %s", columns);
    for (int square = 0; square < SQUARES; square++) {
        if (square % SIDE == 0)
            text_printf(out, "\n%d", square / SIDE + 1);
        text_add_char(out, ' ');
        text_add_char(out, marks[reversi_owner(position, square)]);
    }
    text_printf(out, "\ndiscs: X %d, O %d", reversi_game.score(state, BLACK),
                reversi_game.score(state, WHITE));
    if (position->turn == TURN_OVER)
        text_printf(out, ", %c moved last", marks[opponent_of(position->mover)]);
    text_add_char(out, '\n');
    game_add_turn(position->turn, out);
}

/* Whether only a comment is left on this line. */
static bool at_line_end(const char *at) {
    return strchr(";#\n", at[strspn(at, " \t")]);
}

static const char *next_line(const char *at) {
    return skip_space(at + strcspn(at, "\n"));
}

/* How much of the text a message should quote. */
static int word_length(const char *at) {
    const size_t length = strcspn(at, " \t\n");
    return length < 20 ? (int)length : 20;
}

/* Steps over what may part moves: spaces, commas, and move numbers such as "12.". */
static const char *skip_to_move(const char *at) {
    at += strspn(at, " \t,");
    const size_t digits = strspn(at, "0123456789");
    return digits && at[digits] == '.' ? at + digits + 1 + strspn(at + digits + 1, " \t") : at;
}

static int scan_move(const char **at) {
    const int square = square_at(*at);
    if (square != NO_MOVE) {
        *at += 2;
        return square;
    }
    return scan_phrase(at, "pass") || scan_phrase(at, "pa") || scan_phrase(at, "ps") ||
                   scan_phrase(at, "--")
               ? PASS
               : NO_MOVE;
}

/* A result such as "40-24" may follow the moves. */
static bool at_result(const char *at) {
    uint64_t discs;
    return scan_number(&at, SQUARES, &discs) && scan_phrase(&at, "-") &&
           scan_number(&at, SQUARES, &discs) && at_line_end(at);
}

static bool read_transcript(struct reversi *position, const char *at, struct error *error) {
    *position = reversi_position(OPENING_BOARD, BLACK);
    for (int number = 1; at = skip_to_move(at), !at_line_end(at) && !at_result(at); number++) {
        char name[MOVE_NAME_MAX];
        int move = scan_move(&at);
        if (move == NO_MOVE)
            return fail(error, "move %d: '%.*s' is not a square from a1 to h8, or pass", number,
                        word_length(at), at);
        if (move != PASS && reversi_game.allows(position, PASS))
            reversi_play(position, PASS);
        reversi_name_move(move, name);
        if (!game_read_move(&reversi_game, position, name, &move, error))
            return fail(error, "move %d: %s", number, error->cause);
        reversi_play(position, move);
    }
    return true;
}

/* The owner that a mark stands for, or -1. */
static int owner_of_mark(char mark) {
    static const char *const spellings[] = {"-._", "XxBb*", "OoWw"};
    for (int owner = 0; mark && owner <= WHITE; owner++)
        if (strchr(spellings[owner], mark))
            return owner;
    return -1;
}

/* Reads up to `most` squares of one line into discs[owner], from `first` on. Returns how many. */
static int scan_squares(const char **at, int first, int most, uint64_t discs[static 3]) {
    int count = 0;
    for (; count < most; count++, ++*at) {
        *at += strspn(*at, " \t|,");
        const int owner = owner_of_mark(**at);
        if (owner < 0)
            break;
        discs[owner] |= square_bit(first + count);
    }
    return count;
}

static bool scan_side(const char **at, int *side) {
    if (scan_phrase(at, "black") || scan_phrase(at, "x") || scan_phrase(at, "b") ||
        scan_phrase(at, "*"))
        *side = BLACK;
    else if (scan_phrase(at, "white") || scan_phrase(at, "o") || scan_phrase(at, "w"))
        *side = WHITE;
    else
        return false;
    scan_phrase(at, "to move");
    return true;
}

static struct reversi position_of(const uint64_t discs[static 3], int mover) {
    return reversi_position((struct board){discs[mover], discs[opponent_of(mover)]}, mover);
}

/* Columns after a tab are left alone, so that the lines of reversi-solve read back. */
static bool read_line(struct reversi *position, const char *at, struct error *error) {
    const size_t written = strspn(at, "-._XxBb*OoWw");
    const char *after = skip_space(at + written);
    uint64_t discs[3] = {0};
    int mover;
    /* The side to move may follow the squares with no space, so it must not be taken for one. */
    if (written > SIDE && written != SQUARES && scan_side(&after, &mover) &&
        owner_of_mark(*after) < 0)
        return fail(error, "the board has %zu squares, not 64", written);
    const int count = scan_squares(&at, 0, SQUARES, discs);
    if (count == 0)
        return fail(error,
                    "'%.*s' starts no position: give 64 of X, O and - and then X or O to "
                    "move, or a diagram, or moves such as f5d6c3",
                    word_length(at), at);
    if (count < SQUARES && at_line_end(at))
        return fail(error, "the board has %d squares, not 64", count);
    if (count < SQUARES)
        return fail(error, "square %d, at '%.*s', is not X, O or -", count + 1, word_length(at),
                    at);
    at += strspn(at, ",");
    if (!scan_side(&at, &mover))
        return fail(error, "the 64 squares must be followed by X or O, for the side to move");
    if (*at != '\t' && *at != ',' && !at_line_end(at))
        return fail(error, "'%.*s' follows the side to move: start a comment with ;",
                    word_length(skip_space(at)), skip_space(at));
    *position = position_of(discs, mover);
    return true;
}

/* Steps past the line of column letters, if it is next. */
static bool skip_heading(const char **cursor) {
    const char *at = *cursor;
    for (const char *letter = columns; letter < columns + sizeof columns; letter += 2) {
        at += strspn(at, " \t|,");
        if (tolower((unsigned char)*at++) != *letter)
            return false;
    }
    *cursor = next_line(at);
    return true;
}

/* A row may have its number at either end. */
static bool read_row(const char *at, int row, uint64_t discs[static 3], struct error *error) {
    if (isdigit((unsigned char)*at) && *at++ != '1' + row)
        return fail(error, "row %d of the diagram is numbered %c", row + 1, at[-1]);
    const int count = scan_squares(&at, row * SIDE, SIDE, discs);
    at += strspn(at, " \t|,");
    at += *at == '1' + row;
    if (!at_line_end(at) || count < SIDE)
        return fail(error, "row %d of the diagram must be 8 of X, O and -", row + 1);
    return true;
}

/* The optional line "discs: X 2, O 2", which for a finished game says who moved last. */
static bool read_tally(const char **at, const uint64_t discs[static 3], int *mover,
                       struct error *error) {
    uint64_t black, white;
    if (!scan_phrase(at, "discs:"))
        return true;
    if (!scan_phrase(at, "X") || !scan_number(at, SQUARES, &black) || !scan_phrase(at, ",") ||
        !scan_phrase(at, "O") || !scan_number(at, SQUARES, &white) ||
        (int)black != count_squares(discs[BLACK]) || (int)white != count_squares(discs[WHITE]))
        return fail(error,
                    "the diagram shows X %d, O %d: correct the 'discs' line, or leave it out",
                    count_squares(discs[BLACK]), count_squares(discs[WHITE]));
    if (scan_phrase(at, ", X moved last"))
        *mover = WHITE;
    *at = next_line(*at);
    return true;
}

static enum reading read_diagram(struct reversi *position, const char *at, struct error *error) {
    uint64_t discs[3] = {0};
    int mover = BLACK, turn;
    for (int row = 0; row < SIDE; row++, at = next_line(at)) {
        if (!*at) {
            error_set(error, "the diagram has %d of its 8 rows", row);
            return READING_MORE;
        }
        if (!read_row(at, row, discs, error))
            return READING_BAD;
    }
    skip_heading(&at);
    if (!read_tally(&at, discs, &mover, error))
        return READING_BAD;
    const bool more = !*at;
    if (!(game_scan_turn(&at, &turn) || scan_side(&at, &turn)) || !at_line_end(at)) {
        error_set(error, "a diagram must end with 'X to move', 'O to move' or 'game over'");
        return more ? READING_MORE : READING_BAD;
    }
    *position = position_of(discs, turn == TURN_OVER ? mover : turn);
    if (turn == TURN_OVER && position->turn != TURN_OVER) {
        error_set(error, "the diagram says that the game is over, but there is still a move");
        return READING_BAD;
    }
    return READING_DONE;
}

/* Whether the line holds a numbered row, or too few squares to be a whole board. */
static bool starts_diagram(const char *at) {
    uint64_t discs[3] = {0};
    at += isdigit((unsigned char)*at) != 0;
    const int count = scan_squares(&at, 0, SQUARES, discs);
    return count >= SIDE - 1 && count <= SIDE + 1 && (at_line_end(at) || *at == '1');
}

enum reading reversi_read(void *state, const struct rules *rules, const char *text,
                          struct error *error) {
    struct reversi position;
    enum reading reading;
    (void)rules;
    text = skip_space(text);
    if (skip_heading(&text) || starts_diagram(text))
        reading = read_diagram(&position, text, error);
    else if (square_at(skip_to_move(text)) != NO_MOVE)
        reading = read_transcript(&position, text, error) ? READING_DONE : READING_BAD;
    else
        reading = read_line(&position, text, error) ? READING_DONE : READING_BAD;
    if (reading == READING_DONE)
        *(struct reversi *)state = position;
    return reading;
}
