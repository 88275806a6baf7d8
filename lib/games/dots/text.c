/* Moves by name, and positions as text. One reader takes the one-line form, the diagram and a
 * picture typed by hand: the dots of each row say where the lines and boxes under it stand. */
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
    if (*column < 0 || *column >= DOTS_MAX || !isdigit((unsigned char)*++*cursor) ||
        !scan_number(cursor, DOTS_MAX, &number) || number == 0)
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
        text_cut(out, out->length - 1);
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

void dots_write(const void *state, enum position_format form, struct text *out) {
    if (form == POSITION_LINE)
        write_line(state, out);
    else
        write_diagram(state, out);
}

/* A picture as far as it has been read. */
struct sketch {
    struct dots board;
    uint8_t owners[DOTS_MAX][DOTS_MAX];
    int places[DOTS_MAX]; /* where the last row of dots had each of them */
    int columns, rows;    /* of dots */
    bool one_line, has_boxes, has_score, whole, over;
    uint64_t score[2];
};

static bool is_blank(char symbol) {
    return symbol == '.' || symbol == ' ';
}

/* Nothing, or more columns, such as dots-solve adds. */
static bool ends_position(const char *rest) {
    rest += strspn(rest, " ");
    return !*rest || strchr("\t,;#", *rest);
}

static bool scan_mover(struct sketch *sketch, const char *text) {
    uint64_t number = 0;
    int turn;
    if (game_scan_turn(&text, &turn))
        number = turn;
    else if (!scan_number(&text, 2, &number) || number == 0)
        return false;
    if (!ends_position(text))
        return false;
    sketch->whole = true;
    sketch->over = number == TURN_OVER;
    if (!sketch->over)
        sketch->board.mover = number;
    return true;
}

static bool scan_score(struct sketch *sketch, const char *text) {
    uint64_t player;
    if (!scan_phrase(&text, "score") || !scan_number(&text, UINT32_MAX, &sketch->score[0]) ||
        !scan_phrase(&text, "-") || !scan_number(&text, UINT32_MAX, &sketch->score[1]))
        return false;
    if (scan_phrase(&text, ", last move by player") && scan_number(&text, 2, &player) && player)
        sketch->board.mover = player;
    return sketch->has_score = true;
}

static bool is_heading(const char *row) {
    int letter = 'a';
    for (; tolower((unsigned char)*(row = skip_space(row))) == letter; row++)
        letter++;
    return !*row;
}

static bool read_dots(struct sketch *sketch, const char *row, struct error *error) {
    const char *at = row + (sketch->one_line ? 0 : strspn(row, " \t0123456789"));
    const int y = 2 * sketch->rows++;
    int count = 0;
    if (sketch->rows > DOTS_MAX)
        return fail(error, "there are more than %d rows of dots", DOTS_MAX);
    if (sketch->one_line && y > 0 && !sketch->has_boxes)
        return fail(error, "there is no row of boxes above row %d of dots", sketch->rows);
    while (*at == '+') {
        if (count == DOTS_MAX)
            return fail(error, "row %d has more than %d dots", sketch->rows, DOTS_MAX);
        sketch->places[count++] = (int)(at++ - row);
        const size_t gap = strspn(at, "-. ");
        if (gap == 0 || at[gap] != '+')
            break;
        if (memchr(at, '-', gap))
            dots_draw_line(&sketch->board, dots_cell(2 * count - 1, y));
        at += gap;
    }
    if (count < DOTS_MIN || strchr(at, '+'))
        return fail(error, "row %d of dots should look like +-+.+, not '%.60s'", sketch->rows, row);
    if (y > 0 && count != sketch->columns)
        return fail(error, "row %d has %d dots, but row 1 has %d", sketch->rows, count,
                    sketch->columns);
    sketch->columns = count;
    sketch->has_boxes = false;
    if (*skip_space(at) && !scan_mover(sketch, at))
        return fail(error, "only who moves, 1 or 2, may follow the dots of row %d, not '%.40s'",
                    sketch->rows, skip_space(at));
    return true;
}

static bool read_boxes(struct sketch *sketch, const char *row, struct error *error) {
    const int *places = sketch->places, last = sketch->columns - 1, top = sketch->rows - 1;
    if (sketch->has_boxes)
        return fail(error, "'%.60s' stands where row %d of dots or who moves should be", row,
                    top + 2);
    if (sketch->one_line && (int)strlen(row) != places[last] + 1)
        return fail(error, "row %d of boxes should have %d characters, not '%.60s'", top + 1,
                    places[last] + 1, row);
    sketch->has_boxes = true;
    for (int i = 0, column = 0; row[i]; i++) {
        column += column < last && i == places[column + 1];
        const bool margin = i < places[0];
        const bool inside = i > places[column] && column < last;
        if (row[i] == '|' && i == places[column])
            dots_draw_line(&sketch->board, dots_cell(2 * column, 2 * top + 1));
        else if ((row[i] == '1' || row[i] == '2') && inside && !sketch->owners[top][column])
            sketch->owners[top][column] = row[i] - '0';
        else if (!is_blank(row[i]) && !(margin && strchr(":\t", row[i])))
            return fail(error,
                        "row %d of boxes has something out of place at character %d of '%.100s': "
                        "| goes under a dot, and an owner, 1 or 2, between two",
                        top + 1, i + 1, row);
    }
    return true;
}

