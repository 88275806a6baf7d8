/* Positions as text: the .obf line, the diagram, and transcripts of moves from the opening. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "games/reversi/reversi.h"

static const char marks[] = "-XO";         /* by owner */
static const char separators[] = " \t|,/"; /* allowed between squares */

void reversi_name_move(int move, char name[static MOVE_NAME_MAX]) {
    if (move == REVERSI_PASS)
        memcpy(name, "pass", sizeof "pass");
    else
        memcpy(name, (char[]){'a' + move % REVERSI_SIDE, '1' + move / REVERSI_SIDE, '\0'}, 3);
}

/* The screen plays a pass by itself, so a hint is always a square. */
void reversi_write_hint(const void *state, int move, const char *reason, struct text *out) {
    (void)state;
    text_printf(out, "Put a disc in column %c, row %d. %s", 'a' + move % REVERSI_SIDE,
                move / REVERSI_SIDE + 1, reason);
}

/* The square whose name starts the text, or NO_MOVE. */
static int square_at(const char *text) {
    const int column = (text[0] | ('a' - 'A')) - 'a';
    if (column < 0 || column >= REVERSI_SIDE || text[1] < '1' || text[1] > '8')
        return NO_MOVE;
    return (text[1] - '1') * REVERSI_SIDE + column;
}

int reversi_parse_move(const char *name) {
    const int square = square_at(name);
    if (square != NO_MOVE)
        return name[2] ? NO_MOVE : square;
    return strcasecmp(name, "pass") == 0 ? REVERSI_PASS : NO_MOVE;
}

