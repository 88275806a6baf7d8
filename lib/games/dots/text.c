/* Move names, and positions as text. One parser reads the one-line format, the diagram and a typed
 * picture: the dots of each row give the columns of the lines and boxes below them. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "games/dots/dots.h"

enum { ROW_LENGTH_MAX = 1024 };

static char *add_dot_name(char *name, int column, int row) {
    *name++ = (char)('a' + column);
    if (++row >= 10)
        *name++ = (char)('0' + row / 10);
    *name++ = (char)('0' + row % 10);
    *name = '\0';
    return name;
}

void dots_name_move(int move, char name[static MOVE_NAME_MAX]) {
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE;
    name = add_dot_name(name, x / 2, y / 2);
    *name++ = '-';
    add_dot_name(name, (x + 1) / 2, (y + 1) / 2);
}

static bool scan_dot(const char **cursor, int *column, int *row) {
    uint64_t number;
    *column = tolower((unsigned char)**cursor) - 'a';
    if (*column < 0 || *column >= DOTS_MAX || !isdigit((unsigned char)*++*cursor))
        return false;
    if (!scan_number(cursor, DOTS_MAX, &number) || number == 0)
        return false;
    *row = (int)number - 1;
    return true;
}

int dots_parse_move(const char *name) {
    int column, row, to_column, to_row;
    if (!scan_dot(&name, &column, &row))
        return NO_MOVE;
    name += *name == '-';
    if (!scan_dot(&name, &to_column, &to_row) || *name ||
        abs(column - to_column) + abs(row - to_row) != 1)
        return NO_MOVE;
    return dots_cell(column + to_column, row + to_row);
}

static char symbol_at(const struct dots *board, int x, int y, char blank) {
    if (x % 2 == 0 && y % 2 == 0)
        return '+';
    if (x % 2 && y % 2)
        return dots_owner(board, x, y) ? (char)('0' + dots_owner(board, x, y)) : blank;
    return dots_bit(board, x, y) ? "-|"[y % 2] : blank;
}

static void write_line(const struct dots *board, struct text *out) {
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++)
            text_add_char(out, symbol_at(board, x, y, '.'));
        text_add_char(out, y + 1 < board->height ? '/' : ' ');
    }
    text_printf(out, "%d", board->mover);
}

static void write_diagram_row(const struct dots *board, int y, struct text *out) {
    if (y % 2)
        text_add(out, " :  "); /* so that a row without lines is not blank */
    else
        text_printf(out, "%2d  ", y / 2 + 1);
    for (int x = 0; x < board->width; x++) {
        const char symbol = symbol_at(board, x, y, ' '), padding = y % 2 ? ' ' : symbol;
        text_repeat(out, padding, x % 2);
        text_add_char(out, symbol);
        text_repeat(out, padding, x % 2);
    }
    while (out->bytes[out->length - 1] == ' ')
        text_truncate(out, out->length - 1);
    text_add_char(out, '\n');
}

static void write_diagram(const struct dots *board, struct text *out) {
    text_add(out, " ");
    for (int column = 0; column < dots_columns(board); column++)
        text_printf(out, "%4c", 'a' + column);
    text_add(out, "\n");
    for (int y = 0; y < board->height; y++)
        write_diagram_row(board, y, out);
    text_printf(out, "score %d-%d", board->score[0], board->score[1]);
    if (dots_turn(board) == TURN_OVER)
        text_printf(out, ", last move by player %d", board->mover);
    text_add(out, "\n");
    game_add_turn(dots_turn(board), out);
}

void dots_write(const void *state, enum position_format format, struct text *out) {
    if (format == POSITION_LINE)
        write_line(state, out);
    else
        write_diagram(state, out);
}

/* The part of a picture that has been read so far. */
struct parser {
    struct dots board;
    uint8_t owners[DOTS_MAX][DOTS_MAX];
    int dot_offsets[DOTS_MAX]; /* of each dot in the text of the last row of dots */
    int columns, rows;         /* of dots */
    bool one_line, has_boxes, has_score, complete, over;
    uint64_t score[2];
};

static bool is_blank(char symbol) {
    return symbol == '.' || symbol == ' ';
}