static bool read_row(struct sketch *sketch, const char *row, struct error *error) {
    if (!sketch->one_line && (sketch->rows ? !*skip_space(row) : is_heading(row)))
        return true;
    if (sketch->whole)
        return fail(error, "'%.40s' follows the end of the position", row);
    if (strchr(row, '+'))
        return read_dots(sketch, row, error);
    if (sketch->rows == 0)
        return fail(error, "'%.40s' is not a Dots position, such as +-+.+/|1|../+-+.+ 2", row);
    if (!sketch->one_line && (scan_score(sketch, row) || scan_mover(sketch, row)))
        return true;
    if (!strchr("|.:12", *skip_space(row)))
        return fail(error, "'%.60s' is neither a row of the picture nor who moves, 1 or 2", row);
    if (sketch->rows == DOTS_MAX)
        return fail(error, "there are more than %d rows of dots", DOTS_MAX);
    return read_boxes(sketch, row, error);
}

static bool give_boxes(struct sketch *sketch, struct error *error) {
    for (int row = 0; row < sketch->rows - 1; row++)
        for (int column = 0; column < sketch->columns - 1; column++) {
            const int x = 2 * column + 1, y = 2 * row + 1, owner = sketch->owners[row][column];
            const int sides = dots_sides(&sketch->board, x, y);
            if (owner && sides < 4)
                return fail(error, "the box at %c%d has an owner but only %d of its 4 sides",
                            'a' + column, row + 1, sides);
            if (!owner && sides == 4)
                return fail(error, "the box at %c%d is closed but has no owner: mark it 1 or 2",
                            'a' + column, row + 1);
            if (owner)
                dots_give_box(&sketch->board, x, y, owner);
        }
    return true;
}

static bool finish(struct sketch *sketch, struct error *error) {
    struct dots *board = &sketch->board;
    if (sketch->rows < DOTS_MIN || sketch->has_boxes)
        return fail(error, "the picture needs another row of dots at the bottom");
    board->width = 2 * sketch->columns - 1;
    board->height = 2 * sketch->rows - 1;
    if (!give_boxes(sketch, error))
        return false;
    if (sketch->has_score && (sketch->score[0] != (uint64_t)board->score[0] ||
                              sketch->score[1] != (uint64_t)board->score[1]))
        return fail(error, "the score is given as %d-%d, but the boxes make it %d-%d",
                    (int)sketch->score[0], (int)sketch->score[1], board->score[0], board->score[1]);
    if (sketch->over && dots_turn(board) != TURN_OVER)
        return fail(error, "it says that the game is over, but there are lines left to draw");
    return true;
}

/* People also draw dots as o or *, in a row that has nothing else but lines and its number. */
static void respell_dots(char *row) {
    if (!row[strspn(row, "oO*-. \t0123456789")])
        while ((row = strpbrk(row, "oO*")))
            *row = '+';
}

static bool read_rows(struct sketch *sketch, const char *text, struct error *error) {
    for (char row[ROW_LENGTH_MAX]; *text;) {
        const size_t length = strcspn(text, sketch->one_line ? "/\n" : "\n");
        if (length >= sizeof row)
            return fail(error, "a row of the picture has more than %zu characters", sizeof row - 1);
        memcpy(row, text, length);
        row[length] = '\0';
        respell_dots(row);
        if (!read_row(sketch, row, error))
            return false;
        if (sketch->one_line && sketch->whole)
            break;
        text += length + (text[length] != '\0');
    }
    return true;
}

enum reading dots_read(void *state, const struct rules *rules, const char *text,
                       struct error *error) {
    struct sketch sketch = {.board.mover = 1, .one_line = text[strcspn(text, "/\n")] == '/'};
    (void)rules;
    if (!read_rows(&sketch, sketch.one_line ? skip_space(text) : text, error))
        return READING_BAD;
    if (!sketch.whole) {
        error_set(error, "the position does not say who moves: end it with 1 or 2");
        return sketch.one_line ? READING_BAD : READING_MORE;
    }
    if (!finish(&sketch, error))
        return READING_BAD;
    memcpy(state, &sketch.board, sizeof sketch.board);
    return READING_DONE;
}