void reversi_write(const void *state, enum position_format format, struct text *out) {
    const struct reversi *position = state;
    const int side = position->side;
    if (format == POSITION_LINE) {
        for (int row = 0; row < side; row++)
            for (int column = 0; column < side; column++)
                text_add_char(out, marks[reversi_owner(position, square_of(column, row))]);
        text_printf(out, " %c", marks[position->mover]);
        return;
    }
    text_printf(out, " %.*s", 2 * side, " a b c d e f g h");
    for (int row = 0; row < side; row++) {
        text_printf(out, "\n%d", row + 1);
        for (int column = 0; column < side; column++) {
            text_add_char(out, ' ');
            text_add_char(out, marks[reversi_owner(position, square_of(column, row))]);
        }
    }
    text_printf(out, "\ndiscs: X %d, O %d", reversi_game.score(state, REVERSI_BLACK),
                reversi_game.score(state, REVERSI_WHITE));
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

/* How much of the text a message should quote: whole characters of its first word. */
static int word_length(const char *at) {
    return (int)unicode_cut(at, MIN(strcspn(at, " \t\n"), 20));
}

/* Steps over what may separate moves: spaces, commas, a hyphen, and move numbers such as "12.". */
static const char *skip_to_move(const char *at) {
    at += strspn(at, " \t,");
    if (*at == '-' && square_at(skip_space(at + 1)) != NO_MOVE)
        return skip_space(at + 1);
    const size_t digits = strspn(at, "0123456789");
    if (digits == 0 || at[digits] != '.')
        return at;
    at += digits + 1;
    return at + strspn(at, " \t");
}

static int scan_move(const char **at) {
    const int square = square_at(*at);
    if (square != NO_MOVE) {
        *at += 2;
        return square;
    }
    static const char *const passes[] = {"pass", "pa", "ps", "--"};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (scan_phrase(at, passes[i]))
            return REVERSI_PASS;
    return NO_MOVE;
}

/* A result such as "40-24" may follow the moves. */
static bool at_result(const char *at) {
    uint64_t discs;
    return scan_number(&at, REVERSI_SQUARES, &discs) && scan_phrase(&at, "-") &&
           scan_number(&at, REVERSI_SQUARES, &discs) && at_line_end(at);
}

static bool starts_transcript(const char *at) {
    return square_at(skip_to_move(at)) != NO_MOVE;
}

/* A game from the opening, including the passes that its text leaves out. */
struct transcript {
    struct reversi position;
    int moves[2 * REVERSI_SQUARES], count;
};

static void add_move(struct transcript *game, int move) {
    reversi_play(&game->position, move);
    game->moves[game->count++] = move;
}

static bool read_transcript(struct transcript *game, int side, const char *at,
                            struct error *error) {
    const char *label = at;
    uint64_t first;
    if (scan_number(&label, UINT32_MAX, &first) && first > 1)
        return fail(error, "these moves are numbered from %d: write a whole game on one line",
                    (int)first);
    *game = (struct transcript){.position = reversi_opening(side)};
    at = skip_to_move(at);
    for (int number = 1; !at_line_end(at) && !at_result(at); number++, at = skip_to_move(at)) {
        char name[MOVE_NAME_MAX];
        int move = scan_move(&at);
        if (move == NO_MOVE)
            return fail(error, "move %d: '%.*s' is not a square from a1 to %c%d, or pass", number,
                        word_length(at), at, 'a' + side - 1, side);
        if (move != REVERSI_PASS && reversi_game.is_legal(&game->position, REVERSI_PASS))
            add_move(game, REVERSI_PASS);
        reversi_name_move(move, name);
        if (!game_read_move(&reversi_game, &game->position, name, &move, error))
            return fail(error, "move %d: %s", number, error->cause);
        add_move(game, move);
    }
    return true;
}

int reversi_transcript(const struct rules *rules, const char *text,
                       int moves[static TRANSCRIPT_MAX]) {
    struct transcript game;
    struct error error;
    if (!starts_transcript(text) || !read_transcript(&game, reversi_side_of(rules), text, &error))
        return 0;
    memcpy(moves, game.moves, game.count * sizeof *moves);
    return game.count;
}

/* Steps over the mark of a square. Returns its owner, or -1 if there is no mark. */
static int scan_mark(const char **at) {
    static const char *const letters[] = {"-._", "XxBb*", "OoWw"};
    static const char *const glyphs[] = {"·", "●", "○"};
    for (int owner = 0; **at && owner <= REVERSI_WHITE; owner++) {
        const bool is_glyph = starts_with(*at, glyphs[owner]);
        if (is_glyph || strchr(letters[owner], **at)) {
            *at += is_glyph ? strlen(glyphs[owner]) : 1;
            return owner;
        }
    }
    return -1;
}

/* Reads up to `most` squares of one line into discs[owner], from the index `first` on. Returns how
 * many. */
static int scan_squares(const char **at, int side, int first, int most, uint64_t discs[static 3]) {
    int count = 0;
    for (; count < most; count++) {
        *at += strspn(*at, separators);
        const int owner = scan_mark(at);
        if (owner < 0)
            break;
        discs[owner] |= square_bit(sized_square(side, first + count));
    }
    return count;
}

/* Steps past up to 64 squares, and counts them. The side to move looks like one more square. */
static int skip_squares(const char **at) {
    return scan_squares(at, REVERSI_SIDE, 0, REVERSI_SQUARES, (uint64_t[3]){0});
}

static bool scan_mover(const char **cursor, int *mover) {
    const char *at = skip_space(*cursor);
    if (scan_phrase(&at, "black"))
        *mover = REVERSI_BLACK;
    else
        *mover = scan_phrase(&at, "white") ? REVERSI_WHITE : scan_mark(&at);
    if (*mover < REVERSI_BLACK)
        return false;
    if (scan_phrase(&at, "to move") || scan_phrase(&at, "to play"))
        at += *at == '.';
    *cursor = at;
    return true;
}

static struct reversi position_of(int side, const uint64_t discs[static 3], int mover) {
    const struct bitboard board = {.own = discs[mover], .other = discs[opponent_of(mover)]};
    return reversi_position(side, board, mover);
}

/* The side of the board on a line, whose first `joined` squares have nothing between them. It is 8
 * unless the line plainly holds a small board, so that a damaged 8x8 is never read as one. */
static int side_of_line(const char *line, int joined) {
    const char *end = line;
    const int count = skip_squares(&end);
    for (int side = REVERSI_SIDE_MIN; side < REVERSI_SIDE && count < REVERSI_SQUARES; side += 2) {
        const char *at = line;
        int mover;
        if (scan_squares(&at, side, 0, side * side, (uint64_t[3]){0}) < side * side)
            break;
        at += strspn(at, ",/");
        if (joined == side * side || (scan_mover(&at, &mover) && at_line_end(at)))
            return side;
    }
    return REVERSI_SIDE;
}

static bool fail_on_count(int count, struct error *error) {
    return fail(error, "the board has %d squares, not 64, 36 or 16", count);
}

/* Columns after a tab are ignored, so that the output of reversi-solve can be read back. */
static bool read_line(struct reversi *position, const char *at, struct error *error) {
    const char *start = at, *after = at;
    uint64_t discs[3] = {0};
    int joined = 0, mover;
    while (scan_mark(&after) >= 0)
        joined++;
    /* On a short board, the side to move must not be counted as one of the squares. */
    const bool has_mover =
        joined > REVERSI_SIDE && scan_mover(&after, &mover) && scan_mark(&after) < 0;
    const int side = side_of_line(at, joined), squares = side * side;
    if (has_mover && joined != squares)
        return fail_on_count(joined, error);
    const int count = scan_squares(&at, side, 0, squares, discs);
    if (count <= 1) /* many words start with a mark, such as "Black" */
        return fail(error,
                    "'%.*s' is not a Reversi position: give 64 of X, O and - followed by X or O to "
                    "move, or a diagram, or moves such as f5d6c3",
                    word_length(start), start);
    if (count < squares && at_line_end(at))
        return fail_on_count(count, error);
    if (count < squares)
        return fail(error, "square %d, at '%.*s', is not X, O or -", count + 1, word_length(at),
                    at);
    at += strspn(at, ",/");
    if (!scan_mover(&at, &mover))
        return fail(error, "the %d squares must be followed by X or O, for the side to move",
                    squares);
    if (*at != '\t' && *at != ',' && !at_line_end(at))
        return fail(error, "'%.*s' follows the side to move: start a comment with ;",
                    word_length(skip_space(at)), skip_space(at));
    *position = position_of(side, discs, mover);
    return true;
}

/* Steps past the line of column letters, if it is next. Returns how many it has, or else 0. */
static int skip_column_letters(const char **cursor) {
    const char *at = *cursor + strspn(*cursor, separators);
    int count = 0;
    for (; count < REVERSI_SIDE && tolower((unsigned char)*at) == 'a' + count; count++)
        at += 1 + strspn(at + 1, separators);
    if (!reversi_is_side(count) || (count < REVERSI_SIDE && !at_line_end(at)))
        return 0;
    *cursor = next_line(at);
    return count;
}

/* A row may have its number at either end. */
static bool read_row(const char *at, int side, int row, uint64_t discs[static 3],
                     struct error *error) {
    if (isdigit((unsigned char)*at) && *at++ != '1' + row)
        return fail(error, "row %d of the diagram is numbered %c", row + 1, at[-1]);
    const int count = scan_squares(&at, side, row * side, side, discs);
    at += strspn(at, separators);
    at += *at == '1' + row;
    if (!at_line_end(at) || count < side)
        return fail(error, "row %d of the diagram must be %d of X, O and -", row + 1, side);
    return true;
}

static bool scan_count(const char **at, const char *label, int expected) {
    uint64_t count;
    return scan_phrase(at, label) && scan_number(at, UINT8_MAX, &count) && (int)count == expected;
}

/* The optional line "discs: X 2, O 2", which for a finished game says who moved last. */
static bool read_disc_counts(const char **at, const uint64_t discs[static 3], int *mover,
                             struct error *error) {
    const int x = count_squares(discs[REVERSI_BLACK]), o = count_squares(discs[REVERSI_WHITE]);
    if (!scan_phrase(at, "discs:"))
        return true;
    if (!scan_count(at, "X", x) || !scan_phrase(at, ",") || !scan_count(at, "O", o))
        return fail(error, "the diagram shows X %d, O %d: correct or remove its 'discs' line", x,
                    o);
    if (scan_phrase(at, ", X moved last"))
        *mover = REVERSI_WHITE;
    *at = next_line(*at);
    return true;
}

static enum reading read_diagram(struct reversi *position, int side, const char *at,
                                 struct error *error) {
    uint64_t discs[3] = {0};
    int mover = REVERSI_BLACK, turn;
    for (int row = 0; row < side; row++, at = next_line(at)) {
        if (!*at) {
            error_set(error, "the diagram has %d of its %d rows", row, side);
            return READING_MORE;
        }
        if (!read_row(at, side, row, discs, error))
            return READING_BAD;
    }
    skip_column_letters(&at);
    if (!read_disc_counts(&at, discs, &mover, error))
        return READING_BAD;
    const bool more = !*at;
    if (!(game_scan_turn(&at, &turn) || scan_mover(&at, &turn)) || !at_line_end(at)) {
        error_set(error, "a diagram must end with a line that says only 'X to move', 'O to move' "
                         "or 'game over'");
        return more ? READING_MORE : READING_BAD;
    }
    *position = position_of(side, discs, turn == TURN_OVER ? mover : turn);
    if (turn == TURN_OVER && position->turn != TURN_OVER) {
        error_set(error, "the diagram says that the game is over, but there is still a move");
        return READING_BAD;
    }
    return READING_DONE;
}

/* Whether a row writes each colour in one way only. A short title such as "Bob W" does not. */
static bool has_uniform_marks(const char *at) {
    char seen[REVERSI_WHITE + 1] = {0};
    for (;;) {
        at += strspn(at, separators);
        const char mark = *at;
        const int owner = scan_mark(&at);
        if (owner < 0)
            return true;
        if (owner >= REVERSI_BLACK && seen[owner] && seen[owner] != mark)
            return false;
        seen[owner] = mark;
    }
}

/* The side of the diagram whose first row this is, or else 0. A row of 7 or 9 is a damaged 8. */
static int side_of_row(const char *row) {
    row += isdigit((unsigned char)*row) != 0;
    const char *at = row;
    const int count = skip_squares(&at);
    if (!at_line_end(at) && *at != '1')
        return 0;
    if (count >= REVERSI_SIDE - 1 && count <= REVERSI_SIDE + 1)
        return REVERSI_SIDE;
    return reversi_is_side(count) && has_uniform_marks(row) ? count : 0;
}

/* Whether text that failed to read is a damaged position, and so cannot be a title. */
static bool resembles_position(const char *text) {
    const bool like_board = strspn(text, "XOxo") >= 2 || strspn(text, "XOBWxobw*-._") >= 8;
    const bool like_move = *text && isdigit((unsigned char)text[1]);
    return like_board || like_move || strpbrk(text, "/|=");
}

enum reading reversi_read(void *state, const struct rules *rules, const char *text,
                          struct error *error) {
    struct transcript game;
    text = skip_space(text);
    const int letters = skip_column_letters(&text);
    const int side = letters ? letters : side_of_row(text);
    if (side)
        return read_diagram(state, side, text, error);
    if (starts_transcript(text)) {
        if (!read_transcript(&game, reversi_side_of(rules), text, error))
            return READING_BAD;
        *(struct reversi *)state = game.position;
    } else if (!read_line(state, text, error)) {
        return resembles_position(text) ? READING_BAD : READING_UNRECOGNISED;
    }
    return READING_DONE;
}