static bool scan_mover(struct parser *parser, const char *text) {
    uint64_t number = 0;
    int turn;
    if (game_scan_turn(&text, &turn))
        number = turn;
    else if (!scan_number(&text, 2, &number) || number == 0)
        return false;
    text += strspn(text, " ");
    if (*text && !strchr("\t,;#", *text)) /* more columns may follow, as dots-solve writes */
        return false;
    parser->complete = true;
    parser->over = number == TURN_OVER;
    if (!parser->over)
        parser->board.mover = number;
    return true;
}

static bool scan_score(struct parser *parser, const char *text) {
    uint64_t player;
    if (!scan_phrase(&text, "score") || !scan_number(&text, UINT32_MAX, &parser->score[0]) ||
        !scan_phrase(&text, "-") || !scan_number(&text, UINT32_MAX, &parser->score[1]))
        return false;
    if (scan_phrase(&text, ", last move by player") && scan_number(&text, 2, &player) && player)
        parser->board.mover = player;
    return parser->has_score = true;
}

static bool is_column_letters(const char *row) {
    int letter = 'a';
    for (; tolower((unsigned char)*(row = skip_space(row))) == letter; row++)
        letter++;
    return !*row;
}

static bool read_dots(struct parser *parser, const char *row, struct error *error) {
    const char *at = row + (parser->one_line ? 0 : strspn(row, " \t0123456789"));
    const int y = 2 * parser->rows++;
    int count = 0;
    if (parser->rows > DOTS_MAX)
        return fail(error, "there are more than %d rows of dots", DOTS_MAX);
    if (parser->one_line && y > 0 && !parser->has_boxes)
        return fail(error, "there is no row of boxes above row %d of dots", parser->rows);
    while (*at == '+') {
        if (count == DOTS_MAX)
            return fail(error, "row %d has more than %d dots", parser->rows, DOTS_MAX);
        parser->dot_offsets[count++] = (int)(at++ - row);
        const size_t gap = strspn(at, "-. ");
        if (gap == 0 || at[gap] != '+')
            break;
        if (memchr(at, '-', gap))
            dots_draw_line(&parser->board, dots_cell(2 * count - 1, y));
        at += gap;
    }
    if (count < DOTS_MIN || strchr(at, '+'))
        return fail(error, "row %d of dots should look like +-+.+, not '%.60s'", parser->rows, row);
    if (y > 0 && count != parser->columns)
        return fail(error, "row %d has %d dots, but row 1 has %d", parser->rows, count,
                    parser->columns);
    parser->columns = count;
    parser->has_boxes = false;
    if (*skip_space(at) && !scan_mover(parser, at))
        return fail(error, "only who moves, 1 or 2, may follow the dots of row %d, not '%.40s'",
                    parser->rows, skip_space(at));
    return true;
}

static bool read_boxes(struct parser *parser, const char *row, struct error *error) {
    const int *dot_offsets = parser->dot_offsets, last = parser->columns - 1,
              top = parser->rows - 1;
    if (parser->has_boxes)
        return fail(error, "expected row %d of dots or who moves, not '%.60s'", top + 2, row);
    if (parser->one_line && (int)strlen(row) != dot_offsets[last] + 1)
        return fail(error, "row %d of boxes should have %d characters, not '%.60s'", top + 1,
                    dot_offsets[last] + 1, row);
    parser->has_boxes = true;
    for (int i = 0, column = 0; row[i]; i++) {
        column += column < last && i == dot_offsets[column + 1];
        const bool margin = i < dot_offsets[0];
        const bool inside = i > dot_offsets[column] && column < last;
        if (row[i] == '|' && i == dot_offsets[column])
            dots_draw_line(&parser->board, dots_cell(2 * column, 2 * top + 1));
        else if ((row[i] == '1' || row[i] == '2') && inside && !parser->owners[top][column])
            parser->owners[top][column] = row[i] - '0';
        else if (!is_blank(row[i]) && !(margin && strchr(":\t", row[i])))
            return fail(error,
                        "row %d of boxes has something out of place at character %d of '%.100s': "
                        "| goes under a dot, and an owner, 1 or 2, between two",
                        top + 1, i + 1, row);
    }
    return true;
}

