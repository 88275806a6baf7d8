/* The formats of an item: what a line is, without regard to its neighbours. */
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/title.h"
#include "base/unicode.h"
#include "games/sudoku/format/read.h"

enum {
    LETTERED_CELLS_MIN = 11, /* a row of 12 with one cell missing */
    PUZZLE_DIGITS_MIN = 64,  /* a line with that many digits and dots is never a title */
    ROW_BYTES_MAX = 200,
    DRAWN_BYTES_MIN = 4, /* the brackets of indented JSON draw nothing */
};

static const char not_sudoku[] = "this is a maze, not a Sudoku";

static bool settle(struct sudoku_input *input, int kind, const char *cause) {
    input->item.kind = kind;
    if (cause)
        error_set(&input->item.error, "%s", cause);
    return true;
}

static size_t count_values(const struct sudoku_cells *cells, int min, int max) {
    size_t count = 0;
    for (size_t i = 0; i < MIN(cells->count, COUNT_OF(cells->items)); i++) {
        const int value = sudoku_cell_value(cells->items[i]);
        count += value >= min && value <= max;
    }
    return count;
}

/* Plain cells are a row or, if there are too many or they are `whole`, a puzzle. Either may stand
 * in a spreadsheet, between empty columns. */
static void settle_cells(struct sudoku_input *input, bool whole) {
    struct sudoku_item *item = &input->item;
    const int32_t *cells = item->cells.items;
    size_t count = item->cells.count, first = 0, end = MIN(count, COUNT_OF(item->cells.items));
    while (end > ROW_CELLS_MAX && cells[end - 1] == CELL_EMPTY)
        end--;
    while (first < end && cells[first] == CELL_EMPTY)
        first++;
    whole |=
        count > ROW_CELLS_MAX && (sudoku_is_cell_count(count) || sudoku_is_cell_count(count - 1));
    item->cells.count = end;
    item->kind = ITEM_ROW;
    if (!whole && end <= ROW_CELLS_MAX)
        return;
    if (!whole && sudoku_is_cell_count(end - first)) {
        cells += first;
        count = end - first;
    }
    const bool good =
        sudoku_decode(cells, count, input->side, &item->puzzle, &(int){0}, &item->error);
    item->kind = good ? ITEM_PUZZLE : ITEM_BAD;
}

/* A line with no digit is a border, unless it has only dots, or could be a row of other blanks. */
static bool fits_border(struct sudoku_input *input, char *text) {
    const struct sudoku_cells *cells = &input->item.cells;
    const size_t count = MIN(cells->count, COUNT_OF(cells->items));
    size_t dots = 0, like_first = 0;
    for (size_t i = 0; i < count; i++) {
        if (cells->items[i] >= CELL_INVALID || isalnum(cells->items[i]))
            return false;
        dots += strchr(".? ", cells->items[i]) != NULL;
        like_first += cells->items[i] == cells->items[0] && strchr("-_*", cells->items[0]);
    }
    if (count > 0 && (dots == count || (like_first == count && sudoku_is_side(count))))
        return false;
    return settle(input, count || *skip_space(text) || input->rest ? ITEM_BORDER : ITEM_GAP, NULL);
}

/* Valid cells, as many as a row has, perhaps with a separator after the last. */
static bool is_row(const struct sudoku_cells *cells) {
    const int side = sudoku_nearest_side(cells->count, 1), excess = (int)cells->count - side;
    if (excess != 0 && (excess != 1 || cells->items[side] != CELL_EMPTY))
        return false;
    for (int i = 0; i < side; i++) {
        const int value = sudoku_cell_value(cells->items[i]);
        if (value < 0 ||
            (value > side && (side != SUDOKU_CLASSIC_SIDE || !sudoku_marks_of(cells->items[i]))))
            return false;
    }
    return true;
}

/* Cells with a note after them, as in "....8..79  ED=7.2/1.2/1.2", or a label before them. */
static bool fits_noted(struct sudoku_input *input, char *text) {
    struct sudoku_cells cells;
    const char *colon = strchr(text, ':');
    if (input->item.cells.count > PUZZLE_DIGITS_MIN + ROW_CELLS_MAX / 2)
        return false;
    for (char *end = text + strnlen(text, ROW_BYTES_MAX); end > text; end--) {
        const char kept = *end, *start = kept ? text : colon ? colon + 1 : NULL;
        if (!start || !strchr(" \t,;", kept) ||
            (kept && !is_title_line(end, (struct title_rules){0})))
            continue;
        *end = '\0';
        sudoku_split_cells(start, &cells);
        const bool is_plain =
            strstr(start, "..") || (cells.count > 6 && (kept || cells.one_by_one) &&
                                    strpbrk(start, "0123456789") && !strchr(start, ':'));
        *end = kept;
        if (is_plain && is_row(&cells)) {
            input->item.cells = cells;
            return settle(input, ITEM_ROW, NULL);
        }
    }
    return false;
}

