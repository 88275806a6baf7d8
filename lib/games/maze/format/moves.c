#include "games/maze/format/answers.h"

#include <string.h>

#include "base/memory.h"

const char *const maze_direction_names[DIRECTIONS] = {"north", "east", "south",
                                                      "west",  "up",   "down"};

static const char separators[] = " \t,;-[](){}'\"", digits[] = "0123456789";

/* An answer uses one notation throughout, so "u" means stairs among compass points, else north. */
static const struct notation {
    const char *const *names;
    bool flat;      /* has no stairs, so it is not tried in a maze with levels */
    bool of_arrows; /* in the others an arrow separates moves, and an initial stands for a name */
} notations[] = {
    {.names = (const char *const[]){"up", "right", "down", "left"}, .flat = true},
    {.names = maze_direction_names},
    {.names = (const char *const[]){"^", ">", "v", "<"}, .flat = true, .of_arrows = true},
    {.names = (const char *const[]){"↑", "→", "↓", "←"}, .flat = true, .of_arrows = true},
};

void maze_add_moves(const struct maze *maze, const struct nodes *path, struct text *out) {
    const uint32_t *nodes = path->items;
    for (size_t i = 0; i < path->count; i++) {
        if (!maze_is_tiled(maze))
            text_printf(out, i ? " %s" : "%s", maze_node_name(maze, nodes[i]).text);
        else if (i > 0)
            text_add_char(out, *maze_direction_names[maze_direction(maze, nodes[i - 1], nodes[i])]);
    }
}

static const char *skip_separators(const struct notation *notation, const char *at) {
    do
        at += strspn(at, separators);
    while (!notation->of_arrows && (scan_phrase(&at, ">") || scan_phrase(&at, "→")));
    return at + (*at == '.' && at[1] == '\0');
}

/* Steps past the move at the cursor, and returns its direction; or -1. */
static int scan_move(const struct notation *notation, const char **cursor) {
    for (int direction = 0; direction < (notation->flat ? UP : DIRECTIONS); direction++) {
        const char *name = notation->names[direction];
        if (scan_phrase(cursor, name) ||
            (!notation->of_arrows && scan_phrase(cursor, (char[]){*name, '\0'})))
            return direction;
    }
    return -1;
}

/* How well a text parses in one notation. */
struct parse_score {
    const struct notation *notation;
    size_t moves, wests, bad_bytes; /* a bad byte is neither a move nor a separator */
    const char *first_bad;
};

static struct parse_score parse_notation(const struct notation *notation, const char *at,
                                         struct nodes *steps) {
    struct parse_score score = {.notation = notation};
    while (*(at = skip_separators(notation, at))) {
        const int direction = scan_move(notation, &at);
        if (direction < 0) {
            if (score.bad_bytes++ == 0)
                score.first_bad = at;
            at++;
            continue;
        }
        score.moves++;
        score.wests += direction == WEST;
        if (steps)
            nodes_add(steps, direction);
    }
    return score;
}

static struct parse_score best_notation(const struct maze *maze, const char *text) {
    struct parse_score best = {.bad_bytes = SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(notations); i++) {
        if (notations[i].flat && maze->size.levels > 1)
            continue;
        const struct parse_score score = parse_notation(&notations[i], text, NULL);
        if (score.bad_bytes < best.bad_bytes ||
            (score.bad_bytes == best.bad_bytes && score.moves > best.moves))
            best = score;
    }
    return best;
}

bool maze_parse_moves(const struct maze *maze, const char *text, struct nodes *steps,
                      struct error *error) {
    if (maze_is_tiled(maze)) {
        const struct parse_score score =
            parse_notation(best_notation(maze, text).notation, text, steps);
        return score.bad_bytes == 0 ||
               fail(error, "'%.12s' is not a move: write n, s, e, w, u or d for each step",
                    score.first_bad);
    }
    for (char word[24]; scan_word(&text, ",;->[](){}'\"", word, sizeof word);) {
        uint32_t node;
        if (!maze_parse_node(maze, word, &node, error))
            return false;
        nodes_add(steps, node);
    }
    return true;
}

/* Skips a label such as "Path:" or "Maze 2:", or a number such as "2." or "2)". */
static const char *skip_label(const char *line) {
    static const char *const labels[] = {"moves",  "path",     "way",        "route",
                                         "answer", "solution", "directions", "maze"};
    const char *at = skip_space(line), *colon = strpbrk(line, ":=");
    const char *after_number = at + strspn(at, digits);
    if (after_number > at && *after_number && strchr(".):", *after_number) &&
        after_number[1] == ' ')
        return after_number + 1;
    for (; colon && at < colon; at++) {
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            const char *rest = at;
            if (scan_phrase(&rest, labels[i]) && rest + strspn(rest, " #0123456789") == colon)
                return colon + 1;
        }
    }
    return line;
}

static bool is_numbers(const char *text) {
    return !text[strspn(text, "0123456789 \t,;->[](){}'\"")] && strpbrk(text, digits);
}

/* Such as "3e 2s". A row of a matrix has letters among its digits too, but also runs of 1. */
static bool is_counted_moves(const char *text) {
    return !text[strspn(text, "123456789 ,nsewudlrNSEWUDLR")] && strpbrk(text, "23456789") &&
           !strstr(text, "11");
}

/* A row of W as wide as the maze is its top wall, with doors in it or not. */
static bool is_mostly_moves(const struct maze *maze, const char *text) {
    const struct parse_score score = best_notation(maze, text);
    const bool is_wall =
        strchr(text, 'W') && score.moves == maze->size.columns && score.wests + 2 >= score.moves;
    return !is_wall && score.moves > 3 * score.bad_bytes;
}

/* Coordinates and counted moves are not supported, but the clearest error treats them as moves. */
const char *maze_moves_in(const struct maze *maze, const char *line) {
    const char *moves = skip_label(line);
    if (!is_numbers(moves))
        return is_mostly_moves(maze, moves) || is_counted_moves(moves) ? moves : NULL;
    const bool are_cells = maze->node_count ? !maze_is_tiled(maze) : !!strpbrk(moves, "23456789");
    return are_cells || strchr(moves, '(') ? moves : NULL;
}
