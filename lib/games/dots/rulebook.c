/* Cases for dots-rules: a line, and a chosen number of sides on each box beside it. */
#include "core/rulebook.h"

#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "games/dots/dots.h"

enum { LINE, BOX, DOUBLE_BOX, EXTRA_TURN, ILLEGAL, MIXED };
enum { SMALL_SIDE = 5, LARGE_SIDE = 12 }; /* a large board has rows with two digits */

static const struct rule rules[] = {
    [LINE] = {"line",
              "A move draws one line between two dots. A dot's letter is its column, and its "
              "number is its row."},
    [BOX] = {"box", "Whoever draws the fourth side of a box owns it, and keeps it."},
    [DOUBLE_BOX] = {"double-box", "One line may close the boxes on both sides of it."},
    [EXTRA_TURN] = {"extra-turn", "A player who closes one box or two moves again. Otherwise the "
                                  "turn changes."},
    [ILLEGAL] = {"illegal", "A line must be on the board, and not yet drawn."},
    [MIXED] = {"mixed", "The rules are the same on a board of any size, however full it is."},
    {0},
};

/* As the game's setting, but by default the size varies. */
static const struct setting settings[] = {
    {.name = "size", .kind = SETTING_SIZE, .min = DOTS_MIN, .max = DOTS_MAX},
    {0},
};

static void clear_board(struct dots *board, int32_t size, int rule, struct rng *rng) {
    const int most = rule == MIXED && rng_below(rng, 4) == 0 ? LARGE_SIDE : SMALL_SIDE;
    const int columns = DOTS_MIN + (int)rng_below(rng, most - DOTS_MIN + 1);
    const int rows = DOTS_MIN + (int)rng_below(rng, most - DOTS_MIN + 1);
    dots_clear(board, size ? SETTING_COLUMNS(size) : columns, size ? SETTING_ROWS(size) : rows);
}

/* Draws a line for either player, unless it is already drawn. */
static void add_line(struct dots *board, int line, struct rng *rng) {
    board->mover = 1 + rng_below(rng, 2);
    if (dots_game.is_legal(board, line))
        dots_play(board, line);
}

/* The cell of the box before the line (sign -1) or after it (1); NO_MOVE at the edge. */
static int box_beside(const struct dots *board, int line, int sign) {
    const int is_vertical = line / DOTS_STRIDE % 2;
    const int x = line % DOTS_STRIDE + sign * is_vertical,
              y = line / DOTS_STRIDE + sign * !is_vertical;
    return x < 0 || y < 0 || x >= board->width || y >= board->height ? NO_MOVE : dots_cell(x, y);
}

/* Leaves the line open. Returns the number of the box's other sides, or 0 if there is no box. */
static int surround(struct dots *board, int line, int box, struct rng *rng) {
    static const int steps[] = {-DOTS_STRIDE, -1, 1, DOTS_STRIDE};
    if (box == NO_MOVE)
        return 0;
    const uint32_t chance = rng_below(rng, 3); /* in halves */
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (box + steps[i] != line && rng_below(rng, 2) < chance)
            add_line(board, box + steps[i], rng);
    return dots_sides(board, box % DOTS_STRIDE, box / DOTS_STRIDE);
}

/* Returns the line itself if it is to be drawn twice, or else a line just off the board. */
static int spoil_move(struct dots *board, int line, struct rng *rng) {
    const int x = line % DOTS_STRIDE, y = line / DOTS_STRIDE;
    const uint32_t way = rng_below(rng, 3);
    if (way == 1 && board->width + 1 < DOTS_CELLS_MAX)
        return dots_cell(board->width + y % 2, y);
    if (way == 2 && board->height + 1 < DOTS_CELLS_MAX)
        return dots_cell(x, board->height + x % 2);
    add_line(board, line, rng);
    return line;
}