/* Lines that other programs write, as wildcard patterns. */
static bool fits_pattern(struct sudoku_input *input, char *text) {
    static const char excuse[] = "these words stand in place of an answer"; /* only in answers */
    static const struct {
        const char *pattern;
        int kind;
        const char *cause;
    } patterns[] = {
        {"*[0-9]E+[2-8][0-9]*", ITEM_BAD,
         "a spreadsheet has rounded this puzzle as a number: format the column as text"},
        {"#*", ITEM_BAD, "a spreadsheet's error stands in place of this entry"},
        {"*@(no solution|no answer|unsolvable|impossible|not possible|skipped|gave up)*", ITEM_BAD,
         excuse},
        {"*\"levels\":*\"start\"*", ITEM_BAD, not_sudoku},
        {"[IE][0-9][0-9]+([0-9])*( )", ITEM_BORDER}, /* a move that Simple Sudoku has saved */
        {"+([-*~_]) +([0-9]) +([-*~_])", ITEM_TITLE},
        {"20[0-9][0-9][-./][01][0-9][-./][0-3][0-9]", ITEM_TITLE},
        {"[0-3][0-9][./][0-3][0-9][./]20[0-9][0-9]", ITEM_TITLE},
        {"[a-w][01]*[,;\t ][a-w][12]*[,;\t ][a-w][13]*", ITEM_TITLE}, /* headings: r1c1, V1 */
    };
    const bool may_match = !input->item.cells.one_by_one && strlen(text) <= ROW_BYTES_MAX * 5;
    for (size_t i = 0; may_match && i < COUNT_OF(patterns); i++)
        if ((patterns[i].cause != excuse || input->answers) &&
            fnmatch(patterns[i].pattern, text, FNM_CASEFOLD | FNM_EXTMATCH) == 0)
            return settle(input, patterns[i].kind, patterns[i].cause);
    return false;
}

/* Whether a line with letters is a damaged puzzle, or a damaged row of a large grid. */
static bool looks_like_cells(const char *text, const void *context) {
    const struct sudoku_cells *cells = context;
    size_t digits = 0;
    bool is_wordy = count_values(cells, -1, -1) > 1 + cells->count / 25 ||
                    (count_values(cells, 10, 25) * 10 > cells->count * 7 && !strpbrk(text, "._*-"));
    for (const char *at = text; *at; at++) {
        digits += isdigit((uint8_t)*at) || *at == '.';
        is_wordy = is_wordy || strspn(at, "abcdefghijklmnopqrstuvwyz") >= 3;
    }
    return cells->one_by_one || digits >= PUZZLE_DIGITS_MIN ||
           (cells->count >= LETTERED_CELLS_MIN && !is_wordy);
}

static bool fits_title(struct sudoku_input *input, char *text) {
    const struct sudoku_cells *cells = &input->item.cells;
    const struct title_rules rules = {.is_data = looks_like_cells, .context = cells};
    const bool is_label = cells->count < 4 || count_values(cells, -1, -1) * 4 >= cells->count * 3;
    return (is_label || is_title_line(text, rules)) && settle(input, ITEM_TITLE, NULL);
}

/* What a line can be besides plain cells, from the most exact to the least. */
static bool (*const formats[])(struct sudoku_input *input, char *text) = {fits_border, fits_pattern,
                                                                          fits_noted, fits_title};

/* Replaces characters with their ASCII lookalikes, none of which is longer. */
static void simplify(char *line) {
    static const struct {
        const wchar_t *codes;
        const char *ascii;
    } lookalikes[] = {{L"│┃║┆┊╎", "|"}, {L"·•□", "."}, {L"…", "..."},
                      {L"–—−", "-"},    {L"×", "x"},   {L"“”", "\""}};
    for (char *at = strstr(line, "://"); at && (at = strpbrk(at, "?#"));)
        *at = '/'; /* in a web address, these separate words */
    char *out = line;
    for (const char *at = line; *at;) {
        const char *start = at;
        const int32_t code = isascii((uint8_t)*at) ? *at++ : unicode_next(&at);
        size_t i = isascii(code) ? COUNT_OF(lookalikes) : 0;
        while (i < COUNT_OF(lookalikes) && !wcschr(lookalikes[i].codes, code))
            i++;
        if (i < COUNT_OF(lookalikes))
            out = mempcpy(out, lookalikes[i].ascii, strlen(lookalikes[i].ascii));
        else if (code >= 0xFF00 && code < 0xFF40) /* full-width forms */
            *out++ = code - 0xFF00 + ' ';
        else if (code >= 0x2500 && code < 0x2580) /* box drawing */
            *out++ = '+';
        else
            while (start < at)
                *out++ = *start++;
    }
    *out = '\0';
}

