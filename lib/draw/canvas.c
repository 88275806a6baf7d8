#include "draw/canvas.h"

#include <ctype.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/unicode.h"

enum { UP, RIGHT, DOWN, LEFT };
enum { LIGHT = 1, HEAVY = 2 };

bool canvas_use_locale(void) {
    if (setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
        return true;
    setlocale(LC_CTYPE, "C");
    return false;
}

void canvas_begin(struct canvas *canvas, int columns, int rows, bool ascii) {
    canvas->columns = MAX(columns, 0);
    canvas->rows = MAX(rows, 0);
    canvas->ascii = ascii;
    const size_t count = (size_t)canvas->columns * canvas->rows;
    canvas->cells = reserve(canvas->cells, &canvas->capacity, count + 1, sizeof *canvas->cells);
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = (struct canvas_cell){.glyph = " "};
}

void canvas_free(struct canvas *canvas) {
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct canvas_cell *canvas_at(const struct canvas *canvas, int column, int row) {
    const bool inside = column >= 0 && column < canvas->columns && row >= 0 && row < canvas->rows;
    return inside ? &canvas->cells[(size_t)row * canvas->columns + column] : NULL;
}

/* Covering either half of a wide character blanks the other. */
static void set_cell(struct canvas *canvas, int column, int row, const char *glyph, size_t length,
                     struct pen pen) {
    struct canvas_cell *cell = canvas_at(canvas, column, row);
    if (!cell)
        return;
    if (!cell->glyph[0] && column > 0)
        strcpy(cell[-1].glyph, " ");
    if (column + 1 < canvas->columns && !cell[1].glyph[0])
        strcpy(cell[1].glyph, " ");
    pen.background = pen.background ? pen.background : cell->pen.background;
    *cell = (struct canvas_cell){.pen = pen};
    memcpy(cell->glyph, glyph, length);
}

struct character {
    char bytes[5];
    int width;
};

/* A letter loses its accent, and any other character becomes a question mark. */
static struct character to_ascii(int32_t code) {
    if (utf8proc_category(code) == UTF8PROC_CATEGORY_MN)
        return (struct character){.bytes = "", .width = 0};
    int32_t parts[4] = {0};
    utf8proc_decompose_char(code, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, &(int){0});
    const bool is_letter = isascii(parts[0]) && isalpha(parts[0]);
    return (struct character){.bytes = {is_letter ? (char)parts[0] : '?'}, .width = 1};
}

/* Steps past the next character of printable UTF-8. */
static struct character next_character(const char **text, bool ascii) {
    const char *start = *text;
    const int32_t code = unicode_next(text);
    if (ascii && !isascii(code))
        return to_ascii(code);
    struct character character = {.width = unicode_char_width(code)};
    memcpy(character.bytes, start, *text - start);
    return character;
}

int canvas_put(struct canvas *canvas, int column, int row, int max_width, struct pen pen,
               const char *text) {
    struct text printable = {0};
    text_add_printable(&printable, text, strlen(text), "");
    struct canvas_cell *last = NULL;
    int used = 0;
    for (const char *next = text_string(&printable); *next;) {
        const struct character character = next_character(&next, canvas->ascii);
        const size_t length = strlen(character.bytes);
        const int at = column + used;
        if (used + character.width > max_width)
            break;
        used += character.width;
        if (character.width == 0) {
            if (last && strlen(last->glyph) + length < sizeof last->glyph)
                memcpy(last->glyph + strlen(last->glyph), character.bytes, length + 1);
            continue;
        }
        last = at + character.width <= canvas->columns ? canvas_at(canvas, at, row) : NULL;
        if (last)
            set_cell(canvas, at, row, character.bytes, length, pen);
        if (last && character.width == 2)
            set_cell(canvas, at + 1, row, "", 0, pen);
    }
    text_free(&printable);
    return used;
}

int canvas_measure(const struct canvas *canvas, const char *text) {
    struct canvas empty = {.ascii = canvas->ascii};
    return canvas_put(&empty, 0, 0, INT32_MAX / 2, (struct pen){0}, text);
}

void canvas_fill(struct canvas *canvas, struct area area, struct pen pen) {
    const int right = MIN(area.column + area.columns, canvas->columns);
    for (int row = MAX(area.row, 0); row < MIN(area.row + area.rows, canvas->rows); row++)
        for (int column = MAX(area.column, 0); column < right; column++)
            set_cell(canvas, column, row, " ", 1, pen);
}

void canvas_paste(struct canvas *canvas, int column, int row, const struct canvas *piece) {
    for (int i = 0; i < piece->columns * piece->rows; i++) {
        struct canvas_cell *cell =
            canvas_at(canvas, column + i % piece->columns, row + i / piece->columns);
        if (cell)
            *cell = piece->cells[i];
    }
}

static int arm_weight(unsigned arms, int direction) {
    return arms >> 2 * direction & 3;
}

static const char *ascii_junction(unsigned arms) {
    const int vertical = MAX(arm_weight(arms, UP), arm_weight(arms, DOWN));
    const int horizontal = MAX(arm_weight(arms, LEFT), arm_weight(arms, RIGHT));
    if (vertical && horizontal)
        return "+";
    if (vertical)
        return vertical == HEAVY ? "#" : "|";
    return horizontal == HEAVY ? "=" : "-";
}

/* Returns three bytes, which are not NUL-terminated. */
static const char *unicode_junction(unsigned arms) {
    /* The four weights, read as a number in base 3, index the table. */
    static const char junctions[] = "╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳"
                                    "╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈"
                                    "╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
    int index = 0;
    for (int direction = UP; direction <= LEFT; direction++)
        index = index * 3 + arm_weight(arms, direction);
    return junctions + 3 * (index - 1);
}

static void add_arm(struct canvas *canvas, int column, int row, int direction, struct pen pen) {
    struct canvas_cell *cell = canvas_at(canvas, column, row);
    const unsigned weight = pen.flags & PEN_BOLD ? HEAVY : LIGHT, any_heavy = 0xAA;
    if (!cell)
        return;
    unsigned arms = cell->arms;
    if (weight == LIGHT && arms & any_heavy)
        pen.foreground = cell->pen.foreground;
    if (arm_weight(arms, direction) != HEAVY)
        arms = (arms & ~(3u << 2 * direction)) | weight << 2 * direction;
    pen.flags &= ~PEN_BOLD;
    set_cell(canvas, column, row, canvas->ascii ? ascii_junction(arms) : unicode_junction(arms),
             canvas->ascii ? 1 : 3, pen);
    cell->arms = arms;
}

void canvas_line(struct canvas *canvas, int column, int row, int to_column, int to_row,
                 struct pen pen) {
    const int right = MIN(MAX(column, to_column), canvas->columns);
    const int bottom = MIN(MAX(row, to_row), canvas->rows);
    for (int at = MAX(MIN(column, to_column), -1); at < right; at++) {
        add_arm(canvas, at, row, RIGHT, pen);
        add_arm(canvas, at + 1, row, LEFT, pen);
    }
    for (int at = MAX(MIN(row, to_row), -1); at < bottom; at++) {
        add_arm(canvas, column, at, DOWN, pen);
        add_arm(canvas, column, at + 1, UP, pen);
    }
}

void canvas_border(struct canvas *canvas, struct area area, struct pen pen, bool rounded) {
    static const char *const square[] = {"┌", "┐", "└", "┘"}, *const round[] = {"╭", "╮", "╰", "╯"};
    const int left = area.column, right = left + area.columns - 1;
    const int top = area.row, bottom = top + area.rows - 1;
    canvas_line(canvas, left, top, right, top, pen);
    canvas_line(canvas, left, bottom, right, bottom, pen);
    canvas_line(canvas, left, top, left, bottom, pen);
    canvas_line(canvas, right, top, right, bottom, pen);
    for (int i = 0; rounded && i < 4; i++) {
        struct canvas_cell *corner = canvas_at(canvas, i % 2 ? right : left, i / 2 ? bottom : top);
        if (corner && strcmp(corner->glyph, square[i]) == 0)
            memcpy(corner->glyph, round[i], strlen(round[i]));
    }
}

static void change_pen(struct pen *pen, struct pen to, struct text *out) {
    if (pen->foreground == to.foreground && pen->background == to.background &&
        pen->flags == to.flags)
        return;
    *pen = to;
    text_printf(out, "\033[0%s%s%s", to.flags & PEN_BOLD ? ";1" : "",
                to.flags & PEN_UNDERLINE ? ";4" : "", to.flags & PEN_REVERSE ? ";7" : "");
    if (to.foreground)
        text_printf(out, ";38;5;%d", colour_index(to.foreground));
    if (to.background)
        text_printf(out, ";48;5;%d", colour_index(to.background));
    text_add_char(out, 'm');
}

void canvas_write(const struct canvas *canvas, bool colour, struct text *out) {
    for (int row = 0; row < canvas->rows; row++) {
        const struct canvas_cell *cells = canvas->cells + (size_t)row * canvas->columns;
        struct pen pen = {0};
        int end = canvas->columns;
        while (end && cells[end - 1].glyph[0] == ' ' && !(colour && cells[end - 1].pen.background))
            end--;
        for (int column = 0; column < end; column++) {
            if (colour)
                change_pen(&pen, cells[column].pen, out);
            text_add(out, cells[column].glyph);
        }
        change_pen(&pen, (struct pen){0}, out);
        text_add_char(out, '\n');
    }
}