static bool try_case(const struct game *game, const struct rules *chosen, int rule, struct rng *rng,
                     struct rule_case *out) {
    struct dots board;
    int lines[DOTS_LINES_MAX];
    clear_board(&board, chosen->value[0], rule, rng);
    const int count = dots_moves(&board, lines);
    rng_shuffle(rng, lines, count, sizeof *lines);
    const int drawn = rule == MIXED ? (int)rng_below(rng, count) : random_few(rng, count - 1);
    for (int i = 1; i <= drawn; i++)
        add_line(&board, lines[i], rng);
    const int line = lines[0];
    const int boxes[] = {box_beside(&board, line, -1), box_beside(&board, line, 1)};
    const int before = surround(&board, line, boxes[0], rng);
    const int after = surround(&board, line, boxes[1], rng);
    const int move = rule == ILLEGAL && rng_below(rng, 2) ? spoil_move(&board, line, rng) : line;
    board.mover = 1 + rng_below(rng, 2);

    const int closed = (before == 3) + (after == 3), sides = MAX(before, after);
    const bool has_owners = board.score[0] + board.score[1] > 0;
    const bool ends = closed == dots_boxes_left(&board);
    const bool on_edge = boxes[0] == NO_MOVE || boxes[1] == NO_MOVE;
    const bool is_past_side = move % DOTS_STRIDE >= board.width;
    const bool has_long_name = (move / DOTS_STRIDE + 1) / 2 + 1 >= 10;
    const struct {
        bool suits;
        enum judged judged;
        uint64_t variety;
    } by_rule[] = {
        [LINE] = {sides < 2 && !has_owners, JUDGE_BOARD, VARIETY(on_edge, boxes[0] == NO_MOVE)},
        [BOX] = {sides >= 2 && closed < 2, JUDGE_BOARD,
                 VARIETY(closed, after == 3, on_edge, has_owners)},
        [DOUBLE_BOX] = {closed == 2, JUDGE_BOARD, ends},
        [EXTRA_TURN] = {!ends, JUDGE_TURN, VARIETY(closed, has_owners)},
        [ILLEGAL] = {closed == 0, JUDGE_LEGALITY,
                     VARIETY(move == line, game_is_legal(game, &board, move), is_past_side,
                             on_edge)},
        [MIXED] = {true, JUDGE_ALL, VARIETY(closed, on_edge, ends, has_long_name)},
    };
    if (!by_rule[rule].suits || dots_turn(&board) == TURN_OVER)
        return false;
    out->variety = by_rule[rule].variety ^ VARIETY(line % 2, board.mover);
    out->size = 2 * count - dots_moves(&board, lines); /* the board's lines, and those drawn */
    rule_case_from_move(game, &board, move, by_rule[rule].judged, out);
    return true;
}

/* The game's reader refuses a closed box with no owner, which is the commonest wrong answer. */
static void draw(const char *line, struct text *out) {
    const size_t width = strcspn(line, "/ ");
    if (line[width] != '/' || width > DOTS_CELLS_MAX)
        return;
    text_add(out, " ");
    for (size_t column = 0; column <= width / 2; column++)
        text_printf(out, "%4c", (int)('a' + column));
    for (int y = 0; *line && *line != ' '; y++) {
        text_printf(out, y % 2 ? "\n    " : "\n%2d  ", y / 2 + 1);
        for (int x = 0; *line && !strchr("/ ", *line); line++, x++) {
            const char symbol = *line == '.' ? ' ' : *line, padding = symbol == '-' ? '-' : ' ';
            text_repeat(out, padding, x % 2);
            text_add_char(out, symbol);
            text_repeat(out, padding, x % 2);
        }
        line += *line == '/';
    }
    text_printf(out, "\nto move:%s\n", line);
}

EMBED(dots_rules_rubric, "scripts/rubrics/dots-rules.lua");

const struct rulebook dots_rulebook = {
    .manual =
        "A question is a position, a tab and a move. The position +-+.+/|..../+-+.+ 1 is the "
        "rows of the picture, then the player to move: + is a dot, - and | are lines, 1 and 2 "
        "are the owners of boxes, and . is blank. A move is two dots, the upper or left one "
        "first; a1 is the top left dot, and b1 is to its right. Answer with the next "
        "position, or with illegal. The move b1-b2 there gives +-+.+/|1|../+-+.+ 1.",
    .default_rubric = dots_rules_rubric,
    .rules = rules,
    .try_case = try_case,
    .settings = settings,
    .has_turn_word = true,
    .draw = draw,
};