static enum read_status read_line(struct sudoku_input *input, struct line *line) {
    const enum read_status status = reader_line(input->reader, line, &input->item.error);
    if (input->transcript && status != READ_END)
        text_printf(input->transcript, "%s\n", status == READ_OK ? line->text : "?");
    return status;
}

/* Indented JSON puts each cell of a list on its own line. This joins them to the opening line. */
static char *join_list(struct sudoku_input *input, struct line line) {
    size_t length = snprintf(input->list, sizeof input->list, "%s", line.text);
    while (length < sizeof input->list &&
           reader_line(input->reader, &line, &input->item.error) == READ_OK) {
        const char *text = skip_space(line.text), *cursor = text;
        struct sudoku_word word;
        const bool is_cell =
            !sudoku_next_word(&cursor, &word) || sudoku_word_cell(word) != CELL_INVALID;
        reader_unread(input->reader);
        if (!*text || !is_cell || strpbrk(text, "[]{}") || sudoku_next_word(&cursor, &word))
            break;
        read_line(input, &line);
        length += snprintf(input->list + length, sizeof input->list - length, " %s", text);
    }
    return input->list;
}

/* How much a line suggests a drawing: not at all if it has a word or a digit, and most if it has a
 * lone letter, such as a maze's start. */
static int drawn_weight(const char *line) {
    if (strpbrk(line, "0123456789") || strlen(line) < DRAWN_BYTES_MIN ||
        is_title_line(line, (struct title_rules){0}))
        return 0;
    return strpbrk(line, "SEABP") ? 2 : 1;
}

/* Starts on the next line. Returns true if that settles the item. */
static bool begin_line(struct sudoku_input *input) {
    struct line line;
    const enum read_status status = read_line(input, &line);
    input->item.line_number = status == READ_OK ? reader_line_number(input->reader) : 0;
    if (status != READ_OK)
        return settle(input, status == READ_END ? ITEM_END : ITEM_BAD, NULL);
    const char *start = skip_space(line.text);
    input->item.drawn_weight = drawn_weight(start);
    if (*start == '#' && fnmatch("# start: +([0-9])?( )?([nesw])", start, FNM_EXTMATCH) == 0)
        return settle(input, ITEM_BAD, not_sudoku); /* the rest of an edge list passes for titles */
    if (starts_comment(start))
        return settle(input, ITEM_BORDER, NULL);
    if (*start == '?' && (!start[1] || (start[1] == '\t' && strcspn(start + 2, "\t") > 2)))
        return settle(input, ITEM_BAD, "an earlier tool could not read this entry");
    /* A player's progress in a saved game, or the "rows" that follow "puzzle" in our own JSON. */
    input->repeats |= starts_with(start, "[State]") ||
                      (starts_with(start, "\"rows\"") && input->item.kind == ITEM_PUZZLE);
    simplify(line.text);
    const char *bracket = strrchr(start, '[');
    const bool opens_list = bracket && !*skip_space(bracket + 1) && line.length < ROW_BYTES_MAX;
    input->rest = opens_list ? join_list(input, line) : line.text;
    input->in_list = false;
    return false;
}

/* HoDoKu's lines are ":technique:digits:puzzle:deleted candidates:" and more. Other programs write
 * only the last two of those fields. */
static void read_deletions(struct sudoku_item *item, const char *text, struct sudoku_word puzzle) {
    const char *end = puzzle.text + puzzle.length;
    if (*end != ':' || item->cells.count != SUDOKU_CLASSIC_CELLS)
        return;
    const char *colon = strchr(text, ':');
    const bool is_hodoku =
        puzzle.length > SUDOKU_CLASSIC_CELLS ||
        (colon < puzzle.text && (colon == text || sudoku_separators[(uint8_t)colon[-1]]));
    if (is_hodoku && !sudoku_delete_candidates(end + 1, &item->puzzle, &item->error))
        item->kind = ITEM_BAD;
}

void sudoku_scan_item(struct sudoku_input *input) {
    struct sudoku_cells *cells = &input->item.cells;
    struct sudoku_word column;
    const bool is_settled = !input->rest && begin_line(input);
    input->item.line_end = input->transcript ? input->transcript->length : 0;
    if (is_settled)
        return;
    char *text = sudoku_cut_entry(input, &column);
    char *comment = strstr(text, " #");
    if (comment)
        *comment = '\0';
    cells->count = 0;
    if (column.length)
        sudoku_add_characters(cells, column);
    else
        sudoku_split_cells(text, cells);
    const bool is_plain = column.length || is_row(cells);
    for (size_t i = 0; !is_plain && i < COUNT_OF(formats); i++)
        if (formats[i](input, text))
            return;
    settle_cells(input, column.length);
    if (column.length && input->item.kind == ITEM_PUZZLE)
        read_deletions(&input->item, text, column);
}