static bool read_row(struct parser *parser, const char *row, struct error *error) {
    if (!parser->one_line && (parser->rows ? !*skip_space(row) : is_column_letters(row)))
        return true;
    if (parser->complete)
        return fail(error, "'%.40s' follows the end of the position", row);
    if (strchr(row, '+'))
        return read_dots(parser, row, error);
    if (parser->rows == 0)
        return fail(error, "'%.40s' is not a Dots position, such as +-+.+/|1|../+-+.+ 2", row);
    if (!parser->one_line && (scan_score(parser, row) || scan_mover(parser, row)))
        return true;
    if (!strchr("|.:12", *skip_space(row)))
        return fail(error, "'%.60s' is neither a row of the picture nor who moves, 1 or 2", row);
    if (parser->rows == DOTS_MAX)
        return fail(error, "there are more than %d rows of dots", DOTS_MAX);
    return read_boxes(parser, row, error);
}

static bool give_boxes(struct parser *parser, struct error *error) {
    for (int row = 0; row < parser->rows - 1; row++)
        for (int column = 0; column < parser->columns - 1; column++) {
            const int x = 2 * column + 1, y = 2 * row + 1, owner = parser->owners[row][column];
            const int sides = dots_sides(&parser->board, x, y);
            if (owner && sides < 4)
                return fail(error, "the box at %c%d has an owner but only %d of its 4 sides",
                            'a' + column, row + 1, sides);
            if (!owner && sides == 4)
                return fail(error, "the box at %c%d is closed but has no owner: mark it 1 or 2",
                            'a' + column, row + 1);
            if (owner)
                dots_give_box(&parser->board, x, y, owner);
        }
    return true;
}

static bool finish(struct parser *parser, struct error *error) {
    struct dots *board = &parser->board;
    if (parser->rows < DOTS_MIN || parser->has_boxes)
        return fail(error, "the picture needs another row of dots at the bottom");
    board->width = 2 * parser->columns - 1;
    board->height = 2 * parser->rows - 1;
    if (!give_boxes(parser, error))
        return false;
    if (parser->has_score && (parser->score[0] != (uint64_t)board->score[0] ||
                              parser->score[1] != (uint64_t)board->score[1]))
        return fail(error, "the score is given as %d-%d, but the boxes make it %d-%d",
                    (int)parser->score[0], (int)parser->score[1], board->score[0], board->score[1]);
    if (parser->over && dots_turn(board) != TURN_OVER)
        return fail(error,
                    "the diagram says that the game is over, but there are lines left to draw");
    return true;
}

/* People also draw dots as o or *, in a row that otherwise has only lines and its number. */
static void normalise_dots(char *row) {
    if (!row[strspn(row, "oO*-. \t0123456789")])
        while ((row = strpbrk(row, "oO*")))
            *row = '+';
}

static bool read_rows(struct parser *parser, const char *text, struct error *error) {
    for (char row[ROW_LENGTH_MAX]; *text;) {
        const size_t length = strcspn(text, parser->one_line ? "/\n" : "\n");
        if (length >= sizeof row)
            return fail(error, "a row of the picture has more than %zu characters", sizeof row - 1);
        memcpy(row, text, length);
        row[length] = '\0';
        normalise_dots(row);
        if (!read_row(parser, row, error))
            return false;
        if (parser->one_line && parser->complete)
            break;
        text += length + (text[length] != '\0');
    }
    return true;
}

/* Whether text that failed to read is a damaged position, and so cannot be a title. */
static bool resembles_position(const char *text) {
    const bool starts_with_dot = strspn(text, "+oO*") > 0 && !isalpha((unsigned char)text[1]);
    return starts_with_dot || strpbrk(text, "/|=\n");
}

enum reading dots_read(void *state, const struct rules *rules, const char *text,
                       struct error *error) {
    struct parser parser = {.board.mover = 1, .one_line = text[strcspn(text, "/\n")] == '/'};
    (void)rules;
    if (!read_rows(&parser, parser.one_line ? skip_space(text) : text, error))
        return resembles_position(skip_space(text)) ? READING_BAD : READING_UNRECOGNISED;
    if (!parser.complete) {
        error_set(error, "the position does not say who moves: end it with 1 or 2");
        return parser.one_line ? READING_BAD : READING_MORE;
    }
    if (!finish(&parser, error))
        return READING_BAD;
    memcpy(state, &parser.board, sizeof parser.board);
    return READING_DONE;
}
